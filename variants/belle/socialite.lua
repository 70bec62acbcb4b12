local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle, who honors each family's largest group.",
  conflicts = { gossip = "a ball has one Belle", persnickety = "a ball has one Belle" },
}

local belle = { name = "The Socialite", text = "honors each family's largest group." }

--- The Socialite is the Belle, whoever `belle` names. She has no card, and favours no symbol.
variant.replace("belle", function() return belle end)

--- The larger a group, the better its claim to the token.
variant.replace("claim", function(group)
  return #group
end)
