local helpers = require("helpers")
local arranged, roll, idle_round = helpers.arranged, helpers.roll, helpers.idle_round

describe("setup", function()
  it("lines up 12 suitors, and deals a sponsorship and 3 support cards each", function()
    local t = scenario { players = 6 }
    expect(t):count("line", 12):count("sponsorships", 6):count("P6.sponsored", 1):count("P6.hand", 3):count("deck", 30)
    for _, colour in ipairs { "red", "green", "blue", "brown" } do expect(t.line:count("colour", colour)):is(3) end
    expect(t:cards("line")):is_not(scenario { players = 6, seed = 2 }:cards("line"))
  end)

  it("has a die of six different faces", function()
    local t, seen = scenario(), {}
    for _ = 1, 100 do seen[t.die:roll()] = true end
    expect(seen):is({ any = true, red = true, green = true, blue = true, brown = true, fail = true })
  end)
end)

describe("a die", function()
  it("moves a suitor of its colour one place, within the line, and equal faces are one option", function()
    local t = arranged()
    roll(t, "red", "red", "brown", "fail", "fail")
    expect(t):offers_only("move Poet, back, red", "move Dancer, forward, red", "move Dancer, back, red",
      "move Duellist, forward, red", "move Duellist, back, red", "move Envoy, forward, brown",
      "move Envoy, back, brown", "move Cousin, forward, brown", "move Cousin, back, brown",
      "move Chancellor, forward, brown", "end turn")
  end)

  it("is spent by its move", function()
    local t = arranged()
    roll(t, "green", "green")
    t:choose("move Banker, forward, green", "move Heir, back, green")
    expect({ unpack(t:cards("line"), 3, 7) }):is({ "Banker", "Duellist", "Merchant", "Scholar", "Heir" })
    expect(t):does_not_offer("move Banker"):offers("move Scholar"):mark("dice", "blue", 3)
  end)

  it("showing any moves any suitor", function()
    local t = arranged()
    roll(t, "any", "fail", "fail", "fail", "fail")
    expect(#t:options()):is(22 + 1)
    t:choose("move Dancer, forward, any")
    expect(t.line[1]):is("Dancer")
    expect(t):offers_only("end turn")
  end)

  it("is lost when the turn ends", function()
    local t = arranged()
    roll(t, "red")
    t:choose("end turn")
    expect(t.game.marked(t.game.components.dice)):is({})
    expect(t):turn("P2")
  end)
end)

describe("a card", function()
  it("is paid in its colour, aimed, and replaced", function()
    local t = arranged()
    t:put("P1.hand", "Lavish Gift")
    roll(t, "green", "green", "green", "any")
    t:choose("play Lavish Gift", "name Heir")
    expect(t):mark("dice", "green", 1):mark("dice", "any", 1):holds("discard", "Lavish Gift"):holds("P1.hand", "Elope")
  end)

  it("cannot be paid with an any", function()
    local t = arranged()
    t:put("P1.hand", "Lavish Gift", "Bribe a Courtier")
    roll(t, "green", "any", "any")
    expect(t):offers("play Bribe a Courtier"):does_not_offer("play Lavish Gift")
  end)

  it("can with any_pays, once its colour is spent", function()
    local t = arranged { set = { any_pays = true } }
    t:put("P1.hand", "Lavish Gift", "Hire Assassin")
    roll(t, "green", "any", "any")
    expect(t):does_not_offer("play Hire Assassin")
    t:choose("play Lavish Gift", "name Heir")
    expect(t):mark("dice", "green", 0):mark("dice", "any", 1)
  end)

  it("that is for out of turn cannot be played in your own", function()
    local t = arranged()
    t:put("P1.hand", "Royal Pardon", "Public Drunkenness", "Last Laugh")
    roll(t, "brown", "brown", "fail")
    expect(t):does_not_offer("play"):offers("end turn")
  end)

  it("may be discarded for another, once a turn", function()
    local t = arranged()
    t:put("P1.hand", "Last Laugh", "Royal Pardon")
    roll(t)
    t:choose("discard Last Laugh")
    expect(t):holds("P1.hand", "Royal Pardon", "Elope"):holds("discard", "Last Laugh"):does_not_offer("discard")
  end)

  it("is drawn from the shuffled discards when the deck is empty", function()
    local t = arranged()
    t:put("P1.hand", "Last Laugh")
    t:empty("deck")
    roll(t)
    t:choose("discard Last Laugh")
    expect(t):holds("P1.hand", "Last Laugh"):holds("discard")
  end)
end)

describe("the wedding", function()
  it("comes after six turns each, and the first suitor's sponsor scores 1 and wins", function()
    local t = arranged()
    t.line:add(t:find("Cousin"), "left")
    idle_round(t, 5)
    expect(t):ending(nil)
    idle_round(t, 6)
    expect(t):ending("wedding"):winners("P2"):score("P2", 1):score("P1", 0):sees("P1", "P2.sponsored")
  end)

  it("has no winner if the groom has no sponsor", function()
    local t = arranged()
    idle_round(t)
    expect(t):ending("no_sponsor"):winners():score("P1", 0)
  end)

  it("goes to the eloper only if he is among the first three", function()
    for place, winner in pairs { [3] = "P1", [4] = "P2" } do
      local t = arranged()
      t.line:add(t:find("Cousin"), "left")
      t.line:add(t:find("Chancellor"), place)
      t:set("elopement", t:find("Chancellor"))
      idle_round(t)
      expect(t):winners(winner)
    end
  end)

  it("goes to the first sponsored suitor with nearest_wins, unless a sponsored one elopes", function()
    for eloper, winner in pairs { Poet = "P2", Chancellor = "P1" } do
      local t = arranged { set = { unsponsored_groom = "nearest_wins" } }
      t.line:add(t:find("Cousin"), 2)
      t.line:add(t:find("Chancellor"), 3)
      t:set("elopement", t:find(eloper))
      idle_round(t)
      expect(t):ending("wedding"):winners(winner)
    end
  end)
end)

it("shows a seat the line and its own cards, and nobody else's", function()
  expect(scenario { players = 3 }):sees("P1", "line", "P1.hand", "P1.sponsored")
    :does_not_see("P1", "P2.hand", "P2.sponsored", "P3.sponsored", "deck", "sponsorships")
end)

it("pictures the line, the dice, and what the viewer's cards do", function()
  local t = arranged()
  t:put("P1.hand", "Lavish Gift", "Last Laugh", "Royal Pardon")
  t:put("P2.hand", "Hire Assassin")
  t:set("elopement", t:find("Dancer"))
  expect(t:picture("P1")):has("Round 1 of at most 6"):lacks("dice")
  roll(t, "any", "fail")
  t:choose("discard Royal Pardon")
  expect(t:picture("P1")):has("line: Poet (red) [#1], Dancer (red) [elopement, #2]", "Cousin (brown) [#11]",
    "Chancellor (brown) [#12, sponsored by P1]", "dice: any, blue, blue, blue, fail", "discard (1): Royal Pardon",
    "Lavish Gift 2 (green)", "Lavish Gift: Move a suitor forward 4 places.", "Last Laugh: At the wedding: Swap",
    "hand: 1 card"):lacks("Hire Assassin")
end)

it("rates a player by their suitor's place, and more if he would marry", function()
  local t = arranged()
  t.line:add(t:find("Cousin"), "left")
  t.line:add(t:find("Chancellor"), 4)
  expect({ t.rules.evaluate(t.P1), t.rules.evaluate(t.P2) }):is({ 0.25, 2 })
end)

it("corrects a bot's guess at the sponsorships only once a suitor has been removed", function()
  local t = arranged()
  t.rules.narrow_deal()
  t:put("removed", "Poet")
  expect(t.rules.narrow_deal):fails("pile:confine can be used only inside")
end)
