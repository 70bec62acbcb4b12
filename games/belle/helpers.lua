local helpers = {}

--- Lays guests, given by space, without playing a turn.
function helpers.lay(t, guests)
  for space, guest in pairs(guests) do t:lay(space, guest) end
end

--- Has seat 1 seat a guest, who is put in their hand first.
function helpers.seat(t, guest, space)
  t:go_to { seat = "P1" }
  t:put("P1.hand", guest)
  t:choose(("seat %s, %s"):format(guest, space))
end

return helpers
