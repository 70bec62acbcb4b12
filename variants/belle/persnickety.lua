local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle: flirts score in play, and snubs at the end.",
  conflicts = { gossip = "a ball has one Belle", wallflower = "a ball has one Belle" },
}

local belle = { name = "The Persnickety Belle", in_play = "flirt", at_end = "snub" }

--- The Persnickety Belle is the Belle, whoever `belle` names. She has no card.
--- She favours flirt as a guest is seated, and snub on the honored guests at the end.
variant.replace("belle", function() return belle end)
