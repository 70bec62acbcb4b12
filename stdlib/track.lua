--- A row as a track or queue, on which cards overtake each other. Its front is position 1, the left.
local track = {}

--- Moves a card some places toward the front, or toward the back if negative. It stops at either
--- end, and the cards that it passes close up.
--- ```lua
--- track.advance(queue, card, 2)
--- ```
---@param row Pile
---@param card Card
---@param places integer
function track.advance(row, card, places)
  local position = assert(row:position(card), "track.advance needs a card that is in the row")
  row:add(card, math.max(1, position - places))
end

--- Whether a card is in the row, and could go all of those places without reaching past an end.
---@param row Pile
---@param card Card
---@param places integer
---@return boolean
function track.has_room(row, card, places)
  local position = row:position(card)
  return position ~= nil and position - places >= 1 and position - places <= #row
end

return track
