it("has players pick in turn from the lead, each from the powers that are left", function()
  local t = scenario { players = 3 }
  t:choose("pick Treasurer", "pick Archbishop")
  expect(t):asks("P3"):offers_only("pick Battalion General", "pick Grand Admiral", "pick Midwife", "pick Imperialist")
  t:choose("pick Imperialist")
  expect(t):value("P1", 1):asks("P2"):offers("pick Treasurer")
end)
