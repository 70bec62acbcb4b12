local helpers = require("helpers")

it("lets two play, with two decks, until one is out", function()
  local t = helpers.dealt({ { "2 of clubs" } }, { players = 2 })
  expect(t):count("deck", 2 * 34)
  helpers.holdings(t, 20, 1)
  t:choose("act with 2 of clubs", "attack P2")
  expect(t):ending("last_standing"):winners("P1")
end)

it("still seats 32", function()
  expect(#scenario { players = 32 }.players):is(32)
end)

it("is needed for two to play", function()
  expect(function() scenario { players = 2, variants = {} } end):fails("3 to 32")
end)
