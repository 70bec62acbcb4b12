local variant = require("variant")
variant.about { of = "court", summary = "The court is dealt again until it has no column of jacks or row of queens." }

local game = require("game")
local list = require("list")
local court, faces = game.components.court, game.components.faces

---@param spaces Space[]
---@param face string
---@return boolean
local function all_show(spaces, face)
  return list.all(spaces, function(space) return space:occupant().face == face end)
end

---@param space Space
---@return boolean
local function is_in_trap(space)
  return all_show(court:column(space.x), "jack") or all_show(court:row(space.y), "queen")
end

variant.wrap("deal_court", function(base)
  base()
  while list.any(court.spaces, is_in_trap) do
    for _, card in ipairs(court:cards()) do faces:add(card) end
    faces:shuffle()
    base()
  end
end)
