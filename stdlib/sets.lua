--- Bonuses for collecting cards that are alike.
local sets = {}

--- Adds up the bonuses for the sets in a pile or on a grid. Cards that are equal in a field make
--- a set, and a card on which it is blank is in none. `bonuses[n]` is the bonus for a set of `n`
--- cards; a larger set gets the last one.
--- ```lua
--- player:gain(sets.bonus(hand[player], "suit", { 0, 2, 5 }))
--- ```
---@param cards Cards
---@param field string
---@param bonuses number[]
---@return number
function sets.bonus(cards, field, bonuses)
  local total = 0
  for _, set in ipairs(cards:distinct(field)) do
    total = total + bonuses[math.min(cards:count(field, set), #bonuses)]
  end
  return total
end

return sets
