--- Helpers for bots written in Lua. A bot's file returns a function that picks one of its options.
local game = require("game")

local bots = {}

--- One option of a decision. Its values, such as a card and a space, are at 1, 2 and so on.
---@class Option
---@field name string The name of the offer, or "pass".
---@field label string The option as the prompt shows it.
---@field [integer] any

--- A kind of option that a bot wants. Its first item is the option's name or its whole label.
---@class Priority
---@field [1] string
---@field when? fun(player: Player, ...: any): any Given an option's values, whether it is wanted now.
---@field best? fun(player: Player, ...: any): number Given an option's values, how good it is.

--- The options that a priority wants most.
---@param priority Priority
---@param player Player
---@param options Option[]
---@return Option[]
local function favourites(priority, player, options)
  local found, highest = {}, -math.huge
  for _, option in ipairs(options) do
    local named = option.name == priority[1] or option.label == priority[1]
    if named and (not priority.when or priority.when(player, unpack(option))) then
      local merit = priority.best and priority.best(player, unpack(option)) or 0
      if merit > highest then found, highest = {}, merit end
      if merit == highest then found[#found + 1] = option end
    end
  end
  return found
end

--- Makes a bot that takes the first thing on a list that it can, and otherwise any option.
--- Ties are broken at random.
---
---     local total = require("game").components.total
---     return bots.priorities {
---       { "roll", when = function() return total:get() < 20 end },
---       "stop",
---     }
---@param wanted (string|Priority)[]
---@return fun(player: Player, options: Option[]): Option
function bots.priorities(wanted)
  local priorities = {} ---@type Priority[]
  local listed = {} ---@type table<string, boolean>
  for index, item in ipairs(wanted) do
    local priority = type(item) == "string" and { item } or item --[[@as Priority]]
    assert(type(priority) == "table" and type(priority[1]) == "string",
      "priority " .. index .. " must be an option's name, or a table that begins with one")
    for key, value in pairs(priority) do
      assert(key == 1 or (key == "when" or key == "best") and type(value) == "function",
        "priority " .. index .. " can have only a name and the functions when and best, not " .. tostring(key))
    end
    game.option(priority[1])
    priorities[index] = priority
    listed[priority[1]] = true
  end

  return function(player, options)
    local offered = {}
    for _, option in ipairs(options) do
      offered[option.name] = true
      if listed[option.label] then offered[option.label] = true end
    end
    for _, priority in ipairs(priorities) do
      local found = offered[priority[1]] and favourites(priority, player, options)
      if found and #found > 0 then return found[math.random(#found)] end
    end
    return options[math.random(#options)]
  end
end

return bots
