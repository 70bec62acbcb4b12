local function rolling(...)
  local t = scenario {}
  t:dice("die", ...)
  return t
end

it("adds up the rolls in plain sight, and banks them on stopping", function()
  local t = rolling(2, 6)
  t:choose("roll", "roll")
  expect(t):value("total", 8):score("P1", 0):offers_only("roll", "stop"):sees("P2", "total")
  t:choose("stop")
  expect(t):score("P1", 8):value("total", 0):turn("P2")
end)

it("loses the total and the turn on a 1, but nothing banked", function()
  local t = rolling(5, 1)
  t:set("P1", 20)
  t:choose("roll", "roll")
  expect(t):score("P1", 20):value("total", 0):turn("P2")
end)

it("may stop without rolling", function()
  local t = scenario { players = 6 }
  t:choose("stop")
  expect(t):score("P1", 0):turn("P2")
end)

it("goes on at 99", function()
  local t = rolling(4)
  t:set("P1", 95)
  t:choose("roll")
  expect(t):offers("roll")
  t:choose("stop")
  expect(t):ending(nil)
end)

it("must stop once that would make 100, and wins", function()
  local t = rolling(5)
  t:set("P1", 95)
  t:choose("roll")
  expect(t):offers_only("stop")
  t:choose("stop")
  expect(t):ending("goal_reached"):winners("P1"):score("P1", 100)
end)

it("rolls a die of six sides", function()
  local t, highest = scenario {}, 0
  for _ = 1, 100 do highest = math.max(highest, t.die:roll()) end
  expect(highest):is(6)
end)
