local helpers = require("helpers")

local function behind_on_favors(quips, options)
  local t = helpers.court(options)
  t:set("P1.quips", quips)
  t.supply:move_to(t.favors[t.P2], 8)
  helpers.jest(t, "b2", "b3", "9 of hearts", "3 of diamonds")
  return t
end

it("gives the win to the first to 6 quips, whatever the favors", function()
  expect(behind_on_favors(5)):ending("six_quips"):winners("P1")
end)

it("leaves a stalemate to the scores", function()
  expect(behind_on_favors(4, { set = { turn_limit = 1 } })):ending("stalemate"):winners("P2")
end)
