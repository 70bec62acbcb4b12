local game = require("game")
local list = require("list")
local powers = require("powers")
local responses = require("responses")
local track = require("track")

game.about {
  title = "Royal Wedding",
  designer = "Ron Krause",
  summary = "Sponsor a suitor in secret, and have him first in line on the wedding day.",
  players = { 2, 6 },
}

local rules = game.rules
local params = game.params {
  rounds = { default = 6, min = 1, max = 30, doc = "Turns that each player has before the wedding." },
  dice = { default = 5, min = 1, max = 12, doc = "Dice rolled in a turn." },
  hand_size = { default = 3, min = 0, max = 7, doc = "Support cards in a hand." },
  discards = { default = 1, min = 0, max = 7, doc = "Cards that a player may discard in a turn." },
  sponsorships = { default = 1, min = 1, max = 2, doc = "Suitors that each player sponsors." },
  elopement_reach = { default = 3, min = 1, max = 12, doc = "The last place from which a suitor can elope." },
  unsponsored_groom = {
    values = { "nobody_wins", "nearest_wins" }, ruling = true,
    doc = "If the groom has no sponsor, nobody wins, or the first sponsored suitor marries instead.",
  },
  any_pays = { default = false, ruling = true, doc = "An any face pays for a card once its own colour is spent." },
}
game.endings {
  wedding = "A sponsored suitor married.",
  no_sponsor = "The groom had no sponsor, so nobody won.",
}

local suitors = game.deck("suitors", "suitors.csv")
local line = game.row("line")
game.pile("removed")
local elopement = game.token("elopement")

local sponsorships = game.deck("sponsorships", list.map(suitors:cards(), function(suitor)
  return { name = "Sponsor of the " .. suitor.name, suitor = suitor.name }
end))
local sponsored = game.each_player(game.hand, "sponsored")

local discard = game.pile("discard")
local deck = game.deck("deck", "support.csv", { refill = discard })
local hand = game.each_player(game.hand, "hand")

local die = game.die("die", { "any", "red", "green", "blue", "brown", "fail" })
local dice = game.mark("dice", { default = 0 }) -- on a face: how many unspent dice show it

local moving_faces = { "any", "red", "green", "blue", "brown" }
local directions = { { name = "forward", places = 1 }, { name = "back", places = -1 } }

require("support")
require("picture")

function rules.setup()
  suitors:move_all(line)
  for _, player in ipairs(game.players) do
    sponsored[player]:draw(sponsorships, params.sponsorships)
    hand[player]:draw(deck, params.hand_size)
  end
end

--- Roll, and let the others use the fails. Then spend dice and cards until you stop.
---@param player Player
function rules.turn(player)
  for _ = 1, params.dice do rules.roll() end
  for _ = 1, dice.fail do
    if rules.open_window(player, "fail") then dice.fail = dice.fail - 1 end
  end

  local discards = 0
  repeat
    rules.offer_moves(player)
    player:offer("play", hand[player], rules.can_play)
    if discards < params.discards then player:offer("discard", hand[player]) end
    player:offer("end turn")

    local choice, card, direction, face = player:choose()
    if choice == "move" then
      rules.move(card, direction, face)
    elseif choice == "play" then
      rules.play(player, card)
    elseif choice == "discard" then
      discards = discards + 1
      discard:add(card)
      hand[player]:draw(deck)
    end
  until choice == "end turn"
  game.unmark(dice)
end

--- Roll one die, and add it to the active player's.
function rules.roll()
  local face = die:roll()
  dice[face] = dice[face] + 1
end

--- A die moves a suitor of its colour one place either way. An any moves any suitor.
---@param player Player
function rules.offer_moves(player)
  for _, face in ipairs(moving_faces) do
    if dice[face] > 0 then
      player:offer("move", face == "any" and line or line:cards("colour", face), directions, { face }, rules.can_move)
    end
  end
end

---@param suitor Card
---@param direction { places: integer }
---@return boolean
function rules.can_move(suitor, direction)
  return track.has_room(line, suitor, direction.places)
end

---@param suitor Card
---@param direction { places: integer }
---@param face string
function rules.move(suitor, direction, face)
  dice[face] = dice[face] - 1
  track.advance(line, suitor, direction.places)
end

--- In your turn you may play a card that has no window, if you can pay and it has a legal suitor.
---@param card Card
---@return boolean
function rules.can_play(card)
  if card.window then return false end
  local funds = dice[card.colour] + (params.any_pays and dice.any or 0)
  return funds >= card.cost and line:find(rules[card.target]) ~= nil
end

--- Pay for a card and aim it. It takes effect unless another player pardons it.
---@param player Player
---@param card Card
function rules.play(player, card)
  rules.pay(card)
  local suitor = rules.lay_down(player, card)
  local pardoner = rules.open_window(player, "card")
  if pardoner then
    game.announce("%s cancels the card that %s played.", pardoner, player)
    game.track("cards pardoned")
  else
    powers.use(card, suitor, card)
  end
end

--- A card is paid in dice of its colour, and any rest in any faces.
---@param card Card
function rules.pay(card)
  local in_colour = math.min(card.cost, dice[card.colour])
  dice[card.colour] = dice[card.colour] - in_colour
  dice.any = dice.any - (card.cost - in_colour)
end

--- Show a card, name its suitor if it needs one, and draw another. Returns the suitor.
---@param player Player
---@param card Card
---@return Card?
function rules.lay_down(player, card)
  discard:add(card)
  local suitor = card.target and player:choose("name", line, rules[card.target])
  hand[player]:draw(deck)
  player:track("cards played")
  return suitor
end

--- The other players in turn may play a card of a window. Returns the first who does.
---@param player Player
---@param window "fail"|"card"
---@return Player?
function rules.open_window(player, window)
  return (responses.first(player, function(other) return rules.play_out_of_turn(other, window) end))
end

--- An out-of-turn card is free, and cannot be pardoned. Says whether one was played.
---@param player Player
---@param window "fail"|"card"|"wedding"
---@return boolean
function rules.play_out_of_turn(player, window)
  local card = player:may("play", hand[player], function(card) return card.window == window end)
  if not card then return false end
  powers.use(card, rules.lay_down(player, card), card)
  return true
end

--- The player who sponsors a suitor, if any does, and the card that says so.
---@param suitor Card
---@return Player?
---@return Card?
function rules.sponsor_of(suitor)
  for _, player in ipairs(game.players) do
    local card = sponsored[player]:find("suitor", suitor.name)
    if card then return player, card end
  end
end

---@param round integer
function rules.end_round(round)
  if rules.is_wedding_day(round) then rules.wedding() end
end

---@param round integer
---@return boolean
function rules.is_wedding_day(round)
  return round == params.rounds
end

--- Everyone has one chance of a last laugh. Then the groom's sponsor scores 1 and wins.
function rules.wedding()
  for _, player in ipairs(game.players) do rules.play_out_of_turn(player, "wedding") end
  for _, player in ipairs(game.players) do sponsored[player]:show_to(game.players) end

  local groom = rules.groom()
  game.announce("The %s marries.", groom)
  local sponsor = rules.sponsor_of(groom)
  if not sponsor then return game.finish("no_sponsor", {}) end
  sponsor:gain(1)
  game.finish("wedding")
end

--- The eloper marries if he is near enough to the front, and otherwise the first in line does.
---@return Card
function rules.groom()
  local groom, eloper = line[1], elopement:at()
  if eloper and line:position(eloper) <= params.elopement_reach then groom = eloper end
  if params.unsponsored_groom == "nearest_wins" and not rules.sponsor_of(groom) then
    return list.find(line:cards(), rules.sponsor_of) or groom
  end
  return groom
end

--- For bots: 1 for sponsoring the groom of the moment, and more the nearer a suitor is to the front.
---@param player Player
---@return number
function rules.evaluate(player)
  local standing = rules.sponsor_of(rules.groom()) == player and 1 or 0
  for position, suitor in ipairs(line) do
    if sponsored[player]:find("suitor", suitor.name) then standing = standing + 1 / position end
  end
  return standing
end

local sponsorship_cards = sponsorships:cards()

--- For bots: nobody holds the card of a removed suitor, so one that was not shown is in the deck.
function rules.narrow_deal()
  for _, card in ipairs(sponsorship_cards) do
    if not line:find("name", card.suitor) then sponsorships:confine(card, 1, #sponsorships) end
  end
end

game.invariant("every sponsorship in hand is for a suitor in line", function()
  return line:count(rules.sponsor_of) == #game.players * params.sponsorships
end)
game.invariant("the elopement marker is on a suitor in line, or on none", function()
  return not elopement:at() or line:has(elopement:at())
end)
