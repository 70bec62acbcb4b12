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

--- Asks the player for several different values of one domain, one decision at a time, and returns
--- them as a list. The list is short if the options run out. Once the player has the fewest, they
--- may pass. The filter gets a value, and the list of those chosen so far.
--- ```lua
--- local gifts = player:choose_several("give", hand[player], 3)
--- local spent = player:choose_several("spend", hand[player], { 1, 2 }, rules.is_coin)
--- ```
---@param name string
---@param domain any
---@param count integer|integer[] How many, or the fewest and the most.
---@param filter? fun(value: any, chosen: any[]): any
---@return any[]
function Player:choose_several(name, domain, count, filter) end

--- As `choose_several`, but the player may take none.
---@param name string
---@param domain any
---@param most number
---@param filter? fun(value: any, chosen: any[]): any
---@return any[]
function Player:choose_up_to(name, domain, most, filter) end

--- Adds one kind of option to the player's next decision.
--- ```lua
--- player:offer("draw"):when(rules.can_draw):does(rules.draw)
--- player:offer("play", hand[player]):does(rules.play)
--- player:choose()
--- ```
---@param name string
---@param ... any
---@return Offer
function Player:offer(name, ...) end

--- Takes back the offers of this name from the player's next decision, and says whether there were any.
--- ```lua
--- variant.wrap("offer_actions", function(base, player)
---   base(player)
---   player:withdraw("bribe")
--- end)
--- ```
---@param name string
---@return boolean
function Player:withdraw(name) end

--- Lets the player take one action after another, and returns how many they took. Before each
--- decision it calls `offer_actions`, whose offers carry their effects. It stops when nothing is on
--- offer, or when a player who has taken the fewest passes.
--- ```lua
--- player:take_actions({ 1, 3 }, rules.offer_tiles)
--- player:take_actions({ 0, math.huge }, rules.offer_trades)
--- ```
---@param count integer|number[] How many, or the fewest and the most.
---@param offer_actions fun(player: Player, taken: integer)
---@return integer
function Player:take_actions(count, offer_actions) end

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

--- An offer that has been made, and not yet decided. Each method returns the offer, so that calls chain.
---@class Offer
local Offer = {}

--- Allows only the options that pass a test. It is a filter that gets the player before the values.
---@param test fun(player: Player, ...: any): any
---@return Offer
function Offer:when(test) end

--- Says what happens if the offer is taken. The effect runs before `choose` returns.
---@param effect fun(player: Player, ...: any): any
---@return Offer
function Offer:does(effect) end
