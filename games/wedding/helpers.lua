--- Arranges positions for the tests of Royal Wedding.
local helpers = {}

--- The line that `helpers.arranged` lays: three each of red, green, blue and brown.
helpers.line = {
  "Poet", "Dancer", "Duellist", "Banker", "Merchant", "Heir",
  "Scholar", "Inventor", "Astronomer", "Envoy", "Cousin", "Chancellor",
}

--- A game with that line and empty hands, in which the next draws are Elopes. Each seat sponsors
--- the suitor at its own place from the back: P1 the Chancellor, P2 the Cousin, and so on.
---@param options? ScenarioOptions
---@return Scenario
function helpers.arranged(options)
  local t = scenario(options)
  t:fill("line", unpack(helpers.line))
  for _, player in ipairs(t.players) do
    t.hand[player]:move_all(t.deck)
    t.sponsored[player]:move_all(t.sponsorships)
  end
  for seat, player in ipairs(t.players) do
    t:put(t.sponsored[player], "Sponsor of the " .. helpers.line[13 - seat])
  end
  t:stack("deck", "Elope", "Elope", "Elope")
  return t
end

--- Fixes the next rolls: the faces named, and then blue up to five.
---@param t Scenario
---@param ... string
function helpers.roll(t, ...)
  local faces = { ... }
  for index = #faces + 1, 5 do faces[index] = "blue" end
  t:dice("die", unpack(faces))
end

--- Plays a whole round with no fails and no moves.
---@param t Scenario
---@param round? integer The default is 6, the last.
function helpers.idle_round(t, round)
  t:go_to { round = round or 6, seat = "P1" }
  for _ = 1, #t.players do
    helpers.roll(t)
    t:choose("end turn")
  end
end

return helpers
