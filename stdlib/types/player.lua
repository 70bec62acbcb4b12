---@meta

--- One seat at the table.
---
--- A decision is a name, then any number of domains, then an optional filter. A domain is a list,
--- a pile, a series or a grid's spaces. The options are every way to take one value from each
--- domain that the filter accepts. A filter may change nothing that it did not make itself.
---@class Player
---@field seat integer From 1.
local Player = {}

--- Asks the player to take an option, and returns its values. With no arguments it asks among the
--- offers made with `offer`, and returns the chosen offer's name first.
--- ```lua
--- local card, row = player:choose("play", hand[player], rows, rules.fits)
--- ```
---@param name? string
---@param ... any
---@return any ...
function Player:choose(name, ...) end

--- As `choose`, but the player may pass, which gives nil. With a name alone it asks yes or no.
--- ```lua
--- if player:may("use the power") then rules.power(player) end
--- ```
---@param name? string
---@param ... any
---@return any ...
function Player:may(name, ...) end

--- As `choose`, but it gives nil if there is no option.
---@param name? string
---@param ... any
---@return any ...
function Player:choose_if_able(name, ...) end

--- Adds one kind of option to the player's next decision.
--- ```lua
--- player:offer("draw")
--- player:offer("play", hand[player])
--- local action, card = player:choose()
--- ```
---@param name string
---@param ... any
function Player:offer(name, ...) end

--- Adds points, or takes them away if negative. Everyone sees points.
---@param points number
function Player:gain(points) end

--- The points gained so far.
---@return number
function Player:points() end

--- The next player in play.
---@return Player
function Player:next() end

--- The player in play before this one.
---@return Player
function Player:previous() end

--- The other players in play, in turn order, as a read-only list.
---@return Player[]
function Player:others() end

--- This player and then the others in play, in turn order, as a read-only list.
---@return Player[]
function Player:and_others() end

--- Makes this player go next, and play pass on from them. In setup it picks who starts.
function Player:take_next_turn() end

--- Gives this player a turn before play passes on.
function Player:take_extra_turn() end

--- Takes this player out of the turn order. They can win only with their team, or if named.
function Player:eliminate() end

--- Whether this player has been eliminated.
---@return boolean
function Player:is_out() end

--- Adds to a metric of this player for the reports, 1 by default. Text names a category instead.
--- ```lua
--- player:track("faction", "Tudor")
--- ```
---@param metric string
---@param value? number|string|boolean|Card
function Player:track(metric, value) end
