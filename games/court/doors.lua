--- The places for a joker: outside the court, touching two neighbouring cards of one side.
local court = require("game").components.court

---@class Door
---@field name string As in "north a3-b3".
---@field side string
---@field spaces Space[] The two spaces that it touches.

local doors = {
  all = {}, ---@type Door[]
  named = {}, ---@type table<string, Door>
}

---@param side string
---@param spaces Space[]
local function add_doors(side, spaces)
  for index = 2, #spaces do
    local first, second = spaces[index - 1], spaces[index]
    local name = ("%s %s-%s"):format(side, first.name, second.name)
    local door = { name = name, side = side, spaces = { first, second } }
    table.insert(doors.all, door)
    doors.named[name] = door
  end
end

add_doors("north", court:row(court.height))
add_doors("south", court:row(1))
add_doors("west", court:column(1))
add_doors("east", court:column(court.width))

return doors
