local helpers = require("helpers")

it("lets a dancer swap places with another, and the tokens follow their families", function()
  local t = scenario {}
  helpers.seat(t, "Dundifax dance", "b3")
  t:choose("honor b3")
  helpers.seat(t, "Crawhole dance", "d3")
  expect(t):offers_only("swap with b3", "pass")
  t:choose("swap with b3", "honor b3", "honor d3")
  expect(t.ballroom:space("b3"):occupant()):is("Crawhole dance")
  expect(t.Dundifax:at()):is("d3")
  expect(t.Crawhole:at()):is("b3")
end)

it("does nothing for a guest who does not dance", function()
  local t = scenario {}
  t:lay("b3", "Dundifax dance")
  helpers.seat(t, "Crawhole eat", "d3")
  expect(t):does_not_offer("swap with b3")
end)

it("joins the Belles that the param can name", function()
  expect(scenario { set = { belle = "ruby" } }.rules.belle().name):is("Ruby Rosen")
  expect(scenario { set = { belle = "mistress" } }.rules.belle().name):is("The Dancing Mistress")
end)
