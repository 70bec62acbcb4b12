it("passes hands on, and lets you remember the one you passed", function()
  local t = scenario { players = 3 }
  t:fill("P1.hand", "cake", "apple", "berry")
  t:choose("keep cake")
  expect(t):holds("P1.basket"):does_not_see("P2", "P1.hand")
  t:skip(function() return #t.basket[t.P1] == 1 end)
  expect(t):holds("P1.basket", "cake"):holds("P2.hand", "apple", "berry")
  expect(t):sees("P1", "P2.hand"):does_not_see("P1", "P3.hand")
end)

it("scores pairs and runs", function()
  local t = scenario {}
  t:put("P1.basket", "cake", "sandwich", "sandwich", "sandwich", "berry", "berry", "berry")
  expect(t):score("P1", 3 + 5 + 6)
end)

it("ends when the hands are empty", function()
  local t = scenario {}
  t:skip()
  expect(t):ending("hands_empty"):count("P2.basket", 6):holds("P2.hand")
end)
