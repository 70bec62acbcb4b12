local game = require("game")
local list = require("list")

game.about {
  title = "Blood Lines",
  designer = "bhazzard",
  summary = "Pick political powers in secret, and grow family trees into an empire.",
  players = { 2, 5 },
}

local rules = game.rules
local params = game.params {
  deck_size = { default = 40, min = 2, max = 200, doc = "Cards in the deck, for each player." },
  hand_size = { default = 5, min = 0, max = 30, doc = "Cards in a starting hand." },
  draw_every = { default = 3, min = 1, max = 20, doc = "Everyone draws in each age that is a multiple of this." },
  cards_drawn = { default = 1, min = 0, max = 10, doc = "Cards that each player then draws." },
  treasurer_points = { default = 1, min = 0, max = 10, doc = "What the Treasurer scores for each territory." },
  territory_points = { default = 3, min = 0, max = 20, doc = "What each territory adds at the end." },
  generation_step = { default = 1, min = 0, max = 10, doc = "A generation adds this times its number at the end." },
  territories_to_end = { default = 10, min = 2, max = 30, doc = "One player's territories that end the game." },
  generations_to_end = { default = 10, min = 2, max = 30, doc = "One territory's generations that end the game." },
  age_limit = { default = 100, min = 1, max = 1000, doc = "The age after which the game ends anyway." },
  generation_points = {
    values = { "each_territory", "deepest_only" }, ruling = true,
    doc = "Whether every territory's generations score, or only those of a player's deepest.",
  },
}
game.turns { open_rounds = true }
game.endings {
  ten_territories = "A player has enough territories.",
  ten_generations = "A territory has enough generations.",
  age_limit = { doc = "The last age has passed.", limit = true },
}

local deck = game.deck("deck", { { name = "subject", qty = params.deck_size * #game.players } }, { shuffled = false })
local hand = game.each_player(game.hand, "hand")

-- A territory is a row of the people in its tree. A spouse is never picked, and so lies apart.
local territories = game.series("territory", { shape = "row" })
local spouses = game.pile("spouses")
local status = game.mark("status") -- on a person: "single" or "married"
local generation = game.mark("generation") -- on a person
local parent = game.mark("parent") -- on a person: the one whose marriage they came from

local garrisons = game.series("garrison", { visible = "nobody" })
local soldiers = game.mark("soldiers") -- on a territory: its garrison

require("picture")

--- The six powers, in the order that they resolve, each with the name of its rule.
local powers = {
  { name = "Battalion General", rule = "general" },
  { name = "Grand Admiral", rule = "admiral" },
  { name = "Archbishop", rule = "archbishop" },
  { name = "Midwife", rule = "midwife" },
  { name = "Treasurer", rule = "treasurer" },
  { name = "Imperialist", rule = "imperialist" },
}

---@param person Card
---@return Player
local function ruler_of(person)
  return person:location().owner
end

--- Everyone starts with one territory, ruled by a king and queen.
function rules.setup()
  for _, player in ipairs(game.players) do
    local king = deck:top() --[[@as Card]]
    rules.found_territory(player, king)
    rules.marry(king, deck:top() --[[@as Card]])
  end
  for _, player in ipairs(game.players) do hand[player]:draw(deck, params.hand_size) end
end

--- A turn is an age, and its player is the lead. In some ages everyone draws. Then everyone picks a power, and the
--- six powers are called in order.
---@param lead Player
function rules.turn(lead)
  local order = lead:and_others()
  if game.turn() % params.draw_every == 0 then
    for _, player in ipairs(order) do hand[player]:draw(deck, params.cards_drawn) end
  end

  local picks = rules.pick_powers(order, powers)
  local picked = list.map(order, function(player) return picks[player] end)
  for _, power in ipairs(powers) do
    if list.has(picked, power) then rules.call_power(power, order, picks) end
  end
end

--- When a power is called, those who picked it reveal it, and then use it in turn. The other picks
--- stay secret.
---@param power table
---@param order Player[]
---@param picks table<Player, table>
function rules.call_power(power, order, picks)
  for _, player in ipairs(order) do
    if picks[player] == power then game.announce("%s reveals the %s.", player, power.name) end
  end
  for _, player in ipairs(order) do
    if picks[player] == power then rules[power.rule](player) end
  end
end

--- Everyone picks one of the powers, at the same time and in secret.
---@param order Player[]
---@param choices table[]
---@return table<Player, table>
function rules.pick_powers(order, choices)
  local function pick(player) return player:choose("pick", choices) end
  return game.secretly(function() return game.simultaneous(pick, order) end)
end

--- Battalion General: one of your territories with soldiers attacks an opponent's.
---@param player Player
function rules.general(player)
  local armed = list.filter(territories:owned_by(player), rules.has_soldiers)
  if #armed == 0 then return end
  player:offer("attack from", armed, rules.targets(player)):does(rules.attack)
  player:choose_if_able()
end

--- Only a territory with soldiers can attack.
---@param territory Pile
---@return boolean
function rules.has_soldiers(territory)
  return #soldiers[territory] > 0
end

--- A General attacks only the territories of opponents.
---@param player Player
---@return Pile[]
function rules.targets(player)
  local targets = {}
  for _, territory in ipairs(territories) do
    if territory.owner ~= player and rules.is_target(territory) then targets[#targets + 1] = territory end
  end
  return targets
end

--- Only a territory with soldiers can be attacked.
---@param territory Pile
---@return boolean
function rules.is_target(territory)
  return rules.has_soldiers(territory)
end

--- Take as many of the target's soldiers into your hand as you attack with. Your own stay.
---@param player Player
---@param from Pile
---@param target Pile
function rules.attack(player, from, target)
  hand[player]:draw(soldiers[target], #soldiers[from])
  player:track("attacks")
end

--- Grand Admiral: a card from your hand becomes a soldier.
---@param player Player
function rules.admiral(player)
  if #hand[player] == 0 then return end
  soldiers[player:choose("reinforce", territories:owned_by(player))]:draw(hand[player])
end

--- Archbishop: a single person of yours marries an opponent's, who may not be a founder.
---@param player Player
function rules.archbishop(player)
  local ours, theirs = {}, {}
  for _, person in ipairs(game.marked(status, "single")) do
    if ruler_of(person) == player then
      ours[#ours + 1] = person
    elseif generation[person] > 1 then
      theirs[#theirs + 1] = person
    end
  end
  local person, spouse = player:choose_if_able("marry", ours, theirs)
  if not person then return end
  rules.marry(person, spouse)
  player:track("marriages")
end

--- The spouse leaves any tree, and shares the person's place from now on.
---@param person Card
---@param spouse Card
function rules.marry(person, spouse)
  status[spouse], generation[spouse], parent[spouse] = nil, nil, nil
  spouses:add(spouse)
  status[person] = "married"
end

--- Midwife: a card from your hand becomes the child of one of your couples.
---@param player Player
function rules.midwife(player)
  if #hand[player] == 0 then return end
  player:offer("give a child to", game.marked(status, "married")):when(rules.is_subject):does(rules.bear_child)
  player:choose_if_able()
end

--- Your subjects are the people in your territories.
---@param player Player
---@param person Card
---@return boolean
function rules.is_subject(player, person)
  return ruler_of(person) == player
end

--- A child is single, and lives with its parents, one generation later.
---@param player Player
---@param couple Card
function rules.bear_child(player, couple)
  local child = couple:location():draw(hand[player])
  status[child], generation[child], parent[child] = "single", generation[couple] + 1, couple
  player:track("births")
end

--- Treasurer: score for each of your territories.
---@param player Player
function rules.treasurer(player)
  player:gain(#territories:owned_by(player) * params.treasurer_points)
end

--- Imperialist: one of your heirs founds a new territory.
---@param player Player
function rules.imperialist(player)
  local founder = player:choose_if_able("found a territory with", rules.heirs_of(player))
  if not founder then return end
  rules.found_territory(player, founder)
  player:track("territories founded")
end

--- Your heirs are the latest generation of each of your territories, unless that is its founder.
---@param player Player
---@return Card[]
function rules.heirs_of(player)
  local heirs = {}
  for _, territory in ipairs(territories:owned_by(player)) do
    if #territory > 1 then
      for _, heir in ipairs(territory:cards(generation, rules.generations(territory))) do heirs[#heirs + 1] = heir end
    end
  end
  return heirs
end

--- A new territory has no soldiers, and its founder is its first generation.
---@param player Player
---@param founder Card
function rules.found_territory(player, founder)
  local territory = territories:create(player)
  soldiers[territory] = garrisons:create(player)
  territory:add(founder)
  generation[founder], parent[founder] = 1, nil
end

--- A territory has as many generations as its latest person.
---@param territory Pile
---@return integer
function rules.generations(territory)
  return generation[territory:highest(generation)]
end

--- The game ends after an age in which a player has enough territories, or a territory has enough generations. It
--- also ends after the last age.
function rules.ending()
  for _, player in ipairs(game.players) do
    if #territories:owned_by(player) >= params.territories_to_end then return "ten_territories" end
  end
  if #game.marked(generation, params.generations_to_end) > 0 then return "ten_generations" end
  if game.turn() >= params.age_limit then return "age_limit" end
end

--- Territories and their generations add to the Treasurer's points.
---@param player Player
---@return number
function rules.score(player)
  local owned = territories:owned_by(player)
  local lineages = owned
  if params.generation_points == "deepest_only" then
    local deepest = list.best(owned, rules.generations)
    lineages = { deepest[1] }
  end
  return player:points() + #owned * params.territory_points + list.sum(lineages, rules.lineage_score)
end

--- The first generation adds 1, the second 2, and so on.
---@param territory Pile
---@return number
function rules.lineage_score(territory)
  local count = rules.generations(territory)
  return params.generation_step * count * (count + 1) / 2
end

--- For bots: the score, with something for each person and card that could found a territory.
---@param player Player
---@return number
function rules.evaluate(player)
  local heirs = list.sum(territories:owned_by(player), function(territory) return #territory - 1 end)
  return rules.score(player) + heirs + #hand[player] / 2
end

game.invariant("every married person has one spouse", function() return #game.marked(status, "married") == #spouses end)
game.invariant("a child lives with its parents, one generation later", function()
  return list.all(game.marked(parent), function(child)
    return child:location() == parent[child]:location() and generation[child] == generation[parent[child]] + 1
  end)
end)
