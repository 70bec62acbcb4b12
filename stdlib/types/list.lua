---@meta list

--- Questions about plain Lua lists. Piles and grids answer the same ones with their own methods.
---@class list
local list = {}

--- Adds up the items, or what `value` gives for each. Nil and false count as 0.
---@generic T
---@param items T[]
---@param value? fun(item: T): number|false|nil
---@return number
function list.sum(items, value) end

--- Counts the items that pass a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return integer
function list.count(items, test) end

--- The first item that passes a test, if any does.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T?
function list.find(items, test) end

--- Whether any item passes a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return boolean
function list.any(items, test) end

--- Whether every item passes a test. It is true of an empty list.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return boolean
function list.all(items, test) end

--- Whether a value is in the list.
---@generic T
---@param items T[]
---@param wanted T
---@return boolean
function list.has(items, wanted) end

--- A new list of the items that pass a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T[]
function list.filter(items, test) end

--- A new list of what `change` gives for each item.
---@generic T, U
---@param items T[]
---@param change fun(item: T): U
---@return U[]
function list.map(items, change) end

--- Every item that ties for the highest value, in order, and that value. An item whose value is nil
--- or false is left out.
---@generic T
---@param items T[]
---@param value fun(item: T): number|false|nil
---@return T[] best
---@return number? highest
function list.best(items, value) end

--- Every item that ties for the lowest value, in order, and that value. An item whose value is nil
--- or false is left out.
---@generic T
---@param items T[]
---@param value fun(item: T): number|false|nil
---@return T[] least
---@return number? lowest
function list.least(items, value) end

return list
