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

local pool = require("dice").pool("dice", { "any", "red", "green", "blue", "brown", "fail" }, { die = "die" })

local moving_faces = { "any", "red", "green", "blue", "brown" }
local directions = { { name = "forward", places = 1 }, { name = "back", places = -1 } }

require("support")
require("picture")

--- The suitors line up at random. Everyone draws a secret sponsorship and a hand of support cards.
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
  for _ = 1, pool:count("fail") do
    if rules.open_window(player, "fail") then pool:spend("fail") end
  end

  local discards = 0
  repeat
    rules.offer_actions(player, discards)
    local action = player:choose()
    if action == "discard" then discards = discards + 1 end
  until action == "end turn"
  pool:clear()
end

--- A die that is rolled joins those of the player whose turn it is.
function rules.roll()
  pool:roll()
end

--- In any order you may move suitors, play cards, and discard as often as a turn allows.
---@param player Player
---@param discards integer How many cards the player has discarded in this turn.
function rules.offer_actions(player, discards)
  rules.offer_moves(player)
  player:offer("play", hand[player], rules.can_play):does(rules.play)
  if discards < params.discards then player:offer("discard", hand[player]):does(rules.discard_card) end
  player:offer("end turn")
end

--- A card that you discard is replaced from the deck.
---@param player Player
---@param card Card
function rules.discard_card(player, card)
  discard:add(card)
  hand[player]:draw(deck)
end

---@type fun(player: Player, suitor: Card, direction: table, face: string)
local function move(_, suitor, direction, face) rules.move(suitor, direction, face) end

--- A die moves a suitor of its colour one place either way. An any moves any suitor.
---@param player Player
function rules.offer_moves(player)
  for _, face in ipairs(moving_faces) do
    if pool:count(face) > 0 then
      local movable = face == "any" and line or line:cards("colour", face)
      player:offer("move", movable, directions, { face }, rules.can_move):does(move)
    end
  end
end

--- No suitor moves past either end of the line.
---@param suitor Card
---@param direction { places: integer }
---@return boolean
function rules.can_move(suitor, direction)
  return track.has_room(line, suitor, direction.places)
end

--- Spend the die, and move the suitor past his neighbour.
---@param suitor Card
---@param direction { places: integer }
---@param face string
function rules.move(suitor, direction, face)
  pool:spend(face)
  track.advance(line, suitor, direction.places)
end

--- In your turn you may play a card that has no window, if you can pay and it has a legal suitor.
---@param card Card
---@return boolean
function rules.can_play(card)
  if card.window then return false end
  local funds = pool.showing[card.colour] + (params.any_pays and pool:count("any") or 0)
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
  local in_colour = math.min(card.cost, pool.showing[card.colour])
  if in_colour > 0 then pool:spend(card.colour, in_colour) end
  pool:spend("any", math.min(card.cost - in_colour, pool:count("any")))
end

--- Show your card, name its suitor if it needs one, and draw another card.
---@param player Player
---@param card Card
---@return Card? suitor
function rules.lay_down(player, card)
  discard:add(card)
  local suitor = card.target and player:choose("name", line, rules[card.target])
  hand[player]:draw(deck)
  player:track("cards played")
  return suitor
end

--- When a fail is rolled or a card is played, the others are asked in turn until one plays a card.
---@param player Player
---@param window "fail"|"card"
---@return Player? responder
function rules.open_window(player, window)
  return (responses.first(player, function(other) return rules.play_out_of_turn(other, window) end))
end

--- A card that is played out of turn is free, and cannot be pardoned.
---@param player Player
---@param window "fail"|"card"|"wedding"
---@return boolean played
function rules.play_out_of_turn(player, window)
  local card = player:may("play", hand[player], function(card) return card.window == window end)
  if not card then return false end
  powers.use(card, rules.lay_down(player, card), card)
  return true
end

--- A suitor's sponsor is the player who holds his sponsorship card.
---@param suitor Card
---@return Player?
---@return Card?
function rules.sponsor_of(suitor)
  for _, player in ipairs(game.players) do
    local card = sponsored[player]:find("suitor", suitor.name)
    if card then return player, card end
  end
end

--- If the round ends on the wedding day, the wedding is held.
---@param round integer
function rules.end_round(round)
  if rules.is_wedding_day(round) then rules.wedding() end
end

--- The wedding day comes after a fixed number of rounds.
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
