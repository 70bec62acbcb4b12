local helpers = require("helpers")

it("honors the largest group, which keeps the token on a tie, and no symbol", function()
  local t = scenario { set = { belle = "sally" } }
  helpers.lay(t, { a1 = "Crawhole eat", b1 = "Crawhole dance" })
  t:set("Crawhole", "a1")
  helpers.seat(t, "Crawhole flirt", "c4")
  helpers.seat(t, "Crawhole snub", "c5")
  expect(t):value("Crawhole", "a1"):value("P1", 0)
  helpers.seat(t, "Crawhole flirt+eat", "d5")
  t:choose(t:options()[1])
  expect(t.rules.worth("Crawhole")):is(3)
end)
