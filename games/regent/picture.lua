--- The table in text: the action under way, and then each player who is still in.
local game = require("game")
local list = require("list")

local rules, parts = game.rules, game.components

---@return string[]
function rules.picture()
  local lines = { game.depict(parts.deck), ("discard: %d cards"):format(#parts.discard) }
  local action = parts.declared:top()
  if action then
    local victim = parts.target:at()
    table.insert(lines, ("%s acts with the %s%s: power %d"):format(
      tostring(game.current_player()), action.name, victim and " against " .. tostring(victim) or "",
      parts.power:get()))
  end

  for _, player in ipairs(game.in_play()) do
    table.insert(lines, "\n" .. game.depict(player))
    table.insert(lines, game.depict(parts.holding[player]))
    table.insert(lines, game.depict(parts.hand[player]))
    local court = list.map(rules.court(player), function(royal) return royal.short end)
    if #court > 0 then table.insert(lines, ("%s's Court: %s"):format(tostring(player), table.concat(court, ", "))) end
    if #parts.lifted[player] > 0 then table.insert(lines, game.depict(parts.lifted[player])) end
  end
  return lines
end
