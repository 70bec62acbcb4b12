-- A seat that saves can buy the Manor later, which is better than a Cottage now.
local game = require("game")
game.about { title = "Shop", players = 2 }
local params = game.params {
  fault = { values = { "none", "rule", "evaluate", "weight", "confine" }, doc = "What goes wrong." },
}
game.endings { closed = "The shop has closed." }

local rules = game.rules
local shop = game.deck("shop", {
  { name = "Cottage", worth = 1, qty = 2 }, { name = "Manor, Grand", worth = 5, qty = 2 },
}, { visible = "everyone", shuffled = false })
local sold = game.pile("sold")
local saved = game.mark("saved")

function rules.turn(player)
  if game.round() == 1 then player:offer("save") end
  player:offer("buy", shop, function(card) return card.worth == 1 and game.round() == 1 or card.worth > 1 and saved[player] end)
  local name, card = player:may()
  if name == "save" then saved[player] = true end
  if card then
    if params.fault == "rule" and card.worth > 1 then error("the Manor is haunted") end
    if params.fault == "confine" then shop:confine(card, 1, 1) end
    sold:add(card)
    player:gain(card.worth)
  end
end

function rules.end_round(round)
  if round == 2 then game.finish("closed") end
end

if params.fault == "evaluate" then
  function rules.evaluate() return "well" end
elseif params.fault == "weight" then
  function rules.weight() return -1 end
end
