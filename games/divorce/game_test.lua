local helpers = require("helpers")
local dispute, bid, play, score_of = helpers.dispute, helpers.bid, helpers.play, helpers.score_of

describe("setup", function()
  it("has 25 assets worth 70, and 8 each of six ploys", function()
    local t = scenario { setup = "later" }
    expect({ #t.assets, t.assets:sum("worth"), #t.ploys }):is({ 25, 70, 48 })
    for worth = 1, 6 do expect(t.ploys:count("worth", worth)):is(8) end
  end)

  it("lays out assets until they are worth 10, debts included, and deals 5 ploys", function()
    local t = scenario { setup = "later" }
    t:stack("assets", "Crown Jewels", "Back Taxes", "Corgis", "Royal Yacht")
    t:play()
    expect(t):holds("disputed", "Crown Jewels", "Back Taxes", "Corgis")
    expect(t):count("P1.hand", 5):count("P2.hand", 5):turn("P1")
  end)
end)

describe("a turn", function()
  it("draws one ploy, or plays any ploy at any asset", function()
    local t = dispute { "Crown Jewels", "Corgis" }
    t:fill("P1.hand", "Leak")
    t:stack("ploys", "Scandal")
    expect(t):offers_only("draw", "play Leak, Crown Jewels", "play Leak, Corgis")
    t:choose("draw")
    expect(t):holds("P1.hand", "Leak", "Scandal"):turn("P2")
  end)

  it("cannot draw with 10 in hand", function()
    local t = dispute { "Corgis" }
    t.hand[t.P1]:draw(t.ploys, 9)
    expect(t):offers("draw")
    t.hand[t.P1]:draw(t.ploys)
    expect(t):does_not_offer("draw")
  end)

  it("shuffles the discards into an empty deck, and cannot draw without any", function()
    local t = dispute { "Corgis" }
    t:fill("P1.hand", "Scandal")
    t:fill("discard", "Leak", "Leak")
    t:empty("ploys")
    t:choose("draw")
    expect(t):holds("P1.hand", "Scandal", "Leak"):count("ploys", 1):holds("discard")
    t:empty("ploys")
    t:go_to { seat = "P1" }
    expect(t):does_not_offer("draw")
  end)

  it("offers a power only to a player who is still behind at that asset", function()
    local t = dispute { "Crown Jewels", "Corgis", "Paparazzi" }
    bid(t, "P2", "Crown Jewels", "Leak", "Leak")
    bid(t, "P2", "Corgis", "Charm Offensive")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):asks("P1"):offers_only("use the power", "pass")
    t:put("P2.hand", "Tell-All")
    t:choose("pass")
    expect(t):holds("P2.hand", "Tell-All")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):asks("P2"):holds("P1.played", "Leak", "Leak")
  end)
end)

describe("the ploy", function()
  local function behind(ploy, assets)
    local t = dispute(assets or { "Crown Jewels", "Corgis", "Paparazzi" })
    bid(t, "P2", "Crown Jewels", "Leak", "Private Eye", "Scandal")
    t:fill("P2.hand", "Tell-All", "Tell-All")
    play(t, "P1", ploy, "Crown Jewels")
    return t
  end

  it("Scandal discards the opponent's highest ploy at that asset", function()
    local t = behind("Scandal")
    bid(t, "P2", "Corgis", "Charm Offensive")
    t:choose("use the power")
    expect(t):holds("discard", "Private Eye"):holds("P2.played", "Leak", "Scandal", "Charm Offensive")
    expect(t.target[t.discard[1]]):is(nil)
  end)

  it("Leak discards one card from the opponent's hand", function()
    local t = behind("Leak")
    t:choose("use the power")
    expect(t):holds("discard", "Tell-All"):holds("P2.hand", "Tell-All")
  end)

  it("Change of Venue moves one of their ploys from here to another asset", function()
    local t = behind("Change of Venue")
    bid(t, "P2", "Corgis", "Charm Offensive")
    t:choose("use the power")
    expect(t):offers_only("move Leak, Corgis", "move Leak, Paparazzi", "move Private Eye, Corgis",
      "move Private Eye, Paparazzi", "move Scandal, Corgis", "move Scandal, Paparazzi")
    t:choose("move Private Eye, Corgis")
    expect({ t.rules.total(t.P2, t:find("Crown Jewels")), t.rules.total(t.P2, t:find("Corgis")) }):is({ 3, 11 })
  end)

  it("Change of Venue can end the round for the opponent", function()
    local t = behind("Change of Venue", { "Crown Jewels", "Wine Cellar" })
    t:choose("use the power", "move Scandal, Wine Cellar")
    expect(t):holds("P2.claimed", "Crown Jewels", "Wine Cellar")
  end)

  it("Change of Venue does nothing with no other asset", function()
    local t = behind("Change of Venue", { "Crown Jewels" })
    t:choose("use the power")
    expect(t):holds("P2.claimed", "Crown Jewels")
  end)

  it("Tell-All draws 2, even past 10", function()
    local t = behind("Tell-All")
    t.hand[t.P1]:draw(t.ploys, 9)
    t:choose("use the power")
    expect(t):count("P1.hand", 11)
  end)

  it("Private Eye shows the opponent's hand as it is now", function()
    local t = behind("Private Eye")
    expect(t):does_not_see("P1", "P2.hand")
    t:choose("use the power")
    expect(t):sees("P1", "P2.hand")
    local next_ploy = t.ploys:top()
    t:choose("draw")
    expect(t):does_not_see("P1", next_ploy)
  end)

  it("Charm Offensive gives one more turn", function()
    local t = behind("Charm Offensive")
    t:choose("use the power")
    expect(t):turn("P1")
    t:choose("draw")
    expect(t):turn("P2")
  end)

  it("Charm Offensive's turn is lost when the round ends", function()
    local t = behind("Charm Offensive", { "Crown Jewels" })
    t:choose("use the power")
    expect(t):holds("P2.claimed", "Crown Jewels"):turn("P2")
  end)
end)

describe("a round", function()
  it("goes on while each player lacks a ploy at some asset", function()
    local t = dispute { "Crown Jewels", "Corgis" }
    bid(t, "P2", "Corgis", "Leak", "Leak")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):holds("disputed", "Crown Jewels", "Corgis")
  end)

  it("ends once every asset has a ploy from anyone, with round_end = any_side", function()
    local t = dispute({ "Crown Jewels", "Royal Yacht", "Wine Cellar" }, { set = { round_end = "any_side" } })
    bid(t, "P2", "Wine Cellar", "Leak")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):holds("P1.claimed")
    play(t, "P1", "Leak", "Royal Yacht")
    expect(t):holds("P1.claimed", "Crown Jewels", "Royal Yacht"):holds("P2.claimed", "Wine Cellar")
  end)

  it("gives each asset to the higher total, keeps a tie with its ploys, and lays out more", function()
    local t = dispute { "Crown Jewels", "Back Taxes", "Royal Yacht" }
    t:stack("assets", "Winter Palace", "Vintage Cars", "Corgis")
    bid(t, "P1", "Crown Jewels", "Private Eye")
    bid(t, "P2", "Crown Jewels", "Tell-All")
    bid(t, "P2", "Back Taxes", "Scandal")
    bid(t, "P1", "Royal Yacht", "Leak")
    play(t, "P2", "Leak", "Royal Yacht")
    expect(t):holds("P1.claimed", "Crown Jewels"):holds("P2.claimed", "Back Taxes"):count("discard", 3)
    expect(t):holds("P1.played", "Leak"):holds("P2.played", "Leak"):turn("P1"):ending(nil)
    expect(t):holds("disputed", "Royal Yacht", "Winter Palace", "Vintage Cars")
  end)

  for asset, draws in pairs {
    ["Charity Patronage"] = 1, Paparazzi = 2, ["Public Appearances"] = 2, Corgis = 2, ["Press Secretary"] = 3,
  } do
    it(("draws %d for %s"):format(draws, asset), function()
      local t = dispute { asset }
      helpers.claim(t, asset)
      expect(t):count("P1.hand", draws):count("P2.hand", 0)
    end)
  end

  it("discards all the ploys first, then draws in the order laid out", function()
    local t = dispute { "Charity Patronage", "Press Secretary" }
    bid(t, "P2", "Charity Patronage", "Leak")
    bid(t, "P1", "Charity Patronage", "Scandal")
    t:put("P1.hand", t.ploys:find("name", "Tell-All"))
    t:fill("ploys", "Charm Offensive")
    t:choose("play Tell-All, Press Secretary")
    expect(t):holds("P2.hand", "Charm Offensive"):holds("P1.hand", "Leak", "Scandal", "Tell-All")
  end)

  it("is the last if the asset deck is empty, and a tied asset goes to nobody", function()
    local t = dispute { "Crown Jewels", "Wine Cellar" }
    t:empty("assets")
    bid(t, "P2", "Crown Jewels", "Leak")
    bid(t, "P1", "Wine Cellar", "Leak")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):ending("assets_divided"):score("P1", 1):score("P2", 0):winners("P1")
  end)

  it("lays out what is left of the deck, and is played", function()
    local t = dispute { "Crown Jewels" }
    t:fill("assets", "Wine Cellar")
    helpers.claim(t, "Crown Jewels")
    expect(t):holds("disputed", "Wine Cellar"):ending(nil)
  end)

  it("goes on to another when every asset is tied without passes", function()
    local t = dispute { "Crown Jewels" }
    bid(t, "P2", "Crown Jewels", "Leak")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):ending(nil)
    expect(t.game.round()):is(2)
  end)
end)

describe("passing", function()
  local function out_of_ploys(second_bid)
    local t = dispute { "Crown Jewels", "Seat in Parliament" }
    bid(t, "P1", "Crown Jewels", "Leak")
    bid(t, "P2", "Crown Jewels", second_bid)
    t:empty("ploys")
    return t
  end

  it("twice in a row ends the round", function()
    local t = out_of_ploys("Scandal")
    t:play()
    expect(t):turn("P2"):holds("P1.claimed")
    t:play()
    expect(t):holds("P1.claimed", "Crown Jewels"):ending(nil):turn("P1"):value("passes", 0)
  end)

  it("twice with a play between does not", function()
    local t = dispute { "Crown Jewels", "Seat in Parliament" }
    t:fill("P2.hand", "Leak")
    t:empty("ploys")
    t:play()
    t:choose("play Leak, Crown Jewels")
    t:play()
    expect(t):holds("P2.claimed"):turn("P2")
  end)

  it("twice with every asset tied is a deadlock", function()
    local t = out_of_ploys("Leak")
    t:play()
    t:play()
    expect(t):ending("deadlock"):winners("P1", "P2")
  end)

  it("is no deadlock once the asset deck is empty", function()
    local t = out_of_ploys("Leak")
    t:empty("assets")
    t:play()
    t:play()
    expect(t):ending("assets_divided")
  end)
end)

describe("a score", function()
  it("adds assets and subtracts debts", function()
    expect(score_of { "Crown Jewels", "Seat in Parliament", "Art Collection", "Gambling Debts" }):is(11)
    expect(score_of { "Back Taxes", "Gambling Debts", "Leaking Roof", "Legal Fees" }):is(-10)
  end)

  it("adds 2 for two of a set, and 5 instead for all three", function()
    expect(score_of { "Winter Palace", "Hunting Estate", "Custody of the Spare" }):is(10)
    expect(score_of { "Winter Palace", "Summer Palace", "Hunting Estate", "Seaside Estate" }):is(14 + 2 + 2)
    expect(score_of { "Winter Palace", "Summer Palace", "Highland Castle" }):is(13 + 5)
    expect(score_of { "Hunting Estate", "Country Estate", "Seaside Estate" }):is(8 + 5)
    expect(score_of { "Custody of the Prince", "Custody of the Princess", "Custody of the Spare" }):is(8 + 5)
  end)

  it("counts the largest debt as 0 with the Pre-nuptial", function()
    expect(score_of { "Pre-nuptial", "Leaking Roof", "Back Taxes", "Crown Jewels" }):is(2 - 2 + 5)
    expect(score_of { "Pre-nuptial", "Crown Jewels" }):is(7)
  end)
end)

describe("a seat", function()
  it("sees its hand and all that is played, and neither deck nor the other hand", function()
    local t = scenario {}
    t:skip(function() return #t.claimed[t.P1] > 0 and #t.discard > 0 and #t.played[t.P2] > 0 end)
    expect(t):sees("P1", "P1.hand", "disputed", "discard", "P2.played", "P1.claimed")
    expect(t):does_not_see("P1", "assets", "ploys")
    expect(t):sees("P2", "P2.hand", "P1.claimed"):does_not_see("P2", "assets", "ploys")
    expect(scenario {}):does_not_see("P1", "P2.hand"):does_not_see("P2", "P1.hand")
  end)

  it("has a picture of both sides of each asset, and of its own ploys' powers", function()
    local t = dispute { "Corgis", "Wine Cellar" }
    bid(t, "P2", "Corgis", "Leak", "Private Eye")
    t:fill("P1.hand", "Scandal")
    t:fill("P2.hand", "Charm Offensive")
    t:put("P2.claimed", "Royal Yacht")
    expect(t:picture("P1")):has("P1 bids 0                  Corgis 1                   P2 bids 7: Leak 2,")
    expect(t:picture("P1")):has("assets: 22 cards", "Corgis: Ploys to draw when claimed: 2.")
    expect(t:picture("P1")):has("P2 [score 3]  hand: 1 card", "Royal Yacht", "Scandal: Discard"):lacks("Charm")
  end)
end)
