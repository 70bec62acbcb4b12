local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle: a guest seated with no kin around them scores.",
  conflicts = { gossip = "a ball has one Belle", socialite = "a ball has one Belle" },
}

local game = require("game")
local params = game.params {
  wallflower_points = { default = 1, min = 0, max = 10, doc = "Points for a guest with no kin around them." },
}

variant.add_cards("belles.csv", {
  {
    id = "wallflower", name = "The Wallflower", insists = true,
    text = "rewards a guest seated with no kin around them.",
  },
})
variant.set { belle = "wallflower" }

--- As you seat a guest, score `wallflower_points` if none of their family is in the 8 spaces around.
variant.wrap("seating_points", function(base, guest, space)
  if game.rules.belle().id ~= "wallflower" then return base(guest, space) end
  local alone = #space:group("family", 8) == 1
  return base(guest, space) + (alone and params.wallflower_points or 0)
end)
