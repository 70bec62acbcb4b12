local variant = require("variant")
variant.about { of = "seated", summary = "Red cards may sit on either side. A row tied on rank too is nobody's." }

variant.replace("may_sit", function()
  return true
end)
