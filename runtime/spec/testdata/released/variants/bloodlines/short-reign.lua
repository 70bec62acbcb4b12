local variant = require("variant")
variant.about { of = "bloodlines", summary = "The game ends at 5 territories or 5 generations." }

variant.set { territories_to_end = 5, generations_to_end = 5 }
