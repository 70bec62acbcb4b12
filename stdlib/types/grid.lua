---@meta

--- Some of a grid's spaces, always up to date. It works as a list of them.
---@class Selection
---@field [integer] Space

--- A grid of squares or hexes, or the places or the links of a board. Each space holds one card or
--- one player's piece, or is vacant.
---@class Grid: Cards
---@field name string
---@field owner Player Nil if it is nobody's.
---@field width integer
---@field height integer
---@field spaces Selection Every space of a grid with edges.
---@field vacant Selection The vacant spaces of a grid with edges.
---@field occupied Selection The occupied spaces.
---@field frontier Selection The vacant spaces that share an edge with an occupied one.
---@field landings Selection The lowest vacant space of each column.
---@field links Grid The links of a board, each of which is a space. Links that meet are neighbours.
local Grid = {}

--- The space at x and y, or with a name such as "c4". It is nil off the edge. On a board, it
--- is the place or link with a name.
---@param x integer|string
---@param y? integer
---@return Space
function Grid:space(x, y) end

--- A new list of the spaces of one row.
---@param y integer
---@return Space[]
function Grid:row(y) end

--- A new list of the spaces of one column.
---@param x integer
---@return Space[]
function Grid:column(x) end

--- The connected groups of cards that are equal in a field, or only those with one value.
--- ```lua
--- local groups = board:groups("family", "Tudor", 8)
--- ```
---@param field string
---@param value? Storable
---@param neighbours? integer 4, the default, or 8 to count diagonals.
---@return Space[][]
function Grid:groups(field, value, neighbours) end

--- One square or hex of a grid, or a place or link of a board, which also has the fields written for it.
---@class Space
---@field name string As in "c4", "Ash" or "Ash-Elm".
---@field x integer
---@field y integer
---@field grid Grid
---@field from Space One end of a link.
---@field to Space Its other end.
---@field [string] any
local Space = {}

--- Puts a card, or a piece of a player's, on this vacant space.
---@param occupant Card|Player
function Space:put(occupant) end

--- Removes a player's piece. To remove a card, add it to a pile.
function Space:clear() end

--- Exchanges what stands on this space and on another. Tokens and marks on the spaces stay.
---@param other Space
function Space:swap(other) end

--- The card or player here, or nil.
---@return any
function Space:occupant() end

--- The space some steps away. It is nil off the edge.
---@param dx integer
---@param dy integer
---@return Space
function Space:offset(dx, dy) end

--- The spaces next to this one, as a read-only list. A hex always has 6.
---@param neighbours? integer 4, the default, or 8 to count diagonals.
---@return Space[]
function Space:neighbours(neighbours) end

--- A new list of the vacant spaces next to this one.
---@param neighbours? integer 4, the default, or 8 to count diagonals.
---@return Space[]
function Space:vacant_neighbours(neighbours) end

--- A new list of the cards and players next to this space.
---@param neighbours? integer 4, the default, or 8 to count diagonals.
---@return any[]
function Space:occupants_around(neighbours) end

--- The connected spaces that hold the same player's pieces, or cards equal in a field.
--- A card whose field is blank stands alone.
---@param field? string The default is the whole card.
---@param neighbours? integer 4, the default, or 8 to count diagonals.
---@return Space[]
function Space:group(field, neighbours) end

--- The length of the longest straight line through here of the same player's pieces, or of cards
--- equal in a field. Diagonals count.
---@param field? string The default is the whole card.
---@return integer
function Space:line(field) end

--- A new list of the links that end at this place.
---@return Space[]
function Space:links() end

--- The first link between this place and another, or nil.
---@param other Space
---@return Space?
function Space:link_to(other) end

--- The cheapest way to another space: each space after this one, and the cost. It is nil if there is
--- no way. A step goes to a neighbour, and costs 1. `step` is given the next space and, between
--- places, the link. It returns a cost, true for 1, or false to forbid the step.
--- ```lua
--- local path, miles = here:path_to(there, function(_, link) return link.miles end)
--- ```
---@param goal Space
---@param step? fun(next: Space, link: Space): any
---@return Space[]? path
---@return number? cost
function Space:path_to(goal, step) end

--- A new list of this space and all that it is connected to, the nearest first. `step` is as for
--- `path_to`.
--- ```lua
--- local network = home:reachable(function(_, link) return link:occupant() == player end)
--- ```
---@param step? fun(next: Space, link: Space): any
---@param most? number The most that the way to a space may cost.
---@return Space[]
function Space:reachable(step, most) end
