local helpers = require("helpers")

it("empties the controlled rows once the Groom has scored them", function()
  local t = scenario {}
  helpers.seat(t, "bride1", "P2", "2 of hearts", "3 of clubs")
  helpers.seat(t, "bride2", "P2", "4 of clubs")
  helpers.draw(t, "Groom", "7 of clubs")
  expect(t):score("P2", 3):holds("bride1"):holds("bride2", "4 of clubs"):count("discard", 2)
  expect(t.game.marked(t.token)):is({})
end)

it("leaves the rows for the Bride", function()
  local t = scenario {}
  helpers.seat(t, "bride1", "P2", "2 of hearts")
  helpers.draw(t, "Bride")
  expect(t):score("P2", 3):holds("bride1", "2 of hearts")
end)
