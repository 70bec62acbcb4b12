local revealing = require("helpers").revealing

describe("setup", function()
  it("has ranks 1 to 8 in six families, and 5 empty rows for each player", function()
    local t = scenario { players = 5 }
    expect({ #t.deck, #t.deck:distinct("family"), #t.rows[t.P5] }):is({ 48, 6, 5 })
    expect(t.deck:distinct("rank")):is({ 1, 2, 3, 4, 5, 6, 7, 8 })
    expect(t):holds("P5.row5"):turn("P1")
  end)
end)

describe("two guests", function()
  for _, case in ipairs {
    { "blue 3", "blue 4", true }, { "blue 4", "blue 3", true }, { "blue 3", "blue 5", false },
    { "blue 3", "red 3", true }, { "blue 3", "red 4", false }, { "blue 8", "blue 1", false },
  } do
    it(("%s and %s %s"):format(case[1], case[2], case[3] and "link" or "do not link"), function()
      local t = scenario {}
      expect(t.rules.links(t:find(case[1]), t:find(case[2]))):is(case[3])
    end)
  end
end)

describe("a revealed guest", function()
  it("may be sent away", function()
    local t = revealing("blue 3", { ["P2.row1"] = { "blue 4" } })
    t:choose("pass")
    expect(t):holds("discard", "blue 3"):holds("P1.row1"):count("deck", 46):asks("P2")
  end)

  it("may start a row, which is one option however many are empty", function()
    local t = revealing("blue 3", { ["P1.row1"] = { "red 8" } })
    expect(t):offers_only("start a row", "pass")
    t:choose("start a row")
    expect(t):holds("P1.row1", "red 8"):holds("P1.row2", "blue 3"):turn("P2")
  end)

  it("cannot start a row when none is empty", function()
    local t = revealing("blue 3", { ["P1.row1"] = { "blue 4" } }, { set = { rows = 1 } })
    expect(t):offers_only("seat P1.row1, left", "seat P1.row1, right", "pass")
  end)

  it("may sit at an end of your own row where they link", function()
    local t = revealing("blue 3", {
      ["P1.row1"] = { "blue 4", "blue 5" }, ["P1.row2"] = { "red 2", "red 3" }, ["P2.row1"] = { "blue 2" },
    })
    expect(t):offers_only("start a row", "seat P1.row1, left", "seat P1.row2, right", "pass")
    t:choose("seat P1.row1, left", "pass")
    expect(t):holds("P1.row1", "blue 3", "blue 4", "blue 5"):holds("P2.row1", "blue 2"):turn("P2")
  end)
end)

describe("a merge", function()
  it("takes another row of anyone's by an end that links with the guest just seated", function()
    local t = revealing("blue 3", {
      ["P1.row1"] = { "green 3" }, ["P1.row2"] = { "red 2", "red 3" },
      ["P2.row1"] = { "blue 2" }, ["P2.row2"] = { "green 4" },
    })
    t:choose("seat P1.row1, right")
    expect(t):asks("P1"):offers_only("merge P1.row2, right", "merge P2.row1, left", "merge P2.row1, right", "pass")
  end)

  for _, case in ipairs {
    { "right", "left", { "red 3", "red 2" }, { "blue 4", "blue 3", "red 3", "red 2" } },
    { "right", "right", { "red 2", "red 3" }, { "blue 4", "blue 3", "red 3", "red 2" } },
    { "left", "left", { "red 3", "red 2" }, { "red 2", "red 3", "blue 3", "blue 4" } },
    { "left", "right", { "red 2", "red 3" }, { "red 2", "red 3", "blue 3", "blue 4" } },
  } do
    it(("joins a row's %s end on the %s, linking end first"):format(case[2], case[1]), function()
      local t = revealing("blue 3", { ["P1.row1"] = { "blue 4" }, ["P2.row1"] = case[3] })
      t:choose("seat P1.row1, " .. case[1], "merge P2.row1, " .. case[2])
      expect(t):holds("P1.row1", unpack(case[4])):holds("P2.row1"):score("P2", 0)
    end)
  end

  it("joins a new row on its right, and is the only one in the turn", function()
    local t = revealing("blue 3", { ["P2.row1"] = { "red 3", "red 2" }, ["P2.row2"] = { "red 1" } })
    t:choose("start a row", "merge P2.row1, left")
    expect(t):holds("P1.row1", "blue 3", "red 3", "red 2"):asks("P2")
  end)

  it("may fill a row, which scores, but not overfill it", function()
    local t = revealing("blue 3", {
      ["P1.row1"] = { "blue 6", "blue 5", "blue 4" },
      ["P2.row1"] = { "red 3", "red 2" }, ["P2.row2"] = { "green 3", "green 2", "green 1" },
    })
    t:choose("seat P1.row1, right")
    expect(t):offers_only("merge P2.row1, left", "pass")
    t:choose("merge P2.row1, left")
    expect(t):score("P1", 2 + 3 + 4 + 5 + 6):holds("P1.row1"):count("discard", 6)
  end)
end)

describe("a row", function()
  it("of five scores nothing", function()
    local t = revealing("blue 7", { ["P1.row1"] = { "blue 3", "blue 4", "blue 5", "blue 6" } })
    t:choose("seat P1.row1, right")
    expect(t):score("P1", 0):count("P1.row1", 5)
  end)

  it("of ranks 3 to 8 scores 33, and is discarded", function()
    local t = revealing("blue 8", { ["P1.row1"] = { "blue 3", "blue 4", "blue 5", "blue 6", "blue 7" } })
    t:choose("seat P1.row1, right")
    expect(t):score("P1", 33):score("P2", 0):holds("P1.row1"):count("discard", 6)
  end)

  it("of six Dukes scores 8", function()
    local t = revealing("blue 8", { ["P1.row1"] = { "red 8", "yellow 8", "violet 8", "green 8", "orange 8" } })
    t:choose("seat P1.row1, left")
    expect(t):score("P1", 8)
  end)

  it("of ranks 1, 3, 5 and 6 scores 15, though the designer's example says 16", function()
    local t = scenario {}
    t:put("P1.row1", "blue 1", "red 1", "blue 3", "red 3", "blue 5", "red 5", "blue 6", "red 6")
    expect(t.rules.row_score(t:find("P1.row1"))):is(15)
  end)
end)

describe("the game", function()
  it("lasts 48 turns", function()
    local t = scenario { players = 5 }
    t:skip(47)
    expect(t):ending(nil)
    t:skip(1)
    expect(t):ending("deck_empty")
  end)

  it("ends after the turn that uses the last card, and unfinished rows score nothing", function()
    local t = revealing("blue 8", {
      ["P1.row1"] = { "red 8", "yellow 8", "violet 8", "green 8", "orange 8" },
      ["P2.row1"] = { "blue 2", "blue 3", "blue 4", "blue 5", "blue 6" },
    })
    t:fill("deck", "blue 8")
    t:choose("seat P1.row1, right")
    expect(t):ending("deck_empty"):score("P1", 8):score("P2", 0):winners("P1")
  end)

  it("ends at once with no deck", function()
    local t = scenario {}
    t:empty("deck")
    t:play()
    expect(t):ending("deck_empty")
  end)
end)

it("every seat sees the rows, the discards and the revealed guest, and no more of the deck", function()
  local t = revealing("blue 3", { ["P1.row1"] = { "red 8" }, discard = { "red 1" } })
  expect(t):does_not_see("P1", "deck")
  t:play()
  for _, player in ipairs(t.players) do
    expect(t):sees(player, "blue 3", "P1.row1", "discard"):does_not_see(player, t.deck[#t.deck - 1], t.deck[1])
  end
end)
