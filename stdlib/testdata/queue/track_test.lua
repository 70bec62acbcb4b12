local function queued()
  local t = scenario()
  return t, t:fill("queue", "A", "B", "C", "D")
end

describe("track.advance", function()
  it("moves a card either way, and stops it at an end", function()
    for places, order in pairs { [0] = "ABCD", [1] = "BACD", [5] = "BACD", [-1] = "ACBD", [-5] = "ACDB" } do
      local t, _, b = queued()
      t.rules.advance(b, places)
      expect(table.concat(t:cards("queue"))):is(order)
    end
  end)

  it("refuses a card that is elsewhere", function()
    local t = scenario()
    expect(function() t.rules.advance(t:find("A"), 1) end):fails("a card that is in the row")
  end)
end)

describe("track.has_room", function()
  it("allows a move just as far as each end", function()
    local t, _, b = queued()
    for places, fits in pairs { [2] = false, [1] = true, [-2] = true, [-3] = false } do
      expect(t.rules.has_room(b, places)):is(fits)
    end
  end)

  it("is false for a card that is elsewhere", function()
    local t = scenario()
    expect(t.rules.has_room(t:find("A"), 0)):is(false)
  end)
end)
