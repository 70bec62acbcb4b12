it("sells a road that you can pay for, and then only those that meet yours", function()
  local t = scenario {}
  expect(t):offers("buy Ashby-Ely"):does_not_offer("buy Corfe-Hythe")
  t:choose("buy Deal-Frome", "collect")
  expect(t):value("P1.coins", 2):offers_only("collect", "buy Ashby-Deal", "buy Deal-Ely", "buy Frome-Goole")
end)

it("scores a charter only along your own roads", function()
  local t = scenario {}
  t:fill("P1.charter", "Bray to Goole")
  t:lay("Bray-Ely", "P1")
  t:lay("Ely-Goole", "P2")
  expect(t):score("P1", 0)
  for _, road in ipairs { "Deal-Ely", "Deal-Frome", "Frome-Goole" } do t:lay(road, "P1") end
  expect(t):score("P1", 8)
end)

it("draws every town and road", function()
  local t = scenario {}
  t:choose("buy Ashby-Ely")
  expect(t:picture()):has("Hythe", "Ashby", "P1")
end)
