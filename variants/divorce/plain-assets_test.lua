local helpers = require("helpers")

it("counts debts as assets, and gives no bonus", function()
  expect(helpers.score_of { "Back Taxes", "Pre-nuptial", "Winter Palace", "Summer Palace" }):is(15)
end)

it("draws nothing for an asset, and shows no power but a ploy's", function()
  local t = helpers.dispute { "Corgis" }
  t:fill("P2.hand", "Leak")
  expect(t:picture("P2")):has("Corgis 1", "Leak: They"):lacks("Corgis:")
  helpers.claim(t, "Corgis")
  expect(t):holds("P1.claimed", "Corgis"):holds("P1.hand")
end)

for _, other in ipairs { "lasting-powers", "hostile-assets" } do
  it("contradicts " .. other, function()
    expect(function() scenario { variants = { other, "plain-assets" } } end):fails("no asset has any")
  end)
end
