local game = require("game")
local list = require("list")
local majority = require("majority")

game.about {
  title = "Hubert's Royal Wedding",
  designer = "Richard Durham",
  summary = "Seat guests around royals to lift a family, while backing one in secret at the Head Table.",
  players = { 2, 4 },
}

local rules = game.rules
local params = game.params {
  rounds = { default = 4, min = 1, max = 8, doc = "Rounds, and so places in each row of the Head Table." },
  entourage_value = { default = 1, min = 1, max = 5, doc = "The value of the guests that an entourage can bring." },
  table_tie = {
    values = { "all", "none" }, ruling = true,
    doc = "Which of the families tied for most cachet gain the standing.",
  },
  head_table = {
    values = { "shared", "own_row" }, ruling = true,
    doc = "At the Head Table, a bonus for guests at the table counts every row, or only its own.",
  },
}
game.endings { head_table_full = "The last round's guests have joined the Head Table." }
game.turns { phases = { "guests", "royal" }, open_rounds = true }

local hall = game.grid("hall", { hex = true })
local royals = game.deck("royals", "royals.csv")
local deck = game.deck("deck", "guests.csv") -- between deals, the extras
local hand = game.each_player(game.hand, "hand")
local head_row = game.each_player(game.row, "head_row", { visible = "owner" })
local host = game.token("host") -- on the space of the current royal
local standing = game.mark("standing", { default = 0 }) -- of each family

local families = deck:distinct("family") ---@type string[]

--- Place a random royal. The cut for the start gives every seat the same chance.
function rules.setup()
  rules.deal()
  host:put(hall:space(0, 0))
  host:at():put(royals[#royals])
  game.players[game.random(#game.players)]:take_next_turn()
end

--- Deal the guests evenly. The extras stay in the deck.
function rules.deal()
  local share = math.floor(#deck / #game.players)
  for _, player in ipairs(game.players) do hand[player]:draw(deck, share) end
end

--- While a table is open, seat guests in turn. Once it has been scored, the next player seats a new royal.
---@param player Player
function rules.turn(player)
  if game.phase() == "royal" then
    rules.seat_royal(player)
    game.end_phase()
  else
    rules.seat_guests(player)
    if rules.is_table_done() then game.end_phase() end
  end
end

--- A table at which nobody can be seated is scored at once.
---@param phase string
function rules.start_phase(phase)
  if phase == "guests" and rules.is_table_done() then game.end_phase() end
end

--- Seat a guest beside the current royal. One with an entourage may bring another.
---@param player Player
function rules.seat_guests(player)
  if not rules.can_seat(player) then return game.announce("%s must pass.", player) end

  local guest, space = player:choose("seat", hand[player], host:at():vacant_neighbours())
  while guest do
    space:put(guest)
    if not (guest.entourage and rules.can_seat(player)) then break end
    guest, space = player:may("bring", hand[player], host:at():vacant_neighbours(), rules.can_follow)
  end
end

--- Nobody seats their last guest.
---@param player Player
---@return boolean
function rules.can_seat(player)
  return #hand[player] > 1
end

--- An entourage brings only a guest whose value is `entourage_value`.
---@param guest Card
---@return boolean
function rules.can_follow(guest)
  return guest.value == params.entourage_value
end

--- A table is scored once it is full, or once everyone would have to pass.
---@return boolean
function rules.is_table_done()
  return #host:at():vacant_neighbours() == 0 or not list.any(game.players, rules.can_seat)
end

--- Score the table, send guests to the Head Table, and deal again unless the game is over.
---@param phase string
function rules.end_phase(phase)
  if phase ~= "guests" then return end

  rules.score_table(host:at():occupant(), rules.guests_around(host:at()))
  rules.fill_head_table()
  if game.round() == params.rounds or #royals == 0 then
    for _, player in ipairs(game.players) do head_row[player]:show_to(game.players) end
    game.track("winning families", #rules.winning_families())
    game.finish("head_table_full")
  end
  rules.redeal()
end

--- Rank the families at a table by their cachet.
---@param royal Card
---@param guests Card[]
function rules.score_table(royal, guests)
  local cachet, present = {}, {}
  for _, guest in ipairs(guests) do
    if not cachet[guest.family] then table.insert(present, guest.family) end
    cachet[guest.family] = (cachet[guest.family] or 0) + rules.table_cachet(guest, royal, guests)
  end
  for _, family in ipairs(present) do game.announce("%s has %s cachet with the %s.", family, cachet[family], royal) end
  rules.award(royal, majority.places(present, function(family) return cachet[family] end))
end

--- The family with the most cachet gains the royal's standing.
---@param royal Card
---@param places string[][] The families with the most cachet, then those with the next most, and so on.
function rules.award(royal, places)
  local first = places[1] or {}
  if #first > 1 and params.table_tie == "none" then return end
  for _, family in ipairs(first) do standing[family] = standing[family] + royal.standing end
end

--- Each player secretly picks a guest for the next place in their row.
function rules.fill_head_table()
  local picked = game.simultaneous(rules.pick_head_guest)
  for _, player in ipairs(game.players) do
    if picked[player] then head_row[player]:add(picked[player]) end
  end
end

--- Any guest in your hand can go to the Head Table.
---@param player Player
---@return Card?
function rules.pick_head_guest(player)
  return player:choose_if_able("honor", hand[player])
end

--- Shuffle all hands together with the extras, and deal again.
function rules.redeal()
  for _, player in ipairs(game.players) do hand[player]:move_all(deck) end
  deck:shuffle()
  rules.deal()
end

--- Draw a royal, and seat them beside a guest of the last table; or anywhere, if it is walled in.
---@param player Player
function rules.seat_royal(player)
  local royal, guests = royals:reveal(), rules.guests_around(host:at())
  local function at_last_table(guest) return list.has(guests, guest) end
  -- The new royal needs an empty space beside them.
  local space = player:choose_if_able("seat the royal", hall.frontier, function(space)
    return list.any(space:occupants_around(), at_last_table) and rules.has_room(space)
  end) or player:choose("seat the royal", hall.frontier, rules.has_room)
  space:put(royal)
  host:put(space)
end

--- A new royal needs an empty space beside them.
---@param space Space
---@return boolean
function rules.has_room(space)
  return #space:vacant_neighbours() > 0
end

--- The families with the most standing win.
---@return string[]
function rules.winning_families()
  return (list.best(families, function(family) return standing[family] end))
end

--- Score the cachet of the winning family's guests in your row. Of tied families, take your best.
---@param player Player
---@return number
function rules.score(player)
  local _, best = list.best(rules.winning_families(), function(family)
    return head_row[player]:sum(rules.head_cachet, "family", family)
  end)
  return best or 0
end

require("cachet")
require("picture")

game.invariant("no row of the Head Table has more guests than there have been rounds", function()
  return list.all(game.players, function(player) return #head_row[player] <= game.round() end)
end)
