--- How the table looks: the action under way, and each player's Court.
local game = require("game")

local rules, parts = game.rules, game.components

local texts = {
  clubs = "Attack: a player discards from their Holding.",
  diamonds = "Favour: draw, and then discard down to {hand_size}.",
  hearts = "Heal: add cards from the deck to your Holding.",
  spades = "Scheme: lift cards from hands and Holdings, and deal them back.",
}

game.display {
  symbols = { joker = "☺" },
  hide = { "courts", "patron", "declared", "power", "target", "lifted" },
  hide_fields = { "rank", "colour", "face", "joker" },
  text = function(card) return texts[card.suit] or "Assassinate a Royal in another player's Court." end,
  log = {
    patron = "The {it} joins {now}'s Court.",
    lifted = "{owner} lifts {it} from {before}.",
  },
}

---@return Picture?
local function action()
  local card, victim = parts.declared:top(), parts.target:at()
  if not card then return nil end
  local against = victim and " against " .. tostring(victim) or ""
  local title = ("%s acts%s with power %d"):format(tostring(game.current_player()), against, parts.power:get())
  return { title = title, card }
end

---@return Picture
function rules.picture()
  local picture = { action() or false, parts.deck, parts.discard }
  for _, player in ipairs(game.players) do
    local court, lifted = rules.court(player), parts.lifted[player]
    table.insert(picture, {
      title = player,
      #court > 0 and { title = "Court", short = true, unpack(court) },
      #lifted > 0 and lifted,
    })
  end
  return picture
end
