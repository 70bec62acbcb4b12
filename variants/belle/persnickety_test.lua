local seat = require("helpers").seat

it("scores flirts in play and snubs at the end, whichever Belle was chosen", function()
  local t = scenario { set = { belle = "ruby" } }
  seat(t, "Crawhole flirt", "c4")
  t:choose("honor c4")
  expect(t):value("P1", 1)
  seat(t, "Dundifax dance+snub", "c2")
  t:choose("honor c2")
  expect(t):value("P1", 1)
  expect({ t.rules.worth("Crawhole"), t.rules.worth("Dundifax") }):is({ 1, 2 })
end)

it("cannot share the ballroom with another new Belle", function()
  local belles = { "gossip", "persnickety", "socialite", "wallflower" }
  for _, first in ipairs(belles) do
    for _, second in ipairs(belles) do
      if first ~= second then
        expect(function() scenario { variants = { first, second } } end):fails("a ball has one Belle")
      end
    end
  end
end)
