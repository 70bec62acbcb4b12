local variant = require("variant")
variant.about { of = "parlour", summary = "Cards score double." }

variant.wrap("worth", function(base, card)
  return 2 * base(card)
end)
