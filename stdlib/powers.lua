--- Card powers by name. A card's `power` column names a rule, so that a variant can add a power
--- with one row and one `variant.add_rule`, or wrap a power that exists.
local game = require("game")

local powers = {}

--- Calls the rule that a card's `power` names, with the arguments after the card. A card with no
--- power does nothing.
--- ```lua
--- function rules.draw_two(player) hand[player]:draw(deck, 2) end
--- function rules.play(player, card) powers.use(card, player) end
--- ```
---@param card Card
---@param ... any
---@return any ...
function powers.use(card, ...)
  local power = card.power
  if power then return game.rules[power](...) end
end

return powers
