local helpers = require("helpers")
local lay, seat = helpers.lay, helpers.seat

describe("setup", function()
  it("gives three or four players 66 tiles, and the Belle in the centre of 7x7", function()
    local t = scenario { players = 4 }
    expect(t):holds("d4", "Belle"):count("ballroom", 1):count("P1.hand", 4):count("P4.hand", 4):count("deck", 50)
    expect(#t.ballroom.spaces):is(49)
    expect(t):turn("P1")
  end)

  it("gives two players the 36 unstarred tiles, and 5x5", function()
    local t = scenario { set = { hand_size = 0 } }
    expect(t):holds("c3", "Belle"):count("deck", 36)
    expect({ #t.ballroom.spaces, t.deck:count("starred") }):is({ 25, 0 })
  end)

  it("gives every family the same 11 tiles", function()
    local t = scenario { players = 3, set = { hand_size = 0 } }
    expect(t.families):is({ "Boarbottom", "Crawhole", "Dundifax", "Goatsbury", "Lordhurtz", "Richminster" })
    for _, family in ipairs(t.families) do
      expect(t.deck:count("family", family)):is(11)
      for _, symbol in ipairs { "flirt", "eat", "dance", "snub" } do
        expect(t.deck:count(function(guest) return guest.family == family and guest[symbol] end)):is(4)
      end
    end
  end)

  it("lets seat 1 place the Belle anywhere, with belle_start = chosen", function()
    local t = scenario { players = 3, set = { belle_start = "chosen" } }
    expect(t):asks("P1")
    expect(#t:options()):is(49)
    t:choose("place the Belle a7")
    expect(t):holds("a7", "Belle"):holds("d4"):turn("P1")
  end)

  it("keeps her in the centre for two players even so", function()
    expect(scenario { set = { belle_start = "chosen" } }):holds("c3", "Belle")
  end)
end)

describe("a turn", function()
  it("draws a tile, then seats any tile in hand orthogonally beside any tile", function()
    local t = scenario {}
    t:fill("P1.hand", "Crawhole eat")
    t:stack("deck", "Dundifax snub")
    t:lay("c4", "Goatsbury eat")
    expect(#t:options()):is(2 * 6)
    expect(t):offers("seat Crawhole eat, b3", "seat Dundifax snub, c5", "seat Dundifax snub, d4")
    expect(t):does_not_offer("seat Crawhole eat, b2", "seat Crawhole eat, c4", "pass")
    t:choose("seat Crawhole eat, c5", "honor c5")
    expect(t):holds("c5", "Crawhole eat"):holds("P1.hand", "Dundifax snub"):value("Crawhole", "c5"):turn("P2")
  end)

  for belle, symbol in pairs { sally = "flirt", felicia = "eat", ruby = "dance", alexandra = "snub" } do
    it("scores 1 for " .. symbol .. " alone, with " .. belle, function()
      for _, shown in ipairs { "flirt", "eat", "dance", "snub" } do
        local t = scenario { set = { belle = belle } }
        seat(t, "Crawhole " .. shown, "c4")
        t:choose("honor c4")
        local points = shown == symbol and 1 or 0
        expect(t):value("P1", points):value("P2", 0)
        expect(t.rules.worth("Crawhole")):is(1 + points)
      end
    end)
  end

  it("scores no symbol with Lara, the default", function()
    local t = scenario {}
    seat(t, "Crawhole flirt+eat", "c4")
    expect(t):value("P1", 0)
  end)
end)

describe("a family's token", function()
  local function three_in_a_corner()
    local t = scenario { players = 3 }
    lay(t, { a1 = "Crawhole flirt", b2 = "Crawhole eat", a3 = "Crawhole dance" })
    t:set("Crawhole", "a1")
    return t
  end

  it("counts diagonal neighbours as one group", function()
    expect(three_in_a_corner().rules.worth("Crawhole")):is(3)
  end)

  it("stays on a new group while it grows to equal an older one, and goes back when it is larger", function()
    local t = three_in_a_corner()
    seat(t, "Crawhole snub", "e4")
    expect(t):offers_only("honor e4")
    t:choose("honor e4")
    seat(t, "Crawhole flirt+eat", "f4")
    seat(t, "Crawhole dance+snub", "g4")
    expect(t):value("Crawhole", "e4"):asks("P2")
    seat(t, "Crawhole plain", "g5")
    expect(#t:options()):is(1)
    t:choose(t:options()[1])
    expect(t.Crawhole:at():group("family", 8)):has("a1")
    expect(t.rules.worth("Crawhole")):is(3)
  end)

  it("goes where the player likes among the smallest groups, when its own joins another", function()
    local t = scenario { players = 3 }
    lay(t, { a1 = "Crawhole flirt", c1 = "Crawhole eat", a7 = "Crawhole dance", g7 = "Crawhole snub" })
    t:set("Crawhole", "a1")
    seat(t, "Crawhole plain", "b1")
    expect(t):asks("P1"):offers_only("honor a7", "honor g7")
    t:choose("honor g7")
    expect(t):value("Crawhole", "g7")
  end)

  it("stays when its group joins another and is still the smallest", function()
    local t = scenario { players = 3 }
    lay(t, { a1 = "Crawhole flirt", c1 = "Crawhole eat" })
    t:set("Crawhole", "c1")
    seat(t, "Crawhole plain", "b1")
    expect(t):value("Crawhole", "c1"):asks("P2")
  end)

  it("takes no notice of other families", function()
    local t = three_in_a_corner()
    seat(t, "Dundifax eat", "b1")
    t:choose("honor b1")
    expect(t):value("Crawhole", "a1"):value("Dundifax", "b1")
  end)
end)

describe("the end", function()
  it("comes when the ballroom is full", function()
    local t = scenario {}
    t:skip(23)
    expect(t):ending(nil)
    t:skip(1)
    expect(t):ending("ballroom_full"):count("ballroom", 25):count("P1.hand", 4)
  end)

  it("comes when the last guest is seated in a ballroom that is too large", function()
    local t = scenario {}
    t:empty("deck", "P1.hand")
    t:fill("P2.hand", "Crawhole eat")
    t:play()
    expect(t):ending(nil):turn("P2")
    t:choose("seat Crawhole eat, c4", "honor c4")
    expect(t):ending("out_of_guests")
  end)

  it("does not come while there are guests to draw", function()
    local t = scenario { set = { hand_size = 0 } }
    t:skip(1)
    expect(t):ending(nil)
  end)

  it("values a family that is not on the board at 0", function()
    expect(scenario {}):score("P1", 0)
  end)

  local function worked_example(set)
    local t = scenario { players = 4, set = set }
    lay(t, {
      a1 = "Boarbottom flirt", a2 = "Boarbottom eat", b3 = "Boarbottom dance", c1 = "Lordhurtz flirt",
      e1 = "Richminster flirt", f1 = "Richminster eat", g1 = "Richminster dance", a5 = "Dundifax eat",
      a7 = "Crawhole eat", b7 = "Crawhole dance", e7 = "Goatsbury flirt", f7 = "Goatsbury eat", g7 = "Goatsbury dance",
      f4 = "Lordhurtz flirt+eat", g4 = "Lordhurtz flirt+dance",
    })
    local tokens = { Boarbottom = "a1", Lordhurtz = "c1", Richminster = "e1", Dundifax = "a5", Crawhole = "a7" }
    for family, space in pairs(tokens) do t:set(family, space) end
    t:set("Goatsbury", "e7")
    t:fill("P1.hand", "Richminster snub", "Goatsbury snub", "Lordhurtz snub", "Dundifax snub")
    t:fill("P2.hand", "Richminster plain", "Goatsbury plain", "Lordhurtz plain", "Lordhurtz eat")
    t:fill("P3.hand", "Richminster eat+snub", "Goatsbury eat+snub", "Dundifax eat+snub", "Dundifax plain")
    t:fill("P4.hand", "Lordhurtz dance", "Dundifax dance", "Dundifax flirt", "Dundifax flirt+eat")
    for index, points in ipairs { 3, 2, 4, 4 } do t:set("P" .. index, points) end
    return t
  end

  it("scores the designer's example 11, 10, 12 and 8 by group sizes alone", function()
    expect(worked_example { belle = "lara" }):score("P1", 11):score("P2", 10):score("P3", 12):score("P4", 8)
  end)

  it("scores it 14, 14, 14 and 9 with Sally's flirts", function()
    local t = worked_example { belle = "sally" }
    expect(t):score("P1", 14):score("P2", 14):score("P3", 14):score("P4", 9)
    expect(t:picture("P1")):has("Sally Swansea favours flirt in play and flirt at the end", "Goatsbury 4")
    expect(t:picture("P1")):has("[Gf]   [Ge]   [Gd]", "[Lf]", "key: [ ] honored"):lacks("[Lfe]")
  end)

  it("follows the params for points and worth", function()
    local t = scenario { set = { belle = "sally", symbol_points = 2, guest_worth = 3, symbol_worth = 7 } }
    seat(t, "Crawhole flirt", "c4")
    t:choose("honor c4")
    t:fill("P1.hand", "Crawhole eat")
    expect(t):value("P1", 2):score("P1", 12)
  end)
end)

describe("a seat", function()
  it("sees its own hand and the ballroom, and neither the deck nor another's hand", function()
    local t = scenario { players = 3 }
    t:skip(3)
    expect(t):sees("P1", "P1.hand", "ballroom"):does_not_see("P1", "deck", "P2.hand", "P3.hand")
    expect(t):sees("P3", "P3.hand", "ballroom"):does_not_see("P3", "deck", "P1.hand", "P2.hand")
    expect(t:picture("P1")):has("favours nobody", "Belle", "deck: 51 cards", t:cards("P1.hand")[1])
    expect(t:picture("P1")):has("P2  hand: 4 cards")
  end)
end)

it("shows every hand at the end, and not before", function()
  local t = scenario { set = { small_ballroom = 2 } }
  local kept = t.hand[t.P2][1]
  for turn, space in ipairs { "b1", "a2", "b2" } do
    expect(t):does_not_see("P1", kept)
    local hand = t.hand[turn == 2 and t.P2 or t.P1]
    t:choose(("seat %s, %s"):format(hand[2].name, space))
    if (t:options()[1] or ""):find("^honor") then t:choose(t:options()[1]) end
  end
  expect(t):ending("ballroom_full"):sees("P1", kept)
end)
