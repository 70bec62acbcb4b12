local revealing = require("helpers").revealing

it("offers only your own rows", function()
  local t = revealing("blue 3", { ["P1.row1"] = { "red 3", "red 2" }, ["P2.row1"] = { "blue 4" } })
  t:choose("start a row")
  expect(t):offers_only("merge P1.row1, left", "pass")
end)

it("holds for each merge of a chain", function()
  local rows = { ["P1.row1"] = { "red 3", "red 2" }, ["P1.row2"] = { "red 1", "blue 1" }, ["P2.row1"] = { "blue 2" } }
  local t = revealing("blue 3", rows, { variants = { "own-rows", "chain-merge" } })
  t:choose("start a row", "merge P1.row1, left")
  expect(t):offers_only("merge P1.row2, left", "pass")
end)
