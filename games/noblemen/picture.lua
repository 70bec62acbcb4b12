--- How the table looks: the supply with its prices, and each estate with its features outlined.
local game = require("game")

local rules, params, parts = game.rules, game.params(), game.components

local families = { "Tudor", "Howard", "Seymour", "Dudley", "Grey" }
local players = #game.players

---@param card Card
---@return string?
local function card_text(card)
  if card.rank then return "Needs {worth} prestige, and scores {worth} a round." end
  if not card.forests then return card.text end

  local needs = {}
  for _, field in ipairs { "forests", "plantations", "gardens" } do
    if card[field] > 0 then table.insert(needs, card[field] .. " " .. field:sub(1, card[field] == 1 and -2 or -1)) end
  end
  return "Needs " .. table.concat(needs, ", ") .. "."
end

game.display {
  corner = "worth",
  colours = {
    wood = "green", farm = "gold", pond = "blue", clearing = "grey",
    Forest = "green", Plantation = "gold", Garden = "blue", crown = "gold",
    Castle = "black", Palace = "purple", Church = "brown", Folly = "pink",
  },
  symbols = {
    wood = "♣", farm = "☰", pond = "≈", clearing = "○",
    Castle = "♜", Palace = "♛", Church = "✝", Folly = "⌂", man = "♟", crown = "♔",
  },
  names = {
    markers = "scoring markers", donations = "Donate", bribes = "Bribe", balls = "Ball",
    taxes = "taxes left", men = "men left", turns_left = "turns left",
    castles = "Castles", palaces = "Palaces", churches = "Churches", follies = "Follies", deck = "scandal deck",
  },
  hide = { "feature", "in_feature", "turns_left", "follies_built", "title" },
  hide_fields = { "feature", "rank", "forests", "plantations", "gardens" },
  text = card_text,
  log = {
    estate = "{owner} lays a {it}.",
    building = "A {now} is built on {it}.",
    feature = "A {now} forms at {it}.",
    man = "A man of {now} stands at {it}.",
    prestige = "{it} has {now} prestige.",
    crown = "{now} takes the Crown.",
    title = "{owner} is now {it}.",
    markers = "Scoring markers left: {now}.",
    donations = false, bribes = false, balls = false, taxes = false, men = false,
    castles = false, palaces = false, churches = false,
  },
  pieces = {
    Castle = (params.castles + 1) * players,
    Palace = params.palaces * players,
    Church = (players + params.extra_churches) * params.rounds,
    Folly = #parts.follies,
    ["scoring marker"] = params.scoring_markers,
  },
}
for _, look in ipairs { { "deck", "red", "✉" }, { "titles", "purple", "⚜" }, { "follies", "pink", "⌂" } } do
  local pile, colour, symbol = unpack(look)
  for _, name in ipairs(parts[pile]:distinct("name")) do
    game.display { colours = { [name] = colour }, symbols = { [name] = symbol } }
  end
end
for _, player in ipairs(game.players) do
  game.display { pieces = { [tostring(player) .. ".man"] = params.men } }
end

---@param component Counter|Pile
---@param price number
---@return PictureNote
local function price_of(component, price)
  return { note = "$" .. price, on = component }
end

--- The four spaces of the feature whose lower left space is `corner`.
---@param corner Space
---@return PictureNote
local function outline(corner)
  local estate, x, y, kind = corner.grid, corner.x, corner.y, parts.feature[corner]
  local spaces = { corner, estate:space(x + 1, y), estate:space(x, y + 1), estate:space(x + 1, y + 1) }
  return { note = kind, on = spaces, colour = kind, outline = true }
end

---@return Picture?
function rules.picture()
  if #parts.title[game.players[1]] == 0 then return nil end -- not yet set up

  local picture = {
    ("Round %d of %d: at most %d more turns."):format(game.round(), params.rounds, parts.turns_left:get()),
    { title = "Uses left", parts.markers, parts.donations, parts.bribes, parts.balls },
    { title = "For sale", parts.castles, parts.palaces, parts.churches },
    { layout = "across", short = true, parts.display, parts.follies, parts.titles },
    { layout = "across", short = true, parts.bag, parts.donated, parts.deck, parts.discard },
    price_of(parts.bribes, params.bribe_cost),
    price_of(parts.castles, params.castle_cost),
    price_of(parts.palaces, params.palace_cost),
    price_of(parts.churches, rules.church_price()),
    price_of(parts.follies, params.folly_cost),
  }
  for _, player in ipairs(game.players) do
    local words = parts.title[player]:distinct("name")
    table.insert(words, families[player.seat] or "family")
    table.insert(picture, { note = table.concat(words, " "), on = player, colour = "purple" })
  end
  for _, corner in ipairs(game.marked(parts.feature)) do table.insert(picture, outline(corner)) end
  return picture
end
