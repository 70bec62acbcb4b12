--- Questions about plain Lua lists. Piles and grids answer the same ones with their own methods.
local list = {}

--- Adds up the items, or what `value` gives for each.
---@generic T
---@param items T[]
---@param value? fun(item: T): number
---@return number
function list.sum(items, value)
  local total = 0
  for _, item in ipairs(items) do
    total = total + (value and value(item) or item)
  end
  return total
end

--- Counts the items that pass a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return integer
function list.count(items, test)
  local count = 0
  for _, item in ipairs(items) do
    if test(item) then count = count + 1 end
  end
  return count
end

--- The first item that passes a test, if any does.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T?
function list.find(items, test)
  for _, item in ipairs(items) do
    if test(item) then return item end
  end
end

--- Whether a value is in the list.
---@generic T
---@param items T[]
---@param wanted T
---@return boolean
function list.has(items, wanted)
  for _, item in ipairs(items) do
    if item == wanted then return true end
  end
  return false
end

--- A new list of the items that pass a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T[]
function list.filter(items, test)
  local kept = {}
  for _, item in ipairs(items) do
    if test(item) then kept[#kept + 1] = item end
  end
  return kept
end

--- A new list of what `change` gives for each item.
---@generic T, U
---@param items T[]
---@param change fun(item: T): U
---@return U[]
function list.map(items, change)
  local changed = {}
  for index, item in ipairs(items) do
    changed[index] = change(item)
  end
  return changed
end

--- Every item that ties for the highest value, in order, and that value.
---@generic T
---@param items T[]
---@param value fun(item: T): number
---@return T[] best
---@return number? highest
function list.best(items, value)
  local best, highest = {}, nil
  for _, item in ipairs(items) do
    local worth = value(item)
    if worth == highest then
      best[#best + 1] = item
    elseif highest == nil or worth > highest then
      best, highest = { item }, worth
    end
  end
  return best, highest
end

return list
