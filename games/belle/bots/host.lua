-- Scores what it can now, keeps guests of valuable families, and seats the rest so as to help the
-- families that it holds and spoil the others. It looks no further than its own move.
local game = require("game")
local list = require("list")

local rules = game.rules
local ballroom, hand = game.components.ballroom, game.components.hand
local FAMILIES = 6

--- How many more spaces the family's honored group would have with a guest at a space.
---@param groups Space[][]
---@param space Space
---@return number
local function growth(groups, space)
  local joined, after = { space }, {}
  for _, group in ipairs(groups) do
    local touches = false
    for _, other in ipairs(group) do
      touches = touches or math.abs(other.x - space.x) <= 1 and math.abs(other.y - space.y) <= 1
    end
    if touches then
      for _, other in ipairs(group) do joined[#joined + 1] = other end
    else
      after[#after + 1] = group
    end
  end
  after[#after + 1] = joined
  local before = list.best(groups, rules.claim)[1]
  return #list.best(after, rules.claim)[1] - (before and #before or 0)
end

--- What seating a guest does to the worth of a hand, against that of an average rival's.
---@param player Player
---@param guest Card
---@return fun(space: Space): number
local function hand_change(player, guest)
  local family = guest.family
  local groups, worth = ballroom:groups("family", family, 8), rules.worth(family)
  local kept = list.count(hand[player], function(other) return other.family == family end) - 1
  local lead = kept - (#hand[player] - 1) / FAMILIES
  return function(space) return lead * growth(groups, space) - worth end
end

---@param player Player
---@param options Option[]
---@return Option
return function(player, options)
  if options[1].name ~= "seat" then return options[math.random(#options)] end

  -- What a family is worth early on says little of what it will be worth at the end.
  local lateness = (#ballroom.occupied / #ballroom.spaces) ^ 2
  local changes = {}
  local best = list.best(options, function(option)
    local guest, space = option[1], option[2]
    changes[guest] = changes[guest] or hand_change(player, guest)
    return rules.seating_points(guest, space) + lateness * changes[guest](space)
  end)
  return best[math.random(#best)]
end
