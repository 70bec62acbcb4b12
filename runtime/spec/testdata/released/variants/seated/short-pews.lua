local variant = require("variant")
variant.about { of = "seated", summary = "Rows hold 21." }

variant.set { row_limit = 21 }
