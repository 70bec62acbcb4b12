it("sells Follies for $7, and they score 12, 10, 8 and 6", function()
  local t = scenario { set = { scoring_markers = 0, start_scandals = 0 } }
  for index, kind in ipairs { "Forest", "Forest", "Plantation", "Plantation", "Garden", "Garden" } do
    t:mark("feature", t.estate[t.P1]:space(2 * index, 2), kind)
  end
  t:set("P1.money", 28)
  for index, kind in ipairs { "Forest", "Plantation", "Garden", "Grand" } do
    local space = "P1.estate (" .. index .. ",0)"
    t:lay(space, "clearing")
    t:go_to { seat = "P1" }
    t:choose("folly", "raise " .. kind .. " Folly, " .. space)
    expect(t):value("P1.money", 28 - 7 * index):score("P1", ({ 12, 22, 30, 36 })[index])
  end
end)
