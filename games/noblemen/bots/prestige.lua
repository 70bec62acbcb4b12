--- The prestige strategy: ponds and Palaces win titles at the Ball, and Gardens the Crown.
local plans = require("bots.common.plans")

return plans.strategy("pond", {
  plans.ball, plans.folly, plans.palace, plans.bribe, plans.close, plans.tax,
  plans.castle, plans.church, plans.donate, plans.place, plans.raid,
})
