local helpers = require("helpers")
local table_of, scored, standings = helpers.table_of, helpers.scored, helpers.standings
local plain_guests, ring = helpers.plain_guests, helpers.ring

describe("setup", function()
  it("deals 54 guests evenly, sets the extras aside, and places one of 8 royals", function()
    expect(scenario { players = 2 }):count("P2.hand", 27):count("deck", 0)
    local t = scenario { players = 4 }
    expect(t):count("P1.hand", 13):count("P4.hand", 13):count("deck", 2):count("royals", 7):count("hall", 1)
    expect(t.host:at():occupant().standing):is_above(0)
  end)

  it("lets any seat start", function()
    for seat = 1, 3 do
      local t = scenario { players = 3, setup = "later" }
      t:dice("chance", seat)
      t:play()
      expect(t):turn("P" .. seat)
    end
  end)
end)

describe("seating a guest", function()
  local leader, second_leader = "Ardenne 1 funny lady +entourage", "Bellmont 1 polite lord +entourage"
  local follower, grandee = "Castellane 1 funny lady +funny at table", "Ardenne 2 funny lord +lady near"

  local function holding(seated, ...)
    local t = table_of("Cousin", { unpack(plain_guests, 1, seated) })
    t:fill("P1.hand", ...)
    return t
  end

  it("takes any guest in hand and any empty space beside the royal", function()
    local t = holding(4, follower, grandee, leader)
    expect(#t:options()):is(6)
    expect(t):offers("seat " .. follower .. ", (0,-1)", "seat " .. grandee .. ", (1,-1)")
    t:choose("seat " .. grandee .. ", (0,-1)")
    expect(t):holds("(0,-1)", grandee):asks("P2")
  end)

  it("lets an entourage bring a guest of value 1, and theirs another", function()
    local t = holding(2, leader, second_leader, follower, grandee, "Ardenne 1 funny lord +entourage")
    t:choose("seat " .. leader .. ", " .. ring[3])
    expect(t):asks("P1"):offers("pass", "bring " .. follower):does_not_offer("bring " .. grandee)
    expect(#t:options()):is(3 * 3 + 1)
    t:choose("bring " .. second_leader .. ", " .. ring[4], "bring " .. follower .. ", " .. ring[5])
    expect(t):holds(ring[4], second_leader):holds(ring[5], follower):asks("P2")
  end)

  it("lets an entourage stop", function()
    local t = holding(2, leader, follower, grandee)
    t:choose("seat " .. leader .. ", " .. ring[3], "pass")
    expect(t):count("P1.hand", 2):asks("P2")
  end)

  it("brings nobody to a full table", function()
    local t = holding(5, leader, follower, grandee)
    t:choose("seat " .. leader .. ", " .. ring[6])
    expect(t):offers_only("honor " .. follower, "honor " .. grandee)
  end)

  it("never takes a player's last guest, who passes", function()
    local t = holding(2, leader, follower)
    t:choose("seat " .. leader .. ", " .. ring[3])
    expect(t):asks("P2")
    t:go_to { seat = "P1" }
    t:play()
    expect(t):holds("P1.hand", follower):turn("P2")
  end)

  it("scores the table as it is once all must pass, and a player with no guest honors nobody", function()
    local t = holding(2, follower, grandee)
    t:empty("P2.hand")
    t:choose("seat " .. grandee .. ", " .. ring[3], "honor " .. follower)
    expect(standings(t)):is({ 1, 0, 0 })
    expect(t):holds("P2.head_row"):turn("P2"):offers("seat the royal")
  end)

  it("scores a new table at once if nobody can seat a guest at it", function()
    local t = scored("Cousin", plain_guests)
    helpers.honor_any(t)
    t:fill("P1.hand", follower)
    t:fill("P2.hand", grandee)
    t:choose("seat the royal (2,0)")
    expect(t):offers_only("honor " .. follower)
    expect(t.game.turn()):is(2)
  end)
end)

describe("cachet", function()
  --- The cachet of the first guest, who sits between the second and the last.
  local function cachet(royal, guests, outsider)
    local t = table_of(royal, guests)
    if outsider then t:lay("(2,0)", outsider) end
    return t.rules.table_cachet(t:find(guests[1]), t:find(royal), t.rules.guests_around(t.host:at()))
  end

  local funny_lady, funny_lord = "Bellmont 3 funny lady", "Bellmont 3 funny lord"
  local polite_lady, polite_lord = "Bellmont 4 polite lady", "Bellmont 3 polite lord"

  it("counts the other funny or polite guests at the table, and none at another", function()
    local others = { polite_lady, funny_lady, funny_lord, polite_lord, "Castellane 4 funny lord" }
    local outsider = "Castellane 3 funny lady"
    expect(cachet("Duchess", { "Ardenne 1 funny lady +funny at table", unpack(others) }, outsider)):is(1 + 3)
    expect(cachet("Duchess", { "Ardenne 2 funny lord +funny at table", unpack(others) }, outsider)):is(2 + 3)
    expect(cachet("Duchess", { "Ardenne 1 polite lord +polite at table", unpack(others) }, outsider)):is(1 + 2)
  end)

  for guest, worth in pairs {
    ["Ardenne 2 funny lord +lady near"] = 2 + 2,
    ["Ardenne 2 polite lord +lady near"] = 2 + 2,
    ["Ardenne 2 polite lady +lord near"] = 2 + 1,
    ["Ardenne 3 polite lady +polite near"] = 3 + 2,
    ["Ardenne 2 funny lady +kin near"] = 2 + 1,
    ["Ardenne 3 funny lord"] = 3,
  } do
    it("counts neighbours at any table for " .. guest, function()
      local guests = { guest, polite_lady, "Ardenne 5 polite lady", funny_lord, "Ardenne 4 funny lord", funny_lady }
      expect(cachet("Duchess", guests, "Ardenne 3 polite lord")):is(worth)
    end)
  end

  -- Each guest sits alone, so the changes are the royal's.
  local lone = { "Ardenne 1 funny lady +entourage", "Ardenne 2 polite lord +lady near", "Ardenne 3 polite lord",
    "Ardenne 4 funny lord", "Ardenne 5 polite lady" }
  for royal, expected in pairs {
    King = { 5, { 1, 1, 2, 3, 5 } }, Queen = { 5, { 1, 3, 4, 4, 6 } }, ["Prince Hubert"] = { 4, { 2, 2, 3, 5, 5 } },
    Bride = { 4, { 2, 2, 3, 4, 6 } }, Dowager = { 3, { 0, 2, 3, 3, 5 } }, Duke = { 3, { 2, 2, 3, 4, 5 } },
    Duchess = { 2, { 1, 2, 3, 2, 3 } }, Cousin = { 1, { 1, 3, 4, 5, 5 } },
  } do
    it("follows the rule of the " .. royal, function()
      local worths = {}
      for index, guest in ipairs(lone) do worths[index] = cachet(royal, { guest }) end
      expect({ scenario {}:find(royal).standing, worths }):is(expected)
    end)
  end

  it("spares a lord from the King if a lady is beside him, at any table", function()
    expect(cachet("King", { funny_lord, funny_lady })):is(3)
    expect(cachet("King", { funny_lord }, funny_lady)):is(3)
    expect(cachet("King", { funny_lord, polite_lord, funny_lady })):is(2)
  end)
end)

describe("a full table", function()
  it("gives the royal's standing to the family with the most cachet", function()
    expect(standings(scored("Duke", plain_guests))):is({ 3, 0, 0 })
    expect(standings(scored("Duchess", plain_guests, { set = { table_tie = "none" } }))):is({ 0, 0, 0 })
  end)

  it("adds to the standing that a family has", function()
    local t = table_of("Duke", {})
    t:mark("standing", "Ardenne", 5)
    t.rules.score_table(t:find("Duke"), { t:lay(ring[1], plain_guests[1]) })
    expect(standings(t)):is({ 8, 0, 0 })
  end)

  it("gives it to every tied family, or to none with table_tie = none", function()
    expect(standings(scored("Cousin", plain_guests))):is({ 1, 1, 1 })
    expect(standings(scored("Duchess", plain_guests))):is({ 2, 0, 2 })
    expect(standings(scored("Duke", plain_guests, { set = { table_tie = "none" } }))):is({ 3, 0, 0 })
  end)

  it("gives nothing to a family that is absent, even if the others' cachet is below 1", function()
    local t = table_of("Dowager", { "Bellmont 1 funny lady +entourage" })
    t.rules.score_table(t:find("Dowager"), t.rules.guests_around(t.host:at()))
    expect(standings(t)):is({ 0, 3, 0 })
  end)

  it("is followed by secret picks for the Head Table, and a new deal with the extras", function()
    local t = scored("Duke", plain_guests, { players = 4 })
    local first = t:put("P1.hand", "Ardenne 4 funny lord")
    local second = t:put("P2.hand", "Bellmont 4 funny lord")
    t:put("P1.head_row", "Ardenne 3 funny lord")
    t:choose("honor Ardenne 4 funny lord")
    expect(t):asks("P2"):does_not_see("P2", first)
    t:choose("honor Bellmont 4 funny lord")
    t:choose(t:options()[1])
    t:choose(t:options()[1])
    expect(t):holds("P1.head_row", "Ardenne 3 funny lord", first):holds("P2.head_row", second)
    expect(t):sees("P1", first):does_not_see("P1", second, "P2.hand", "deck", "royals")
    expect(t):does_not_see("P3", first, second)
    expect(t):count("P1.hand", 10):count("P4.hand", 10):count("deck", 3):sees("P1", "P1.hand", "hall")
  end)

  it("is followed by a shuffle of all the hands", function()
    local t, holders = scored("Duke", plain_guests, { players = 3 }), {}
    for _, player in ipairs(t.players) do
      for _, guest in ipairs(t.hand[player]) do holders[guest.name] = player end
    end
    helpers.honor_any(t)
    expect(t.hand[t.P1]:distinct(function(guest) return holders[guest.name].seat end)):is({ 1, 2, 3 })
  end)
end)

describe("a new royal", function()
  local function after_a_table()
    local t = scored("Duke", plain_guests, { players = 3 })
    helpers.honor_any(t)
    t:stack("royals", "Queen")
    return t
  end

  it("is seated by the next player beside a guest of the last table, and the one after begins", function()
    local t = after_a_table()
    t:lay("(2,0)", "Ardenne 4 funny lord")
    t:play()
    expect(t):asks("P2"):sees("P1", "Queen"):does_not_offer("seat the royal (3,0)")
    expect(#t:options()):is(11)
    expect(t:picture("P2")):has("The royal to be seated: Queen 5")
    t:choose("seat the royal (1,1)")
    expect(t):holds("(1,1)", "Queen"):value("host", "(1,1)"):turn("P3")
    expect(#t:options()):is(3 * #t.hand[t.P3])
    expect(t.rules.guests_around(t.host:at())):has(plain_guests[1], plain_guests[2], "Ardenne 4 funny lord")
    expect(t:picture("P1")):has("[QUEEN]", "At the table of: Queen 5", "Queen: +1 for each polite guest")
    expect(t:picture("P1")):has("[A5pY⁶]", "ⁿ cachet", "Cachet: Ardenne")
  end)

  it("needs an empty space beside them", function()
    local t = after_a_table()
    for _, space in ipairs { "(2,0)", "(2,1)", "(1,2)" } do t:lay(space, t.hand[t.P1][1]) end
    expect(t):offers("seat the royal (1,1)")
    t:lay("(0,2)", t.hand[t.P1][1])
    expect(t):offers("seat the royal (2,-1)"):does_not_offer("seat the royal (1,1)")
  end)

  it("may go beside any tile if the last table is walled in", function()
    local t = after_a_table()
    for _, space in ipairs(t.hall.frontier) do space:put(t.hand[t.P1][1]) end
    expect(t):offers("seat the royal (3,0)")
    expect(#t:options()):is(18)
  end)

  it("is no guest at another royal's table", function()
    local t = table_of("Duke", { plain_guests[1], "Queen" })
    expect(t.rules.guests_around(t.host:at())):is({ plain_guests[1] })
  end)
end)

describe("the end", function()
  it("comes after the fourth round's picks, which are then turned up", function()
    local t = scenario { players = 3 }
    t:skip(function() return t.game.round() == 4 end)
    expect(t):ending(nil):does_not_see("P1", "P2.head_row")
    t:skip()
    expect(t):ending("head_table_full"):count("P1.head_row", 4):count("P3.head_row", 4):count("royals", 4)
    expect(t):sees("P1", "P2.head_row", "P3.head_row"):sees("P2", "P1.head_row")
  end)

  it("comes sooner if the royals run out", function()
    local t = scored("Duke", plain_guests)
    t:empty("royals")
    helpers.honor_any(t)
    expect(t):ending("head_table_full")
  end)

  local function head_table(options)
    local t = table_of("Queen", {}, options)
    t:fill("P1.head_row", "Bellmont 3 funny lady", "Ardenne 2 polite lord +lady near", "Bellmont 3 funny lord",
      "Castellane 1 funny lady +funny at table")
    t:fill("P2.head_row", "Ardenne 5 polite lady", "Bellmont 4 polite lady", "Castellane 3 funny lady")
    return t
  end

  it("scores the winning family's guests in your row, with their neighbours in it and no royal's rule", function()
    local t = head_table()
    t:mark("standing", "Ardenne", 5)
    t:mark("standing", "Bellmont", 4)
    expect(t):score("P1", 2 + 1):score("P2", 5)
    t:put("P1.head_row", "Ardenne 2 polite lady +lord near", "Castellane 4 funny lord")
    expect(t):score("P1", 3 + 3)
  end)

  it("counts every row as the table, or only your own with head_table = own_row", function()
    for reading, score in pairs { shared = 1 + 3, own_row = 1 + 2 } do
      local t = head_table { set = { head_table = reading } }
      t:mark("standing", "Castellane", 1)
      expect(t):score("P1", score)
    end
  end)

  it("scores each player's best of the families tied for standing", function()
    local t = head_table()
    t:mark("standing", "Ardenne", 5)
    t:mark("standing", "Castellane", 5)
    expect(t):score("P1", 4):score("P2", 5)
  end)
end)
