it("is the variant that its test file loads", function()
  local t, base = scenario {}, scenario { variants = {} }
  expect(t.rules.worth(t:find("red 3"))):is(6)
  expect(base.rules.worth(base:find("red 3"))):is(3)
end)

it("raises the score", function()
  expect(simulate { games = 100, against = {} }:change("score")):is_above(5)
end)
