local helpers = require("helpers")
local score_of = helpers.score_of

local function claimed(asset)
  local t = helpers.dispute { asset }
  t:fill("P2.hand", "Leak", "Leak", "Leak")
  helpers.claim(t, asset)
  return t
end

it("adds six assets", function()
  expect(scenario { setup = "later" }):count("assets", 31)
end)

it("Royal Biographer makes the opponent discard 2", function()
  expect(claimed("Royal Biographer")):holds("P2.hand", "Leak"):holds("P1.hand"):count("discard", 3)
end)

it("Loyal Butler takes a ploy from the opponent's hand", function()
  expect(claimed("Loyal Butler")):holds("P2.hand", "Leak", "Leak"):holds("P1.hand", "Leak")
end)

it("Royal Pardon tears up one of your debts, if you have any", function()
  expect(claimed("Royal Pardon")):holds("pardoned"):asks("P2")
  local t = helpers.dispute { "Royal Pardon" }
  t:fill("P1.claimed", "Back Taxes", "Legal Fees", "Corgis")
  helpers.claim(t, "Royal Pardon")
  expect(t):offers_only("tear up Back Taxes", "tear up Legal Fees")
  t:choose("tear up Back Taxes")
  expect(t):holds("pardoned", "Back Taxes"):score("P1", 1)
end)

it("Royal Nursery adds 1 for each heir", function()
  expect(score_of { "Royal Nursery", "Custody of the Prince", "Custody of the Spare", "Winter Palace" }):is(12 + 2 + 2)
end)

it("Dower House adds 1 for each set begun", function()
  expect(score_of { "Dower House", "Winter Palace", "Summer Palace", "Seaside Estate", "Corgis" }):is(13 + 2 + 2)
end)

it("Offshore Trust adds 3 if you have no debt", function()
  expect(score_of { "Offshore Trust" }):is(6)
  expect(score_of { "Offshore Trust", "Legal Fees" }):is(2)
end)

it("shows the size of a bonus", function()
  expect(helpers.dispute { "Offshore Trust" }:picture()):has("Add 3 if you have no debt.")
end)
