local helpers = require("helpers")
local bare, estate, ennoble = helpers.bare, helpers.estate, helpers.ennoble

it("Donate, Bribe and the Ball each have two uses for the whole table", function()
  for action, choices in pairs { donate = {}, ball = {}, bribe = { "buy 0", "buy 0" } } do
    local t = bare()
    for _ = 1, 2 do
      t:choose(action)
      for _, choice in ipairs(choices) do t:choose(choice) end
    end
    expect(t):does_not_offer(action)
  end
end)

describe("Donate", function()
  it("asks each player from the active one, pays 1 a tile, and then bags the tiles", function()
    local t = bare { players = 3 }
    t:put("P1.hand", "pond")
    t:put("P2.hand", "wood", "wood", "farm")
    t:put("P3.hand", "farm")
    t:go_to { seat = "P2" }
    local bagged = #t.bag
    t:choose("donate")
    expect(t):asks("P2"):offers_only("give farm", "give wood", "pass")
    t:choose("give wood", "give farm", "pass")
    expect(t):asks("P3"):sees("P1", "donated")
    t:choose("pass", "give pond")
    expect(t):score("P1", 1):score("P2", 2):score("P3", 0)
      :holds("P2.hand", "wood"):holds("donated"):count("bag", bagged + 3)
  end)

  it("takes at most 5 from a player, and 3 of a type from the table", function()
    local t = bare()
    t:put("P1.hand", "wood", "wood", "wood", "farm", "farm", "pond")
    t:put("P2.hand", "wood", "farm", "farm", "pond")
    t:choose("donate", "give wood", "give wood", "give wood", "give farm", "give farm")
    expect(t):asks("P2"):offers_only("give farm", "give pond", "pass")
    t:choose("give farm")
    expect(t):offers_only("give pond", "pass")
  end)
end)

describe("Bribe", function()
  it("sells each player, from the active one, what they can afford at $3 a point", function()
    local t = bare()
    t:set("P1.money", 2)
    t:set("P2.money", 11)
    t:go_to { seat = "P2" }
    t:choose("bribe")
    expect(t):asks("P2"):offers_only("buy 0", "buy 1", "buy 2", "buy 3")
    t:choose("buy 2")
    expect(t):score("P2", 2):value("P2.money", 5):asks("P1"):offers_only("buy 0")
  end)

  it("sells 12 in all", function()
    local t = bare()
    t:set("P1.money", 100)
    t:choose("bribe", "buy 11")
    expect(t):offers_only("buy 0", "buy 1")
  end)
end)

describe("prestige", function()
  it("is 1 a pond, 2 a Garden and 2 a Palace", function()
    local t = bare()
    estate(t, "P1", "p p p Pa w", "p p w w Ca")
    helpers.feature(t, "P1", 0, 0)
    expect(t.rules.estate_prestige(t.P1)):is(5 + 2 + 2)
    expect(t.rules.estate_prestige(t.P2)):is(0)
  end)

  it("for a Garden goes to an opponent whose man is on it", function()
    local t = bare()
    estate(t, "P1", "p p", "p p")
    t:mark("man", helpers.feature(t, "P1", 0, 0), t.P2)
    expect({ t.rules.estate_prestige(t.P1), t.rules.estate_prestige(t.P2) }):is({ 4, 2 })
  end)

  it("rises by 1 for a scandal, 3 for the Toast of the Town and 2 for the Crown", function()
    local t = bare()
    t:put("P1.scandals", "Legacy", "Toast of the Town")
    t:put("P2.scandals", "Legacy")
    t:set("crown", t.P1)
    t:choose("ball")
    expect(t):offers_only("discard Legacy", "discard Toast of the Town", "give up the Crown", "pass")
    t:choose("discard Legacy")
    expect(t):mark("prestige", "P1", 1):holds("discard", "Legacy")
    t:choose("give up the Crown")
    expect(t):mark("prestige", "P1", 3):value("crown", nil):does_not_offer("give up")
    t:choose("discard Toast of the Town")
    expect(t):mark("prestige", "P1", 6):asks("P2"):offers_only("discard Legacy", "pass")
  end)

  it("drops to the next lower free number, in turn order from the host, and shares only 0", function()
    local t = bare { players = 5 }
    for seat = 1, 5 do estate(t, "P" .. seat, "p p") end
    t:go_to { seat = "P2" }
    t:choose("ball")
    for seat, total in ipairs { 0, 2, 1, 0, 0 } do expect(t):mark("prestige", "P" .. seat, total) end
    t:choose("pass")
    expect(t.game.marked(t.prestige)):is({})
  end)
end)

describe("a title", function()
  it("is offered from the highest prestige down, one step up, to those who reach its worth", function()
    local t = bare { players = 3 }
    estate(t, "P1", "p p")
    estate(t, "P2", "p")
    estate(t, "P3", "p p p p p p")
    t:choose("ball")
    expect(t):asks("P3"):offers_only("become Viscount", "pass")
    t:choose("pass")
    expect(t):asks("P1")
    t:choose("become Viscount")
    expect(t):holds("P1.title", "Viscount"):holds("P2.title", "Baron"):holds("P3.title", "Baron"):turn("P2")
    expect({ t.titles:count("name", "Viscount"), t.titles:count("name", "Baron") }):is({ 3, 3 })
  end)

  it("is offered in turn order among those at 0", function()
    local t = bare { players = 3, set = { ["card.Viscount.worth"] = 0 } }
    t:go_to { seat = "P2" }
    t:choose("ball")
    for _, seat in ipairs { "P2", "P3", "P1" } do
      expect(t):asks(seat):offers("become Viscount")
      t:choose("pass")
    end
  end)

  it("is not taken from a holder while one is free", function()
    local t = bare()
    estate(t, "P1", "p p")
    ennoble(t, "P2", "Viscount")
    t:choose("ball")
    expect(t):offers_only("become Viscount", "pass")
  end)

  --- Both Marquesses are held, and P1, an Earl with 8 prestige, comes between their holders.
  local function contested()
    local t = bare { players = 4 }
    estate(t, "P1", ("p "):rep(8))
    estate(t, "P2", ("p "):rep(9))
    for seat, name in pairs { P1 = "Earl", P2 = "Marquess", P3 = "Marquess" } do ennoble(t, seat, name) end
    t:choose("ball")
    return t
  end

  it("is otherwise taken from a later holder, who gets the old one", function()
    local t = contested()
    expect(t):asks("P1"):offers_only("take the title of P3", "pass")
    t:choose("take the title of P3")
    expect(t):holds("P1.title", "Marquess"):holds("P2.title", "Marquess"):holds("P3.title", "Earl")
  end)

  it("may be left with its holder", function()
    local t = contested()
    t:choose("pass")
    expect(t):holds("P1.title", "Earl"):holds("P3.title", "Marquess")
  end)

  it("goes no higher than Duke", function()
    local t = bare()
    estate(t, "P1", ("p "):rep(15))
    ennoble(t, "P1", "Duke")
    t:choose("ball")
    expect(t):holds("P1.title", "Duke"):asks("P2")
  end)
end)
