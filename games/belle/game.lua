local game = require("game")
local list = require("list")

game.about {
  title = "Belle of the Ball",
  designer = "Daniel Solis",
  summary = "Seat guests around the Belle. Tiles left in hand score their family's smallest group.",
  players = { 2, 4 },
}

---@class Belle
---@field id? string
---@field name string
---@field in_play? string The symbol that scores when a guest is seated.
---@field at_end? string The symbol that scores on honored guests.
---@field limit? string The name of a rule that says which seatings she allows.
---@field power? string The name of a rule that follows each seating.
---@field text? string Her other rules, in words.
---@field original? boolean She is one of the designer's five.
---@field insists? boolean She hosts the ball even if the `belle` param names one of those five.

local belles = game.sheet("belles.csv") ---@type Belle[]

local rules = game.rules
local params = game.params {
  belle = { values = list.map(belles, function(belle) return belle.id end), doc = "Who the Belle is." },
  belle_start = {
    values = { "centre", "chosen" }, ruling = true,
    doc = "Where the Belle stands with three or four players: in the centre, or where seat 1 likes.",
  },
  hand_size = { default = 4, min = 0, max = 12, doc = "Tiles dealt to each player." },
  ballroom = { default = 7, min = 2, max = 9, doc = "Spaces along each wall, for three or four players." },
  small_ballroom = { default = 5, min = 2, max = 9, doc = "Spaces along each wall, for two players." },
  symbol_points = { default = 1, min = 0, max = 10, doc = "Points for seating a guest with the favoured symbol." },
  guest_worth = { default = 1, min = 0, max = 10, doc = "What each honored guest adds to a family's worth." },
  symbol_worth = { default = 1, min = 0, max = 10, doc = "What each honored guest's favoured symbol adds to it." },
}
game.endings {
  ballroom_full = "Every space is filled.",
  out_of_guests = "Spaces are left, but no guest can be seated.",
}

local two_players = #game.players == 2
local size = two_players and params.small_ballroom or params.ballroom
local chosen_belle = list.find(belles, function(belle) return belle.id == params.belle end) --[[@as Belle]]
if chosen_belle.original then
  chosen_belle = list.find(belles, function(belle) return belle.insists end) or chosen_belle
end

local ballroom = game.grid("ballroom", { width = size, height = size })
local entrance = game.deck("entrance", { { name = "Belle" } }, { visible = "everyone" })
local deck = game.deck("deck", "guests.csv", {
  only = function(guest) return not (two_players and guest.starred) end,
})
local hand = game.each_player(game.hand, "hand")

local families = deck:distinct("family") ---@type string[]
local tokens = {} ---@type table<string, Token>
for _, family in ipairs(families) do tokens[family] = game.token(family) end

--- One Belle hosts the ball. She decides which symbols score, and may have rules of her own.
---@return Belle
function rules.belle()
  return chosen_belle
end

--- Everyone draws a hand, and the Belle takes her place in the ballroom.
function rules.setup()
  local host = rules.belle()
  if host.name ~= chosen_belle.name and not chosen_belle.original then
    error(("a ball has one Belle, but this one has %s and %s"):format(host.name, chosen_belle.name))
  end
  for _, player in ipairs(game.players) do hand[player]:draw(deck, params.hand_size) end

  local middle = math.ceil(size / 2)
  local space = ballroom:space(middle, middle)
  if params.belle_start == "chosen" and not two_players then
    space = game.players[1]:choose("place the Belle", ballroom.spaces)
  end
  space:put(entrance[1])
end

--- Draw a tile, and seat a guest from your hand if you can.
---@param player Player
function rules.turn(player)
  hand[player]:draw(deck)
  rules.offer_actions(player)
  player:choose_if_able()
  if rules.ending() then rules.show_hands() end
end

--- Any guest in your hand can sit beside any tile, unless the Belle forbids it.
---@param player Player
function rules.offer_actions(player)
  local seating = player:offer("seat", hand[player], ballroom.frontier):does(rules.seat_guest)
  local limit = rules.belle().limit
  if limit then seating:when(rules[limit]) end
end

--- Seat a guest beside any tile. They may score. Then the Belle's power acts, and the tokens move.
---@param player Player
---@param guest Card
---@param space Space
function rules.seat_guest(player, guest, space)
  space:put(guest)
  player:gain(rules.seating_points(guest, space))
  local power = rules.belle().power
  if power then
    rules[power](player, guest, space)
    for _, family in ipairs(families) do rules.move_token(player, family) end
  else
    rules.move_token(player, guest.family)
  end
end

--- When the game ends, everyone shows their hand.
function rules.show_hands()
  for _, player in ipairs(game.players) do hand[player]:show_to(game.players) end
end

--- A guest who shows the favoured symbol scores as they are seated.
---@param guest Card
---@param _space Space
---@return number
function rules.seating_points(guest, _space)
  local symbol = rules.belle().in_play
  return symbol and guest[symbol] and params.symbol_points or 0
end

--- A family's token stays while no group has a better claim. Otherwise the player moves it.
---@param player Player
---@param family string
function rules.move_token(player, family)
  local token, groups = tokens[family], ballroom:groups("family", family, 8)
  if #groups > 1 then groups = list.best(groups, rules.claim) end
  local honored = token:at()
  for _, group in ipairs(groups) do
    if honored and list.has(group, honored) then return end
  end

  local choices = {}
  for index, group in ipairs(groups) do choices[index] = group[1] end
  token:put(#choices > 0 and player:choose("honor", choices) or nil)
end

--- The smaller a group, the better its claim to the token.
---@param group Space[]
---@return number
function rules.claim(group)
  return -#group
end

--- The game ends when the ballroom is full, or when no guest is left to seat.
function rules.ending()
  if #ballroom.vacant == 0 then return "ballroom_full" end
  if #deck == 0 and not list.any(game.players, rules.has_seating) then return "out_of_guests" end
end

--- A player can go on while they hold a guest whom the Belle would let them seat.
---@param player Player
---@return boolean
function rules.has_seating(player)
  local limit = rules.belle().limit
  if not limit then return #hand[player] > 0 end
  return list.any(ballroom.frontier, function(space)
    return hand[player]:find(function(guest) return rules[limit](player, guest, space) end)
  end)
end

--- A family is worth its honored guests, who are the group with its token, and their favoured symbols.
---@param family string
---@return number
function rules.worth(family)
  local honored, symbol = tokens[family]:at(), rules.belle().at_end
  if not honored then return 0 end

  return list.sum(honored:group("family", 8), function(space)
    return params.guest_worth + (symbol and space:occupant()[symbol] and params.symbol_worth or 0)
  end)
end

--- Each tile still in your hand scores its family's worth.
---@param player Player
---@return number
function rules.score(player)
  return player:points() + hand[player]:sum(function(guest) return rules.worth(guest.family) end)
end

require("picture")

game.invariant("each token is on a group with the best claim", function()
  return list.all(families, function(family)
    local _, best = list.best(ballroom:groups("family", family, 8), rules.claim)
    local honored = tokens[family]:at()
    return best == (honored and rules.claim(honored:group("family", 8)))
  end)
end)
