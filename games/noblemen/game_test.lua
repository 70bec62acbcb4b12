local helpers = require("helpers")
local bare, estate = helpers.bare, helpers.estate

describe("setup", function()
  it("makes everyone a Baron with $10, a scandal, 11 tiles and a Castle on a clearing", function()
    local t = scenario { players = 5 }
    for _, player in ipairs(t.players) do
      expect(t):holds(t.title[player], "Baron"):value(t.money[player], 10)
        :count(t.scandals[player], 1):count(t.hand[player], 11):count(t.estate[player], 1)
        :holds(t.estate[player]:space(0, 0), "clearing"):mark("building", t.estate[player]:space(0, 0), "Castle")
    end
    expect(t):count("bag", 160 - 5 * 12 - 12):count("deck", 19):turn("P1")
    expect(t.crown:at()):is(nil)
  end)

  it("gives two tiles of each type before the random ones", function()
    expect(scenario { set = { start_draws = 0 } })
      :holds("P2.hand", "wood", "wood", "farm", "farm", "pond", "pond", "clearing")
  end)

  it("says so if the bag cannot supply them", function()
    expect(function() scenario { set = { ["card.pond.qty"] = 3 } } end):fails("too few tiles")
  end)

  it("stocks the supply by the number of players", function()
    expect(scenario { players = 3 }):value("castles", 9):value("palaces", 6):value("churches", 5):count("follies", 4)
  end)

  it("has the titles and scandals of the rulebook", function()
    local t = scenario { setup = "later" }
    for name, stock in pairs { Viscount = { 4, 2 }, Earl = { 3, 5 }, Marquess = { 2, 8 }, Duke = { 1, 12 } } do
      expect({ t.titles:count("name", name), t.titles:find("name", name).worth }):is(stock)
    end
    for name, count in pairs {
      Intrigue = 4, Enclosure = 4, Windfall = 4, ["Land Grant"] = 3, ["Royal Favour"] = 3, Legacy = 5,
      ["Toast of the Town"] = 1,
    } do
      expect(t.deck:count("name", name)):is(count)
    end
  end)
end)

describe("a round", function()
  local function expect_fresh(t)
    expect(t):count("display", 12):value("markers", 4):value("churches", 4):value("turns_left", 120)
      :value("donations", 2):value("bribes", 2):value("balls", 2)
      :value("P1.taxes", 2):value("P1.men", 2):value("P2.taxes", 2):value("P2.men", 2)
  end

  it("begins with a display, markers, Churches and every limited action", function()
    expect_fresh(scenario())
  end)

  it("renews them all, and sends the men home, but does not restock Castles", function()
    local t = bare()
    for _, counter in ipairs { "churches", "donations", "bribes", "balls", "castles", "P1.taxes", "P2.men" } do
      t:set(counter, 1)
    end
    t:fill("display", "wood", "wood")
    t:mark("man", "P1.estate (0,0)", t.P2)
    local tiles = #t.bag + #t.display
    t:choose("end round")
    expect_fresh(t)
    expect(t):count("bag", tiles - 12):value("castles", 1)
    expect(t.game.marked(t.man)):is({})
  end)

  it("can be ended only when no marker is left", function()
    local t = bare()
    t:set("markers", 1)
    expect(t):does_not_offer("end round")
    t:choose("tax", "remove a marker")
    expect(t):value("markers", 0):offers("end round")
  end)

  it("pays 1, 2 and 3 for ending it, passes to the next seat, and is the last after three", function()
    local t = bare()
    t:choose("end round")
    expect(t):score("P1", 1):turn("P2")
    t:set("markers", 0)
    t:choose("end round")
    expect(t):score("P2", 2):turn("P1"):ending(nil)
    t:set("markers", 0)
    t:choose("end round")
    expect(t):score("P1", 4):ending("three_rounds"):winners("P1")
  end)

  it("skips the rest of the turn that ends it", function()
    local t = bare()
    t:put("P1.scandals", "Windfall")
    t:choose("end round")
    expect(t):asks("P2"):holds("P1.scandals", "Windfall")
  end)

  it("ends anyway after 60 turns each", function()
    local t = bare()
    for _ = 1, 119 do
      t:empty("display")
      t:choose("acquire land")
    end
    expect(t.game.round()):is(1)
    t:choose("acquire land")
    expect(t.game.round()):is(2)
  end)

  it("scores each title's worth", function()
    local t = bare()
    helpers.ennoble(t, "P1", "Earl")
    helpers.ennoble(t, "P2", "Duke")
    t:choose("end round")
    expect(t):score("P1", 1 + 5):score("P2", 12)
  end)
end)

describe("a turn", function()
  it("scores 1 for whoever begins it with the Crown", function()
    local t = bare()
    t:set("crown", t.P2)
    t:choose("tax")
    expect(t):score("P1", 0):score("P2", 0)
    t:choose("tax")
    expect(t):score("P1", 0):score("P2", 1)
  end)

  it("offers the twelve actions when all are available", function()
    local t = bare()
    estate(t, "P1", "w w w w . .", "w w w w Ca f", ". . . . f f", ". . . . c .")
    helpers.feature(t, "P1", 0, 2)
    helpers.feature(t, "P1", 2, 2)
    t:put("P1.hand", "wood")
    expect(t):offers_only("place land", "acquire land", "tax", "men at arms", "donate", "bribe", "ball",
      "castle", "palace", "church", "folly", "end round")
  end)

  it("is an action, then one scandal, then a marker", function()
    local t = bare()
    t:set("markers", 4)
    t:put("P1.scandals", "Windfall", "Royal Favour")
    t:choose("tax")
    expect(t):offers_only("play Windfall", "play Royal Favour", "pass")
    t:choose("play Windfall")
    expect(t):offers_only("remove a marker", "pass")
    t:choose("pass")
    expect(t):value("markers", 4):turn("P2")
  end)
end)

describe("the scandal", function()
  local function playing(name)
    local t = bare()
    t:put("P1.scandals", name)
    t:choose("tax", "play " .. name)
    expect(t):holds("discard", name):holds("P1.scandals")
    return t
  end

  it("Windfall pays $3", function() expect(playing("Windfall")):value("P1.money", 13) end)
  it("Land Grant draws 2 tiles", function() expect(playing("Land Grant")):count("P1.hand", 2) end)
  it("Royal Favour takes the Crown", function() expect(playing("Royal Favour")):value("crown", "P1") end)

  it("Intrigue gives another action", function()
    local t = playing("Intrigue")
    t:choose("tax")
    expect(t):value("P1.taxes", 0):turn("P2")
  end)

  it("Intrigue skips the marker if its action ends the round", function()
    local t = bare()
    estate(t, "P1", "c")
    t:set("markers", 4)
    t:set("churches", 1)
    t:put("P1.scandals", "Intrigue")
    t:choose("tax", "play Intrigue", "church", "build on P1.estate (0,0)")
    expect(t):asks("P2")
  end)

  it("Enclosure places land", function()
    local t = bare()
    t:put("P1.scandals", "Enclosure")
    t:put("P1.hand", "farm")
    t:choose("tax", "play Enclosure", "lay farm, P1.estate (1,0)")
    expect(t):holds("P1.estate (1,0)", "farm"):turn("P2")
  end)

  it("cannot be Legacy, Toast of the Town, or Enclosure with no tile", function()
    local t = bare()
    t:put("P1.scandals", "Legacy", "Toast of the Town", "Enclosure", "Windfall")
    t:choose("tax")
    expect(t):offers_only("play Windfall", "pass")
  end)

  it("Legacy adds 2 to the final score, but no points in the open", function()
    local t = bare { set = { rounds = 1 } }
    t:put("P2.scandals", "Legacy", "Legacy", "Windfall")
    t:choose("end round")
    expect(t):score("P2", 4):value("P2", 0):winners("P2")
  end)

  it("deck is rebuilt from its discards", function()
    local t = bare()
    estate(t, "P1", "c")
    t:empty("deck")
    t:put("discard", "Legacy")
    t:choose("church", "build on P1.estate (0,0)")
    expect(t):holds("P1.scandals", "Legacy"):holds("discard")
  end)
end)

describe("a seat", function()
  it("sees its own tiles, money and scandals, and nobody else's", function()
    expect(scenario()):sees("P1", "P1.hand", "P1.money", "P1.scandals")
      :does_not_see("P1", "P2.hand", "P2.money", "P2.scandals", "bag", "deck")
      :does_not_see("P2", "P1.hand", "P1.money", "P1.scandals")
  end)

  it("sees the display, estates, titles, Follies and uses left", function()
    expect(scenario()):sees("P1", "display", "titles", "follies", "P2.title", "P2.estate (0,0)", "P2.taxes", "P2.men")
  end)
end)

describe("the picture", function()
  it("maps an estate with its buildings, features and men", function()
    local t = bare()
    estate(t, "P1", "w w p", "w w Ch")
    t:mark("man", helpers.feature(t, "P1", 0, 0), t.P2)
    estate(t, "P2", "f f", "f f")
    helpers.feature(t, "P2", 0, 0)
    expect(t:picture("P1")):has("[w♟P2]", "c✝", "[f]", "P2 [Baron Howard]",
      "[ ] Forest", "♟P2 man P2", "[ ] Plantation")
  end)

  it("gives the supply and prices, and only the viewer's money", function()
    local t = scenario()
    t:set("P2.money", 37)
    expect(t:picture("P1")):has("Round 1 of 3", "Donate 2, Bribe 2 [$3], Ball 2", "display (12)",
      "Castles 6 [$5], Palaces 4 [$7], Churches 4 [$2]", "Follies [$10] (4)", "money 10",
      "hand (11)", "hand: 11 cards", "scandals: 1 card", "♜ Castle"):lacks("37")
  end)

  it("says what the viewer's scandals do, and what titles are worth", function()
    local t = bare()
    t:put("P1.scandals", "Windfall", "Intrigue")
    t:put("P2.scandals", "Legacy")
    expect(t:picture("P1")):has("Windfall: Gain $3.", "Intrigue: Take another action.\n",
      "Baron 0 x3, Viscount 2 x4, Earl 5 x3, Marquess 8 x2, Duke 12"):lacks("Legacy")
  end)

  it("draws a very wide estate in bands", function()
    local t = bare()
    estate(t, "P1", ("w "):rep(30))
    expect(t:picture("P1")):has("23 24\n", "\n     25 26 27")
  end)

  it("lists the components before setup", function()
    expect(scenario { setup = "later" }:picture()):has("bag"):lacks("Round")
  end)
end)

it("rates a player by score, coming rounds and savings", function()
  local t = bare()
  estate(t, "P1", "w w w", "w Ca w", "w w w")
  helpers.ennoble(t, "P1", "Viscount")
  t:set("P1", 7)
  t:set("P1.money", 6)
  t:put("P1.hand", "wood", "wood")
  t:go_to { round = 2 }
  expect(t.rules.evaluate(t.P1)):is(7 + 2 * (3 + 2) + (2 + 2) / 2)
end)
