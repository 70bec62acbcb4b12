local helpers = require("helpers")
local child, lineage, expand, arm = helpers.child, helpers.lineage, helpers.expand, helpers.arm

--- Plays an age in which nobody has a use for their power.
local function idle(t)
  for _ = 1, #t.players do t:choose("pick Battalion General") end
end

it("starts each player with 5 cards, and a territory ruled by a married couple", function()
  local t = scenario { players = 5 }
  expect(t):count("P5.hand", 5):count("P5.territory5", 1):count("P5.garrison5", 0):count("deck", 5 * 33)
    :count("spouses", 5):mark("status", t:find("P5.territory5")[1], "married")
    :mark("generation", t:find("P5.territory5")[1], 1)
end)

describe("an age", function()
  it("offers all six powers, whether or not they can be used", function()
    expect(scenario()):offers_only("pick Battalion General", "pick Grand Admiral", "pick Archbishop",
      "pick Midwife", "pick Treasurer", "pick Imperialist")
  end)

  it("does nothing for a power with no legal use", function()
    for _, power in ipairs { "Battalion General", "Grand Admiral", "Archbishop", "Midwife", "Imperialist" } do
      local t = scenario { set = { hand_size = 0 } }
      t:choose("pick " .. power, "pick " .. power)
      expect(t):turn("P2"):offers("pick"):score("P1", 4):count("deck", 76)
    end
  end)

  it("begins with a draw if it is the third, sixth and so on", function()
    local t = scenario()
    for _, held in ipairs { 5, 5, 6, 6, 6, 7 } do
      idle(t)
      expect(t):count("P1.hand", held):count("P2.hand", held)
    end
  end)

  it("resolves the powers in their order, not the seats'", function()
    local t = scenario { players = 5 }
    for seat = 1, 5 do
      child(t, t.territory[seat][1])
      arm(t, t.territory[seat], 1)
    end
    t:choose("pick Imperialist", "pick Midwife", "pick Archbishop", "pick Grand Admiral", "pick Battalion General")
    for seat = 5, 1, -1 do
      expect(t):asks("P" .. seat)
      local options = t:options()
      t:choose(options[#options])
    end
  end)

  it("resolves the Treasurer after the Midwife, and before the Imperialist", function()
    local t = scenario { players = 3 }
    child(t, t.territory[1][1])
    t:choose("pick Imperialist", "pick Treasurer", "pick Midwife")
    expect(t):asks("P3"):value("P2", 0)
    t:choose("give a child to subject (P3.territory3 #1)")
    expect(t):asks("P1"):value("P2", 1)
  end)

  it("resolves equal powers from the lead, who moves on a seat each age", function()
    local t = scenario { players = 3 }
    for _, seats in ipairs { { 1, 2, 3 }, { 2, 3, 1 }, { 3, 1, 2 }, { 1, 2, 3 } } do
      t:choose("pick Grand Admiral", "pick Grand Admiral", "pick Grand Admiral")
      for _, seat in ipairs(seats) do t:choose(("reinforce P%d.territory%d"):format(seat, seat)) end
    end
    expect(t):count("P1.garrison1", 4)
  end)
end)

describe("the Battalion General", function()
  it("pairs your territories with opponents', all with soldiers", function()
    local t = scenario()
    expand(t, "P1", 2)
    expand(t, "P2", 1)
    for _, territory in ipairs { "P1.territory1", "P1.territory3", "P2.territory5" } do arm(t, territory, 1) end
    t:choose("pick Battalion General", "pick Treasurer")
    expect(t):offers_only("attack from P1.territory1, P2.territory5", "attack from P1.territory3, P2.territory5")
  end)

  it("takes into hand as many as he has, or all there are, and his own stay", function()
    for theirs, taken in pairs { [5] = 3, [2] = 2 } do
      local t = scenario()
      arm(t, "P1.territory1", 3)
      arm(t, "P2.territory2", theirs)
      t:choose("pick Battalion General", "pick Treasurer", "attack from P1.territory1, P2.territory2")
      expect(t):count("P1.hand", 5 + taken):count("P2.garrison2", theirs - taken):count("P1.garrison1", 3)
    end
  end)

  it("does nothing against no soldiers", function()
    local t = scenario()
    arm(t, "P1.territory1", 3)
    idle(t)
    expect(t):offers("pick")
  end)
end)

it("the Grand Admiral must make a card a soldier in one of your territories", function()
  local t = scenario { set = { hand_size = 1 } }
  expand(t, "P1", 1)
  t:choose("pick Grand Admiral", "pick Treasurer")
  expect(t):offers_only("reinforce P1.territory1", "reinforce P1.territory3")
  t:choose("reinforce P1.territory3")
  expect(t):count("P1.garrison3", 1):count("P1.garrison1", 0):holds("P1.hand")
end)

describe("the Archbishop", function()
  it("marries any single of yours to an opponent's single who is no founder", function()
    local t = scenario()
    expand(t, "P1", 1)
    expand(t, "P2", 1)
    child(t, t.territory[1][1])
    local theirs = child(t, lineage(t, "P2.territory2", 2))
    t:choose("pick Archbishop", "pick Treasurer")
    expect(t):offers_only("marry subject (P1.territory3 #1), subject", "marry subject (P1.territory1 #2), subject")
    t:choose("marry subject (P1.territory3 #1), subject")
    expect(t):mark("status", t.territory[3][1], "married"):count("P1.territory3", 1):count("P2.territory2", 2)
    expect({ t.spouses:has(theirs), t.status[theirs], t.generation[theirs], t.parent[theirs] }):is({ true })
  end)

  it("shortens the tree that loses its latest person", function()
    local t = scenario()
    child(t, t.territory[1][1])
    child(t, t.territory[2][1])
    expect(t):score("P2", 6)
    t:choose("pick Archbishop", "pick Archbishop", "marry subject, subject")
    expect(t):score("P1", 6):score("P2", 4):offers("pick")
  end)
end)

it("the Midwife makes a card the single child of one of your couples", function()
  local t = scenario { set = { hand_size = 1 } }
  local couple = lineage(t, "P1.territory1", 2)
  expand(t, "P1", 1)
  t:choose("pick Midwife", "pick Treasurer")
  expect(t):offers_only("give a child to subject (P1.territory1 #1)", "give a child to subject (P1.territory1 #2)")
  t:choose("give a child to subject (P1.territory1 #2)")
  local born = t.territory[1][3]
  expect(t):holds("P1.hand"):mark("status", born, "single"):mark("generation", born, 3):mark("parent", born, couple)
end)

it("the Midwife does nothing for a player with no couple", function()
  local t = scenario()
  t:mark("status", t.territory[1][1], "single")
  t:choose("pick Midwife", "pick Treasurer")
  expect(t):count("P1.hand", 5):offers("pick")
end)

it("the Treasurer scores 1 for each of your territories", function()
  local t = scenario()
  expand(t, "P1", 2)
  t:choose("pick Treasurer", "pick Treasurer")
  expect(t):value("P1", 3):value("P2", 1)
end)

describe("the Imperialist", function()
  it("picks from the latest generation of each of your territories, but no founder", function()
    local t = scenario()
    child(t, t.territory[1][1])
    local couple = lineage(t, "P1.territory1", 2)
    child(t, couple)
    child(t, couple)
    child(t, t.territory[2][1])
    expand(t, "P1", 1)
    t:choose("pick Imperialist", "pick Treasurer")
    expect(t):offers_only("found a territory with subject (P1.territory1 #4)",
      "found a territory with subject (P1.territory1 #5)")
  end)

  it("makes them generation 1 of a new territory, with any spouse", function()
    local t = scenario()
    local founder = lineage(t, "P1.territory1", 2)
    t:choose("pick Imperialist", "pick Treasurer", "found a territory with subject")
    expect(founder:location()):is("P1.territory3")
    expect(t):count("P1.territory1", 1):mark("generation", founder, 1):mark("status", founder, "married")
      :count("P1.garrison3", 0)
    expect(t.parent[founder]):is(nil)
  end)
end)

describe("the game", function()
  it("ends after an age in which a player has 10 territories, which comes before generations", function()
    local t = scenario()
    expand(t, "P2", 8)
    idle(t)
    expect(t):ending(nil)
    expand(t, "P2", 1)
    lineage(t, "P1.territory1", 10)
    idle(t)
    expect(t):ending("ten_territories"):score("P1", 58):score("P2", 40):winners("P1")
  end)

  it("ends after an age in which a territory has 10 generations", function()
    local t = scenario()
    lineage(t, "P1.territory1", 9)
    idle(t)
    expect(t):ending(nil)
    t:go_to { seat = "P1" }
    t:choose("pick Midwife", "pick Treasurer", "give a child to subject (P1.territory1 #9)")
    expect(t):ending("ten_generations"):score("P1", 3 + 55):score("P2", 1 + 4)
  end)

  it("goes on if the tenth generation leaves within the age", function()
    local t = scenario()
    lineage(t, "P1.territory1", 10)
    t:choose("pick Imperialist", "pick Treasurer", "found a territory with subject")
    expect(t):ending(nil)
  end)

  it("ends after age 100", function()
    local t = scenario()
    for _ = 1, 99 do idle(t) end
    expect(t):ending(nil):holds("deck")
    idle(t)
    expect(t):ending("age_limit"):winners("P1", "P2")
  end)
end)

describe("the score", function()
  it("of a territory with 4 generations is 3 + 10", function()
    local t = scenario()
    lineage(t, "P1.territory1", 4)
    expect(t):score("P1", 13)
  end)

  local function empire(set)
    local t = scenario { set = set }
    t:set("P1", 100)
    expand(t, "P1", 2)
    lineage(t, "P1.territory3", 3)
    lineage(t, "P1.territory4", 3)
    return t
  end

  it("adds every territory's generations to the Treasurer's points", function()
    expect(empire()):score("P1", 100 + 9 + 1 + 6 + 6)
    expect(empire { generation_step = 2 }):score("P1", 100 + 9 + 26)
  end)

  it("adds only one deepest territory's with deepest_only", function()
    expect(empire { generation_points = "deepest_only" }):score("P1", 100 + 9 + 6)
  end)
end)

describe("a seat", function()
  it("sees every tree, and how many cards and soldiers each player has", function()
    local t = scenario()
    local couple = lineage(t, "P2.territory2", 2)
    child(t, t.territory[2][1])
    child(t, couple)
    arm(t, "P2.territory2", 3)
    expect(t):sees("P1", "P2.territory2")
    expect(t:picture("P1")):has("deck (59)", table.concat({
      "P2 [would score 9]",
      "  territory2 [soldiers 3]",
      "    subject♥ [#1]",
      "    ├ subject♥ [#2]",
      "    │ └ subject♡ [#4]",
      "    └ subject♡ [#3]",
      "  hand (5)",
    }, "\n"))
  end)

  it("sees nothing of another's pick before making its own", function()
    local pictures = {}
    for index, power in ipairs { "Treasurer", "Midwife" } do
      local t = scenario()
      t:choose("pick " .. power)
      expect(t):asks("P2"):offers("pick " .. power)
      pictures[index] = t:picture("P2")
    end
    expect(pictures[1]):is(pictures[2])
  end)
end)

it("rates a player by score, heirs and hand", function()
  local t = scenario()
  child(t, t.territory[1][1])
  expect(t.rules.evaluate(t.P1)):is(6 + 1 + 2.5)
end)
