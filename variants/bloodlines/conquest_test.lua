local helpers = require("helpers")

--- P1 attacks with two soldiers. P2 has a second territory, and two generations in the first.
local function attacking(defenders)
  local t = scenario { players = 3 }
  helpers.expand(t, "P2", 1)
  helpers.lineage(t, "P2.territory2", 2)
  helpers.arm(t, "P1.territory1", 2)
  helpers.arm(t, "P2.territory2", defenders)
  helpers.arm(t, "P3.territory3", 1)
  t:choose("pick Battalion General", "pick Treasurer", "pick Treasurer")
  return t
end

it("may attack a territory with no soldiers, but nobody's last", function()
  expect(attacking(1))
    :offers_only("attack from P1.territory1, P2.territory2", "attack from P1.territory1, P2.territory4")
end)

it("takes the soldiers, the territory and its tree with more soldiers", function()
  local t = attacking(1)
  t:choose("attack from P1.territory1, P2.territory2")
  expect(t):count("P1.hand", 6):count("P1.territory2", 2):count("P1.garrison2", 0):score("P1", 4 + 6):value("P2", 1)
end)

it("takes only the soldiers with as many", function()
  local t = attacking(2)
  t:choose("attack from P1.territory1, P2.territory2")
  expect(t):count("P1.hand", 7):count("P2.garrison2", 0):score("P1", 4):value("P2", 2)
end)
