local helpers = require("helpers")
local bare, estate, feature = helpers.bare, helpers.estate, helpers.feature

describe("Place Land", function()
  it("needs a tile in hand", function()
    expect(bare()):does_not_offer("place land")
  end)

  it("offers each type once on each space that shares an edge, and no stop at first", function()
    local t = bare()
    t:put("P1.hand", "wood", "wood")
    t:choose("place land")
    expect(t):offers_only("lay wood, P1.estate (0,1)", "lay wood, P1.estate (0,-1)",
      "lay wood, P1.estate (1,0)", "lay wood, P1.estate (-1,0)")
  end)

  it("may stop after the first tile", function()
    local t = bare()
    t:put("P1.hand", "wood", "farm", "pond")
    t:choose("place land", "lay farm, P1.estate (1,0)", "pass")
    expect(t):holds("P1.estate (1,0)", "farm"):holds("P1.hand", "wood", "pond"):turn("P2")
  end)

  it("lays at most three", function()
    local t = bare()
    t:put("P1.hand", "wood", "wood", "wood", "wood")
    t:choose("place land", "lay wood, P1.estate (1,0)", "lay wood, P1.estate (2,0)", "lay wood, P1.estate (3,0)")
    expect(t):count("P1.hand", 1):asks("P2")
  end)
end)

describe("a feature", function()
  --- P1 lays a tile at (1,1), beside three of the same type.
  local function completing(land)
    local t, letter = bare(), land:sub(1, 1)
    estate(t, "P1", letter .. " .", letter .. " " .. letter)
    t:put("P1.hand", land)
    t:choose("place land", "lay " .. land .. ", P1.estate (1,1)")
    return t
  end

  it("of woods is a Forest, whose 2 tiles can be laid at once", function()
    local t = completing("wood")
    t:choose("form a feature at P1.estate (0,0)")
    expect(t):mark("feature", "P1.estate (0,0)", "Forest"):count("P1.hand", 2):offers("lay")
      :value("P1.money", 10):value("crown", nil)
    for _, space in ipairs { "(0,0)", "(0,1)", "(1,0)", "(1,1)" } do
      expect(t):mark("in_feature", "P1.estate " .. space)
    end
  end)

  it("of farms is a Plantation, and pays $2", function()
    local t = completing("farm")
    t:choose("form a feature at P1.estate (0,0)")
    expect(t):mark("feature", "P1.estate (0,0)", "Plantation"):value("P1.money", 12):holds("P1.hand")
  end)

  it("of ponds is a Garden, and takes the Crown", function()
    local t = completing("pond")
    t:choose("form a feature at P1.estate (0,0)")
    expect(t):mark("feature", "P1.estate (0,0)", "Garden"):value("crown", "P1")
  end)

  it("is never made of clearings", function()
    expect(completing("clearing")):asks("P2")
  end)

  it("is never made of mixed tiles", function()
    local t = bare()
    estate(t, "P1", "w .", "f w")
    t:put("P1.hand", "wood")
    t:choose("place land", "lay wood, P1.estate (1,1)")
    expect(t):asks("P2")
  end)

  it("is just one of the squares that a tile completes", function()
    local t = bare()
    estate(t, "P1", "f f f", "f . f", "f f f")
    t:put("P1.hand", "farm")
    t:choose("place land", "lay farm, P1.estate (1,1)")
    expect(t):offers_only("form a feature at P1.estate (0,0)", "form a feature at P1.estate (1,0)",
      "form a feature at P1.estate (0,1)", "form a feature at P1.estate (1,1)")
    t:choose("form a feature at P1.estate (1,0)")
    expect(t.game.marked(t.feature)):is({ "P1.estate (1,0)" })
    expect(t):value("P1.money", 12):asks("P2")
  end)

  it("shares no tile with another", function()
    local t = bare()
    estate(t, "P1", "f f . f", "f f f f")
    feature(t, "P1", 0, 0)
    t:put("P1.hand", "farm")
    t:choose("place land", "lay farm, P1.estate (2,1)")
    expect(t):offers_only("form a feature at P1.estate (2,0)")
  end)
end)

describe("Acquire Land", function()
  it("takes two from the display, by type", function()
    local t = bare()
    t:fill("display", "pond", "pond", "farm", "wood")
    t:choose("acquire land")
    expect(t):offers_only("take farm", "take pond", "take wood")
    t:choose("take pond", "take farm")
    expect(t):holds("P1.hand", "pond", "farm"):holds("display", "pond", "wood"):turn("P2")
  end)

  local function with_forest()
    local t = bare()
    estate(t, "P1", "w w f", "w w w")
    estate(t, "P2", "w w", "w w")
    feature(t, "P2", 0, 0)
    t:fill("display", "pond")
    return t, feature(t, "P1", 0, 0)
  end

  it("takes a last tile, and then draws 1 for each wood and 2 for each Forest", function()
    local t = with_forest()
    t:choose("acquire land", "take pond")
    expect(t):count("P1.hand", 1 + 5 + 2):holds("P2.hand")
  end)

  it("gives a Forest's bonus to an opponent whose man is on it", function()
    local t, forest = with_forest()
    t:mark("man", forest, t.P2)
    t:choose("acquire land", "take pond")
    expect(t):count("P1.hand", 1 + 5):count("P2.hand", 2)
  end)

  it("draws 1 and nothing more if the display is empty", function()
    local t = with_forest()
    t:empty("display")
    t:choose("acquire land")
    expect(t):count("P1.hand", 1):turn("P2")
  end)
end)

describe("Tax", function()
  local function with_plantation(options)
    local t = bare(options)
    estate(t, "P1", "f f w", "f f f")
    return t, feature(t, "P1", 0, 0)
  end

  it("pays $1 for each farm and $2 for each Plantation", function()
    local t = with_plantation()
    t:choose("tax")
    expect(t):value("P1.money", 10 + 5 + 2):value("P2.money", 10)
  end)

  it("pays for farms at the rate set", function()
    local t = with_plantation { set = { tile_yield = 2 } }
    t:choose("tax")
    expect(t):value("P1.money", 10 + 10 + 2)
  end)

  it("gives a Plantation's bonus to an opponent whose man is on it", function()
    local t, plantation = with_plantation()
    t:mark("man", plantation, t.P2)
    t:choose("tax")
    expect(t):value("P1.money", 15):value("P2.money", 12)
  end)

  it("has two uses for each player", function()
    local t = bare()
    t:choose("tax", "tax", "tax")
    expect(t):offers("tax")
    t:choose("tax")
    expect(t):does_not_offer("tax")
  end)
end)

describe("Men at Arms", function()
  --- One player has a Forest at (0,0), a Plantation at (2,0) and a Garden at (4,0).
  local function with_features(seat)
    local t = bare { players = 3 }
    estate(t, seat, "w w f f p p", "w w f f p p")
    return t, feature(t, seat, 0, 0), feature(t, seat, 2, 0), feature(t, seat, 4, 0)
  end

  it("needs a target and a use", function()
    expect(bare()):does_not_offer("men at arms")
    local t = with_features("P2")
    t:set("P1.men", 1)
    expect(t):offers("men at arms")
    t:set("P1.men", 0)
    expect(t):does_not_offer("men at arms")
  end)

  it("takes 2 tiles for an opponent's Forest", function()
    local t, forest = with_features("P2")
    t:put("P2.hand", "pond", "pond", "pond")
    t:set("crown", t.P2)
    t:choose("men at arms", "occupy P2.estate (0,0)")
    expect(t):holds("P1.hand", "pond", "pond"):holds("P2.hand", "pond"):mark("man", forest, t.P1)
      :value("P1.men", 1):value("P1.money", 10):value("crown", "P2")
  end)

  it("takes $2 for a Plantation, as far as the owner has it", function()
    for had, taken in pairs { [10] = 2, [1] = 1 } do
      local t = with_features("P2")
      t:set("P2.money", had)
      t:put("P2.hand", "pond")
      t:choose("men at arms", "occupy P2.estate (2,0)")
      expect(t):value("P1.money", 10 + taken):value("P2.money", had - taken):holds("P1.hand")
    end
  end)

  it("takes the Crown for a Garden, but only from its owner", function()
    for holder, after in pairs { P2 = "P1", P3 = "P3" } do
      local t = with_features("P2")
      t:set("crown", t[holder])
      t:choose("men at arms", "occupy P2.estate (4,0)")
      expect(t):value("crown", after)
    end
  end)

  it("may guard your own feature, for no reward", function()
    local t, forest = with_features("P1")
    t:choose("men at arms", "occupy P1.estate (0,0)")
    expect(t):mark("man", forest, t.P1):holds("P1.hand")
  end)

  it("drives off a man who is away from home, for no reward, but not one at home or your own", function()
    local t, forest, plantation, garden = with_features("P2")
    t:mark("man", forest, t.P2)
    t:mark("man", plantation, t.P3)
    t:mark("man", garden, t.P1)
    t:choose("men at arms")
    expect(t):offers_only("occupy P2.estate (2,0)")
    t:choose("occupy P2.estate (2,0)")
    expect(t):mark("man", plantation, t.P1):value("P1.money", 10):value("P3.men", 2)
  end)
end)
