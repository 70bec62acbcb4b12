---@meta

--- One card or tile. Its fields are the columns of its sheet, and never change; a blank is nil.
---@class Card
---@field name string
---@field [string] any
local Card = {}

--- Shows the card to everyone, where it lies. Others lose track of a card that leaves a hand for a
--- hidden place, so move it first and reveal it there.
function Card:reveal() end

--- Shows the card to some players, where it lies.
---@param players Player|Player[]
function Card:show_to(players) end

--- The pile or space where the card lies.
---@return any
function Card:location() end

--- How to get one value from a card: the name of a field, a mark, or a function.
---@alias Key string|Mark|fun(card: any): any

--- Questions that piles and grids answer about their cards. A key is a field's name, a mark, or a
--- function of a card. A key alone picks the cards for which it is true; with a value, those for
--- which it equals the value.
---@class Cards
local Cards = {}

--- A new list of the cards, or of those that a key picks.
--- ```lua
--- local reds = hand[player]:cards("colour", "red")
--- ```
---@param key? Key
---@param value? Storable
---@return Card[]
function Cards:cards(key, value) end

--- How many cards there are, or how many a key picks.
---@param key? Key
---@param value? Storable
---@return integer
function Cards:count(key, value) end

--- The topmost card that a key picks.
---@param key Key
---@param value? Storable
---@return Card?
function Cards:find(key, value) end

--- The total of a key over the cards, or over those that a second key picks. Blanks count as 0.
--- ```lua
--- local strength = army:sum("strength", "kind", "knight")
--- ```
---@param key Key
---@param picking_key? Key
---@param value? Storable
---@return number
function Cards:sum(key, picking_key, value) end

--- The different values of a key among the cards, in ascending order.
---@param key Key
---@return any[]
function Cards:distinct(key) end

--- The card whose key is highest. The first wins a tie.
---@param key Key
---@return Card?
function Cards:highest(key) end

--- The card whose key is lowest. The first wins a tie.
---@param key Key
---@return Card?
function Cards:lowest(key) end

--- A place in a pile: one of its ends, or a number that counts from 1 at the bottom or the left.
---@alias Position "top"|"bottom"|"left"|"right"|integer

--- A deck, pile, hand, bag or row. `#pile` counts its cards, `pile[1]` is the bottom or left one,
--- and `ipairs(pile)` walks them as they were when the loop began.
---@class Pile: Cards
---@field name string
---@field owner Player Nil if it is nobody's.
---@field [integer] Card
local Pile = {}

--- Moves a card here from wherever it lies. The default position is the top, or right.
---@param card Card
---@param position? Position
function Pile:add(card, position) end

--- Draws cards from another pile, 1 by default, as far as it has them. Returns the last one drawn.
--- It never takes the same card twice, even if they go to the pile that refills the other.
--- ```lua
--- hand[player]:draw(deck, 5)
--- ```
---@param from Pile
---@param count? integer
---@param position? Position
---@return Card?
function Pile:draw(from, count, position) end

--- Whether a draw from this pile would give a card, counting its refill.
---@return boolean
function Pile:can_draw() end

--- Turns up the next card for everyone to see, and returns it. It stays until it is moved.
--- In a hand or bag it is a random card, and a draw would pick again: move this one with `add`.
---@return Card?
function Pile:reveal() end

--- Moves all the cards to another pile, keeping their order. Those of a bag come out at random.
---@param to Pile
---@param position? Position
function Pile:move_all(to, position) end

--- Puts the cards in random order.
function Pile:shuffle() end

--- Turns the pile end for end.
function Pile:reverse() end

--- Inside `rules.narrow_deal`, tells bots that a hidden card lies between two positions of this
--- pile, counted from the bottom. It does nothing to a card whose place the bot knows.
---
---     deck:confine(game.card("Winter"), 1, 10)
---@param card Card
---@param first integer
---@param last integer
function Pile:confine(card, first, last) end

--- A random card, which stays where it is.
---@return Card?
function Pile:random() end

--- Shows all the cards to some players.
---@param players Player|Player[]
function Pile:show_to(players) end

--- Gives a pile of a series to another player.
---@param player Player
function Pile:give_to(player) end

--- The top or right card. A bag that nobody sees into has none.
---@return Card?
function Pile:top() end

--- The bottom or left card.
---@return Card?
function Pile:bottom() end

--- The card at an end or a position.
---@param position Position
---@return Card?
function Pile:card_at(position) end

--- Whether a card lies here.
---@param card Card
---@return boolean
function Pile:has(card) end

--- A card's position here, counted from the bottom or left.
---@param card Card
---@return integer?
function Pile:position(card) end

--- The piles of one kind that have been created in this game. It works as a list of them.
---@class Series
---@field [integer] Pile
local Series = {}

--- Makes a new empty pile.
---@param owner? Player
---@return Pile
function Series:create(owner) end

--- A new list of one player's piles, oldest first.
---@param player Player
---@return Pile[]
function Series:owned_by(player) end
