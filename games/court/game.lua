local game = require("game")
local list = require("list")
local majority = require("majority")
local standard = require("standard")

game.about {
  title = "Royal Court",
  designer = "not credited",
  summary = "Jesters move around a grid of face cards, and duel with number cards for quips and favors.",
  players = 2,
}

local rules = game.rules
local params = game.params {
  hand_size = { default = 5, min = 1, max = 20, doc = "Cards in a hand." },
  columns = { default = 4, values = { 4, 3, 2, 6 }, doc = "Cards in each row of the court." },
  favors = { default = 9, min = 0, max = 50, doc = "Favors in the supply." },
  first_quips = { default = 1, min = 0, max = 5, doc = "Quips that a die starts at, and never falls below." },
  goal = { default = 6, min = 1, max = 20, doc = "Quips that end the game." },
  turn_limit = { default = 300, min = 1, max = 5000, doc = "Turns after which the game ends as it stands." },
  jack_takes = {
    values = { "remove", "steal" }, ruling = true,
    doc = "A point lost on a jack is removed, or goes to the winner.",
  },
  results = {
    values = { "automatic", "optional" }, ruling = true,
    doc = "The winner of a jest must take the result, or may refuse it.",
  },
  king_moves = {
    values = { "orthogonal", "diagonal_too" }, ruling = true,
    doc = "Which neighbouring cards a die can reach from a king.",
  },
}
game.endings {
  six_quips = "A player has enough quips.",
  stalemate = { doc = "The turn limit is reached.", limit = true },
}

local suits = { { "hearts", "spades" }, { "diamonds", "clubs" } }

local faces = game.deck("faces", standard.cards { lowest = 11 })
local court = game.grid("court", { width = params.columns, height = 12 / params.columns })
local supply = game.counter("supply", { start = params.favors, min = 0 })
local discard = game.each_player(game.pile, "discard")
local deck = game.each_player(function(player)
  return game.deck("deck", standard.cards { suits = suits[player.seat], highest = 10 }, { refill = discard[player] })
end)
local hand = game.each_player(game.hand, "hand")
local quips = game.each_player(game.counter, "quips", { min = params.first_quips })
local favors = game.each_player(game.counter, "favors", { min = 0 })
local joker = game.each_player(game.token, "joker") -- on the name of a door
local die = game.each_player(game.token, "die") -- on a space, or on "joker"

local doors = require("doors")

--- Lay out the court and draw hands. Then each player puts their joker on a side of their own.
function rules.setup()
  rules.deal_court()
  for _, player in ipairs(game.players) do hand[player]:draw(deck[player], params.hand_size) end

  local taken_side
  for _, player in ipairs(game.players) do
    local door = player:choose("place the joker", doors.all, function(door) return door.side ~= taken_side end)
    joker[player]:put(door.name)
    die[player]:put("joker")
    taken_side = door.side
  end
end

--- The twelve face cards are dealt face up into rows.
function rules.deal_court()
  for _, space in ipairs(court.spaces) do space:put(faces[#faces]) end
end

--- You must move your die.
---@param player Player
function rules.turn(player)
  rules.offer_actions(player)
  player:choose()
end

--- From your joker, move to a card that it touches. From a card, move where the card leads, or back
--- to your joker if it touches the card.
---@param player Player
function rules.offer_actions(player)
  local from, door = die[player]:at(), doors.named[joker[player]:at()]
  if from == "joker" then
    player:offer("move", door.spaces):does(rules.move_die)
  else
    player:offer("move", rules.reach(from), function(space) return space ~= from end):does(rules.move_die)
    if list.has(door.spaces, from) then player:offer("return to the joker"):does(rules.return_die) end
  end
end

--- Moving to a card starts a jest.
---@param player Player
---@param space Space
function rules.move_die(player, space)
  die[player]:put(space)
  rules.jest(player, space)
end

--- There is no jest on a joker.
---@param player Player
function rules.return_die(player)
  die[player]:put("joker")
end

--- A king leads to the cards beside it, a queen along its row, and a jack along its column.
---@param space Space
---@return Space[]
function rules.reach(space)
  local face = space:occupant().face
  if face == "queen" then return court:row(space.y) end
  if face == "jack" then return court:column(space.x) end
  return space:neighbours(params.king_moves == "diagonal_too" and 8 or 4)
end

--- Both play a card of the royal's colour. A winner whose die is here takes the result.
---@param mover Player
---@param space Space
function rules.jest(mover, space)
  local royal = space:occupant()
  local high_wins = rules.high_wins(mover, royal)
  local played = rules.play_cards(mover, royal.colour)
  for _, player in ipairs(game.players) do discard[player]:add(played[player]) end

  local winner = majority.leader(game.players, function(player)
    return rules.strength(played[player], royal.colour, high_wins)
  end)
  if winner and die[winner]:at() == space then
    game.announce("%s wins the jest before the %s.", winner, royal)
    if params.results == "automatic" or winner:may("take the result") then rules.result(winner, royal) end
  else
    game.announce("The jest comes to nothing.")
  end
  for _, player in ipairs(game.players) do hand[player]:draw(deck[player]) end
end

--- High wins on a king, and low on a queen. On a jack the mover says which.
---@param mover Player
---@param royal Card
---@return boolean
function rules.high_wins(mover, royal)
  if royal.face == "jack" then return mover:choose("call", { "high", "low" }) == "high" end
  return royal.face == "king"
end

--- The players pick their cards in secret.
---@param _mover Player
---@param colour string
---@return table<Player, Card>
function rules.play_cards(_mover, colour)
  return game.simultaneous(function(player) return rules.pick_card(player, colour) end)
end

--- You must play the colour if you have it.
---@param player Player
---@param colour string
---@return Card
function rules.pick_card(player, colour)
  local lacks_colour = not hand[player]:find("colour", colour)
  return player:choose("play", hand[player], function(card) return lacks_colour or card.colour == colour end)
end

--- The stronger card wins a jest. One of the wrong colour cannot.
---@param card Card
---@param colour string
---@param high_wins boolean
---@return number
function rules.strength(card, colour, high_wins)
  if card.colour ~= colour then return -math.huge end
  return high_wins and card.rank or -card.rank
end

--- A king gives a quip, and a queen a favor. A jack costs the loser a point, or else gives a favor.
---@param winner Player
---@param royal Card
function rules.result(winner, royal)
  if royal.face == "king" then
    quips[winner]:add(1)
  elseif royal.face == "queen" or not rules.take_point(winner, winner:next()) then
    supply:move_to(favors[winner], 1)
  end
end

--- The winner picks a favor or a quip for the loser to lose. A die never falls below its first quips.
---@param winner Player
---@param loser Player
---@return boolean taken
function rules.take_point(winner, loser)
  if favors[loser]:get() > 0 then winner:offer("take a favor") end
  if quips[loser]:get() > params.first_quips then winner:offer("take a quip") end
  local taken = winner:choose_if_able()
  if taken == "take a favor" then rules.lose_favor(winner, loser) end
  if taken == "take a quip" then rules.lose_quip(winner, loser) end
  return taken ~= nil
end

--- A lost favor returns to the supply, unless the winner steals it.
---@param winner Player
---@param loser Player
function rules.lose_favor(winner, loser)
  favors[loser]:move_to(params.jack_takes == "steal" and favors[winner] or supply, 1)
end

--- A lost quip is gone, unless the winner steals it.
---@param winner Player
---@param loser Player
function rules.lose_quip(winner, loser)
  quips[loser]:add(-1)
  if params.jack_takes == "steal" then quips[winner]:add(1) end
end

--- The game ends when a player has enough quips, or at the turn limit.
function rules.ending()
  for _, player in ipairs(game.players) do
    if quips[player]:get() >= params.goal then return "six_quips" end
  end
  if game.turn() >= params.turn_limit then return "stalemate" end
end

--- Each quip and each favor is a point.
---@param player Player
---@return number
function rules.score(player)
  return quips[player]:get() + favors[player]:get()
end

require("picture")

game.invariant("no favor is made or lost", function()
  return supply:get() + list.sum(game.players, function(player) return favors[player]:get() end) == params.favors
end)
