local variant = require("variant")
local one_belle = "a ball has one Belle"
variant.about {
  of = "belle",
  summary = "A new Belle, who lets no flirt sit beside another.",
  conflicts = { gossip = one_belle, persnickety = one_belle, socialite = one_belle, wallflower = one_belle },
}

local list = require("list")

variant.add_cards("belles.csv", {
  { id = "chaperone", name = "The Chaperone", limit = "keeps_flirts_apart", text = "keeps flirts apart." },
})
variant.set { belle = "chaperone" }

--- A guest who flirts may not sit beside another who does.
variant.add_rule("keeps_flirts_apart", function(_, guest, space)
  return not (guest.flirt and list.any(space:occupants_around(), function(other) return other.flirt end))
end)
