local revealing = require("helpers").revealing

it("offers no merge", function()
  local t = revealing("blue 3", { ["P2.row1"] = { "blue 4" } })
  t:choose("start a row")
  expect(t):asks("P2"):holds("P2.row1", "blue 4")
end)

it("leaves chain-merge nothing to repeat", function()
  local t = revealing("blue 3", { ["P2.row1"] = { "blue 4" } }, { variants = { "no-merge", "chain-merge" } })
  t:choose("start a row")
  expect(t):asks("P2")
end)
