local variant = require("variant")
variant.about { of = "wedding", summary = "There are no support cards." }

local deck = require("game").components.deck

for _, name in ipairs(deck:distinct("name")) do variant.remove_card(name) end
