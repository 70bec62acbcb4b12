--- Starts a game in which the two players roll these dice.
local function rolled(first, second, set)
  set = set or {}
  set.dice = #first
  local t = scenario { setup = "later", set = set }
  t:dice("P1.cup_die", unpack(first))
  t:dice("P2.cup_die", unpack(second))
  t:play()
  return t
end

it("shows each player only their own dice", function()
  local t = rolled({ 2, 2 }, { 5, 5 })
  expect(t:picture("P1")):has("cup: 2, 2"):lacks("5")
  expect(t:picture("P2")):has("cup: 5, 5"):lacks("cup: 2")
end)

it("needs a bid before a challenge, and each bid to be higher", function()
  local t = rolled({ 2, 3 }, { 4, 5 })
  expect(t):does_not_offer("challenge")
  t:choose("bid 2, 4")
  expect(t):offers("challenge", "bid 2, 5", "bid 3, 1"):does_not_offer("bid 2, 4", "bid 1", "bid 5")
end)

it("costs the challenger a die if wild ones make the bid true", function()
  local t = rolled({ 4, 1 }, { 4, 5 })
  t:choose("bid 3, 4", "challenge")
  expect(t):score("P1", 2):score("P2", 1):turn("P2")
end)

it("costs the bidder a die if the bid is false, and the last die the game", function()
  local t = rolled({ 1 }, { 4 }, { wild_ones = false })
  t:choose("bid 2, 4", "challenge")
  expect(t):ending("last_standing"):winners("P2")
end)
