local revealing = require("helpers").revealing

local function merged_once()
  local t = revealing("blue 3", {
    ["P2.row1"] = { "red 3", "red 2" }, ["P2.row2"] = { "red 1", "blue 1" }, ["P2.row3"] = { "blue 4" },
    ["P2.row4"] = { "green 1", "green 2" }, ["P2.row5"] = { "yellow 1" },
  })
  t:choose("start a row", "merge P2.row1, left")
  return t
end

it("merges again at the new far end, as long as rows fit", function()
  local t = merged_once()
  expect(t):offers_only("merge P2.row2, left", "merge P2.row4, right", "pass")
  t:choose("merge P2.row2, left")
  expect(t):offers_only("merge P2.row5, left", "merge P2.row5, right", "pass")
  t:choose("merge P2.row5, left")
  expect(t):score("P1", 6):asks("P2")
end)

it("may stop", function()
  local t = merged_once()
  t:choose("pass")
  expect(t):count("P1.row1", 3):asks("P2")
end)
