local variant = require("variant")
variant.about { of = "ushers", summary = "A merge may overfill a row, and the whole long row scores." }

variant.replace("has_room", function()
  return true
end)
