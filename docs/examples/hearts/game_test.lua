--- Starts a trick, led by P1, with just these hands.
local function trick(round, ...)
  local t = scenario { set = { passed = 0 } }
  for seat, cards in ipairs { ... } do t:fill("P" .. seat .. ".hand", unpack(cards)) end
  t:set("leader", t.P1)
  t:go_to { seat = "P1", round = round }
  return t
end

it("passes three cards to the left, and the 2 of clubs opens", function()
  local t = scenario {}
  local passed = { t.hand[t.P1][1], t.hand[t.P1][2], t.hand[t.P1][3] }
  for _, card in ipairs(passed) do t:choose("pass on " .. card.name) end
  expect(t):asks("P2"):count("P1.hand", 13)
  for _ = 1, 9 do t:choose(t:options()[1]) end
  expect(t.hand[t.P2]):has(unpack(passed))
  expect(t):offers_only("play 2 of clubs")
end)

it("makes you follow suit, and charges the highest card of that suit", function()
  local t = trick(5, { "3 of clubs", "2 of hearts" }, { "9 of clubs", "3 of hearts" },
    { "queen of spades", "4 of hearts" }, { "ace of hearts", "5 of hearts" })
  expect(t):offers_only("play 3 of clubs")
  t:choose("3 of clubs")
  expect(t):offers_only("play 9 of clubs")
  t:choose("9 of clubs", "queen of spades", "ace of hearts")
  expect(t):score("P2", -14):score("P1", 0):turn("P2")
end)

it("allows a heart to be led once one has been taken", function()
  local t = trick(5, { "3 of clubs", "2 of hearts" })
  t:put("P3.taken", "9 of hearts")
  expect(t):offers("play 2 of hearts")
end)

it("keeps penalty cards out of the first trick", function()
  local t = trick(1, { "2 of clubs" }, { "queen of spades", "3 of hearts", "4 of diamonds" })
  t:choose("2 of clubs")
  expect(t):offers_only("play 4 of diamonds")
end)

it("charges everyone else when a player shoots the moon", function()
  local t = trick(13)
  t:put("P2.taken", "queen of spades")
  for rank = 2, 14 do t:put("P2.taken", { suit = "hearts", rank = rank }) end
  expect(t):score("P2", 0):score("P1", -26):score("P4", -26)
end)
