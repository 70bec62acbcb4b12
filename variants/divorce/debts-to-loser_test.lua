local helpers = require("helpers")

it("gives a debt to the lower total, keeps a tied one, and leaves other assets alone", function()
  local t = helpers.dispute { "Back Taxes", "Legal Fees", "Crown Jewels" }
  helpers.bid(t, "P1", "Back Taxes", "Leak")
  helpers.bid(t, "P1", "Legal Fees", "Leak")
  helpers.bid(t, "P2", "Legal Fees", "Leak")
  helpers.play(t, "P1", "Leak", "Crown Jewels")
  expect(t):holds("P1.claimed", "Crown Jewels"):holds("P2.claimed", "Back Taxes")
  expect(t.disputed):has("Legal Fees")
end)
