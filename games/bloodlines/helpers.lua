--- Arranges positions for the tests of Blood Lines.
local helpers = {}

--- Adds a child to a married person, and returns the child.
---@param t Scenario
---@param couple Card
---@return Card
function helpers.child(t, couple)
  local child = couple:location():draw(t.deck)
  t.status[child], t.generation[child], t.parent[child] = "single", t.generation[couple] + 1, couple
  return child
end

--- Adds one married person to each new generation of a territory, and returns the last.
---@param t Scenario
---@param territory string
---@param generations integer How many it then has.
---@return Card
function helpers.lineage(t, territory, generations)
  local person = t:find(territory)[1]
  for _ = 2, generations do
    person = helpers.child(t, person)
    t.rules.marry(person, t.deck:top())
  end
  return person
end

--- Gives a player more territories, each with a single founder.
---@param t Scenario
---@param seat string
---@param count integer
function helpers.expand(t, seat, count)
  for _ = 1, count do
    local founder = t.deck:top()
    t.rules.found_territory(t[seat], founder)
    t.status[founder] = "single"
  end
end

--- Adds soldiers to a territory.
---@param t Scenario
---@param territory string
---@param count integer
function helpers.arm(t, territory, count)
  t.soldiers[t:find(territory)]:draw(t.deck, count)
end

return helpers
