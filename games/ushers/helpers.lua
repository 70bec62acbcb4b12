local helpers = {}

--- A game in which seat 1 is about to reveal a guest, with some rows filled from their left.
function helpers.revealing(guest, rows, options)
  local t = scenario(options or {})
  for row, guests in pairs(rows) do t:put(row, unpack(guests)) end
  t:stack("deck", guest)
  return t
end

return helpers
