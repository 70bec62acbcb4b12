--- How the table looks: each territory as a family tree. Options name a person by the number shown, or by #1.
local game = require("game")

local rules, parts = game.rules, game.components

game.display {
  symbols = { married = "♥", single = "♡", subject = "♟" },
  colours = { married = "red", subject = "brown" },
  hide = { "generation", "parent", "soldiers", "garrison", "spouses" },
  shapes = { deck = "square" },
  log = {
    status = false,
    territory = "{now} gains a person from {before}.",
    garrison = "{owner} gains a soldier.",
    spouses = "A spouse comes from {before}.",
  },
}

--- A person, with their children as branches.
---@param territory Pile
---@param person Card
---@return Picture
local function family_tree(territory, person)
  local tree = { layout = "tree", person }
  if #territory > 1 then table.insert(tree, { note = "#" .. territory:position(person), on = person }) end
  for _, child in ipairs(territory:cards(parts.parent, person)) do
    table.insert(tree, family_tree(territory, child))
  end
  return tree
end

---@return Picture
function rules.picture()
  local picture = { { parts.deck, short = true } }
  for _, player in ipairs(game.players) do
    local empire = { layout = "across", short = true }
    for _, territory in ipairs(parts.territory:owned_by(player)) do
      table.insert(empire, { title = territory, family_tree(territory, territory[1]) })
      local soldiers = #parts.soldiers[territory]
      if soldiers > 0 then table.insert(empire, { note = "soldiers " .. soldiers, on = territory }) end
    end
    table.insert(picture, { title = player, empire, { parts.hand[player], short = true } })
    table.insert(picture, { note = "would score " .. rules.score(player), on = player })
  end
  return picture
end
