local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle, who honors each family's largest group.",
  conflicts = { gossip = "a ball has one Belle", persnickety = "a ball has one Belle" },
}

local belle = { name = "The Socialite", text = "honors each family's largest group." }
variant.replace("belle", function() return belle end)

variant.replace("claim", function(group)
  return #group
end)
