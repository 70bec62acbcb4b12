local helpers = {}

--- The court of the tests, from its top row. Column a is a trap of jacks.
local layout = {
  a3 = "jack of hearts", b3 = "king of hearts", c3 = "queen of hearts", d3 = "king of clubs",
  a2 = "jack of spades", b2 = "king of spades", c2 = "queen of spades", d2 = "king of diamonds",
  a1 = "jack of clubs", b1 = "queen of clubs", c1 = "jack of diamonds", d1 = "queen of diamonds",
}

--- A game after setup, with seat 1's joker north of b3 and c3, and seat 2's south of c1 and d1.
function helpers.court(options)
  local t = scenario(options or {})
  t:choose("place the joker north b3-c3", "place the joker south c1-d1")
  for space, card in pairs(layout) do t:lay(space, card) end
  return t
end

--- Has seat 1 move from one space to another, with one card in each hand.
function helpers.move(t, from, to, first_card, second_card)
  t:go_to { seat = "P1" }
  t:set("P1.die", t:find(from))
  t:fill("P1.hand", first_card)
  t:fill("P2.hand", second_card)
  t:choose("move " .. to)
end

--- As `move`, and then the cards are played. On a jack, seat 1 makes a call first.
function helpers.jest(t, from, to, first_card, second_card, call)
  helpers.move(t, from, to, first_card, second_card)
  if call then t:choose("call " .. call) end
  t:choose("play " .. first_card, "play " .. second_card)
end

return helpers
