local helpers = require("helpers")

it("scores 1 for each orthogonal neighbour who shares any symbol, and no favoured symbol", function()
  local t = scenario { set = { belle = "sally" } }
  helpers.lay(t, { b4 = "Dundifax flirt+eat", d4 = "Goatsbury eat", c5 = "Crawhole dance", b5 = "Lordhurtz flirt" })
  helpers.seat(t, "Crawhole flirt+eat", "c4")
  expect(t):value("P1", 2)
end)

for _, symbol in ipairs { "flirt", "eat", "dance", "snub" } do
  it("counts " .. symbol, function()
    local t = scenario {}
    t:lay("b4", "Dundifax " .. symbol)
    helpers.seat(t, "Crawhole " .. symbol, "c4")
    expect(t):value("P1", 1)
  end)
end
