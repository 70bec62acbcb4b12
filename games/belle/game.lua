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
---@field text? string Any other rule of hers.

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
  out_of_guests = "The ballroom has more spaces than there are guests.",
}

local two_players = #game.players == 2
local size = two_players and params.small_ballroom or params.ballroom
local chosen_belle = list.find(belles, function(belle) return belle.id == params.belle end) --[[@as Belle]]

local ballroom = game.grid("ballroom", { width = size, height = size })
local entrance = game.deck("entrance", { { name = "Belle" } }, { visible = "everyone" })
local deck = game.deck("deck", "guests.csv", {
  only = function(guest) return not (two_players and guest.starred) end,
})
local hand = game.each_player(game.hand, "hand")

local families = deck:distinct("family") ---@type string[]
local tokens = {} ---@type table<string, Token>
for _, family in ipairs(families) do tokens[family] = game.token(family) end

--- The Belle decides which symbols score.
---@return Belle
function rules.belle()
  return chosen_belle
end

function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck, params.hand_size) end

  local middle = math.ceil(size / 2)
  local space = ballroom:space(middle, middle)
  if params.belle_start == "chosen" and not two_players then
    space = game.players[1]:choose("place the Belle", ballroom.spaces)
  end
  space:put(entrance[1])
end

--- Draw a tile, and seat a guest from your hand beside any tile.
---@param player Player
function rules.turn(player)
  hand[player]:draw(deck)
  local guest, space = player:choose_if_able("seat", hand[player], ballroom.frontier)
  if not guest then return end

  space:put(guest)
  player:gain(rules.seating_points(guest, space))
  rules.move_token(player, guest.family)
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
  local token, choices = tokens[family], {}
  for index, group in ipairs((list.best(ballroom:groups("family", family, 8), rules.claim))) do
    if list.has(group, token:at()) then return end
    choices[index] = group[1]
  end
  token:put(player:choose("honor", choices))
end

--- The smaller a group, the better its claim to the token.
---@param group Space[]
---@return number
function rules.claim(group)
  return -#group
end

function rules.ending()
  if #ballroom.vacant == 0 then return "ballroom_full" end
  if #deck == 0 and not list.find(game.players, function(player) return #hand[player] > 0 end) then
    return "out_of_guests"
  end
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
  return not list.find(families, function(family)
    local _, best = list.best(ballroom:groups("family", family, 8), rules.claim)
    local honored = tokens[family]:at()
    return best ~= (honored and rules.claim(honored:group("family", 8)))
  end)
end)
