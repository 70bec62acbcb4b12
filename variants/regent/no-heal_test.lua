local helpers = require("helpers")

it("lets no heart act, though one may be seated or defend", function()
  local t = helpers.dealt { { "2 of hearts", "king of hearts", "2 of spades", "joker" }, { "3 of hearts" } }
  helpers.court(t, "P1", "jack of hearts")
  expect(t):offers_only("act with 2 of spades", "seat king of hearts", "end turn")
  t:choose("act with 2 of spades")
  expect(t):offers("defend with 3 of hearts")
end)
