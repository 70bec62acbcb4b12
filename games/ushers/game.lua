local game = require("game")
local list = require("list")

game.about {
  title = "Royal Ushers",
  designer = "Ciprian Alexandra",
  summary = "Seat guests in rows of six, and take over each other's rows.",
  players = { 2, 5 },
}

local rules = game.rules
local params = game.params {
  rows = { default = 5, min = 1, max = 20, doc = "Rows that each player has." },
  row_size = { default = 6, min = 2, max = 48, doc = "Guests that fill a row." },
}
game.endings { deck_empty = "The last guest has been seated or sent away." }

---@class Guest: Card
---@field family string
---@field rank integer

local deck = game.deck("deck", "guests.csv", { columns = { family = "text", rank = "number" } })
local discard = game.pile("discard")
local rows = game.each_player(game.rows, "row", params.rows)

local all_rows = {} ---@type Pile[]
for _, player in ipairs(game.players) do
  for _, row in ipairs(rows[player]) do table.insert(all_rows, row) end
end

--- Reveal a guest, and seat them or send them away.
---@param player Player
function rules.turn(player)
  local guest = deck:reveal()
  if not guest then return end

  rules.offer_actions(player, guest)
  if not player:may() then discard:add(guest) end
end

--- A guest can start your first empty row, or sit at an end of one of your rows where they fit.
---@param player Player
---@param guest Card
function rules.offer_actions(player, guest)
  for _, row in ipairs(rows[player]) do
    if #row == 0 then
      -- Put the guest alone in an empty row.
      player:offer("start a row"):does(function() rules.seat_guest(player, guest, row, "right") end)
      break
    end
  end

  local function fits(row, side) return rules.fits(guest, row, side) end
  local function seat(_, row, side) rules.seat_guest(player, guest, row, side) end
  player:offer("seat", rows[player], game.ends, fits):does(seat)
end

--- A seated guest may bring another row along. Then a full row scores, and leaves the table.
---@param player Player
---@param guest Card
---@param row Pile
---@param side Side
function rules.seat_guest(player, guest, row, side)
  row:add(guest, side)
  rules.merge(player, row, side)
  if #row >= params.row_size then
    player:gain(rules.row_score(row))
    row:move_all(discard)
  end
end

--- Guests link if they are kin of neighbouring rank, or strangers of equal rank.
---@param a Guest
---@param b Guest
---@return boolean
function rules.links(a, b)
  if a.family == b.family then return math.abs(a.rank - b.rank) == 1 end
  return a.rank == b.rank
end

--- A guest fits at an end of a row if they link with the guest who sits there.
---@param guest Card
---@param row Pile
---@param side Side
---@return boolean
function rules.fits(guest, row, side)
  local neighbour = row:card_at(side)
  return neighbour ~= nil and rules.links(guest --[[@as Guest]], neighbour --[[@as Guest]])
end

--- You may take another row that has an end which fits the guest just seated.
---@param player Player
---@param row Pile
---@param side Side
---@return boolean merged
function rules.merge(player, row, side)
  local guest = row:card_at(side) --[[@as Card]]
  local other, other_side = player:may("merge", all_rows, game.ends, function(other, other_side)
    return other ~= row and rules.fits(guest, other, other_side)
      and rules.has_room(row, other) and rules.may_take(player, other)
  end)
  if not other then return false end

  if other_side == side then other:reverse() end
  rules.take(player, other, row, side)
  return true
end

--- A merge may not make a row too long.
---@param row Pile
---@param other Pile
---@return boolean
function rules.has_room(row, other)
  return #row + #other <= params.row_size
end

--- Anyone's row may be taken.
---@param _player Player
---@param _other Pile
---@return boolean
function rules.may_take(_player, _other)
  return true
end

--- The taken row joins at the free side of the guest just seated, and its old place is empty.
---@param _player Player
---@param other Pile
---@param row Pile
---@param side Side
function rules.take(_player, other, row, side)
  other:move_all(row, side)
  game.track("merges")
end

--- A full row scores each of its different ranks once.
---@param row Pile
---@return number
function rules.row_score(row)
  return list.sum(row:distinct("rank"))
end

--- The game ends when the deck is empty.
function rules.ending()
  if #deck == 0 then return "deck_empty" end
end

require("picture")
