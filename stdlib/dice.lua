--- Pools of like dice, which are rolled together and then counted, spent or rolled again.
local game = require("game")

local dice = {}

---@class PoolOptions
---@field visible? Visibility Who sees the dice. The default is everyone.
---@field die? string The name of the pool's die. The default is the pool's name and "_die".

--- Dice that have been rolled. It knows how many show each face, and not which die is which.
---@class Pool
---@field faces any[] Each different face, in order.
---@field die Die
---@field showing Mark On each face, how many dice show it.
---@field face_named table<any, any> It has each face as a key and as a value. Any other key is an error.
local Pool = {}
Pool.__index = Pool

--- Rolls some more dice into the pool, 1 by default.
---@param count? integer
function Pool:roll(count)
  local die, showing = self.die, self.showing
  for _ = 1, count or 1 do
    local face = die:roll()
    showing[face] = showing[face] + 1
  end
end

--- How many dice show a face.
---@param face any
---@return integer
function Pool:count(face)
  return self.showing[self.face_named[face]]
end

--- How many dice the pool has, which `#pool` gives too.
---@return integer
function Pool:size()
  local size = 0
  for _, face in ipairs(self.faces) do size = size + self.showing[face] end
  return size
end

--- Adds up the dice, whose faces must be numbers.
---@return number
function Pool:sum()
  local sum = 0
  for _, face in ipairs(self.faces) do sum = sum + face * self.showing[face] end
  return sum
end

--- A new list of the face of each die, in the order of the faces.
--- ```lua
--- for _, face in ipairs(player:choose_up_to("reroll", pool:list(), 5)) do pool:reroll(face) end
--- ```
---@return any[]
function Pool:list()
  local shown = {}
  for _, face in ipairs(self.faces) do
    for _ = 1, self.showing[face] do shown[#shown + 1] = face end
  end
  return shown
end

--- A new list of the different faces that are showing.
---@return any[]
function Pool:distinct()
  local shown = {}
  for _, face in ipairs(self.faces) do
    if self.showing[face] > 0 then shown[#shown + 1] = face end
  end
  return shown
end

--- Puts in dice that show a face, 1 by default.
---@param face any
---@param count? integer
function Pool:add(face, count)
  self:spend(face, -(count or 1))
end

--- Takes out dice that show a face, 1 by default. It is an error if there are too few.
---@param face any
---@param count? integer
function Pool:spend(face, count)
  local left = self.showing[self.face_named[face]] - (count or 1)
  if left < 0 then error(("%s has too few dice that show %s"):format(tostring(self), tostring(face))) end
  self.showing[face] = left
end

--- Rolls again dice that show a face, 1 by default.
---@param face any
---@param count? integer
function Pool:reroll(face, count)
  self:spend(face, count)
  self:roll(count)
end

--- Takes out all the dice.
function Pool:clear()
  game.unmark(self.showing)
end

--- Tells everyone what the dice of a hidden pool show.
function Pool:reveal()
  local shown = self:list()
  for index, face in ipairs(shown) do shown[index] = tostring(face) end
  game.announce("%s shows %s.", tostring(self), #shown > 0 and table.concat(shown, ", ") or "no dice")
end

-- A pool is counted as a pile is, but its dice have no order in which to be listed.
local function refuse_listing() error("a pool is not a list. To go through its dice, use pool:list()") end
Pool.__len = Pool.size
Pool["(no list)"] = refuse_listing
setmetatable(Pool, {
  __index = function(_, key)
    if type(key) == "number" then refuse_listing() end
  end,
})
Pool.__tostring = function(pool) return tostring(pool.showing) end

--- Declares a pool, which starts empty. It is made of a die and a mark, and the mark has its name.
--- ```lua
--- local pool = dice.pool("pool", { "sword", "shield", "blank" })
--- local cup = game.each_player(dice.pool, "cup", 6, { visible = "owner" })
--- ```
---@param name string
---@param faces? integer|any[] The number of sides, 6 by default, or a list of faces.
---@param options? PoolOptions
---@return Pool
function dice.pool(name, faces, options)
  options = options or {}
  for option in pairs(options) do
    if option ~= "visible" and option ~= "die" then
      error(("dice.pool has no option %q. Choose from: visible, die."):format(tostring(option)))
    end
  end

  local pool = { faces = {}, face_named = {} }
  pool.die = game.die(options.die or name .. "_die", faces, { visible = options.visible })
  pool.showing = game.mark(name, { default = 0, visible = options.visible })
  game.display { dice = name }
  if type(faces) ~= "table" then faces = game.range(1, faces or 6) end
  for _, face in ipairs(faces) do
    if pool.face_named[face] == nil then table.insert(pool.faces, face) end
    pool.face_named[face] = face
  end
  setmetatable(pool.face_named, {
    __index = function(_, face) error(("no die of %s has the face %s"):format(name, tostring(face))) end,
  })
  return setmetatable(pool, Pool)
end

return dice
