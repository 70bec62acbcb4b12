--- What a guest is worth where they sit. On the sheets, a `power` names a rule that picks guests,
--- and each guest it picks is worth the card's `bonus`. A guest's `reach` says where they look.
local game = require("game")
local list = require("list")
local powers = require("powers")

local rules, params, head_row = game.rules, game.params(), game.components.head_row

--- A tile's company is the guests next to it, at any table. A royal is no guest.
---@param space Space
---@return Card[]
function rules.guests_around(space)
  return list.filter(space:occupants_around(), function(tile) return tile.family end)
end

--- A guest gains their bonus for each other guest within reach whom they like.
---@param guest Card
---@param others Card[]
---@return number
function rules.bonus(guest, others)
  local liked = list.count(others, function(other) return other ~= guest and powers.use(guest, other, guest) end)
  return liked * guest.bonus
end

--- At a royal's table, cachet is a guest's value, plus their bonus, plus the royal's rule.
---@param guest Card
---@param royal Card
---@param company Card[] Everyone at the table.
---@return number
function rules.table_cachet(guest, royal, company)
  local cachet = guest.value + (powers.use(royal, guest, royal) and royal.bonus or 0)
  if guest.reach == "table" then return cachet + rules.bonus(guest, company) end
  if guest.reach == "adjacent" then return cachet + rules.bonus(guest, rules.guests_around(guest:location())) end
  return cachet
end

--- At the Head Table no royal's rule applies, and a guest's neighbours are those in their own row.
---@param guest Card
---@return number
function rules.head_cachet(guest)
  local row, cachet = guest:location(), guest.value
  if guest.reach == "table" then
    for _, player in ipairs(params.head_table == "shared" and game.players or { row.owner }) do
      cachet = cachet + rules.bonus(guest, head_row[player]:cards())
    end
  elseif guest.reach == "adjacent" then
    local place = row:position(guest)
    local neighbours = row:cards(function(other) return math.abs(row:position(other) - place) == 1 end)
    cachet = cachet + rules.bonus(guest, neighbours)
  end
  return cachet
end

-- The powers. Each gets a guest, and then the card whose power it is.

--- The card favours funny guests.
---@type fun(guest: Card): boolean
function rules.is_funny(guest) return guest.manner == "funny" end

--- The card favours polite guests.
---@type fun(guest: Card): boolean
function rules.is_polite(guest) return guest.manner == "polite" end

--- The card favours ladies.
---@type fun(guest: Card): boolean
function rules.is_lady(guest) return guest.title == "lady" end

--- The card favours lords.
---@type fun(guest: Card): boolean
function rules.is_lord(guest) return guest.title == "lord" end

--- The card favours guests of value 1.
---@type fun(guest: Card): boolean
function rules.is_humble(guest) return guest.value == 1 end

--- The card favours guests of value 4 or more.
---@type fun(guest: Card): boolean
function rules.is_grand(guest) return guest.value >= 4 end

--- The card favours guests of its own family.
---@type fun(guest: Card, admirer: Card): boolean
function rules.is_kin(guest, admirer) return guest.family == admirer.family end

--- The card favours lords who have no lady beside them.
---@type fun(guest: Card): boolean
function rules.is_lonely_lord(guest)
  return rules.is_lord(guest) and not list.any(rules.guests_around(guest:location()), rules.is_lady)
end
