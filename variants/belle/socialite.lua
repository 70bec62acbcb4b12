local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle, who honors each family's largest group.",
  conflicts = { gossip = "a ball has one Belle", persnickety = "a ball has one Belle" },
}

local rules = require("game").rules

variant.add_cards("belles.csv", {
  { id = "socialite", name = "The Socialite", text = "honors each family's largest group.", insists = true },
})
variant.set { belle = "socialite" }

--- While the Socialite hosts, the larger a group, the better its claim to the token.
variant.wrap("claim", function(base, group)
  return rules.belle().id == "socialite" and #group or base(group)
end)
