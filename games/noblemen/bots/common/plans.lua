--- The priorities that the strategy bots share.
local bots = require("bots")
local game = require("game")
local layout = require("bots.common.layout")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components
local hand, estate, money, title, titles = parts.hand, parts.estate, parts.money, parts.title, parts.titles

local plans = {}

--- The bots clear the markers after this many turns each, and close the round a little later.
local turns_in_a_round = 9

---@return number
local function turns_taken()
  return params.turns_each - parts.turns_left:get() / #game.players
end

---@return boolean
local function is_closing()
  return game.round() == params.rounds and turns_taken() >= turns_in_a_round - 2
end

--- The prestige that a player needs for the next title, or nil for a Duke.
---@param player Player
---@return number?
local function prestige_needed(player)
  local rank = title[player]:top().rank + 1
  local holder = list.find(game.players, function(other) return title[other]:top().rank == rank end)
  local wanted = titles:find("rank", rank) or holder and title[holder]:top()
  return wanted and wanted.worth
end

--- Whether a player's scandal cards could make up the prestige that the next title needs.
---@param player Player
---@param prestige number
---@return boolean
local function is_within_reach(player, prestige)
  local needed = prestige_needed(player)
  return needed ~= nil and prestige + parts.scandals[player]:sum("prestige") >= needed
end

plans.folly = "folly"
plans.palace = { "palace", when = layout.has_surrounded_castle }
plans.church = { "church", when = layout.has_parish }
plans.castle = { "castle", when = function(player)
  local most_gaps = is_closing() and 0 or 4
  return list.find(rules.sites(player, "Castle"), function(site) return layout.gaps(site) <= most_gaps end)
end }
plans.ball = { "ball", when = function(player) return is_within_reach(player, rules.estate_prestige(player)) end }
plans.tax = { "tax", when = function(player) return rules.yield(player, "farm") >= (turns_taken() < 5 and 4 or 2) end }
plans.raid = { "men at arms", when = function(player)
  return list.find(rules.targets(player), function(corner) return corner.grid.owner ~= player end)
    and turns_taken() >= 4
end }
plans.bribe = { "bribe", when = function(player) return is_closing() and money[player]:get() >= params.bribe_cost end }
plans.donate = { "donate", when = function(player) return #hand[player] >= (is_closing() and 3 or 10) end }
plans.place = { "place land", when = function(player) return #hand[player] >= params.tiles_placed end }
plans.close = { "end round", when = function() return turns_taken() >= turns_in_a_round + 3 end }

--- How to carry out any action, for a player with a favourite type of land.
---@param favourite string
---@return (string|Priority)[]
local function details(favourite)
  ---@type fun(land: string): integer
  local function liking(land) return land == favourite and 3 or 0 end
  return {
    { "lay", best = function(player, land, space) return layout.merit(player, land, space) + liking(land) end },
    { "take", best = function(player, land)
      local held = hand[player]:count("name", land)
      if land == "clearing" then return held + #rules.sites(player, "Folly") == 0 and 4 or 0 end
      return liking(land) + (held + estate[player]:count("name", land)) % 4 / 2
    end },
    { "build on", best = function(_, space) return 9 * layout.residences_near(space) - layout.gaps(space) end },
    { "upgrade", best = function(_, space) return rules.adjacent(space, "Church") - 9 * layout.gaps(space) end },
    { "raise", best = function(_, _, space) return layout.is_prime(space) and 0 or 1 end },
    { "occupy", best = function(player, corner) return corner.grid.owner == player and 0 or 1 end },
    { "buy", best = function(_, points) return is_closing() and points or -points end },
    { "give", when = function(player) return is_closing() or #hand[player] > 6 end,
      best = function(_, land) return -liking(land) end },
    { "discard", best = function(_, card) return card.prestige - (card.legacy or 0) end, when = function(player)
      local prestige = parts.prestige[player]
      return is_within_reach(player, prestige) and prestige < prestige_needed(player)
    end },
    { "remove a marker", when = function() return turns_taken() >= turns_in_a_round end },
    "become", "take the title of", "play", "pass",
  }
end

--- Makes a bot from a favourite type of land and the actions in order of preference.
---@param favourite string
---@param actions (string|Priority)[]
---@return fun(player: Player, options: Option[]): Option
function plans.strategy(favourite, actions)
  local priorities = { unpack(actions) }
  table.insert(priorities, "acquire land")
  for _, detail in ipairs(details(favourite)) do table.insert(priorities, detail) end
  return bots.priorities(priorities)
end

return plans
