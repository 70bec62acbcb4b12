local variant = require("variant")
variant.about { of = "noblemen", summary = "No markers and no End Round: a round lasts at most 8 turns each." }

variant.set { scoring_markers = 0, turns_each = 8 }

variant.replace("can_close_round", function()
  return false
end)
