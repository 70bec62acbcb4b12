--- The actions that make and work an estate: Place Land, Acquire Land, Tax and Men at Arms.
local game = require("game")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components
local bag, display, crown = parts.bag, parts.display, parts.crown
local estate, hand, money, taxes, men = parts.estate, parts.hand, parts.money, parts.taxes, parts.men
local feature, in_feature, man = parts.feature, parts.in_feature, parts.man

--- The steps from a square's corner to each of its four spaces.
local square = { { x = 0, y = 0 }, { x = 1, y = 0 }, { x = 0, y = 1 }, { x = 1, y = 1 } }

--- Place Land needs a tile in your hand.
---@param player Player
---@return boolean
function rules.can_place_land(player)
  return #hand[player] > 0
end

--- Place Land: lay one tile next to your estate, and more if you like.
---@param player Player
function rules.place_land(player)
  player:take_actions({ 1, params.tiles_placed }, rules.offer_land)
end

--- Any type of tile in your hand can go on any space beside your estate.
---@param player Player
function rules.offer_land(player)
  player:offer("lay", hand[player]:distinct("name"), estate[player].frontier):does(rules.lay_land)
end

--- Lay a tile beside your estate. It may complete a feature.
---@param player Player
---@param land string
---@param space Space
function rules.lay_land(player, land, space)
  local tile = hand[player]:find("name", land)
  space:put(tile)
  if tile.feature then rules.form_feature(player, tile, space) end
end

--- One of the squares that a new tile completes becomes a feature, and pays its reward.
---@param player Player
---@param tile Card
---@param space Space
function rules.form_feature(player, tile, space)
  local corners = {}
  for _, step in ipairs(square) do
    local corner = space:offset(-step.x, -step.y)
    if rules.is_free_square(corner, tile.name) then corners[#corners + 1] = corner end
  end
  if #corners == 0 then return end

  local corner = player:choose("form a feature at", corners)
  feature[corner] = tile.feature
  for _, step in ipairs(square) do in_feature[corner:offset(step.x, step.y)] = true end
  player:track("features formed")
  rules.reward(player, tile.feature)
end

--- A feature is a square of four tiles of one type, none of which is in another feature.
---@param corner Space
---@param land string
---@return boolean
function rules.is_free_square(corner, land)
  for _, step in ipairs(square) do
    local space = corner:offset(step.x, step.y)
    local tile = space:occupant()
    if not tile or tile.name ~= land or in_feature[space] then return false end
  end
  return true
end

--- A new Forest draws tiles, a new Plantation pays money, and a new Garden takes the Crown.
---@param player Player
---@param kind string
function rules.reward(player, kind)
  if kind == "Forest" then hand[player]:draw(bag, params.forest_reward) end
  if kind == "Plantation" then money[player]:add(params.plantation_reward) end
  if kind == "Garden" then rules.take_crown(player) end
end

--- A feature belongs to the player in whose estate it lies.
---@param player Player
---@param kind string
---@return Space[]
function rules.features(player, kind)
  return list.filter(game.marked(feature, kind), function(corner) return corner.grid.owner == player end)
end

--- A feature's bonus goes to the player whose man stands on it, or else to its owner.
---@param corner Space
---@return Player
function rules.beneficiary(corner)
  return man[corner] or corner.grid.owner
end

--- Each tile in your estate yields for its type, before any feature's bonus.
---@param player Player
---@param land string
---@return integer
function rules.yield(player, land)
  return estate[player]:count("name", land) * params.tile_yield
end

--- Acquire Land is always available.
---@param _player Player
---@return boolean
function rules.can_acquire_land(_player)
  return true
end

--- Acquire Land: pick from the display, then draw for woods and Forests. An empty display gives less.
---@param player Player
function rules.acquire_land(player)
  if #display == 0 then return hand[player]:draw(bag, params.bare_display_tiles) end

  for _ = 1, math.min(params.tiles_picked, #display) do
    hand[player]:add(display:find("name", player:choose("take", display:distinct("name"))))
  end
  hand[player]:draw(bag, rules.yield(player, "wood"))
  for _, forest in ipairs(rules.features(player, "Forest")) do
    hand[rules.beneficiary(forest)]:draw(bag, params.feature_bonus)
  end
end

--- You may tax only so many times in a round.
---@param player Player
---@return boolean
function rules.can_tax(player)
  return taxes[player]:get() > 0
end

--- Tax: farms and Plantations pay.
---@param player Player
function rules.tax(player)
  taxes[player]:add(-1)
  money[player]:add(rules.yield(player, "farm"))
  for _, plantation in ipairs(rules.features(player, "Plantation")) do
    money[rules.beneficiary(plantation)]:add(params.feature_bonus)
  end
end

--- A man may go to a feature with no man, or drive off an opponent's man who is away from home.
---@param player Player
---@return Space[]
function rules.targets(player)
  return list.filter(game.marked(feature), function(corner)
    local guard = man[corner]
    return not guard or guard ~= player and guard ~= corner.grid.owner
  end)
end

--- Men at Arms needs a man at home, and a feature for him to go to.
---@param player Player
---@return boolean
function rules.can_send_man(player)
  return men[player]:get() > 0 and #rules.targets(player) > 0
end

--- Men at Arms: put a man on a feature. An opponent's unguarded feature is plundered.
---@param player Player
function rules.send_man(player)
  men[player]:add(-1)
  local corner = player:choose("occupy", rules.targets(player))
  local owner, guard = corner.grid.owner, man[corner]
  man[corner] = player
  if not guard and owner ~= player then rules.plunder(player, owner, feature[corner]) end
end

--- Take a feature's reward from its owner, as far as they have it.
---@param player Player
---@param owner Player
---@param kind string
function rules.plunder(player, owner, kind)
  game.announce("%s plunders the %s of %s.", player, kind, owner)
  if kind == "Forest" then hand[player]:draw(hand[owner], params.forest_reward) end
  if kind == "Plantation" then money[owner]:move_to(money[player], params.plantation_reward) end
  if kind == "Garden" and crown:at() == owner then rules.take_crown(player) end
end
