local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle: flirts score in play, and snubs at the end.",
  conflicts = { gossip = "a ball has one Belle", wallflower = "a ball has one Belle" },
}

variant.add_cards("belles.csv", {
  { id = "persnickety", name = "The Persnickety Belle", in_play = "flirt", at_end = "snub", insists = true },
})
variant.set { belle = "persnickety" }
