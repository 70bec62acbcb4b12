local variant = require("variant")
variant.about { of = "farm", summary = "Idling pays best." }

variant.wrap("pay", function(base, work) return work == "idle" and 5 or base(work) end)
