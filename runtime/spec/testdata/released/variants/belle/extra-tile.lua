local variant = require("variant")
variant.about { of = "belle", summary = "Each family gains an unstarred tile with no symbol." }

local game = require("game")

for _, family in ipairs(game.components.deck:distinct("family")) do
  variant.add_cards("deck", { { name = family .. " extra", short = family:sub(1, 1), family = family } })
end
