it("keeps a flirt from sitting beside another", function()
  local t = scenario {}
  t:lay("b3", "Dundifax flirt")
  t:put("P1.hand", "Crawhole flirt", "Crawhole eat")
  expect(t):does_not_offer("seat Crawhole flirt, a3")
  expect(t):offers("seat Crawhole flirt, d3", "seat Crawhole eat, a3")
end)

it("ends the game when the deck is empty and no guest may be seated", function()
  local t = scenario {}
  t:lay("b3", "Dundifax flirt")
  for _, space in ipairs(t.ballroom.vacant) do
    if space.name ~= "a3" and space.name ~= "e5" then space:put(t.deck:top() or t.hand[t.P2][1]) end
  end
  for _, player in ipairs(t.players) do t.hand[player]:move_all(t.entrance) end
  t.deck:move_all(t.entrance)
  t:put("P1.hand", t.entrance:find("flirt", false))
  t:put("P2.hand", t.entrance:find("flirt", true))
  t:go_to { seat = "P1" }
  t:choose(("seat %s, e5"):format(t.hand[t.P1][1].name))
  t:choose("honor a1")
  expect(t):ending("out_of_guests")
end)
