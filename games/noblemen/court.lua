--- The actions that involve the whole table: Donate, Bribe, the Ball and End Round.
local game = require("game")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components
local bag, donated, discard, titles, crown = parts.bag, parts.donated, parts.discard, parts.titles, parts.crown
local donations, bribes, balls, markers = parts.donations, parts.bribes, parts.balls, parts.markers
local hand, scandals, title, money = parts.hand, parts.scandals, parts.title, parts.money
local feature, prestige = parts.feature, parts.prestige

local title_of_rank = {} ---@type Card[]
for _, card in ipairs(titles) do title_of_rank[card.rank] = card end

--- The players together may Donate only so many times in a round.
---@param _player Player
---@return boolean
function rules.can_donate(_player)
  return donations:get() > 0
end

--- Donate: everyone in turn may give tiles for points.
---@param player Player
function rules.donate(player)
  donations:add(-1)
  for _, donor in ipairs(player:and_others()) do rules.give_tiles(donor) end
  donated:move_all(bag)
end

--- A donor may give a few tiles, one at a time.
---@param donor Player
function rules.give_tiles(donor)
  donor:take_actions({ 0, params.donation_size }, rules.offer_gifts)
end

--- Any tile in your hand can be given, while its type is accepted.
---@param donor Player
function rules.offer_gifts(donor)
  donor:offer("give", hand[donor]:distinct("name"), rules.is_accepted):does(rules.give_tile)
end

--- Each tile that you give scores at once.
---@param donor Player
---@param land string
function rules.give_tile(donor, land)
  donated:add(hand[donor]:find("name", land))
  donor:gain(params.donation_points)
  donor:track("tiles donated")
end

--- One Donate accepts only so many tiles of each type, from all the players together.
---@param land string
---@return boolean
function rules.is_accepted(land)
  return donated:count("name", land) < params.donation_per_type
end

--- The players together may Bribe only so many times in a round.
---@param _player Player
---@return boolean
function rules.can_bribe(_player)
  return bribes:get() > 0
end

--- Bribe: everyone in turn may buy points, while they last.
---@param player Player
function rules.bribe(player)
  bribes:add(-1)
  local for_sale = params.bribe_points
  for _, buyer in ipairs(player:and_others()) do
    local affordable = math.floor(money[buyer]:get() / params.bribe_cost)
    local points = buyer:choose("buy", game.range(0, math.min(affordable, for_sale)))
    for_sale = for_sale - points
    money[buyer]:add(-points * params.bribe_cost)
    buyer:gain(points)
    buyer:track("points bought", points)
  end
end

--- Only so many Balls can be held in a round.
---@param _player Player
---@return boolean
function rules.can_hold_ball(_player)
  return balls:get() > 0
end

--- The Ball: everyone in turn settles their prestige. Then, from the highest, they seek titles.
---@param player Player
function rules.hold_ball(player)
  balls:add(-1)
  local waiting = {} ---@type Player[]
  for _, guest in ipairs(player:and_others()) do
    prestige[guest] = rules.estate_prestige(guest)
    rules.show_off(guest)
    rules.give_way(guest)
    local ahead = list.count(waiting, function(other) return prestige[other] >= prestige[guest] end)
    table.insert(waiting, ahead + 1, guest)
  end
  while #waiting > 0 do rules.seek_title(table.remove(waiting, 1), waiting) end
  game.unmark(prestige)
end

--- Ponds and Palaces give prestige, and so does each Garden whose bonus is the guest's.
---@param guest Player
---@return integer
function rules.estate_prestige(guest)
  local gardens = list.count(game.marked(feature, "Garden"), function(garden)
    return rules.beneficiary(garden) == guest
  end)
  local palaces = #rules.buildings(guest, "Palace")
  return rules.yield(guest, "pond") + gardens * params.feature_bonus + palaces * params.palace_prestige
end

--- A guest may add to their prestige as often as they like.
---@param guest Player
function rules.show_off(guest)
  guest:take_actions({ 0, math.huge }, rules.offer_prestige)
end

--- Any scandal in your hand can be spent on prestige, and so can the Crown.
---@param guest Player
function rules.offer_prestige(guest)
  guest:offer("discard", scandals[guest]):does(rules.spend_scandal)
  if crown:at() == guest then guest:offer("give up the Crown"):does(rules.spend_crown) end
end

--- A scandal discarded at the Ball adds the prestige printed on it.
---@param guest Player
---@param card Card
function rules.spend_scandal(guest, card)
  discard:add(card)
  prestige[guest] = prestige[guest] + card.prestige
end

--- The Crown, given up at the Ball, adds prestige and belongs to nobody.
---@param guest Player
function rules.spend_crown(guest)
  crown:put(nil)
  prestige[guest] = prestige[guest] + params.crown_prestige
end

--- A total that another guest has already drops to the next lower free number. Only 0 is shared.
---@param guest Player
function rules.give_way(guest)
  while prestige[guest] > 0 and #game.marked(prestige, prestige[guest]) > 1 do
    prestige[guest] = prestige[guest] - 1
  end
end

--- With enough prestige a guest may take the next title up: a free one, or else a later guest's.
---@param guest Player
---@param later Player[]
function rules.seek_title(guest, later)
  local old = title[guest]:top()
  local wanted = title_of_rank[old.rank + 1]
  if not wanted or prestige[guest] < wanted.worth then return end

  local source = titles
  if titles:find("rank", wanted.rank) then
    if not guest:may("become", { wanted.name }) then return end
  else
    local holder = guest:may("take the title of", later, function(other)
      return title[other]:top().rank == wanted.rank
    end)
    if not holder then return end
    source = title[holder]
  end
  title[guest]:add(source:find("rank", wanted.rank))
  source:add(old)
  guest:track("titles taken")
end

--- You may end the round once all the scoring markers are gone.
---@param _player Player
---@return boolean
function rules.can_close_round(_player)
  return markers:get() == 0
end

--- End Round: later rounds pay more for it.
---@param player Player
function rules.close_round(player)
  player:gain(params.end_round_points * game.round())
  game.end_round()
end
