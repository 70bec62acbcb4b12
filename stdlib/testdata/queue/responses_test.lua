describe("responses.first", function()
  local function expect_passes(t, ...)
    for _, seat in ipairs { ... } do
      expect(t):asks(seat):offers("object to")
      t:choose("pass")
    end
    expect(t):offers("leave"):value("objector", nil)
  end

  it("asks each other player once, in turn order", function()
    local t = scenario()
    t:go_to { seat = "P3" }
    t:choose("pass")
    expect_passes(t, "P4", "P1", "P2")
  end)

  it("stops at the first response, and returns it with its player", function()
    local t = scenario()
    t:fill("people", "A")
    t:choose("pass", "pass")
    t:choose(t:options()[1])
    expect(t):value("objector", "P3"):value("objection", "A"):offers("leave")
  end)

  it("skips players who are out, and follows the direction of play", function()
    local t = scenario()
    t.P3:eliminate()
    t.game.reverse_order()
    t:choose("pass")
    expect_passes(t, "P4", "P2")
  end)

  it("ends even if the player whose move it is has just gone out", function()
    local t = scenario()
    t:choose("leave")
    expect_passes(t, "P2", "P3", "P4")
  end)
end)
