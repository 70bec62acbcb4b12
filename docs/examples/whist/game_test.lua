local function last_tricks(...)
  local t = scenario {}
  for seat, cards in ipairs { ... } do t:fill("P" .. seat .. ".hand", unpack(cards)) end
  t:set("trumps", "spades")
  return t
end

it("makes you follow suit, and lets the winner lead", function()
  local t = last_tricks({ "9 of hearts", "2 of clubs" }, { "3 of hearts", "ace of spades" },
    { "2 of spades", "3 of clubs" }, { "ace of hearts", "4 of clubs" })
  t:choose("9 of hearts")
  expect(t):offers_only("play 3 of hearts")
  t:choose("3 of hearts", "2 of spades", "ace of hearts")
  expect(t):score("P3", 1):turn("P3")
end)

it("lets partners win together", function()
  local t = last_tricks({ "9 of hearts" }, { "10 of hearts" }, { "ace of clubs" }, { "2 of hearts" })
  t:skip()
  expect(t):ending("hands_empty"):winners("P2", "P4")
end)

it("hides a partner's hand, but for the card that named trumps", function()
  local t = scenario { setup = "later" }
  t:put("deck", "7 of clubs")
  t.deck:add(t:find("7 of clubs"), "bottom")
  t:play()
  expect(t):value("trumps", "clubs"):sees("P1", "7 of clubs"):does_not_see("P1", "P3.hand")
end)
