local variant = require("variant")
variant.about { of = "ushers", summary = "No row is ever taken." }

variant.wrap("merge", function()
  return false
end)
