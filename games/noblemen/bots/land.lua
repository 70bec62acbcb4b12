--- The land strategy: woods bring tiles, which surround many Castles and go to charity.
local plans = require("bots.common.plans")

return plans.strategy("wood", {
  plans.folly, plans.castle, plans.ball, plans.bribe, plans.donate, plans.close,
  plans.tax, plans.church, plans.place, plans.palace, plans.raid,
})
