local variant = require("variant")
variant.about { of = "seated", summary = "Controlled rows are emptied after the first scoring." }

local game = require("game")
local rules, parts, rows = game.rules, game.components, variant.locals().rows

variant.wrap("arrive", function(base, side)
  base(side)
  if side ~= "groom" then return end
  for _, row in ipairs(rows) do
    if rules.controller(row) then
      for _, card in ipairs(row) do parts.token[card] = nil end
      row:move_all(parts.discard)
    end
  end
end)
