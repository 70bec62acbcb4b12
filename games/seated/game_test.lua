local helpers = require("helpers")
local seat, draw = helpers.seat, helpers.draw

describe("setup", function()
  it("deals 5 each from 52 cards, in which the couple are the red jacks", function()
    local t = scenario { setup = "later" }
    expect({ #t.deck, t.deck:count("colour", "red"), t.deck:count("face", "jack"), #t.rows }):is({ 50, 24, 2, 12 })
    t:play()
    expect(t):count("P1.hand", 5):count("P2.hand", 5):count("deck", 42):holds("couple"):turn("P1")
  end)

  it("puts the Bride anywhere in the bottom 11 cards, and the Groom anywhere in the 11 above", function()
    local brides, grooms = {}, {}
    for seed = 1, 60 do
      local t = scenario { seed = seed }
      brides[t.deck:position(t:find("Bride"))] = true
      grooms[t.deck:position(t:find("Groom"))] = true
    end
    for position = 1, 42 do
      expect(brides[position] or false):is(position <= 11)
      expect(grooms[position] or false):is(position > 11 and position <= 22)
    end
  end)

  it("makes a game last 31 to 41 turns, by the Bride's place alone", function()
    for seed = 1, 5 do
      local t = scenario { seed = seed }
      local position = t.deck:position(t:find("Bride"))
      t:skip()
      expect(t):ending("bride_arrives")
      expect(t.game.turn()):is(42 - position)
    end
  end)
end)

describe("a turn", function()
  local function holding(card, options)
    local t = scenario(options or {})
    t:fill("P1.hand", card)
    return t
  end

  it("seats a heart in any of the bride's 6 rows, with a token, and draws", function()
    local t = holding("5 of hearts")
    t:stack("deck", "2 of clubs")
    expect(t):offers("seat 5 of hearts, bride1", "seat 5 of hearts, bride6")
    expect(#t:options()):is(6)
    t:choose("seat 5 of hearts, bride2")
    expect(t):holds("bride2", "5 of hearts"):mark("token", "5 of hearts", "P1")
    expect(t):holds("P1.hand", "2 of clubs"):turn("P2")
  end)

  it("seats a diamond on the groom's side only", function()
    local t = holding("5 of diamonds")
    expect(t):offers("seat 5 of diamonds, groom1", "seat 5 of diamonds, groom6")
    expect(#t:options()):is(6)
  end)

  it("seats a black card on either side, with no token", function()
    local t = holding("5 of spades")
    expect(#t:options()):is(12)
    t:choose("seat 5 of spades, groom1")
    expect(t.game.marked(t.token)):is({})
  end)

  it("fills a row to 29 and no further, with an ace as 1 and a face card as 10", function()
    local t = holding("king of hearts")
    t:put("bride1", "jack of spades", "8 of spades", "ace of spades")
    t:put("bride2", "queen of clubs", "10 of clubs")
    expect(t):offers("seat king of hearts, bride1"):does_not_offer("seat king of hearts, bride2")
  end)

  it("only draws if there is no legal play", function()
    local t = holding("king of hearts", { set = { row_limit = 9 } })
    t:stack("deck", "2 of clubs")
    t:play()
    expect(t):holds("P1.hand", "king of hearts", "2 of clubs"):turn("P2")
  end)

  it("first discards, with when_stuck = discard", function()
    local t = holding("king of hearts", { set = { row_limit = 9, when_stuck = "discard" } })
    t:put("P1.hand", "10 of clubs")
    t:stack("deck", "2 of clubs")
    expect(t):offers_only("discard king of hearts", "discard 10 of clubs")
    t:choose("discard king of hearts")
    expect(t):holds("P1.hand", "10 of clubs", "2 of clubs"):holds("discard", "king of hearts")
    expect(t:picture("P2")):has("king of hearts")
  end)
end)

describe("a row", function()
  local function controller(first, second)
    local t = scenario {}
    seat(t, "bride1", "P1", unpack(first))
    seat(t, "bride1", "P2", unpack(second))
    return t.rules.controller(t:find("bride1"))
  end

  it("is controlled by more tokens, whatever the ranks", function()
    expect(controller({ "ace of hearts", "2 of hearts" }, { "king of hearts" })):is("P1")
  end)

  it("is controlled by the highest-ranked red card when tokens are equal", function()
    expect(controller({ "10 of hearts" }, { "king of hearts" })):is("P2")
    expect(controller({ "2 of hearts" }, { "ace of hearts", "king of spades" })):is("P1")
    expect(controller({ "2 of hearts", "9 of hearts" }, { "7 of hearts", "8 of hearts" })):is("P1")
  end)

  it("is nobody's with no token", function()
    expect(controller({ "king of spades" }, {})):is(nil)
  end)
end)

describe("scoring", function()
  local function wedding(options)
    local t = scenario(options or {})
    seat(t, "bride1", "P1", "2 of hearts", "3 of hearts", "4 of clubs")
    seat(t, "bride1", "P2", "9 of hearts")
    seat(t, "groom1", "P2", "2 of diamonds", "3 of clubs", "3 of spades")
    seat(t, "groom2", "P2", "5 of diamonds")
    seat(t, "groom3", "P1", "9 of clubs")
    return t
  end

  it("at the Groom gives 1 a black card, 2 a red one and 1 a row on his side, and draws again", function()
    local t = wedding()
    draw(t, "Groom", "7 of clubs")
    expect(t):value("P1", 7):value("P2", 5 + 3):holds("P1.hand", "7 of clubs"):holds("couple", "Groom"):ending(nil)
    expect(t):count("bride1", 4):mark("token", "9 of hearts", "P2"):turn("P2")
  end)

  it("at the Bride scores the same rows again, with 1 a row on her side, and ends the game", function()
    local t = wedding()
    draw(t, "Groom", "Bride")
    expect(t):ending("bride_arrives"):score("P1", 7 + 8):score("P2", 8 + 6):winners("P1")
  end)

  it("counts the Bride's arrival in a score until she comes", function()
    expect(wedding()):value("P1", 0):score("P1", 8):score("P2", 6)
  end)

  it("follows the params", function()
    expect(wedding { set = { black_points = 3, red_points = 10, side_points = 5 } }):score("P1", 38)
  end)
end)

describe("a seat", function()
  it("sees its hand and the rows, and not the other hand or any of the deck", function()
    local t = scenario {}
    seat(t, "groom1", "P2", "2 of diamonds", "3 of clubs")
    expect(t):sees("P1", "P1.hand", "groom1"):does_not_see("P1", "P2.hand", "deck")
    expect(t):sees("P2", "P2.hand", "groom1"):does_not_see("P2", "P1.hand", "deck")
    expect(t:picture("P1")):has("groom1 [total 5, P2]: 2d●P2 3c", "empty: bride1", "P2  hand: 5 cards", "deck: ")
    expect(t:picture("P1")):has("has not arrived")
  end)

  it("sees the Groom arrive, and not the card drawn after him", function()
    local t = scenario {}
    draw(t, "Groom", "7 of clubs")
    expect(t):sees("P2", "Groom"):does_not_see("P2", "7 of clubs")
    expect(t:picture("P2")):has("has arrived")
  end)
end)
