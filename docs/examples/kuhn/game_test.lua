local function dealt(first, second)
  local t = scenario { setup = "later" }
  t:stack("deck", first, second)
  return t
end

it("gives the first player 1/8 of a chip a hand under random play", function()
  local cards, total = { "jack", "queen", "king" }, 0
  local lines = {
    { "bet", "call" }, { "bet", "pass" }, { "pass", "pass" }, { "pass", "bet", "call" }, { "pass", "bet", "pass" },
  }
  for _, first in ipairs(cards) do
    for _, second in ipairs(cards) do
      for _, line in ipairs(first ~= second and lines or {}) do
        local t = dealt(first, second)
        t:choose(unpack(line))
        expect(t):winners(t:score("P1") > 0 and "P1" or "P2")
        total = total + t:score("P1") / 2 ^ #line
      end
    end
  end
  expect(total / 6):is(1 / 8)
end)

it("measures that edge", function()
  expect(simulate { games = 20000 }:figure("seat1_score")):is_near(1 / 8, 0.05)
end)

it("shows the cards at a showdown, but not after a fold", function()
  local called, folded = dealt("jack", "king"), dealt("jack", "king")
  called:choose("bet", "call")
  folded:choose("bet", "pass")
  expect(called):sees("P2", "P1.hand"):score("P2", 2)
  expect(folded):does_not_see("P2", "P1.hand"):score("P1", 1)
end)
