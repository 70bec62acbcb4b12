--- Arranges positions for the tests of Noblemen.
local helpers = {}

local lands = { w = "wood", f = "farm", p = "pond", c = "clearing" }
local buildings = { Ca = "Castle", Pa = "Palace", Ch = "Church", Fo = "Folly" }

--- A game with no tiles or scandals in hand and no markers, so that a turn is just its action.
---@param options? ScenarioOptions
---@return Scenario
function helpers.bare(options)
  local t = scenario(options)
  for _, player in ipairs(t.players) do
    t.hand[player]:move_all(t.bag)
    t.scandals[player]:move_all(t.deck)
  end
  t:set("markers", 0)
  return t
end

--- Replaces an estate with a map in the picture's symbols, whose lower left is (0,0).
---@param t Scenario
---@param seat string
---@param ... string The rows, from the top.
function helpers.estate(t, seat, ...)
  local estate, rows = t.estate[t[seat]], { ... }
  t:empty(estate)
  t.building[estate:space(0, 0)] = nil
  for index, row in ipairs(rows) do
    local x = 0
    for symbol in row:gmatch("%S+") do
      local space = estate:space(x, #rows - index)
      if symbol ~= "." then t:lay(space, lands[symbol] or "clearing") end
      t.building[space] = buildings[symbol]
      x = x + 1
    end
  end
end

--- Makes a feature of the square with this corner, and returns the corner.
---@param t Scenario
---@param seat string
---@param x integer
---@param y integer
---@return Space
function helpers.feature(t, seat, x, y)
  local corner = t.estate[t[seat]]:space(x, y)
  t.feature[corner] = corner:occupant().feature
  for dx = 0, 1 do
    for dy = 0, 1 do t.in_feature[corner:offset(dx, dy)] = true end
  end
  return corner
end

--- Gives a player a title from the supply.
---@param t Scenario
---@param seat string
---@param name string
function helpers.ennoble(t, seat, name)
  t.title[t[seat]]:move_all(t.titles)
  t.title[t[seat]]:add(t.titles:find("name", name))
end

return helpers
