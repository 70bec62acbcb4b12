local helpers = require("helpers")

it("Crown Jewels takes one of the opponent's cheapest assets that is no debt, which triggers nothing", function()
  local t = helpers.dispute { "Crown Jewels" }
  t:fill("P2.claimed", "Legal Fees", "Paparazzi", "Vintage Cars", "Art Collection")
  helpers.claim(t, "Crown Jewels")
  expect(t):asks("P1"):offers_only("seize Paparazzi", "seize Vintage Cars")
  t:choose("seize Paparazzi")
  expect(t):holds("P1.claimed", "Crown Jewels", "Paparazzi"):holds("P1.hand")
end)

it("Royal Yacht hands over one of your debts", function()
  local t = helpers.dispute { "Royal Yacht" }
  t:fill("P1.claimed", "Legal Fees", "Back Taxes", "Corgis")
  helpers.claim(t, "Royal Yacht")
  expect(t):asks("P1"):offers_only("hand over Legal Fees", "hand over Back Taxes")
  t:choose("hand over Back Taxes")
  expect(t):holds("P2.claimed", "Back Taxes")
end)

it("acts after all claims, in the order laid out", function()
  local t = helpers.dispute { "Royal Yacht", "Crown Jewels", "Legal Fees", "Wine Cellar" }
  for _, asset in ipairs { "Royal Yacht", "Crown Jewels", "Wine Cellar" } do helpers.bid(t, "P1", asset, "Scandal") end
  helpers.bid(t, "P2", "Wine Cellar", "Leak")
  helpers.claim(t, "Legal Fees")
  t:choose("hand over Legal Fees", "seize Wine Cellar")
  expect(t):score("P1", 9):score("P2", -1)
end)

for _, asset in ipairs { "Crown Jewels", "Royal Yacht" } do
  it(asset .. " does nothing without a candidate", function()
    local t = helpers.dispute { asset }
    helpers.claim(t, asset)
    expect(t):holds("P1.claimed", asset):holds("P2.claimed"):asks("P2")
  end)
end

it("gives no power to a player whose asset is seized before it acts", function()
  local t = helpers.dispute { "Crown Jewels", "Royal Yacht" }
  t:fill("P2.claimed", "Back Taxes")
  helpers.bid(t, "P1", "Royal Yacht", "Scandal")
  helpers.bid(t, "P2", "Royal Yacht", "Leak")
  helpers.claim(t, "Crown Jewels")
  t:choose("seize Royal Yacht")
  expect(t):does_not_offer("hand over"):holds("P2.claimed", "Back Taxes")
end)
