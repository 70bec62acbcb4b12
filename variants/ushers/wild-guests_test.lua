local revealing = require("helpers").revealing

it("brings the deck to 54", function()
  expect(scenario {}):count("deck", 54)
end)

it("links a wild guest with anyone, either way, and leaves other links alone", function()
  local t = scenario {}
  local wild, blue, links = t.deck:cards("family", "wild"), t:find("blue 3"), t.rules.links
  expect({ links(wild[1], blue), links(blue, wild[1]), links(wild[1], wild[2]) }):is({ true, true, true })
  expect({ links(blue, t:find("blue 4")), links(blue, t:find("red 4")) }):is({ true, false })
end)

it("scores wild guests as 0", function()
  local t = revealing("red 1", { ["P1.row1"] = { "blue 8", "wild", "green 3", "wild", "wild" } })
  t:choose("seat P1.row1, right")
  expect(t):score("P1", 12)
end)
