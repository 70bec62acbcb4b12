local helpers = require("helpers")

it("lets only the target defend against an Attack, while others exploit and assassinate", function()
  local t = helpers.dealt { { "9 of clubs" }, { "3 of hearts", "joker" }, { "4 of hearts", "4 of clubs" } }
  helpers.court(t, "P1", "jack of hearts")
  t:choose("act with 9 of clubs", "attack P3")
  expect(t):asks("P2"):offers_only("exploit", "assassinate jack of hearts, joker", "pass")
  t:choose("pass")
  expect(t):offers_only("defend with 4 of hearts", "exploit", "pass")
end)

it("lets anyone defend against another action", function()
  local t = helpers.dealt { { "9 of spades" }, { "3 of hearts" } }
  t:choose("act with 9 of spades")
  expect(t):offers("defend with 3 of hearts")
end)
