---@meta

--- A number that changes during play.
---@class Counter
local Counter = {}

--- The value. In a picture or a bot, a counter hidden from that seat gives nil.
---@return number
function Counter:get() end

--- Sets the value.
---@param value number
function Counter:set(value) end

--- Adds an amount, which may be negative, and returns the new value.
---@param amount number
---@return number
function Counter:add(amount) end

--- Moves an amount to another counter, as far as this one has it. Returns the amount moved.
---@param to Counter
---@param amount number
---@return number
function Counter:move_to(to, amount) end

--- One piece that stands on one thing at a time.
---@class Token
local Token = {}

--- Puts the token on something, or nowhere if nil.
---@param thing? Storable
function Token:put(thing) end

--- What the token stands on, or nil.
---@return any
function Token:at() end

--- A value written on things: read `mark[thing]`, and write `mark[thing] = value`.
---@class Mark
---@field [any] any

--- A die. Each has its own sequence of random rolls.
---@class Die
local Die = {}

--- Rolls in the open, and returns the face.
---@return any
function Die:roll() end
