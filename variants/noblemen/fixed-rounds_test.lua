it("has no markers and no End Round", function()
  expect(scenario()):value("markers", 0):does_not_offer("end round")
end)

it("ends a round after 8 turns each", function()
  local t = scenario { players = 3, set = { start_scandals = 0, display_size = 0 } }
  for _ = 1, 23 do t:choose("acquire land") end
  expect(t.game.round()):is(1)
  t:choose("acquire land")
  expect(t.game.round()):is(2)
end)

it("still ends a round with its last Church", function()
  local t = scenario()
  t:lay("P1.estate (1,0)", "clearing")
  t:set("churches", 1)
  t:choose("church", "build on P1.estate (1,0)")
  expect(t.game.round()):is(2)
end)
