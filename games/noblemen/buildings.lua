--- The actions that build, Castle, Palace, Church and Folly, and what buildings score.
local game = require("game")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components
local castles, palaces, churches = parts.castles, parts.palaces, parts.churches
local deck, follies, follies_built = parts.deck, parts.follies, parts.follies_built
local estate, scandals, money, building = parts.estate, parts.scandals, parts.money, parts.building

--- A building belongs to the player in whose estate it stands.
---@param player Player
---@param kind string
---@return Space[]
function rules.buildings(player, kind)
  return list.filter(game.marked(building, kind), function(space) return space.grid.owner == player end)
end

--- A building is adjacent to the spaces around it.
---@param space Space
---@param kind string
---@return integer
function rules.adjacent(space, kind)
  local count = 0
  for _, near in ipairs(space:neighbours(params.neighbours)) do
    if building[near] == kind then count = count + 1 end
  end
  return count
end

--- Castles keep their distance from Castles and Palaces, and Churches from Churches.
---@param space Space
---@param kind string
---@return boolean
function rules.has_room(space, kind)
  if kind == "Castle" then return rules.adjacent(space, "Castle") + rules.adjacent(space, "Palace") == 0 end
  return kind ~= "Church" or rules.adjacent(space, "Church") == 0
end

--- A building needs an empty clearing in your estate that has room for it.
---@param player Player
---@param kind string
---@return Space[]
function rules.sites(player, kind)
  local sites = {}
  for _, clearing in ipairs(estate[player]:cards("name", "clearing")) do
    local space = clearing:location()
    if not building[space] and rules.has_room(space, kind) then sites[#sites + 1] = space end
  end
  return sites
end

--- Pay for a building, and put it on its space.
---@param player Player
---@param kind string
---@param space Space
---@param cost integer
function rules.build(player, kind, space, cost)
  money[player]:add(-cost)
  building[space] = kind
end

--- A Castle needs its price, a site, and a Castle left in the supply.
---@param player Player
---@return boolean
function rules.can_build_castle(player)
  return money[player]:get() >= params.castle_cost and castles:get() > 0 and #rules.sites(player, "Castle") > 0
end

--- Castle: buy one from the supply, and put it on a site.
---@param player Player
function rules.build_castle(player)
  rules.build(player, "Castle", player:choose("build on", rules.sites(player, "Castle")), params.castle_cost)
  castles:add(-1)
  player:track("castles built")
end

--- A Palace needs its price, a Castle of yours, and a Palace left in the supply.
---@param player Player
---@return boolean
function rules.can_build_palace(player)
  return money[player]:get() >= params.palace_cost and palaces:get() > 0 and #rules.buildings(player, "Castle") > 0
end

--- A Palace takes a Castle's place, and brings the Crown. The Castle does not return to the supply.
---@param player Player
function rules.build_palace(player)
  rules.build(player, "Palace", player:choose("upgrade", rules.buildings(player, "Castle")), params.palace_cost)
  palaces:add(-1)
  rules.take_crown(player)
  player:track("palaces built")
end

--- Each round has a new stock of Churches, which is larger with more players.
---@return integer
function rules.churches_in_round()
  return #game.players + params.extra_churches
end

--- Each Church of a round costs more than the last.
---@return integer
function rules.church_price()
  return params.church_cost + params.church_cost_step * (rules.churches_in_round() - churches:get())
end

--- A Church needs its price and a site.
---@param player Player
---@return boolean
function rules.can_build_church(player)
  return money[player]:get() >= rules.church_price() and #rules.sites(player, "Church") > 0
end

--- A Church brings a scandal card. The round's last Church ends the round.
---@param player Player
function rules.build_church(player)
  rules.build(player, "Church", player:choose("build on", rules.sites(player, "Church")), rules.church_price())
  scandals[player]:draw(deck, params.church_scandals)
  player:track("churches built")
  if churches:add(-1) == 0 then game.end_round() end
end

--- Each Folly can be built once, in an estate that has the features that it asks for.
---@param player Player
---@return Card[]
function rules.follies_for(player)
  local forests, plantations = #rules.features(player, "Forest"), #rules.features(player, "Plantation")
  local gardens = #rules.features(player, "Garden")
  return follies:cards(function(folly)
    return forests >= folly.forests and plantations >= folly.plantations and gardens >= folly.gardens
  end)
end

--- A Folly needs its price, a site, and its features.
---@param player Player
---@return boolean
function rules.can_build_folly(player)
  return money[player]:get() >= params.folly_cost and #rules.sites(player, "Folly") > 0
    and #rules.follies_for(player) > 0
end

--- A Folly scores at once, and the earlier the more.
---@param player Player
function rules.build_folly(player)
  local folly, space = player:choose("raise", rules.follies_for(player), rules.sites(player, "Folly"))
  rules.build(player, "Folly", space, params.folly_cost)
  follies_built:add(folly)
  player:gain(params.folly_points[#follies_built] or 0)
  player:track("follies built")
end

--- Your residences are your Castles and Palaces.
---@param player Player
---@return Space[]
function rules.residences(player)
  return list.filter(game.marked(building), function(space)
    return space.grid.owner == player and (building[space] == "Castle" or building[space] == "Palace")
  end)
end

--- A Castle or Palace scores only when land surrounds it, and more for each adjacent Church.
---@param space Space
---@return integer
function rules.building_score(space)
  if #space:vacant_neighbours(params.neighbours) > 0 then return 0 end
  local near = rules.adjacent(space, "Church")
  if building[space] == "Palace" then return params.palace_points + near * params.palace_church_points end
  return params.castle_points + near * params.castle_church_points
end

--- At the end of a round, each of your residences scores.
---@param player Player
function rules.score_buildings(player)
  for _, space in ipairs(rules.residences(player)) do
    local points = rules.building_score(space)
    if points > 0 then
      game.announce("The %s on %s scores %s.", building[space], space, points)
      player:gain(points)
      player:track(building[space] == "Palace" and "palaces scored" or "castles scored")
    end
  end
end
