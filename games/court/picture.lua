--- How the table looks: the court, with each player's die, and the two cards that their joker touches.
local game = require("game")
local doors = require("doors")

local rules, parts = game.rules, game.components

local texts = {
  king = "Leads to a card beside it. High wins a quip.",
  queen = "Leads along its row. Low wins a favor.",
  jack = "Leads along its column. The mover calls high or low, and the loser gives up a point.",
}

game.display {
  corner = "rank",
  symbols = { die = "⚅", joker = "☺" },
  names = { supply = "favors left", ["11"] = "J", ["12"] = "Q", ["13"] = "K" },
  hide = { "faces" },
  hide_fields = { "value", "colour", "face" },
  text = function(card) return texts[card.face] end,
  log = {
    die = "{owner} moves to {now}.",
    joker = "{owner} puts their joker at {now}.",
    discard = "{owner} shows the {it}.",
    quips = "{owner}'s quips: {now}.",
    favors = "{owner}'s favors: {now}.",
    supply = false,
  },
  pieces = { favor = game.params().favors },
  shapes = { faces = "card" },
}

---@return Picture
function rules.picture()
  local picture = { parts.court }
  for _, player in ipairs(game.players) do
    table.insert(picture, { title = player, { short = true, parts.discard[player] } })
    local door, name = doors.named[parts.joker[player]:at()], tostring(player)
    if door then
      local note = "beside " .. name .. "'s joker"
      table.insert(picture, { note = note, on = door.spaces, symbol = "☺" .. player.seat, colour = name })
    end
  end
  return picture
end
