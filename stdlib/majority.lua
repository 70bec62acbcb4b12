--- Who has the most of something. For everyone who ties for the most, see `list.best`.
local majority = {}

--- The one candidate who is stronger than all the others, or nil if the strongest are tied.
--- What they compete for, if it is given, is passed on to `strength`.
--- ```lua
--- local ruler = majority.leader(game.players, rules.armies, region)
--- ```
---@generic T
---@param candidates T[]
---@param strength fun(candidate: T, prize: any): number
---@param prize? any
---@return T?
function majority.leader(candidates, strength, prize)
  local leader, most = nil, nil
  for _, candidate in ipairs(candidates) do
    local amount = strength(candidate, prize)
    if most == nil or amount > most then
      leader, most = candidate, amount
    elseif amount == most then
      leader = nil
    end
  end
  return leader
end

--- Ranks the candidates: a list of the strongest, a list of the next strongest, and so on.
--- ```lua
--- local places = majority.places(game.players, rules.armies)
--- for _, player in ipairs(places[2] or {}) do player:gain(1) end
--- ```
---@generic T
---@param candidates T[]
---@param strength fun(candidate: T): number
---@return T[][]
function majority.places(candidates, strength)
  local places, amounts = {}, {}
  for _, candidate in ipairs(candidates) do
    local amount, place = strength(candidate), 1
    while amounts[place] and amounts[place] > amount do place = place + 1 end
    if amounts[place] ~= amount then
      table.insert(amounts, place, amount)
      table.insert(places, place, {})
    end
    table.insert(places[place], candidate)
  end
  return places
end

return majority
