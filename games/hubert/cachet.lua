--- What a guest is worth where they sit. On the sheets, a `power` names a rule that picks guests,
--- and each guest it picks is worth the card's `bonus`.
local game = require("game")
local list = require("list")
local powers = require("powers")

local rules, params, head_row = game.rules, game.params(), game.components.head_row

--- The guests next to a space, at any table. A royal is no guest.
---@param space Space
---@return Card[]
function rules.guests_around(space)
  return list.filter(space:occupants_around(), function(tile) return tile.family end)
end

--- A guest's value, plus their bonus for each other guest they like, beside them or at the table.
---@param guest Card
---@param neighbours Card[]
---@param company Card[] Everyone at the table.
---@return number
function rules.cachet(guest, neighbours, company)
  if not guest.power then return guest.value end

  local liked = list.count(guest.reach == "adjacent" and neighbours or company, function(other)
    return other ~= guest and powers.use(guest, other, guest)
  end)
  return guest.value + liked * guest.bonus
end

--- At a royal's table, the royal's rule applies too.
---@param guest Card
---@param royal Card
---@param company Card[]
---@return number
function rules.table_cachet(guest, royal, company)
  local cachet = rules.cachet(guest, rules.guests_around(guest:location()), company)
  return cachet + (powers.use(royal, guest, royal) and royal.bonus or 0)
end

--- At the Head Table no royal's rule applies, and a guest's neighbours are those in their own row.
---@param guest Card
---@param row Pile
---@return number
function rules.head_cachet(guest, row)
  local place, company = row:position(guest), {}
  local neighbours = row:cards(function(other) return math.abs(row:position(other) - place) == 1 end)
  for _, player in ipairs(params.head_table == "shared" and game.players or { row.owner }) do
    for _, other in ipairs(head_row[player]) do table.insert(company, other) end
  end
  return rules.cachet(guest, neighbours, company)
end

-- The powers. Each gets a guest, and then the card whose power it is.

---@type fun(guest: Card): boolean
function rules.is_funny(guest) return guest.manner == "funny" end

---@type fun(guest: Card): boolean
function rules.is_polite(guest) return guest.manner == "polite" end

---@type fun(guest: Card): boolean
function rules.is_lady(guest) return guest.title == "lady" end

---@type fun(guest: Card): boolean
function rules.is_lord(guest) return guest.title == "lord" end

---@type fun(guest: Card): boolean
function rules.is_humble(guest) return guest.value == 1 end

---@type fun(guest: Card): boolean
function rules.is_grand(guest) return guest.value >= 4 end

---@type fun(guest: Card, admirer: Card): boolean
function rules.is_kin(guest, admirer) return guest.family == admirer.family end

---@type fun(guest: Card): boolean
function rules.is_lonely_lord(guest)
  return rules.is_lord(guest) and not list.find(rules.guests_around(guest:location()), rules.is_lady)
end
