---@meta
-- The globals of a test file, which is one whose name ends in _test.lua.

---Groups tests under a heading. Groups may nest.
---@param name string
---@param body fun()
function describe(name, body) end

---Runs one test. It fails on any error, and if it expects nothing.
---```lua
---it("lets seat 1 start", function() expect(scenario {}):turn("P1") end)
---```
---@param name string
---@param body fun()
function it(name, body) end

---Says what a value, a scenario or a figure should be. Expectations chain.
---```lua
---expect(t.rules.row_score(row)):is(8)
---expect(t):score("P1", 8):turn("P2")
---```
---@param value any
---@return Expectation
---@overload fun(value: Scenario): ScenarioExpectation
function expect(value) end

---@class RuleSetOptions
---@field game? string A path or id. By default, the game beside the test file.
---@field players? integer By default, the fewest that the game allows.
---@field variants? string[] By default, the variant that the test file is named after.
---@field set? table<string, any> Params, or "card.NAME.FIELD", as for --set.

---@class ScenarioOptions: RuleSetOptions
---@field seed? integer By default, 1.
---@field setup? "now"|"later"|"random" Stop at setup's first decision, stop before setup, or decide at random.
---@field record? string The text of a saved game to replay, in place of every other option.

---Starts a game, plays its setup, and pauses before the first turn.
---```lua
---local t = scenario { players = 3, set = { rows = 2 } }
---```
---@param options? ScenarioOptions
---@return Scenario
function scenario(options) end

---@class SimulationOptions: RuleSetOptions
---@field games? integer By default, 1000.
---@field seed? integer By default, 1.
---@field bots? string[] As for --bots.
---@field against? RuleSetOptions A rule set that plays the same deals. `{}` is the base game.

---Plays many games, for a balance test.
---```lua
---expect(simulate { games = 4000 }:figure("each_seat_win_share")):is_below(0.55)
---```
---@param options? SimulationOptions
---@return Simulation
function simulate(options) end

--- In a test, something on the table or its label, such as `"P1"`, `"deck"`, `"P2.row3"`, `"c4"` or `"blue 3"`.
---@alias Named any

--- In a test, a card, its name, or a Lua table of its fields, such as `{ family = "blue" }`.
---@alias NamedCard any

---One game to arrange, play and inspect. Any other field is what the game's script calls by that
---name: `t.game`, `t.rules`, `t.params`, `t.P1`, `t.deck`, `t.hand[t.P1]`.
---@class Scenario
---@field [string] any
local Scenario = {}

---Adds cards to the top of a pile, or the right of a row, and returns them.
---@param pile Named
---@param ... NamedCard
---@return any ...
function Scenario:put(pile, ...) end

---Makes a pile hold just these cards, and returns them. A stack is listed from its top.
---@param pile Named
---@param ... NamedCard
---@return any ...
function Scenario:fill(pile, ...) end

---Puts cards on a deck so that the first named is drawn first, and returns them.
---@param pile Named
---@param ... NamedCard
---@return any ...
function Scenario:stack(pile, ...) end

---Takes all that is in some piles, grids or spaces out of the game.
---@param ... Named
function Scenario:empty(...) end

---Puts a card, which it returns, or a player's piece on a space.
---@param space Named
---@param piece NamedCard
---@return any
function Scenario:lay(space, piece) end

---Sets a counter, a player's points, or what a token stands on.
---@param thing Named
---@param value any
function Scenario:set(thing, value) end

---Writes a mark on something. The value is true if it is left out.
---@param mark any
---@param on Named
---@param value? any
function Scenario:mark(mark, on, value) end

---Fixes a die's next rolls. The die "chance" fixes game.random.
---@param die Named
---@param ... any
function Scenario:dice(die, ...) end

---Between turns, says whose turn is next, and its number, round and phase.
---@param where { seat?: Named, turn?: integer, round?: integer, phase?: string }
function Scenario:go_to(where) end

---Makes the next decisions by label, starting turns as needed.
---@param ... string
function Scenario:choose(...) end

---Plays on from a pause to the next decision, or to the next pause if that comes first.
function Scenario:play() end

---Plays at random: for some turns, until a function returns true, or to the end.
---@param stop? integer|fun(): any
function Scenario:skip(stop) end

---Returns what a label names, or the card of that name in a pile.
---@param name Named
---@param pile? Named
---@return any
function Scenario:find(name, pile) end

---Returns the names of a pile's cards: a stack from its top, a row from its left, a hand sorted.
---@param pile Named
---@return string[]
function Scenario:cards(pile) end

---Returns a player's score as the game stands.
---@param player Named
---@return number
function Scenario:score(player) end

---Returns the labels of the next decision's options.
---@return string[]
function Scenario:options() end

---Returns the game's picture of its table, as a player sees it or with everything face up.
---@param player? Named
---@return string
function Scenario:picture(player) end

---@class Simulation
local Simulation = {}

---Returns a figure by name, such as "turns", "seat1_win_share" or "ending:stalemate".
---@param name string
---@return any
function Simulation:figure(name) end

---Returns how much higher a figure is than under the rule set given as `against`.
---@param name string
---@return any
function Simulation:change(name) end

---@class Expectation
local Expectation = {}

---Compares tables by their contents. A card, pile or player equals its label.
---@param value any
---@return Expectation
function Expectation:is(value) end

--- The value differs, by the comparison that `is` makes.
---@param value any
---@return Expectation
function Expectation:is_not(value) end

---For a figure, its whole interval must be above the bound.
---@param bound number
---@return Expectation
function Expectation:is_above(bound) end

---For a figure, its whole interval must be below the bound.
---@param bound number
---@return Expectation
function Expectation:is_below(bound) end

---For a figure, its whole interval must be within the margin.
---@param target number
---@param margin number
---@return Expectation
function Expectation:is_near(target, margin) end

---A list, pile or text holds each of these. A card is named by its label or its fields.
---@param ... any
---@return Expectation
function Expectation:has(...) end

---A list, pile or text holds none of these.
---@param ... any
---@return Expectation
function Expectation:lacks(...) end

---A function raises an error whose message holds this text.
---@param text string
---@return Expectation
function Expectation:fails(text) end

---@class ScenarioExpectation
local ScenarioExpectation = {}

--- The player has this score, as the game stands.
---@param player Named
---@param score number
---@return ScenarioExpectation
function ScenarioExpectation:score(player, score) end

---A pile or space holds just these: a stack from its top, a row from its left, a hand in any order.
---@param place Named
---@param ... any
---@return ScenarioExpectation
function ScenarioExpectation:holds(place, ...) end

---A pile has this many cards, or a grid this many occupied spaces.
---@param place Named
---@param count integer
---@return ScenarioExpectation
function ScenarioExpectation:count(place, count) end

---A counter holds this value, a player has this many points, or a token stands on this.
---@param thing Named
---@param value any
---@return ScenarioExpectation
function ScenarioExpectation:value(thing, value) end

---A mark has this value on something. If you leave the value out, it is `true`.
---@param mark any
---@param on Named
---@param value? any
---@return ScenarioExpectation
function ScenarioExpectation:mark(mark, on, value) end

---This player's turn is running, or is next.
---@param player Named
---@return ScenarioExpectation
function ScenarioExpectation:turn(player) end

---The next decision is this player's.
---@param player Named
---@return ScenarioExpectation
function ScenarioExpectation:asks(player) end

---The next decision has an option that begins with each of these.
---@param ... string
---@return ScenarioExpectation
function ScenarioExpectation:offers(...) end

---The next decision has no option that begins with any of these.
---@param ... string
---@return ScenarioExpectation
function ScenarioExpectation:does_not_offer(...) end

---The next decision has just these options, in any order.
---@param ... string
---@return ScenarioExpectation
function ScenarioExpectation:offers_only(...) end

---A player knows every card of these cards, piles, grids or spaces, or sees these counters.
---@param player Named
---@param ... Named
---@return ScenarioExpectation
function ScenarioExpectation:sees(player, ...) end

---A player knows no card of these, and sees none of these counters.
---@param player Named
---@param ... Named
---@return ScenarioExpectation
function ScenarioExpectation:does_not_see(player, ...) end

---The game has ended this way, or with nil, has not ended.
---@param name string|nil
---@return ScenarioExpectation
function ScenarioExpectation:ending(name) end

---The game is over, and just these players won.
---@param ... Named
---@return ScenarioExpectation
function ScenarioExpectation:winners(...) end
