--- Adds the current table to the default picture, with each guest's cachet as things stand.
local game = require("game")

local rules, host = game.rules, game.components.host

function rules.picture()
  local space = host:at()
  if not space then return game.depict() end

  local royal, guests = space:occupant(), rules.guests_around(space)
  local lines = {
    game.depict(),
    "A1fYe: family, value, funny or polite, ladY or lorD; entourage, near or table",
    ("%s, standing %s: %+d for %s"):format(royal.name, royal.standing, royal.bonus or 0, royal.text or "nobody"),
  }
  for _, guest in ipairs(guests) do
    local cachet = rules.table_cachet(guest, royal, guests)
    table.insert(lines, ("  cachet %2s  %s on %s"):format(cachet, guest.name, tostring(guest:location())))
  end
  return lines
end
