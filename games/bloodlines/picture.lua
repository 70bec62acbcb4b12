--- The table in text: each territory as a family tree. Options name a person by the number shown.
local game = require("game")

local rules, parts = game.rules, game.components

--- Adds a person, and under them their children.
---@param lines string[]
---@param territory Pile
---@param person Card
local function add_branch(lines, territory, person)
  local generation = parts.generation[person]
  table.insert(lines, ("  %s#%d %s, generation %d"):format(
    (" "):rep(math.min(2 * generation, 40)), territory:position(person), parts.status[person], generation))
  for _, child in ipairs(territory:cards(parts.parent, person)) do add_branch(lines, territory, child) end
end

---@return string[]
function rules.picture()
  local lines = { ("Ages begun: %d; deck %d"):format(game.turn(), #parts.deck) }
  for _, player in ipairs(game.players) do
    table.insert(lines, ("\n%s; %d in hand; score if the game ended now: %d"):format(
      game.depict(player), #parts.hand[player], rules.score(player)))
    for _, territory in ipairs(parts.territory:owned_by(player)) do
      table.insert(lines, ("  %s, soldiers %d"):format(tostring(territory), #parts.soldiers[territory]))
      add_branch(lines, territory, territory[1])
    end
  end
  return lines
end
