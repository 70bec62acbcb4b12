local variant = require("variant")
variant.about { of = "noblemen", summary = "Follies cost $7 and score 12, 10, 8 and 6." }

variant.set { folly_cost = 7, folly_points = { 12, 10, 8, 6 } }
