local helpers = require("helpers")
local arranged, roll = helpers.arranged, helpers.roll

--- P1 holds a card, and rolls three of its colour.
local function holding(name, options)
  local t = arranged(options)
  local colour = t:put("P1.hand", name).colour
  roll(t, colour, colour, colour, "any", "any")
  return t
end

local function place_of(t, suitor)
  return t.line:position(t:find(suitor))
end

describe("the card", function()
  for _, case in ipairs {
    { "Bribe a Courtier", "green", 1, heir_to = 4, barred = "Poet" },
    { "No Such Thing as a Dowry", "green", 1, heir_to = 12, barred = "Scholar" },
    { "Lavish Gift", "green", 2, heir_to = 2, barred = "Poet" },
    { "Expose an Unsponsored Suitor", "blue", 2 },
    { "Royal Decree", "blue", 1, heir_to = 5, barred = "Poet" },
    { "Implicate in Local Scandal", "brown", 1, heir_to = 9, barred = "Chancellor" },
    { "Injured During Hunting Party", "red", 2, heir_to = 12, barred = "Chancellor" },
    { "Hire Assassin", "red", 3 },
    { "Elope", "red", 2, heir_to = 6 },
  } do
    local name, colour, cost = unpack(case)
    local effect = case.heir_to and "leaves the sixth suitor at " .. case.heir_to or "removes an unsponsored suitor"
    it(("%s costs %d %s, and %s"):format(name, cost, colour, effect), function()
      local t = holding(name)
      t:dice("die", "any")
      t:choose("play " .. name)
      if case.barred then expect(t):does_not_offer("name " .. case.barred) else expect(#t:options()):is(12) end
      t:choose("name Heir")
      expect(t):mark("dice", colour, 3 - cost)
      expect(place_of(t, "Heir")):is(case.heir_to)
    end)
  end
end)

it("a move stops at the end of the line", function()
  local t = holding("Lavish Gift")
  t:choose("play Lavish Gift", "name Duellist")
  expect(place_of(t, "Duellist")):is(1)
  t = holding("Implicate in Local Scandal")
  t:choose("play Implicate in Local Scandal", "name Cousin")
  expect(place_of(t, "Cousin")):is(12)
end)

it("a card with no legal suitor cannot be played", function()
  local t = holding("No Such Thing as a Dowry")
  t:put("removed", "Banker", "Merchant")
  t.line:add(t:find("Heir"), "right")
  expect(t):does_not_offer("play")
end)

it("a Royal Decree adds a die, whose fail opens no window", function()
  local t = holding("Royal Decree")
  t:put("P2.hand", "Public Drunkenness")
  t:dice("die", "fail")
  t:choose("play Royal Decree", "name Heir")
  expect(t):mark("dice", "fail", 1):asks("P1")
end)

it("Elope takes the marker from any other suitor", function()
  local t = holding("Elope")
  t:set("elopement", t:find("Poet"))
  t:choose("play Elope", "name Heir")
  expect(t):value("elopement", "Heir")
end)

it("Expose turns a sponsored suitor's card face up, and leaves him in line", function()
  local t = holding("Expose an Unsponsored Suitor", { players = 3 })
  expect(t):does_not_see("P3", "P2.sponsored")
  t:choose("play Expose an Unsponsored Suitor", "name Cousin")
  expect(t):count("line", 12):sees("P1", "P2.sponsored"):sees("P3", "P2.sponsored"):does_not_see("P1", "P3.sponsored")
end)

describe("removing a suitor", function()
  it("makes his sponsor show the card, and draw in secret until one is for a suitor in line", function()
    local t = holding("Hire Assassin")
    t:put("removed", "Poet")
    t:stack("sponsorships", "Sponsor of the Poet", "Sponsor of the Heir", "Sponsor of the Banker")
    t:choose("play Hire Assassin", "name Cousin")
    expect(t):holds("P2.sponsored", "Sponsor of the Heir"):holds("P1.sponsored", "Sponsor of the Chancellor")
      :holds("removed", "Sponsor of the Poet", "Sponsor of the Cousin", "Cousin", "Poet")
      :sees("P1", "removed"):does_not_see("P1", "P2.sponsored")
  end)

  it("takes the elopement marker away only if it is his", function()
    for suitor, left in pairs { Poet = false, Heir = "Poet" } do
      local t = holding("Hire Assassin")
      t:set("elopement", t:find("Poet"))
      t:choose("play Hire Assassin", "name " .. suitor)
      expect(t):value("elopement", left or nil)
    end
  end)

  it("is allowed only while suitors outnumber players", function()
    for _, name in ipairs { "Hire Assassin", "Expose an Unsponsored Suitor" } do
      local t = holding(name, { players = 3 })
      t:fill("line", "Poet", "Envoy", "Cousin", "Chancellor")
      expect(t):offers("play " .. name)
      t:put("removed", "Poet")
      expect(t):does_not_offer("play")
    end
  end)
end)

describe("a Royal Pardon", function()
  local function pardonable()
    local t = holding("Lavish Gift", { players = 3 })
    t:put("P2.hand", "Royal Pardon", "Last Laugh", "Public Drunkenness")
    t:put("P3.hand", "Royal Pardon")
    t:choose("play Lavish Gift", "name Heir")
    return t
  end

  it("cancels a card that stays paid for and replaced, and cannot itself be pardoned", function()
    local t = pardonable()
    expect(t):asks("P2"):offers_only("play Royal Pardon", "pass"):holds("P1.hand", "Elope")
    t:choose("play Royal Pardon")
    expect(t):asks("P1"):mark("dice", "green", 1):holds("P2.hand", "Elope", "Last Laugh", "Public Drunkenness")
      :holds("discard", "Royal Pardon", "Lavish Gift")
    expect(place_of(t, "Heir")):is(6)
  end)

  it("is offered to each other player in turn, and the card works if all pass", function()
    local t = pardonable()
    t:choose("pass")
    expect(t):asks("P3")
    t:choose("pass")
    expect(place_of(t, "Heir")):is(2)
  end)
end)

describe("Public Drunkenness", function()
  local function failing(...)
    local t = arranged { players = 3 }
    t:put("P1.hand", "Public Drunkenness", "Royal Pardon")
    t:put("P2.hand", "Public Drunkenness", "Royal Pardon")
    t:put("P3.hand", "Public Drunkenness")
    roll(t, ...)
    return t
  end

  it("uses up a fail to move a suitor 2 back, for free and beyond pardon", function()
    local t = failing("fail")
    expect(t):asks("P2"):offers_only("play Public Drunkenness", "pass")
    t:choose("play Public Drunkenness")
    expect(t):asks("P2"):does_not_offer("name Chancellor")
    t:choose("name Poet")
    expect(place_of(t, "Poet")):is(3)
    expect(t):holds("P2.hand", "Royal Pardon", "Elope"):asks("P1"):offers("end turn")
  end)

  it("is offered afresh for each fail", function()
    local t = failing("fail", "fail")
    for _, seat in ipairs { "P2", "P3", "P2", "P3" } do
      expect(t):asks(seat)
      t:choose("pass")
    end
    expect(t):offers("end turn")
  end)

  it("is not offered without a fail", function()
    expect(failing()):asks("P1")
  end)
end)

it("a Last Laugh swaps the first two, once for each player from seat 1, beyond pardon", function()
  local t = arranged { players = 3 }
  t.line:add(t:find("Cousin"), 2)
  t:put("P1.hand", "Last Laugh", "Last Laugh")
  t:put("P2.hand", "Royal Pardon")
  t:put("P3.hand", "Last Laugh")
  helpers.idle_round(t)
  expect(t):asks("P1")
  t:choose("play Last Laugh")
  expect({ unpack(t:cards("line"), 1, 3) }):is({ "Cousin", "Poet", "Dancer" })
  expect(t):asks("P3")
  t:choose("pass")
  expect(t):winners("P2")
end)
