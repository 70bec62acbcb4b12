local helpers = require("helpers")
local bare, estate, feature = helpers.bare, helpers.estate, helpers.feature

--- Expects an action at exactly its price, and not for less.
local function expect_price(t, action, price)
  t:set("P1.money", price - 1)
  expect(t):does_not_offer(action)
  t:set("P1.money", price)
  expect(t):offers(action)
end

describe("a Castle", function()
  it("costs $5 and one from the supply", function()
    local t = bare()
    estate(t, "P1", "c")
    t:set("castles", 1)
    expect_price(t, "castle", 5)
    t:choose("castle", "build on P1.estate (0,0)")
    expect(t):mark("building", "P1.estate (0,0)", "Castle"):value("P1.money", 0):value("castles", 0)
    estate(t, "P2", "c")
    expect(t):does_not_offer("castle")
  end)

  it("needs an empty clearing that touches no Castle or Palace, even at a corner", function()
    local t = bare()
    estate(t, "P1", "w c w w w c w w", "Ca w c Ch w w Pa c")
    t:choose("castle")
    expect(t):offers_only("build on P1.estate (2,0)")
    expect(bare()):does_not_offer("castle")
  end)

  it("may touch one at a corner with neighbours=4", function()
    local t = bare { set = { neighbours = 4 } }
    estate(t, "P1", "c c", "Ca w")
    t:choose("castle")
    expect(t):offers_only("build on P1.estate (1,1)")
  end)
end)

describe("a Palace", function()
  it("costs $7, replaces your Castle, which is not returned, and takes the Crown", function()
    local t = bare()
    estate(t, "P1", "Ca Ch Pa")
    t:set("palaces", 1)
    expect_price(t, "palace", 7)
    t:choose("palace")
    expect(t):offers_only("upgrade P1.estate (0,0)")
    t:choose("upgrade P1.estate (0,0)")
    expect(t):mark("building", "P1.estate (0,0)", "Palace"):value("P1.money", 0):value("crown", "P1")
      :value("castles", 6):value("palaces", 0):does_not_offer("palace")
  end)

  it("needs a Castle", function()
    local t = bare()
    estate(t, "P1", "Pa")
    expect(t):does_not_offer("palace")
  end)
end)

describe("a Church", function()
  it("needs an empty clearing that touches no Church", function()
    local t = bare()
    estate(t, "P1", "w c w w", "Ch w c Ca")
    t:choose("church")
    expect(t):offers_only("build on P1.estate (2,0)")
    expect(bare()):does_not_offer("church")
  end)

  it("costs $2 and then $1 more each, and draws a scandal", function()
    local t = bare()
    estate(t, "P1", "c w c")
    estate(t, "P2", "c")
    t:stack("deck", "Legacy", "Legacy")
    expect_price(t, "church", 2)
    t:choose("church", "build on P1.estate (0,0)", "church", "build on P2.estate (0,0)")
    expect(t):mark("building", "P1.estate (0,0)", "Church"):holds("P1.scandals", "Legacy")
      :value("P1.money", 0):value("P2.money", 7):value("churches", 2)
    expect_price(t, "church", 4)
  end)

  it("ends the round if it is the last, and the price starts again", function()
    local t = bare()
    estate(t, "P1", "c")
    t:set("churches", 1)
    t:set("markers", 4)
    t:stack("deck", "Windfall")
    t:choose("church", "build on P1.estate (0,0)")
    expect(t):value("P1.money", 5):holds("P1.scandals", "Windfall"):score("P1", 0):asks("P2")
    expect({ t.game.round(), t.rules.church_price() }):is({ 2, 2 })
  end)
end)

describe("a Folly", function()
  --- P1 has a feature for each letter, above a row of two clearings and a Church.
  local function with_features(letters, options)
    local t, row = bare(options), letters:gsub(".", "%0 %0 ")
    estate(t, "P1", row, row, "c Ch c")
    for index = 1, #letters do feature(t, "P1", 2 * index - 2, 1) end
    return t
  end

  it("needs two features of a kind, or one of each", function()
    for letters, name in pairs { ww = "Forest", ff = "Plantation", pp = "Garden", wfp = "Grand" } do
      local t = with_features(letters)
      t:choose("folly")
      local option = "raise " .. name .. " Folly, P1.estate "
      expect(t):offers_only(option .. "(0,0)", option .. "(2,0)")
    end
    for _, letters in ipairs { "wf", "wp", "fp" } do expect(with_features(letters)):does_not_offer("folly") end
  end)

  it("needs $10 and an empty clearing", function()
    local t = with_features("ww")
    expect_price(t, "folly", 10)
    t:mark("building", "P1.estate (0,0)", "Castle")
    expect(t):offers("folly")
    t:mark("building", "P1.estate (2,0)", "Castle")
    expect(t):does_not_offer("folly")
  end)

  it("is built once a game", function()
    local t = with_features("ww")
    t:set("P1.money", 20)
    t:choose("folly", "raise Forest Folly, P1.estate (0,0)", "tax")
    expect(t):mark("building", "P1.estate (0,0)", "Folly"):value("P1.money", 10):does_not_offer("folly")
  end)

  it("scores 8, 7, 6 and 5 in the order built", function()
    for earlier, points in ipairs { 8, 7, 6, 5 } do
      local t = with_features("ww")
      for index = 2, earlier do t:put("follies_built", ({ "Garden", "Grand", "Plantation" })[index - 1] .. " Folly") end
      t:choose("folly", "raise Forest Folly, P1.estate (0,0)")
      expect(t):score("P1", points)
    end
  end)

  it("scores nothing once the list of points runs out", function()
    local t = with_features("ww", { set = { folly_points = "9" } })
    t:put("follies_built", "Grand Folly")
    t:choose("folly", "raise Forest Folly, P1.estate (0,0)")
    expect(t):score("P1", 0)
  end)
end)

describe("at the end of a round", function()
  local function score_of(rows, set)
    local t = bare { set = set }
    estate(t, "P2", unpack(rows))
    t:choose("end round")
    expect(t):score("P1", 1)
    return t:score("P2")
  end

  it("a surrounded Castle scores 3, and 1 for each adjacent Church", function()
    expect(score_of { "w w w", "w Ca w", "w w w" }):is(3)
    expect(score_of { "Ch w w w", "w Ca w Ch", "w Ch w w" }):is(5)
  end)

  it("a surrounded Palace scores 5, and 2 for each adjacent Church", function()
    expect(score_of { "w w w", "w Pa w", "w w w" }):is(5)
    expect(score_of { "Ch w w", "w Pa w", "w Ch w" }):is(9)
  end)

  it("one Church serves two buildings", function()
    expect(score_of { "w w w w w", "w Ca Ch Pa w", "w w w w w" }):is(4 + 7)
  end)

  it("a gap at a corner stops a building from scoring", function()
    expect(score_of { ". w w", "w Pa Ch", "w w w" }):is(0)
  end)

  it("corners count for nothing with neighbours=4", function()
    expect(score_of({ ". w Ch", "w Ca w", ". Ch ." }, { neighbours = 4 })):is(4)
  end)

  it("Churches and Follies score nothing themselves", function()
    expect(score_of { "w w w w", "w Ch Fo w", "w w w w" }):is(0)
  end)

  it("a Castle scores again, for 9 in a game", function()
    local t = bare { set = { scoring_markers = 0, end_round_points = 0 } }
    estate(t, "P1", "w w w", "w Ca w", "w w w")
    t:choose("end round", "end round", "end round")
    expect(t):score("P1", 9):winners("P1")
  end)
end)
