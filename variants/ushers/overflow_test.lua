it("lets a row just filled take another, and scores the whole long row", function()
  local t = require("helpers").revealing("blue 3", {
    ["P1.row1"] = { "blue 8", "blue 7", "blue 6", "blue 5", "blue 4" }, ["P2.row1"] = { "blue 2", "blue 1" },
  })
  t:choose("seat P1.row1, right", "merge P2.row1, left")
  expect(t):score("P1", 36):holds("P1.row1"):count("discard", 8)
end)
