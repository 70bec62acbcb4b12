local variant = require("variant")
variant.about { of = "noblemen", summary = "A point costs $2." }

variant.set { bribe_cost = 2 }
