it("gives each family one more tile, with no symbol, even for two players", function()
  local t = scenario { set = { hand_size = 0 } }
  expect(t):count("deck", 42)
  for _, family in ipairs(t.families) do
    expect(t.deck:count("family", family)):is(7)
    local extra = t:find(family .. " extra")
    expect(extra.flirt or extra.eat or extra.dance or extra.snub):is(nil)
    expect(extra.short):is(family:sub(1, 1))
  end
end)

it("makes 72 tiles for more", function()
  expect(scenario { players = 3, set = { hand_size = 0 } }):count("deck", 72)
end)
