--- How the strategy bots lay out an estate.
local game = require("game")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components
local building, in_feature = parts.building, parts.in_feature

local layout = {}

local square = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }
local merit_of_tiles = { [0] = 0, 2, 5, 10 } -- by the like tiles that a square holds already

--- How many like tiles a square holds, or 0 if it can never be a feature of that land.
---@param corner Space
---@param land string
---@return integer
local function progress(corner, land)
  local count = 0
  for _, step in ipairs(square) do
    local space = corner:offset(step[1], step[2]) --[[@as Space]]
    local tile = space:occupant()
    if tile and (tile.name ~= land or in_feature[space]) then return 0 end
    if tile then count = count + 1 end
  end
  return count
end

--- How many Castles and Palaces are adjacent to a space.
---@param space Space
---@return integer
function layout.residences_near(space)
  return rules.adjacent(space, "Castle") + rules.adjacent(space, "Palace")
end

--- How many more tiles would surround a space.
---@param space Space
---@return integer
function layout.gaps(space)
  return #space:vacant_neighbours(params.neighbours)
end

--- A clearing is best where a Castle could stand, and else where a Church would serve one.
---@param player Player
---@param space Space
---@return number
local function merit_of_clearing(player, space)
  if rules.has_room(space, "Castle") then return #rules.sites(player, "Castle") == 0 and 7 or 1 end
  return rules.has_room(space, "Church") and #rules.sites(player, "Church") < 2 and 2 or -2
end

--- What it is worth to lay a tile: toward a feature, around a residence, and to keep a tight shape.
---@param player Player
---@param land string
---@param space Space
---@return number
function layout.merit(player, land, space)
  local merit = 4 * layout.residences_near(space) - layout.gaps(space) / 2
  if land == "clearing" then return merit + merit_of_clearing(player, space) end
  local best = 0
  for _, step in ipairs(square) do
    best = math.max(best, progress(space:offset(-step[1], -step[2]) --[[@as Space]], land))
  end
  return merit + merit_of_tiles[best]
end

--- Whether a player has a clearing where a Church would add to a residence.
---@param player Player
---@return boolean
function layout.has_parish(player)
  return list.find(rules.sites(player, "Church"), function(site) return layout.residences_near(site) > 0 end) ~= nil
end

--- Whether a player has a Castle that scores.
---@param player Player
---@return boolean
function layout.has_surrounded_castle(player)
  return list.find(rules.buildings(player, "Castle"), function(space) return layout.gaps(space) == 0 end) ~= nil
end

--- Whether a space with no building is of use for a Castle or a Church.
---@param space Space
---@return boolean
function layout.is_prime(space)
  return not building[space] and (rules.has_room(space, "Castle") or rules.has_room(space, "Church"))
end

return layout
