local variant = require("variant")
variant.about { of = "wedding", summary = "Each player sponsors two suitors.", players = { 2, 4 } }

variant.set { sponsorships = 2 }
