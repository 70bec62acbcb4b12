local game = require("game")
local list = require("list")
local powers = require("powers")

game.about {
  title = "Noblemen",
  designer = "Dwight Sullivan",
  summary = "Lay out an estate, build on it, and climb the peerage over three rounds.",
  players = { 2, 5 },
}

local rules = game.rules
local params = require("params")
game.turns { open_rounds = true }
game.endings { three_rounds = "The last round has been scored." }

local bag = game.bag("bag", "tiles.csv")
local display = game.bag("display", nil, { visible = "everyone" })
game.pile("donated")
local discard = game.pile("discard")
local deck = game.deck("deck", "scandals.csv", { refill = discard })
local titles = game.bag("titles", "titles.csv", { visible = "everyone" })
game.bag("follies", "follies.csv", { visible = "everyone" })
game.pile("follies_built")
local crown = game.token("crown")

local turns_left = game.counter("turns_left", { min = 0 })
local markers = game.counter("markers", { min = 0 })
local donations = game.counter("donations", { min = 0 })
local bribes = game.counter("bribes", { min = 0 })
local balls = game.counter("balls", { min = 0 })
local churches = game.counter("churches", { min = 0 })
game.counter("castles", { min = 0, start = params.castles * #game.players })
game.counter("palaces", { min = 0, start = params.palaces * #game.players })

local estate = game.each_player(game.grid, "estate")
local hand = game.each_player(game.hand, "hand")
local scandals = game.each_player(game.hand, "scandals")
local title = game.each_player(game.pile, "title")
local money = game.each_player(game.counter, "money", {
  min = 0, start = params.start_money, visible = "owner", open_changes = true,
})
local taxes = game.each_player(game.counter, "taxes", { min = 0 })
local men = game.each_player(game.counter, "men", { min = 0 })

local building = game.mark("building") -- on a space: "Castle", "Palace", "Church" or "Folly"
local feature = game.mark("feature") -- on a feature's corner, its lower left space: its kind
local in_feature = game.mark("in_feature") -- on each of a feature's four spaces
local man = game.mark("man") -- on a feature's corner: the player whose man at arms stands there
game.mark("prestige") -- on a player, during a Ball

require("land")
require("court")
require("buildings")
require("picture")

--- Everyone takes the same tiles, and then some at random. One clearing begins each estate.
function rules.setup()
  for _, land in ipairs(bag:distinct("name")) do
    for _, player in ipairs(game.players) do
      for _ = 1, params.start_tiles do
        local tile = assert(bag:find("name", land), "the bag has too few tiles to start with")
        hand[player]:add(tile)
      end
    end
  end
  for _, player in ipairs(game.players) do
    hand[player]:draw(bag, params.start_draws)
    scandals[player]:draw(deck, params.start_scandals)
    title[player]:add(titles:lowest("rank") --[[@as Card]])
    local home = estate[player]:space(0, 0)
    home:put(hand[player]:find("name", "clearing") --[[@as Card]])
    building[home] = "Castle"
  end
end

--- A round has a new display and new uses of the limited actions. All men at arms go home.
function rules.start_round()
  display:move_all(bag)
  display:draw(bag, params.display_size)
  turns_left:set(params.turns_each * #game.players)
  markers:set(params.scoring_markers)
  churches:set(rules.churches_in_round())
  donations:set(params.donations)
  bribes:set(params.bribes)
  balls:set(params.balls)
  for _, player in ipairs(game.players) do
    taxes[player]:set(params.taxes)
    men[player]:set(params.men)
  end
  game.unmark(man)
end

--- Score the Crown, act, and then perhaps play a scandal and remove a scoring marker.
---@param player Player
function rules.turn(player)
  if crown:at() == player then player:gain(params.crown_points) end
  rules.act(player)
  if not game.is_round_over() then rules.play_scandal(player) end
  if not game.is_round_over() then rules.remove_marker(player) end
  if turns_left:add(-1) == 0 then game.end_round() end
end

--- Take one of the available actions.
---@param player Player
function rules.act(player)
  rules.offer_actions(player)
  player:choose()
end

--- There are twelve actions.
---@param player Player
function rules.offer_actions(player)
  player:offer("place land"):when(rules.can_place_land):does(rules.place_land)
  player:offer("acquire land"):when(rules.can_acquire_land):does(rules.acquire_land)
  player:offer("tax"):when(rules.can_tax):does(rules.tax)
  player:offer("men at arms"):when(rules.can_send_man):does(rules.send_man)
  player:offer("donate"):when(rules.can_donate):does(rules.donate)
  player:offer("bribe"):when(rules.can_bribe):does(rules.bribe)
  player:offer("ball"):when(rules.can_hold_ball):does(rules.hold_ball)
  player:offer("castle"):when(rules.can_build_castle):does(rules.build_castle)
  player:offer("palace"):when(rules.can_build_palace):does(rules.build_palace)
  player:offer("church"):when(rules.can_build_church):does(rules.build_church)
  player:offer("folly"):when(rules.can_build_folly):does(rules.build_folly)
  player:offer("end round"):when(rules.can_close_round):does(rules.close_round)
end

--- After your action you may play one scandal.
---@param player Player
function rules.play_scandal(player)
  player:offer("play", scandals[player]):when(rules.can_play):does(rules.resolve_scandal)
  player:may()
end

--- A scandal that is played is discarded, and then its power takes effect.
---@param player Player
---@param card Card
function rules.resolve_scandal(player, card)
  discard:add(card)
  powers.use(card, player, card)
end

--- A scandal with no power is never played, and one that places land needs a tile.
---@param player Player
---@param card Card
---@return boolean
function rules.can_play(player, card)
  if card.power == "place_land" then return rules.can_place_land(player) end
  return card.power ~= nil
end

--- Gain as much money as the card says.
---@param player Player
---@param card Card
function rules.windfall(player, card)
  money[player]:add(card.amount)
end

--- Draw as many tiles from the bag as the card says.
---@param player Player
---@param card Card
function rules.land_grant(player, card)
  hand[player]:draw(bag, card.amount)
end

--- Take the Crown, wherever it is.
---@param player Player
function rules.take_crown(player)
  crown:put(player)
end

--- At the end of your turn you may remove a scoring marker, if any is left.
---@param player Player
function rules.remove_marker(player)
  if markers:get() > 0 and player:may("remove a marker") then markers:add(-1) end
end

--- Buildings and titles score at the end of every round.
---@param round integer
function rules.end_round(round)
  for _, player in ipairs(game.players) do
    rules.score_buildings(player)
    player:gain(title[player]:sum("worth"))
  end
  if round == params.rounds then game.finish("three_rounds") end
end

--- Legacies still in hand add to the points gained.
---@param player Player
---@return number
function rules.score(player)
  return player:points() + scandals[player]:sum("legacy")
end

--- For bots: the score, what the rounds still to be scored would add, and what is in hand to spend.
---@param player Player
---@return number
function rules.evaluate(player)
  local each_round = title[player]:sum("worth") + list.sum(rules.residences(player), rules.building_score)
  local savings = money[player]:get() / params.bribe_cost + #hand[player] * params.donation_points
  return rules.score(player) + each_round * (params.rounds - game.round() + 1) + savings / 2
end

game.invariant("everyone holds one title", function()
  return list.all(game.players, function(player) return #title[player] == 1 end)
end)
game.invariant("no tile is in two features", function()
  return #game.marked(in_feature) == 4 * #game.marked(feature)
end)
