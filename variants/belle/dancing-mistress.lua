local variant = require("variant")
local one_belle = "a ball has one Belle"
variant.about {
  of = "belle",
  summary = "A new Belle: a dancer who is seated may swap places with another.",
  conflicts = { gossip = one_belle, persnickety = one_belle, socialite = one_belle, wallflower = one_belle },
}

local ballroom = require("game").components.ballroom

variant.add_cards("belles.csv", {
  { id = "mistress", name = "The Dancing Mistress", power = "swap_dancers", text = "lets dancers swap places." },
})
variant.set { belle = "mistress" }

--- A dancer who has just been seated may swap places with any other dancer in the ballroom.
variant.add_rule("swap_dancers", function(player, guest, space)
  if not guest.dance then return end
  local other = player:may("swap with", ballroom.occupied, function(other)
    return other ~= space and other:occupant().dance
  end)
  if other then space:swap(other) end
end)
