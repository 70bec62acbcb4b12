local revealing = require("helpers").revealing

it("gives a player 1 for each guest that another takes", function()
  local t = revealing("blue 3", { ["P2.row1"] = { "red 3", "red 2" } })
  t:choose("start a row", "merge P2.row1, left")
  expect(t):score("P2", 2):score("P1", 0):holds("P1.row1", "blue 3", "red 3", "red 2")
end)

it("gives nothing for taking your own row", function()
  local t = revealing("blue 3", { ["P1.row1"] = { "red 3", "red 2" } })
  t:choose("start a row", "merge P1.row1, left")
  expect(t):score("P1", 0)
end)
