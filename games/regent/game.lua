local game = require("game")
local list = require("list")
local responses = require("responses")
local standard = require("standard")

game.about {
  title = "Regent",
  designer = "the versamus blog",
  summary = "Wear down the other players' Holdings with a standard deck each, and be the last one left.",
  players = { 3, 32 },
}

local rules = game.rules
local params = game.params {
  holding_size = { default = 20, min = 1, max = 40, doc = "Cards dealt to each Holding." },
  hand_size = { default = 7, min = 1, max = 12, doc = "Cards dealt to a hand, and kept after a Favour." },
  actions = { default = 3, min = 1, max = 10, doc = "The most actions in a turn." },
  court_bonus = { default = 3, min = 0, max = 20, doc = "Extra power in a suit whose three Royals are in your Court." },
  turn_limit = { default = 1000, min = 1, max = 10000, doc = "Turns after which the largest Holding wins." },
  jokers = { values = { 2, 0 }, ruling = true, doc = "Jokers in each player's deck." },
}
game.endings {
  last_standing = "Only one player has a Holding left.",
  stalemate = { doc = "The turn limit came, and the largest Holding won.", limit = true },
}

local discard = game.pile("discard")
local cards = standard.cards { decks = #game.players, jokers = params.jokers, ace_high = true }
local deck = game.deck("deck", cards, { refill = discard })
local holding = game.each_player(game.pile, "holding", { visible = "nobody" })
local hand = game.each_player(game.hand, "hand")
game.each_player(game.hand, "lifted")

-- No Royal is in two Courts, so all the Courts fit one short pile, however many play.
local courts = game.pile("courts")
local patron = game.mark("patron") -- on a Royal in the Courts: whose Court it is in

-- The action that has been declared: its card, the power that it has left, and any target.
local declared = game.pile("declared")
local power = game.counter("power", { min = 0 })
local target = game.token("target")

require("actions")
require("picture")

--- Deal the Holdings and hands. Everyone declares how many Royals they hold, and the player with
--- the most starts. The lowest seat breaks a tie.
function rules.setup()
  for _, player in ipairs(game.players) do
    holding[player]:draw(deck, params.holding_size)
    hand[player]:draw(deck, params.hand_size)
  end
  for _, player in ipairs(game.players) do
    game.announce("%s declares the Royals in their hand: %s.", player, rules.royals_in_hand(player))
  end
  local leaders = list.best(game.players, rules.royals_in_hand)
  leaders[1]:take_next_turn()
end

--- The Royals are the jacks, queens and kings.
---@param player Player
---@return integer
function rules.royals_in_hand(player)
  return hand[player]:count("face")
end

--- Draw. Then, in any order, bring one Royal to Court and take a few actions.
---@param player Player
function rules.turn(player)
  rules.draw_for_turn(player)
  local actions, has_seated, used_from_court = 0, false, {}
  while true do
    if actions < params.actions then rules.offer_actions(player) end
    if not has_seated then rules.offer_royals(player, used_from_court) end
    player:offer("end turn")

    local choice, card = player:choose()
    if choice == "end turn" then return end
    if choice == "seat" then has_seated = true else actions = actions + 1 end
    if choice == "act from Court with" then used_from_court[card.name] = true end
  end
end

--- An action is a card from your hand or from your Court.
---@param player Player
function rules.offer_actions(player)
  player:offer("act with", hand[player]):when(rules.can_act):does(rules.act)
  player:offer("act from Court with", rules.court(player)):when(rules.can_act):does(rules.act)
end

--- You may seat a Royal from your hand, unless you have used a copy from your Court in this turn.
---@param player Player
---@param used_from_court table<string, boolean>
function rules.offer_royals(player, used_from_court)
  local function can_seat(card) return rules.can_seat(card) and not used_from_court[card.name] end
  player:offer("seat", hand[player], can_seat):does(rules.seat)
end

--- If your hand is not full, begin your turn by drawing a card.
---@param player Player
function rules.draw_for_turn(player)
  if #hand[player] < params.hand_size then hand[player]:draw(deck) end
end

--- Your Court is the Royals that you have seated, face up in front of you.
---@param player Player
---@return PlayingCard[]
function rules.court(player)
  return courts:cards(patron, player) --[[@as PlayingCard[] ]]
end

--- A Royal may come to Court if no Court has a copy.
---@param card PlayingCard
---@return boolean
function rules.can_seat(card)
  return card.face and not courts:find("name", card.name)
end

--- A Royal that you seat joins your Court.
---@param player Player
---@param royal PlayingCard
function rules.seat(player, royal)
  courts:add(royal)
  patron[royal] = player
  player:track("royals seated")
end

--- A card that is used leaves its hand or Court.
---@param card PlayingCard
---@param pile Pile
function rules.spend(card, pile)
  patron[card] = nil
  pile:add(card)
end

--- A joker is never usable, and a Royal in one player's Court stops everyone else's copies.
---@param player Player
---@param card PlayingCard
---@return boolean
function rules.is_usable(player, card)
  local seated = card.face and courts:find("name", card.name)
  if seated then return patron[seated] == player end
  return not card.joker
end

--- A card's power is its value, and more if your Court still has all the Royals of its suit.
---@param player Player
---@param card PlayingCard
---@return integer
function rules.power_of(player, card)
  local royals = 0
  for _, royal in ipairs(rules.court(player)) do
    if royal.suit == card.suit then royals = royals + 1 end
  end
  return card.value + (royals == 3 and params.court_bonus or 0)
end

--- Any usable card can be an action.
---@param player Player
---@param card PlayingCard
---@return boolean
function rules.can_act(player, card)
  return rules.is_usable(player, card)
end

--- Declare an action. The others respond in turn, and it happens if it has any power left.
---@param player Player
---@param card PlayingCard
function rules.act(player, card)
  rules.spend(card, declared)
  power:set(rules.power_of(player, card))
  if card.suit == "clubs" then target:put(player:choose("attack", player:others())) end

  local blocker = responses.first(player, function(other)
    rules.respond(other, card)
    return power:get() == 0
  end)
  if blocker then game.track("actions blocked") else rules.resolve(player, card, power:get()) end

  discard:add(card)
  power:set(0)
  target:put(nil)
end

--- Exploit and assassinate as often as you like, and then defend or pass.
---@param player Player
---@param action PlayingCard
function rules.respond(player, action)
  repeat
    rules.offer_responses(player, action)
    local response = player:may()
  until response ~= "exploit" and response ~= "assassinate"
end

--- You can defend from your hand or your Court, exploit your Holding, or assassinate with a joker.
---@param player Player
---@param action PlayingCard
function rules.offer_responses(player, action)
  local function can_defend(card) return rules.can_defend(player, card, action) end
  player:offer("defend with", hand[player], can_defend):does(rules.defend)
  player:offer("defend from Court with", rules.court(player), can_defend):does(rules.defend)
  if rules.can_exploit(player) then player:offer("exploit"):does(rules.exploit) end
  if #courts > 0 and hand[player]:find("joker") then
    local jokers = hand[player]:cards("joker")
    player:offer("assassinate", courts, jokers):when(rules.can_assassinate):does(rules.assassinate)
  end
end

--- A defence is a usable card of the other colour.
---@param player Player
---@param card PlayingCard
---@param action PlayingCard
---@return boolean
function rules.can_defend(player, card, action)
  return card.colour ~= action.colour and rules.is_usable(player, card)
end

--- A defence takes its power off the action's. Any excess is wasted.
---@param player Player
---@param card PlayingCard
function rules.defend(player, card)
  rules.spend(card, discard)
  power:set(math.max(0, power:get() - rules.power_of(player, card)))
end

--- Nobody may exploit the last card of their Holding.
---@param player Player
---@return boolean
function rules.can_exploit(player)
  return #holding[player] > 1
end

--- Exploit: take the top card of your Holding into your hand.
---@param player Player
function rules.exploit(player)
  hand[player]:draw(holding[player])
end

--- Any Royal in another player's Court can be assassinated.
---@param player Player
---@param royal PlayingCard
---@return boolean
function rules.can_assassinate(player, royal)
  return patron[royal] ~= player
end

--- Assassinate: discard a joker and the Royal.
---@param player Player
---@param royal PlayingCard
---@param joker PlayingCard
function rules.assassinate(player, royal, joker)
  discard:add(joker)
  rules.spend(royal, discard)
  player:track("assassinations")
end

--- A player who is out discards their hand and Court. The last one left scores 1 and wins.
---@param player Player
function rules.knock_out(player)
  game.announce("%s has no Holding left, and is out.", player)
  hand[player]:move_all(discard)
  for _, royal in ipairs(rules.court(player)) do rules.spend(royal, discard) end
  player:eliminate()

  local left = game.in_play()
  if #left == 1 then
    left[1]:gain(1)
    game.finish("last_standing")
  end
end

--- At the turn limit, the largest Holding wins.
function rules.ending()
  if game.turn() < params.turn_limit then return end
  local largest = list.best(game.in_play(), function(player) return #holding[player] end)
  return "stalemate", largest
end

--- For bots: a Holding is life, and cards in hand and at Court protect it.
---@param player Player
---@return number
function rules.evaluate(player)
  return #holding[player] + (#hand[player] + courts:count(patron, player)) / 2
end

game.invariant("no Royal is in two Courts", function() return #courts:distinct("name") == #courts end)
game.invariant("a player is out just when their Holding is empty", function()
  return list.all(game.players, function(player) return player:is_out() == (#holding[player] == 0) end)
end)
