local helpers = require("helpers")

local function ending_with(territories, generations)
  local t = scenario()
  helpers.expand(t, "P1", territories - 1)
  helpers.lineage(t, "P1.territory1", generations)
  t:choose("pick Treasurer", "pick Treasurer")
  return t
end

it("ends at 5 territories or 5 generations, under the same names", function()
  expect(ending_with(4, 4)):ending(nil)
  expect(ending_with(5, 4)):ending("ten_territories")
  expect(ending_with(4, 5)):ending("ten_generations")
end)
