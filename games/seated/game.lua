local game = require("game")
local list = require("list")
local majority = require("majority")
local standard = require("standard")

game.about {
  title = "Please Be Seated",
  designer = "loonoly",
  summary = "Fill the rows of a wedding with playing cards, and control them when the couple arrives.",
  players = 2,
}

local rules = game.rules
local params = game.params {
  hand_size = { default = 5, min = 1, max = 10, doc = "Cards dealt to each player." },
  rows = { default = 6, min = 1, max = 12, doc = "Rows on each side." },
  row_limit = { default = 29, min = 1, max = 100, doc = "The most that a row's values may total." },
  face_value = { default = 10, min = 0, max = 30, doc = "The value of a jack, queen or king." },
  packet = { default = 10, min = 0, max = 15, doc = "Cards shuffled with the Bride, and again with the Groom." },
  black_points = { default = 1, min = 0, max = 10, doc = "Points for each black card in a row you control." },
  red_points = { default = 2, min = 0, max = 10, doc = "Points for each red card in it." },
  side_points = { default = 1, min = 0, max = 10, doc = "Points for a row on the side of the one who arrives." },
  when_stuck = {
    values = { "draw", "discard" }, ruling = true,
    doc = "A player with no legal play only draws, or first discards a card.",
  },
}
game.endings { bride_arrives = "The Bride has been drawn." }

-- The red jacks are the Bride and the Groom.
local couple = game.deck("couple", {
  { name = "Bride", side = "bride" },
  { name = "Groom", side = "groom" },
}, { visible = "everyone", shuffled = false })
local deck = game.deck("deck", standard.cards { face_value = params.face_value }, {
  only = function(card) return not (card.face == "jack" and card.colour == "red") end,
})
local packet = game.pile("packet", { visible = "nobody" })
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")
local token = game.mark("token") -- the player whose token is on a card

local side_of_suit = { hearts = "bride", diamonds = "groom" }
local rows = {} ---@type Pile[]
for _, side in ipairs { "bride", "groom" } do
  for _, row in ipairs(game.rows(side, params.rows)) do table.insert(rows, row) end
end

--- The Bride is among the last cards of the deck, and the Groom among those just before them.
function rules.setup()
  for _, name in ipairs { "Groom", "Bride" } do
    packet:draw(deck, params.packet)
    packet:add(couple:find("name", name) --[[@as Card]])
    packet:shuffle()
    packet:move_all(deck, "bottom")
  end
  for _, player in ipairs(game.players) do hand[player]:draw(deck, params.hand_size) end
end

--- Seat a card if you can, with your token on it if it is red. Then draw.
---@param player Player
function rules.turn(player)
  local card, row = player:choose_if_able("seat", hand[player], rows, rules.fits)
  if card then
    row:add(card)
    if card.colour == "red" then token[card] = player end
  else
    rules.stuck(player)
  end
  rules.draw(player)
end

--- A card fits a row that it may sit in and that has room for its value.
---@param card Card
---@param row Pile
---@return boolean
function rules.fits(card, row)
  return rules.may_sit(card, row) and row:sum("value") + card.value <= params.row_limit
end

--- Hearts sit on the bride's side, diamonds on the groom's, and black cards on either.
---@param card Card
---@param row Pile
---@return boolean
function rules.may_sit(card, row)
  return card.colour == "black" or side_of_suit[card.suit] == row.name
end

--- A player with no legal play seats nobody.
---@param player Player
function rules.stuck(player)
  game.announce("%s cannot seat anyone.", player)
  game.track("stuck turns")
  if params.when_stuck == "discard" then discard:add(player:choose("discard", hand[player])) end
end

--- Draw a card. After the Groom, score and draw again. After the Bride, score and end the game.
---@param player Player
function rules.draw(player)
  local card = hand[player]:draw(deck)
  if not (card and card.side) then return end

  couple:add(card)
  rules.arrive(card.side)
  if card.side == "bride" then game.finish("bride_arrives") end
  rules.draw(player)
end

--- Both players score their rows. Cards and tokens stay.
---@param side string The side of the one who arrives.
function rules.arrive(side)
  game.announce("The %s arrives.", side)
  for _, player in ipairs(game.players) do player:gain(rules.rows_score(player, side)) end
end

--- More tokens control a row; with equal tokens, the highest-ranked card that has one does.
---@param row Pile
---@return Player?
function rules.controller(row)
  return majority.leader(game.players, rules.tokens, row) or majority.leader(game.players, rules.best_rank, row)
end

--- Your tokens in a row are those on the red cards that you seated there.
---@param player Player
---@param row Pile
---@return integer
function rules.tokens(player, row)
  return row:count(token, player)
end

--- Your best rank in a row is that of the highest card under a token of yours.
---@param player Player
---@param row Pile
---@return integer
function rules.best_rank(player, row)
  local best = row:highest(function(card) return token[card] == player and card.rank end)
  return best and best.rank or 0
end

--- A row scores its cards, and a little more on the side of the one who arrives.
---@param row Pile
---@param side string
---@return number
function rules.row_score(row, side)
  return row:count("colour", "black") * params.black_points + row:count("colour", "red") * params.red_points
    + (row.name == side and params.side_points or 0)
end

--- You score every row that you control.
---@param player Player
---@param side string
---@return number
function rules.rows_score(player, side)
  local total = 0
  for _, row in ipairs(rows) do
    if row:find(token, player) and rules.controller(row) == player then total = total + rules.row_score(row, side) end
  end
  return total
end

--- Until the Bride arrives, a score counts what her arrival would bring.
---@param player Player
---@return number
function rules.score(player)
  return player:points() + (couple:find("side", "bride") and 0 or rules.rows_score(player, "bride"))
end

--- Players know how the deck was stacked, so a bot's guess keeps the couple within their packets.
function rules.narrow_deal()
  local size = params.packet + 1
  deck:confine(game.card("Bride"), 1, size)
  deck:confine(game.card("Groom"), size + 1, 2 * size)
end

require("picture")

game.invariant("no row passes its limit", function()
  return list.all(rows, function(row) return row:sum("value") <= params.row_limit end)
end)
game.invariant("the seated red cards, and no others, have tokens", function()
  return #game.marked(token) == list.sum(rows, function(row) return row:count("colour", "red") end)
end)
