local helpers = require("helpers")
local dispute, bid, play = helpers.dispute, helpers.bid, helpers.play

describe("Paparazzi", function()
  it("adds 1 to each of its owner's totals that is not empty", function()
    local t = dispute { "Crown Jewels", "Corgis" }
    t:put("P2.claimed", "Paparazzi")
    bid(t, "P1", "Crown Jewels", "Leak")
    bid(t, "P2", "Crown Jewels", "Leak", "Scandal")
    local jewels, total = t:find("Crown Jewels"), t.rules.total
    expect({ total(t.P1, jewels), total(t.P2, jewels), total(t.P2, t:find("Corgis")) }):is({ 2, 4, 0 })
  end)

  it("counts toward who may use a power", function()
    local t = dispute { "Crown Jewels", "Corgis" }
    t:put("P2.claimed", "Paparazzi")
    bid(t, "P2", "Crown Jewels", "Leak")
    play(t, "P1", "Leak", "Crown Jewels")
    expect(t):offers("use the power")
  end)
end)

it("Seat in Parliament wins its owner tied assets, and no others", function()
  local t = dispute { "Crown Jewels", "Wine Cellar" }
  t:put("P2.claimed", "Seat in Parliament")
  bid(t, "P1", "Wine Cellar", "Leak")
  bid(t, "P2", "Crown Jewels", "Leak")
  play(t, "P1", "Leak", "Crown Jewels")
  expect(t):holds("P1.claimed", "Wine Cellar"):holds("P2.claimed", "Seat in Parliament", "Crown Jewels")
end)

it("neither acts in the round in which it is claimed, but Paparazzi still draws", function()
  local t = dispute { "Paparazzi", "Seat in Parliament", "Crown Jewels" }
  bid(t, "P1", "Paparazzi", "Leak")
  bid(t, "P1", "Seat in Parliament", "Leak")
  bid(t, "P2", "Crown Jewels", "Leak")
  play(t, "P1", "Leak", "Crown Jewels")
  expect(t):holds("P1.claimed", "Paparazzi", "Seat in Parliament"):count("P1.hand", 2)
end)

it("a Paparazzi that hostile-assets moves serves its new owner", function()
  local t = dispute({ "Crown Jewels" }, { variants = { "lasting-powers", "hostile-assets" } })
  t:put("P2.claimed", "Paparazzi")
  t:stack("assets", "Winter Palace")
  helpers.claim(t, "Crown Jewels")
  t:choose("seize Paparazzi")
  bid(t, "P1", "Winter Palace", "Leak")
  expect(t.rules.total(t.P1, t:find("Winter Palace"))):is(3)
end)
