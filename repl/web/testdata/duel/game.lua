-- A small game with every kind of secret: hands, a deck, a response, a secret choice and a simultaneous one.
local game = require("game")
local responses = require("responses")

game.about { title = "Duel", players = { 2, 3 } }
game.endings { done = "Two rounds were played." }

local rules = game.rules
local params = game.params { prize = { default = 1, min = 1, doc = "Points for a strike that lands." } }

local deck = game.deck("deck", {
  { name = "Sword", qty = 4, text = "<img src=x onerror='document.title=1'> Strikes." },
  { name = "Shield", qty = 3 },
  { name = "Amulet" }, { name = "Bauble" }, { name = "Charm" }, { name = "Dagger" },
})
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")
local plan = game.each_player(game.counter, "plan", { visible = "owner" })

function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck, 2) end
end

---@param card Card
function rules.blocks(card) return card.name == "Shield" end

--- A strike scores unless it is blocked.
---@param player Player
function rules.strike(player)
  local _, shield = responses.first(player, function(other) return other:may("block", hand[other], rules.blocks) end)
  if shield then discard:add(shield) else player:gain(params.prize) end
end

---@param player Player
function rules.turn(player)
  local action = player:choose("do", { "strike", "plot", "bid", "fail" })
  if action == "strike" then
    rules.strike(player)
  elseif action == "plot" then
    game.secretly(function()
      while player:may("scheme", { "north", "south" }) do plan[player]:add(1) end
    end)
  elseif action == "bid" then
    local bids = game.simultaneous(function(bidder)
      return bidder:choose("bid", game.range(1, 3)) * bidder:choose("times", game.range(1, 2))
    end)
    for _, bidder in ipairs(game.players) do bidder:gain(bids[bidder]) end
  elseif params.prize == 1 then
    error("the top card is " .. deck:top().name)
  end
end

function rules.ending()
  if game.turn() >= 2 * #game.players then return "done" end
end
