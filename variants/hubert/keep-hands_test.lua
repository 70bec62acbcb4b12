local helpers = require("helpers")

it("leaves each hand as it is between rounds", function()
  local t = helpers.scored("Duke", helpers.plain_guests)
  t:fill("P1.hand", "Ardenne 4 funny lord", "Ardenne 3 funny lord")
  t:fill("P2.hand", "Bellmont 4 funny lord", "Bellmont 3 funny lady", "Bellmont 5 polite lady")
  t:choose("honor Ardenne 4 funny lord", "honor Bellmont 4 funny lord")
  expect(t):holds("P1.hand", "Ardenne 3 funny lord"):holds("P2.hand", "Bellmont 3 funny lady", "Bellmont 5 polite lady")
end)
