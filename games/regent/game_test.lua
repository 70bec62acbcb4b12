local helpers = require("helpers")
local dealt, court, holdings = helpers.dealt, helpers.court, helpers.holdings

describe("setup", function()
  it("shuffles a deck with 2 jokers for each player, and deals 20 and 7", function()
    expect(scenario { setup = "later", players = 4 }.deck:count("joker")):is(8)
    expect(scenario { players = 32 }):count("P32.holding", 20):count("P32.hand", 7):count("deck", 32 * 27)
  end)

  it("has no jokers with jokers=0", function()
    expect(scenario { setup = "later", set = { jokers = 0 } }):count("deck", 3 * 52)
  end)

  it("starts with the most Royals in hand, and then the lowest seat", function()
    local t = scenario { setup = "later", set = { holding_size = 1, hand_size = 2 } }
    t:stack("deck", "king of clubs", "ace of clubs", "ace of hearts",
      "2 of clubs", "jack of clubs", "3 of clubs", "4 of clubs", "queen of clubs", "5 of clubs")
    t:play()
    expect(t):turn("P2")
  end)
end)

describe("a turn", function()
  it("draws one card, and only below 7", function()
    for held, after in pairs { [7] = 7, [6] = 7, [4] = 5 } do
      local t = scenario()
      t:go_to { seat = "P1" }
      t.discard:draw(t.hand[t.P1], 7 - held)
      t:choose("end turn")
      expect(t):count("P1.hand", after):turn("P2")
    end
  end)

  it("draws from the shuffled discards when the deck is empty", function()
    local t = dealt { { "2 of clubs" } }
    t:empty("deck")
    t:put("discard", "9 of hearts")
    t:choose("end turn")
    expect(t):holds("P1.hand", "9 of hearts"):holds("discard")
  end)

  it("may act with any card but a joker, and seat only a Royal", function()
    expect(dealt { { "ace of clubs", "jack of hearts", "joker" } })
      :offers_only("act with ace of clubs", "act with jack of hearts", "seat jack of hearts", "end turn")
  end)

  it("has three actions, blocked or not, and may still seat a Royal", function()
    local t = dealt { { "2 of spades", "3 of spades", "4 of spades", "jack of spades" }, { "9 of hearts" } }
    court(t, "P1", "king of clubs")
    t:choose("act with 2 of spades", "defend with 9 of hearts")
    t:choose("act with 3 of spades", "pass", "pass", "pass", "act with 4 of spades", "pass", "pass", "pass")
    expect(t):offers_only("seat jack of spades", "end turn")
  end)
end)

describe("a Court", function()
  it("takes one Royal a turn", function()
    local t = dealt { { "king of hearts", "queen of hearts" } }
    t:choose("seat king of hearts")
    expect(t.rules.court(t.P1)):is({ "king of hearts" })
    expect(t):offers_only("act with queen of hearts", "act from Court with king of hearts", "end turn")
  end)

  it("stops other players from acting, seating or defending with a copy", function()
    local t = dealt { { "king of hearts", "2 of spades" }, { "king of hearts", "queen of hearts" } }
    court(t, "P3", "king of hearts")
    expect(t):offers_only("act with 2 of spades", "end turn")
    t:choose("act with 2 of spades")
    expect(t):offers_only("defend with queen of hearts", "exploit", "pass")
  end)

  it("lets its owner use a copy, but not seat it", function()
    local t = dealt { { "king of hearts" } }
    court(t, "P1", "king of hearts")
    expect(t):offers_only("act with king of hearts", "act from Court with king of hearts", "end turn")
  end)

  it("cannot replace a king of hearts in the turn that used it", function()
    local t = dealt { { "king of hearts", "king of clubs" } }
    court(t, "P1", "king of hearts")
    t:choose("act from Court with king of hearts", "pass", "pass", "heal 1", "add to the top")
    expect(t):holds("courts"):offers("seat king of clubs"):does_not_offer("seat king of hearts")
    expect(t.game.marked(t.patron)):is({})
    t:choose("end turn", "end turn", "end turn")
    expect(t):offers("seat king of hearts")
  end)

  it("may take a Royal whose copy was used from the hand", function()
    local t = dealt { { "king of hearts", "king of hearts" } }
    t:choose("act with king of hearts", "pass", "pass", "heal 1", "add to the top")
    expect(t):offers("seat king of hearts")
  end)
end)

describe("power", function()
  it("is the card's value, with the ace at 14", function()
    for name, value in pairs { ["2"] = 2, jack = 11, queen = 12, king = 13, ace = 14 } do
      local t = dealt { { name .. " of hearts" } }
      t:choose("act with " .. name .. " of hearts")
      expect(t):value("power", value):holds("declared", name .. " of hearts")
    end
  end)

  it("gains 3 from all three Royals of the suit, still in your own Court once the card is played", function()
    for choice, value in pairs {
      ["act with 5 of hearts"] = 8, ["act with king of hearts"] = 16,
      ["act with 5 of spades"] = 5, ["act from Court with king of hearts"] = 13,
    } do
      local t = dealt { { "5 of hearts", "5 of spades", "king of hearts" } }
      court(t, "P1", "jack of hearts", "queen of hearts", "king of hearts", "jack of spades", "queen of spades")
      court(t, "P2", "king of spades")
      t:choose(choice)
      expect(t):value("power", value)
    end
  end)

  it("gains 3 in defence on the same terms", function()
    for choice, left in pairs { ["defend with 5 of hearts"] = 6, ["defend from Court with jack of hearts"] = 3 } do
      local t = dealt { { "ace of spades" }, { "5 of hearts" } }
      court(t, "P2", "jack of hearts", "queen of hearts", "king of hearts")
      t:choose("act with ace of spades", choice)
      expect(t):value("power", left)
    end
  end)
end)

describe("a response", function()
  it("defends once, with the other colour, and then the next player responds", function()
    local t = dealt { { "9 of clubs" }, { "2 of hearts", "3 of diamonds", "4 of spades" }, { "4 of hearts" } }
    court(t, "P2", "jack of spades", "jack of hearts")
    t:choose("act with 9 of clubs", "attack P2")
    expect(t):asks("P2"):offers_only("defend with 2 of hearts", "defend with 3 of diamonds",
      "defend from Court with jack of hearts", "exploit", "pass")
    t:choose("defend with 2 of hearts")
    expect(t):asks("P3"):value("power", 7):holds("discard", "2 of hearts")
    t:choose("defend with 4 of hearts")
    expect(t):count("P2.holding", 17):asks("P1"):holds("declared"):value("power", 0):value("target", nil)
  end)

  it("of 5 against 2 wastes 3, and nobody else responds", function()
    local t = dealt { { "2 of clubs" }, { "5 of hearts" } }
    t:choose("act with 2 of clubs", "attack P3", "defend with 5 of hearts")
    expect(t):asks("P1"):offers_only("end turn"):holds("discard", "2 of clubs", "5 of hearts")
      :count("P1.holding", 20):count("P2.holding", 20):count("P3.holding", 20)
  end)

  it("may exploit again and again, but never the last card, and then defend with what it found", function()
    local t = dealt { { "9 of clubs" } }
    t:fill("P2.holding", "2 of spades", "10 of hearts", "3 of spades")
    t:choose("act with 9 of clubs", "attack P2", "exploit")
    expect(t):holds("P2.hand", "2 of spades")
    t:choose("exploit")
    expect(t):offers_only("defend with 10 of hearts", "pass"):holds("P2.holding", "3 of spades")
  end)

  it("may take a hand past 7", function()
    local t = dealt { { "2 of hearts" } }
    t.hand[t.P2]:draw(t.holding[t.P2], 7)
    t:choose("act with 2 of hearts", "exploit", "pass", "pass", "heal 1", "add to the top", "end turn", "end turn")
    expect(t):count("P2.hand", 8)
  end)

  it("may assassinate in another's Court with a joker, which frees the copies", function()
    local t = dealt { { "ace of clubs" }, { "joker", "king of hearts" } }
    court(t, "P1", "king of hearts")
    court(t, "P2", "jack of spades")
    court(t, "P3", "queen of clubs")
    t:choose("act with ace of clubs", "attack P2")
    expect(t):offers_only("assassinate king of hearts, joker", "assassinate queen of clubs, joker", "exploit", "pass")
    t:choose("assassinate king of hearts, joker")
    expect(t):holds("discard", "king of hearts", "joker"):asks("P2")
      :offers_only("defend with king of hearts", "exploit", "pass")
  end)
end)

describe("the end", function()
  it("comes when one player is left, who scores 1", function()
    local t = dealt { { "2 of clubs", "3 of clubs" } }
    holdings(t, 20, 1, 1)
    t:choose("act with 2 of clubs", "attack P2")
    expect(t):ending(nil)
    t:choose("act with 3 of clubs")
    expect(t):offers_only("attack P3")
    t:choose("attack P3")
    expect(t):ending("last_standing"):winners("P1"):score("P1", 1):score("P3", 0)
  end)

  it("comes after 1,000 turns, to the largest Holdings", function()
    local t = dealt { { "2 of clubs" } }
    holdings(t, 5, 9, 9)
    t:go_to { turn = 999 }
    t:choose("end turn")
    expect(t):ending(nil)
    t:choose("end turn")
    expect(t):ending("stalemate"):winners("P2", "P3")
  end)
end)

describe("a seat", function()
  it("sees its own hand, and no other hand, nor any Holding or the deck", function()
    expect(scenario()):sees("P1", "P1.hand")
      :does_not_see("P1", "P2.hand", "P3.hand", "P1.holding", "P2.holding", "deck")
  end)

  it("sees Courts and played cards, but not what another exploits", function()
    local t = dealt { { "king of hearts", "2 of hearts" } }
    t:choose("seat king of hearts", "act with 2 of hearts", "exploit")
    expect(t):sees("P3", "courts", "declared", "power"):sees("P2", "P2.hand"):does_not_see("P1", "P2.hand")
  end)
end)

it("pictures the action under way, the Courts and the viewer's hand", function()
  local t = dealt { { "9 of clubs", "2 of spades" }, { "4 of hearts" } }
  court(t, "P2", "king of hearts", "jack of clubs")
  expect(t:picture("P1")):lacks("acts", "lifted")
  t:choose("act with 9 of clubs", "attack P3")
  expect(t:picture("P1")):has("P1 acts against P3 with power 9: 9 of clubs", "P2  Court: Kh Jc",
    "hand (1): 2 of spades", "hand: 1 card", "P3  holding: 20 cards", "2 of spades: Scheme"):lacks("4 of hearts")
  t:choose("pass", "pass", "act with 2 of spades", "pass", "pass", "lift from P2, hand")
  expect(t:picture("P1")):has("P1 acts with power 2: 2 of spades", "lifted (1): 4 of hearts")
end)

it("rates a player by Holding, hand and Court", function()
  local t = dealt { { "2 of clubs" }, { "2 of clubs", "3 of clubs", "4 of clubs" } }
  court(t, "P2", "king of hearts")
  expect(t.rules.evaluate(t.P2)):is(22)
end)
