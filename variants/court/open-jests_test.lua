local helpers = require("helpers")

it("shows the mover's card before the other player chooses", function()
  local t = helpers.court()
  t:go_to { seat = "P2" }
  t:fill("P1.hand", "9 of hearts", "2 of spades")
  t:fill("P2.hand", "3 of diamonds", "4 of clubs")
  t:choose("move d1")
  expect(t):asks("P2"):offers_only("play 3 of diamonds")
  t:choose("play 3 of diamonds")
  expect(t):asks("P1"):offers_only("play 9 of hearts"):sees("P1", "3 of diamonds"):does_not_see("P1", "4 of clubs")
  t:choose("play 9 of hearts")
  expect(t):value("P2.favors", 1):holds("P1.discard", "9 of hearts"):holds("P2.discard", "3 of diamonds")
end)
