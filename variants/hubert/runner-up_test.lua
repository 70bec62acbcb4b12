local helpers = require("helpers")

local function standings(royal, options)
  return helpers.standings(helpers.scored(royal, helpers.plain_guests, options))
end

it("gives the second family half the standing, rounded down", function()
  expect(standings("Duke")):is({ 3, 1, 0 })
end)

it("goes by the second-highest distinct cachet, when two tie for the most", function()
  expect(standings("Duchess")):is({ 2, 1, 2 })
  expect(standings("Duchess", { set = { table_tie = "none" } })):is({ 0, 1, 0 })
end)

it("gives it to each family tied for second, on top of what they have", function()
  local t = scenario {}
  t:mark("standing", "Bellmont", 1)
  t.rules.award(t:find("King"), { { "Ardenne" }, { "Bellmont", "Castellane" } })
  expect(helpers.standings(t)):is({ 5, 3, 2 })
end)

it("has no runner-up when all tie", function()
  expect(standings("Cousin")):is({ 1, 1, 1 })
end)
