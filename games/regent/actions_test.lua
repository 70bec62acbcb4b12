local helpers = require("helpers")
local dealt, court = helpers.dealt, helpers.court

describe("an Attack", function()
  it("names an opponent first, and discards from the top of their Holding", function()
    local t = dealt { { "2 of clubs" } }
    t:fill("P3.holding", "4 of hearts", "5 of hearts", "6 of hearts")
    t:choose("act with 2 of clubs")
    expect(t):offers_only("attack P2", "attack P3")
    t:choose("attack P3", "pass", "pass")
    expect(t):holds("P3.holding", "6 of hearts"):holds("discard", "2 of clubs", "5 of hearts", "4 of hearts")
    expect(t.P3:is_out()):is(false)
  end)

  it("that empties a Holding puts its owner out, with their hand and Court", function()
    local t = dealt { { "2 of clubs", "2 of spades" }, { "7 of clubs" } }
    helpers.holdings(t, 20, 2)
    court(t, "P2", "king of spades")
    court(t, "P3", "jack of spades")
    t:choose("act with 2 of clubs", "attack P2", "pass", "pass")
    expect(t):holds("P2.hand"):holds("courts", "jack of spades"):count("discard", 5)
    t:choose("act with 2 of spades")
    expect(t):asks("P3")
    t:choose("pass")
    expect(t):does_not_offer("lift from P2")
    t:choose("pass", "end turn")
    expect(t):turn("P3")
  end)
end)

describe("a Favour", function()
  it("draws from 1 to its power", function()
    local t = dealt { { "3 of diamonds" } }
    t:choose("act with 3 of diamonds", "pass", "pass")
    expect(t):offers_only("draw 1", "draw 2", "draw 3")
    t:choose("draw 2")
    expect(t):count("P1.hand", 2):offers("end turn")
  end)

  it("then cuts the hand to 7, and may discard a stopped Royal", function()
    local t = dealt { { "9 of diamonds", "king of hearts", "joker" } }
    court(t, "P2", "king of hearts")
    t:choose("act with 9 of diamonds", "pass", "pass", "draw 7", "discard king of hearts", "discard joker")
    expect(t):count("P1.hand", 7):offers("end turn"):holds("discard", "9 of diamonds", "joker", "king of hearts")
  end)
end)

describe("a Heal", function()
  it("puts 1 to its power on top of the Holding or under it, unseen", function()
    for side, position in pairs { top = 22, bottom = 1 } do
      local t = dealt { { "3 of hearts" } }
      t:choose("act with 3 of hearts", "pass", "pass")
      expect(t):offers_only("heal 1", "heal 2", "heal 3")
      t:choose("heal 2")
      expect(t):offers_only("add to the top", "add to the bottom")
      t.deck:shuffle()
      local second = t.deck[#t.deck - 1]
      t:choose("add to the " .. side)
      expect(t):count("P1.holding", 22):does_not_see("P1", "P1.holding")
      expect(t.holding[t.P1]:position(second)):is(position)
    end
  end)
end)

describe("a Scheme", function()
  local function scheming()
    local t = dealt { { "3 of spades", "joker" }, { "7 of clubs" } }
    t:stack("P3.holding", "king of hearts", "jack of hearts")
    t:choose("act with 3 of spades", "pass", "pass")
    return t
  end

  it("lifts from any hand or Holding that still has a card", function()
    local t = scheming()
    expect(t):offers_only("lift from P1, hand", "lift from P1, holding", "lift from P2, hand",
      "lift from P2, holding", "lift from P3, holding", "pass")
    t:choose("lift from P2, hand")
    expect(t):holds("P1.lifted", "7 of clubs"):does_not_offer("lift from P2, hand")
  end)

  it("lifts up to its power, and deals back in order to the places that are short", function()
    local t = scheming()
    t:choose("lift from P3, holding", "lift from P1, hand", "lift from P3, holding")
    expect(t):offers_only("put king of hearts, P3.holding", "put king of hearts, P1.hand")
    t:choose("put king of hearts, P1.hand")
    expect(t):offers_only("put joker, P3.holding")
    t:choose("put joker, P3.holding", "put jack of hearts, P3.holding")
    expect(t):holds("P1.hand", "king of hearts"):holds("P1.lifted"):count("P3.holding", 22):offers("end turn")
    expect({ unpack(t:cards("P3.holding"), 1, 2) }):is({ "jack of hearts", "joker" })
  end)

  it("may stop early", function()
    local t = scheming()
    t:choose("lift from P2, hand", "pass", "put 7 of clubs, P2.hand")
    expect(t):holds("P2.hand", "7 of clubs"):offers("end turn")
  end)

  it("shows the lifted cards to the schemer alone, who remembers them", function()
    local t = scheming()
    t:choose("lift from P3, holding", "pass")
    expect(t):sees("P1", "P1.lifted"):does_not_see("P2", "P1.lifted"):does_not_see("P3", "P1.lifted")
    t:choose("put king of hearts, P3.holding")
    expect(t):sees("P1", t.holding[t.P3]:top()):does_not_see("P3", "P3.holding")
  end)
end)
