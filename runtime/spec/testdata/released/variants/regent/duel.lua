local variant = require("variant")
variant.about { of = "regent", summary = "Two players may play.", players = { 2, 32 } }
