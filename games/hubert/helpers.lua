local helpers = {}

--- The six spaces around the first royal, each beside the next.
helpers.ring = { "(1,0)", "(0,1)", "(-1,1)", "(-1,0)", "(0,-1)", "(1,-1)" }

--- A game in which seat 1 is about to play at a royal's table, where these guests sit in a ring.
function helpers.table_of(royal, guests, options)
  local t = scenario(options or {})
  t:go_to { seat = "P1" }
  t.royals:add(t.hall:space(0, 0):occupant())
  t.royals:shuffle()
  t:lay("(0,0)", royal)
  for index, guest in ipairs(guests) do t:lay(helpers.ring[index], guest) end
  return t
end

--- As `table_of` with six guests, but seat 1 plays the last of them, and the table is scored.
function helpers.scored(royal, guests, options)
  local t = helpers.table_of(royal, { unpack(guests, 1, 5) }, options)
  t:put("P1.hand", guests[6])
  t:choose(("seat %s, %s"):format(guests[6], helpers.ring[6]))
  return t
end

--- Guests with no bonus, worth 8 to Ardenne, 7 to Bellmont and 6 to Castellane.
helpers.plain_guests = {
  "Ardenne 5 polite lady", "Ardenne 3 funny lady", "Bellmont 4 polite lady",
  "Bellmont 3 funny lord", "Castellane 3 funny lord", "Castellane 3 polite lord",
}

--- Has every player, as they are asked, send the first guest on offer to the Head Table.
function helpers.honor_any(t)
  for _ in ipairs(t.players) do t:choose(t:options()[1]) end
end

--- The standing of Ardenne, Bellmont and Castellane.
function helpers.standings(t)
  return { t.standing.Ardenne, t.standing.Bellmont, t.standing.Castellane }
end

return helpers
