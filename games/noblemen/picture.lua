--- The table in text: the supply, and then each family with a map of its estate.
local game = require("game")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components
local building, feature, in_feature, man = parts.building, parts.feature, parts.in_feature, parts.man

local families = { "Tudor", "Howard", "Seymour", "Dudley", "Grey" }
local widest_map = 18 -- columns of an estate that fit across the page

local title_worths = table.concat(list.map(parts.titles:distinct("rank"), function(rank)
  local title = parts.titles:find("rank", rank)
  return title.name .. " " .. title.worth
end), ", ")

---@param space Space
---@return string
local function symbol(space)
  local tile = space:occupant()
  if not tile then return #space:occupants_around() > 0 and "." or "" end
  if building[space] then return building[space]:sub(1, 2) end
  local letter = tile.short or tile.name:sub(1, 1)
  return in_feature[space] and letter:upper() or letter
end

--- Maps an estate and the spaces round it, with x below and y at the side.
---@param lines string[]
---@param estate Grid
local function add_map(lines, estate)
  local left, right, bottom, top = 0, 0, 0, 0
  for _, space in ipairs(estate.frontier) do
    left, right = math.min(left, space.x), math.max(right, space.x)
    bottom, top = math.min(bottom, space.y), math.max(top, space.y)
  end
  for first = left, right, widest_map do
    for y = top, bottom - 1, -1 do
      local line = ("%5s"):format(y < bottom and "" or y)
      for x = first, math.min(right, first + widest_map - 1) do
        line = line .. ("%4s"):format(y < bottom and x or symbol(estate:space(x, y)))
      end
      table.insert(lines, (line:gsub(" +$", "")))
    end
  end
end

---@param lines string[]
---@param player Player
local function add_family(lines, player)
  local money = parts.money[player]:get()
  table.insert(lines, ("\n%s, %s of the %s family"):format(
    game.depict(player), parts.title[player]:top().name, families[player.seat]))
  table.insert(lines, ("  $%s; uses left: Tax %d, Men at Arms %d"):format(
    money or "?", parts.taxes[player]:get(), parts.men[player]:get()))
  table.insert(lines, game.depict(parts.hand[player]))
  table.insert(lines, game.depict(parts.scandals[player]))
  for _, card in ipairs(parts.scandals[player]) do
    if card.name ~= "?" and card.text then
      local amount = card.amount or card.legacy or card.prestige ~= 1 and card.prestige
      table.insert(lines, ("  %s: %s%s"):format(card.name, card.text, amount and " (" .. amount .. ")" or ""))
    end
  end
  add_map(lines, parts.estate[player])
  for _, corner in ipairs(game.marked(feature)) do
    if corner.grid.owner == player then
      local guard = man[corner] and ", with a man of " .. tostring(man[corner]) or ""
      table.insert(lines, ("  %s at (%d,%d)%s"):format(feature[corner], corner.x, corner.y, guard))
    end
  end
end

---@return string[]?
function rules.picture()
  if #parts.title[game.players[1]] == 0 then return nil end -- not yet set up

  local lines = {
    ("Round %d of %d: at most %d more turns; scoring markers %d"):format(
      game.round(), params.rounds, parts.turns_left:get(), parts.markers:get()),
    ("Uses left: Donate %d, Bribe %d ($%d a point), Ball %d"):format(
      parts.donations:get(), parts.bribes:get(), params.bribe_cost, parts.balls:get()),
    ("For sale: Castles %d ($%d), Palaces %d ($%d), Churches %d ($%d), Follies %d ($%d)"):format(
      parts.castles:get(), params.castle_cost, parts.palaces:get(), params.palace_cost,
      parts.churches:get(), rules.church_price(), #parts.follies, params.folly_cost),
    ("Bag %d, scandal deck %d, discards %d"):format(#parts.bag, #parts.deck, #parts.discard),
  }
  for _, pile in ipairs { parts.display, parts.donated, parts.titles, parts.follies } do
    if #pile > 0 then table.insert(lines, game.depict(pile)) end
  end
  for _, player in ipairs(game.players) do add_family(lines, player) end
  table.insert(lines, "\nw wood, f farm, p pond, c clearing; in capitals, part of a feature")
  table.insert(lines, "Ca Castle, Pa Palace, Ch Church, Fo Folly; a space is (column,row)")
  table.insert(lines, "Titles need and score: " .. title_worths)
  return lines
end
