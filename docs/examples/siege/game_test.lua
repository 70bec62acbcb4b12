it("adds a recruit to the deck at its next shuffle", function()
  local t = scenario {}
  t:fill("P1.deck", "farmer", "farmer", "farmer", "guard")
  t:put("market", "archer", "knight", "merchant")
  t:play()
  expect(t):offers_only("recruit archer", "recruit merchant", "pass")
  t:choose("recruit archer")
  expect(t):count("P1.discard", 5):value("enemies", 29)
  t:play()
  expect(#t.played + #t.deck[t.P1] + #t.discard[t.P1]):is(5)
end)

it("is won by all", function()
  local t = scenario { players = 3 }
  t:set("enemies", 1)
  t:stack("P1.deck", "guard")
  t:play()
  expect(t):ending("relieved"):winners("P1", "P2", "P3")
end)

it("or lost by all", function()
  local t = scenario { players = 2, set = { walls = 1 } }
  t:skip()
  expect(t):ending("overrun"):winners()
end)
