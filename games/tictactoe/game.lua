local game = require("game")

game.about {
  title = "Tic-tac-toe",
  designer = "traditional",
  summary = "Take turns to mark a space. Three in a line wins.",
  players = 2,
}

local rules = game.rules
local params = game.params {
  size = { default = 3, min = 1, max = 19, doc = "Spaces along each side of the board." },
  line = { default = 3, min = 1, max = 19, doc = "Marks in a line that win." },
}
game.endings {
  line = "A player has made a line.",
  board_full = "Nobody has, and the board is full.",
}

local board = game.grid("board", { width = params.size, height = params.size })

--- Mark a vacant space. Making a line wins.
---@param player Player
function rules.turn(player)
  local space = player:choose("mark", board.vacant)
  space:put(player)
  if space:line() >= params.line then
    player:gain(1)
    game.finish("line")
  elseif #board.vacant == 0 then
    game.finish("board_full")
  end
end
