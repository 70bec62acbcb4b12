local seat = require("helpers").seat

it("lets red cards sit on either side", function()
  local t = scenario {}
  t:fill("P1.hand", "2 of hearts", "2 of diamonds")
  expect(t):offers("seat 2 of hearts, groom1", "seat 2 of diamonds, bride1")
end)

it("gives nobody a row that is tied on tokens and on rank", function()
  local t = scenario {}
  seat(t, "bride1", "P1", "9 of hearts", "2 of hearts")
  seat(t, "bride1", "P2", "9 of diamonds", "3 of diamonds")
  expect(t):score("P1", 0):score("P2", 0)
end)
