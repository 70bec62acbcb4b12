local variant = require("variant")
variant.about { of = "court", summary = "The mover plays face up, before the other player chooses." }

local rules = require("game").rules

variant.replace("play_cards", function(mover, colour)
  local lead = rules.pick_card(mover, colour)
  lead:reveal()
  return { [mover] = lead, [mover:next()] = rules.pick_card(mover:next(), colour) }
end)
