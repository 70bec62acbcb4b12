--- Arranges positions for the tests of Regent.
local helpers = {}

--- Starts P1's turn with just these hands, by seat. P1's first card is the one drawn for the turn.
--- No Holding has a Royal, so that arranging Royals later leaves the Holdings whole.
---@param hands string[][]
---@param options? ScenarioOptions
---@return Scenario
function helpers.dealt(hands, options)
  local t = scenario(options)
  for _, player in ipairs(t.players) do
    t.hand[player]:move_all(t.deck)
    t.holding[player]:move_all(t.deck)
  end
  for seat, names in ipairs(hands) do
    for _, name in ipairs(names) do t:put("P" .. seat .. ".hand", name) end
  end
  for _, player in ipairs(t.players) do
    for _ = 1, 20 do t.holding[player]:add(t.deck:find("face", false)) end
  end
  t.deck:add(t.hand[t.P1][1])
  t:go_to { seat = "P1" }
  return t
end

--- Puts Royals in a player's Court.
---@param t Scenario
---@param seat string
---@param ... string
function helpers.court(t, seat, ...)
  for _, name in ipairs { ... } do t:mark("patron", t:put("courts", name), t[seat]) end
end

--- Cuts Holdings down to these sizes, by seat.
---@param t Scenario
---@param ... integer
function helpers.holdings(t, ...)
  for seat, size in ipairs { ... } do
    local holding = t.holding[t.players[seat]]
    t.deck:draw(holding, #holding - size, "bottom")
  end
end

return helpers
