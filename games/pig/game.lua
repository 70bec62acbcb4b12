local game = require("game")

game.about {
  title = "Pig",
  designer = "traditional, as described by John Scarne",
  summary = "Roll as long as you dare: a 1 loses the turn's total.",
  players = { 2, 6 },
}

local rules = game.rules
local params = game.params {
  goal = { default = 100, min = 1, doc = "Points that win." },
  sides = { default = 6, min = 2, max = 100, doc = "Sides of the die." },
}
game.endings { goal_reached = "A player has banked enough points." }

local die = game.die("die", params.sides)
local total = game.counter("total")

--- Roll or stop, again and again. Stopping banks the total, and you must stop once that would win.
---@param player Player
function rules.turn(player)
  while true do
    if player:points() + total:get() < params.goal then player:offer("roll") end
    player:offer("stop")
    if player:choose() == "stop" then
      player:gain(total:get())
      break
    end

    local roll = die:roll()
    if rules.busts(roll) then break end
    total:add(roll)
  end
  total:set(0)
  if player:points() >= params.goal then game.finish("goal_reached") end
end

--- A roll of 1 loses the total and ends the turn.
---@param roll integer
---@return boolean
function rules.busts(roll)
  return roll == 1
end
