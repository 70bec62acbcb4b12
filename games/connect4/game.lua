local game = require("game")

game.about {
  title = "Connect Four",
  designer = "Howard Wexler and Ned Strongin",
  summary = "Drop discs into columns. Four in a line wins.",
  players = 2,
}

local rules = game.rules
local params = game.params {
  columns = { default = 7, min = 1, max = 26, doc = "The board's width." },
  rows = { default = 6, min = 1, max = 26, doc = "The board's height." },
  line = { default = 4, min = 1, max = 26, doc = "Discs in a line that win." },
}
game.endings {
  line = "A player has made a line.",
  board_full = "Nobody has, and the board is full.",
}

local board = game.grid("board", { width = params.columns, height = params.rows })

--- Drop a disc, which lands on the lowest vacant space of its column. Making a line wins.
---@param player Player
function rules.turn(player)
  local space = player:choose("drop", board.landings)
  space:put(player)
  if space:line() >= params.line then
    player:gain(1)
    game.finish("line")
  elseif #board.landings == 0 then
    game.finish("board_full")
  end
end
