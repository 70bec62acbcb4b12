local variant = require("variant")
variant.about { of = "hubert", summary = "Hands are not dealt again between rounds." }

variant.replace("redeal", function() end)
