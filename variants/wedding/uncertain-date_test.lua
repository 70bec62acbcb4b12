local helpers = require("helpers")

it("holds the wedding on a roll of 1, from the fourth round", function()
  local t = helpers.arranged()
  t:dice("date", 1)
  helpers.idle_round(t, 3)
  expect(t):ending(nil)
  helpers.idle_round(t, 4)
  expect(t):ending("no_sponsor")
end)

it("holds it after round 8 at the latest", function()
  local t = helpers.arranged()
  t:dice("date", 2, 2, 2, 2, 2)
  for round = 4, 7 do helpers.idle_round(t, round) end
  expect(t):ending(nil)
  helpers.idle_round(t, 8)
  expect(t):ending("no_sponsor")
end)

it("rolls a 1 or a 2", function()
  local t, seen = scenario(), {}
  for _ = 1, 50 do seen[t.date:roll()] = true end
  expect(seen):is({ true, true })
end)
