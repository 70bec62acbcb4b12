local sets = require("sets")

local function bonus(...)
  local t = scenario { game = "divorce" }
  t:fill("P1.claimed", ...)
  return sets.bonus(t.claimed[t.P1], "set", { 1, 10 })
end

it("adds up each set's bonus for its size", function()
  expect(bonus("Winter Palace", "Summer Palace", "Seaside Estate")):is(11)
end)

it("gives a larger set the last bonus", function()
  expect(bonus("Winter Palace", "Summer Palace", "Highland Castle")):is(10)
end)

it("puts a card with a blank field in no set", function()
  expect(bonus("Corgis", "Paparazzi")):is(0)
end)
