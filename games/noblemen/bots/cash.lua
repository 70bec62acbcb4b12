--- The cash strategy: farms bring taxes, which pay for buildings and bribes.
local plans = require("bots.common.plans")

return plans.strategy("farm", {
  plans.folly, plans.tax, plans.palace, plans.castle, plans.church, plans.ball,
  plans.bribe, plans.close, plans.donate, plans.place, plans.raid,
})
