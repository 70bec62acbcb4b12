local seat = require("helpers").seat

it("scores a guest with no kin in the 8 spaces around them, and no symbol", function()
  local t = scenario { set = { belle = "sally" } }
  t:lay("b4", "Dundifax eat")
  t:lay("c1", "Crawhole eat")
  seat(t, "Crawhole flirt", "c4")
  expect(t):value("P1", 1)
end)

it("scores nothing beside kin, even diagonally", function()
  local t = scenario {}
  t:lay("b5", "Crawhole eat")
  seat(t, "Crawhole flirt", "c4")
  expect(t):value("P1", 0)
end)
