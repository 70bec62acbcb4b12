it("begins a turn by drawing up to 7, and leaves a larger hand alone", function()
  for held, after in pairs { [2] = 7, [7] = 7, [9] = 9 } do
    local t = scenario()
    t:go_to { seat = "P1" }
    t:empty("P1.hand")
    t.hand[t.P1]:draw(t.deck, held)
    t:choose("end turn")
    expect(t):count("P1.hand", after)
  end
end)
