local helpers = require("helpers")

it("places the guests face up, in turn from the player after the one who filled the table", function()
  local t = helpers.scored("Duke", helpers.plain_guests, { players = 3 })
  t:put("P2.hand", "Bellmont 4 funny lord")
  t:empty("P3.hand")
  expect(t):asks("P2")
  t:choose("honor Bellmont 4 funny lord")
  expect(t):asks("P1"):holds("P2.head_row", "Bellmont 4 funny lord"):sees("P1", "P2.head_row")
  t:choose(t:options()[1])
  expect(t):sees("P3", "P1.head_row", "P2.head_row"):count("P1.head_row", 1):holds("P3.head_row")
end)

it("begins with seat 1 if nobody has had a turn", function()
  local t = scenario { setup = "later" }
  t:fill("deck", "Ardenne 4 funny lord", "Bellmont 4 funny lord")
  expect(t):asks("P1"):offers_only("honor Ardenne 4 funny lord")
end)
