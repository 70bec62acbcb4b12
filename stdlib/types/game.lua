---@meta game

--- The `game` module declares a game's parts at the top of its file, and runs its turn loop.
---@class game
---@field rules Rules The game's named rules. Define them here, and call them through here.
---@field players Player[] Every player, in seat order. It exists once `game.about` has run.
---@field components table<string, any> Every component, by the name it was declared with.
---@field ends Side[] The two ends of a row, to choose between.
local game = {}

--- One end of a row.
---@alias Side "left"|"right"

--- Who can see a component. Its owner is the player for whom `game.each_player` declared it.
---@alias Visibility "everyone"|"owner"|"others"|"nobody"

--- What a mark can hold or be written on, and what a token can stand on.
---@alias Storable number|string|boolean|Card|Pile|Player|Space|Grid|Counter|Token|Die

--- What a column of a card sheet holds.
---@alias ColumnType "text"|"number"|"boolean"

--- The rules that the engine calls. Only `turn` is required; add any others that the game needs.
---@class Rules
---@field setup? fun() Runs once, after the decks are shuffled.
---@field start_round? fun(round: integer) Runs before each round.
---@field start_phase? fun(phase: string) Runs before each phase.
---@field turn fun(player: Player) Plays one turn.
---@field end_phase? fun(phase: string) Runs after each phase.
---@field end_round? fun(round: integer) Runs after each round.
---@field ending? fun(): string?, (Player|Player[])? Names the ending, and any winners, to end the game.
---@field score? fun(player: Player): number A player's score if the game ended now. The default is their points.
---@field tie_break? fun(player: Player): number, ... Numbers that decide between equal scores, in order. More wins.
---@field team? fun(player: Player): integer Players of one team add up their scores and tie-breaks, and win together.
---@field picture? fun(viewer: Player?): (Picture|string)? Arranges the table. Cards unseen by the viewer read "?".
---@field evaluate? fun(player: Player): number For bots: how well a player is doing, where the score says too little.
---@field weight? fun(player: Player, name: string, ...): number? For bots: how readily to imagine taking an option.
---@field narrow_deal? fun() For bots: corrects a guess at the hidden cards, with `pile:confine`.
---@field [string] function

---@class About
---@field title? string
---@field designer? string
---@field summary? string
---@field players integer|integer[] The number of players, or the fewest and the most.

--- Introduces the game. Call it first.
--- ```lua
--- game.about { title = "Pig", players = { 2, 6 } }
--- ```
---@param about About
function game.about(about) end

---@class ParamDeclaration
---@field default? number|string|boolean|number[] Gives the type too. It may be left out if there are `values`.
---@field doc? string
---@field min? number
---@field max? number
---@field decimal? boolean Allows fractions, though the default is whole.
---@field values? (string|number)[] The only values allowed, the default first.
---@field ruling? boolean Marks the values as readings of an unclear rule.

--- Declares numbers and switches that `--set` and variants can change, and returns all the params.
--- ```lua
--- local params = game.params { hand_size = { default = 5, min = 1, doc = "Cards in a hand." } }
--- ```
---@param params? table<string, ParamDeclaration|number|string|boolean|number[]>
---@return table<string, any>
function game.params(params) end

--- Names the ways the game can end. Mark one that only stops an endless game as a `limit`.
--- ```lua
--- game.endings { deck_empty = "The deck ran out.", stalemate = { doc = "300 turns.", limit = true } }
--- ```
---@param endings table<string, string|{ doc?: string, limit?: boolean }>
function game.endings(endings) end

---@class TurnOptions
---@field phases? string[] The phases of each round, in order.
---@field open_rounds? boolean A phase or round lasts until the rules end it, not for one turn each.

--- Shapes the rounds. Without it, a round is one turn for each player in play.
---@param options TurnOptions
function game.turns(options) end

--- Declares something that must be true between any two turns, for `check` to test.
--- ```lua
--- game.invariant("no hand passes 10", function() return #hand[game.players[1]] <= 10 end)
--- ```
---@param claim string
---@param holds fun(): any
function game.invariant(claim, holds) end

---@class PileOptions
---@field visible? Visibility Who sees the cards that lie here.
---@field refill? Pile Shuffled into this pile when a card must be drawn and it is empty.

---@class SheetOptions
---@field columns? table<string, ColumnType> The types of a sheet's columns.
---@field sheet? string The tab of a workbook that holds the cards.
---@field quantity? string|false The column that gives each card's number of copies. False makes each row one card.

---@class DeckOptions: PileOptions, SheetOptions
---@field shuffled? boolean False keeps the order of the list, its first card on top.
---@field only? fun(card: table): any Keeps only the cards that pass.

--- Declares a face-down pile, shuffled as the game begins, from a sheet or a list of cards.
--- ```lua
--- local deck = game.deck("deck", "cards.csv", { refill = discard })
--- local coins = game.deck("coins", { { name = "Copper", worth = 1, qty = 7 } })
--- ```
---@param name string
---@param cards? string|table[]
---@param options? DeckOptions
---@return Pile
function game.deck(name, cards, options) end

--- Declares a hidden pile with no order: each draw takes a random card. Its cards are listed,
--- found and poured out in a random order too.
---@param name string
---@param cards? string|table[]
---@param options? DeckOptions
---@return Pile
function game.bag(name, cards, options) end

--- Declares an empty face-up pile.
---@param name string
---@param options? PileOptions
---@return Pile
function game.pile(name, options) end

--- Declares an empty pile that only its owner sees. Drawing from it takes a random card.
--- ```lua
--- local hand = game.each_player(game.hand, "hand")
--- ```
---@param name string
---@param options? PileOptions
---@return Pile
function game.hand(name, options) end

--- Declares an empty face-up line of cards, which grows at either end.
---@param name string
---@param options? PileOptions
---@return Pile
function game.row(name, options) end

--- Declares a list of numbered rows.
---@param name string
---@param count integer
---@param options? { visible?: Visibility }
---@return Pile[]
function game.rows(name, count, options) end

--- Declares a kind of pile that the rules create during play. Its shape says who sees it by default.
---@param name string
---@param options? { visible?: Visibility, shape?: "pile"|"row"|"hand"|"bag" }
---@return Series
function game.series(name, options) end

---@class GridOptions
---@field width? integer
---@field height? integer
---@field hex? boolean Hexes in axial coordinates: x runs right, and y up and to the right.
---@field radius? integer A hexagon of hexes around (0,0).
---@field visible? Visibility

--- Declares a grid. With no size it has no edges. Otherwise (1,1), or "a1", is its bottom left.
---@param name string
---@param options? GridOptions
---@return Grid
function game.grid(name, options) end

---@class BoardOptions
---@field places? string|table A list of names or tables, or a sheet. The default is those that the links name.
---@field links? string|table A list of pairs of names, or a sheet with the columns `from` and `to`.
---@field visible? Visibility

--- Declares a board of named places, and links between them that run both ways. Each place and each
--- link is a space. Either may have fields of your own. Give the places an `x` and a `y` to say
--- where they are drawn.
--- ```lua
--- local map = game.board("map", {
---   places = { "Ash", "Elm", { "Oak", port = true } },
---   links = { { "Ash", "Elm", miles = 2 }, { "Elm", "Oak", miles = 5 } },
--- })
--- ```
---@param name string
---@param options BoardOptions
---@return Grid
function game.board(name, options) end

---@class CounterOptions
---@field start? number
---@field min? number Going below it is an error.
---@field max? number Going above it is an error.
---@field visible? Visibility
---@field open_changes? boolean It is hidden, but changes in the open, so bots may work it out.

--- Declares a number that changes during play.
---@param name string
---@param options? CounterOptions
---@return Counter
function game.counter(name, options) end

--- Declares one piece that stands on one thing at a time, or nowhere. Everyone sees it.
---@param name string
---@return Token
function game.token(name) end

--- Declares a value that can be written on any card, pile, space, player or word, and is read
--- and written as a table is. Everyone sees it, unless `visible` says otherwise. Its owner is the
--- player that it was declared for, or else the player that it is on, or whose pile or grid it is on.
--- ```lua
--- local damage = game.mark("damage", { default = 0 })
--- function rules.hit(card) damage[card] = damage[card] + 1 end
--- ```
---@param name string
---@param options? { default?: Storable, visible?: Visibility }
---@return Mark
function game.mark(name, options) end

--- Declares a die with a number of sides, 6 by default, or with a list of faces.
---@param name string
---@param faces? integer|Storable[]
---@param options? { visible?: Visibility } Who sees its rolls. Keep a secret roll in a secret mark or counter.
---@return Die
function game.die(name, faces, options) end

--- Declares a component for each player, and returns them by player. Given only a function, it
--- calls that with each player.
--- ```lua
--- local money = game.each_player(game.counter, "money", { start = 10 })
--- local deck = game.each_player(function(player) return game.deck("deck", cards_for(player)) end)
--- ```
---@generic T
---@param declare fun(...: any): T
---@param ... any
---@return { [Player]: T }
function game.each_player(declare, ...) end

--- Reads a sheet as a list of plain tables, with a `qty` field where that is not 1. Variants and
--- `--set` change its rows as they change a deck's cards.
---@param file string
---@param options? SheetOptions
---@return table[]
function game.sheet(file, options) end

--- Ends the game at once. The best score wins, unless winners are given; `{}` means nobody.
---@param ending string
---@param winners? Player|Player[]
function game.finish(ending, winners) end

--- Ends the round when this turn is over. Extra turns are lost.
function game.end_round() end

--- Ends the phase when this turn is over. Extra turns are lost.
function game.end_phase() end

--- Whether `game.end_round` has been called in this round.
---@return boolean
function game.is_round_over() end

--- Makes play pass the other way.
function game.reverse_order() end

--- The number of this round, from 1.
---@return integer
function game.round() end

--- The number of turns begun so far, this one included.
---@return integer
function game.turn() end

--- The name of this phase.
---@return string
function game.phase() end

--- Whose turn it is, or was last. It is nil before the first turn.
---@return Player
function game.current_player() end

--- Who took the first turn.
---@return Player
function game.starting_player() end

--- The players who are not eliminated, in seat order.
---@return Player[]
function game.in_play() end

--- Has players choose in secret, and returns what the function gave for each. The choices are
--- then shown, but a hidden card stays hidden until it is played or revealed.
--- ```lua
--- local role = game.simultaneous(function(player) return player:choose("take", roles) end)
--- ```
---@generic T
---@param choose fun(player: Player): T
---@param players? Player[] The default is all in play.
---@return { [Player]: T }
function game.simultaneous(choose, players) end

--- Runs a function whose choices, rolls and changes the other players do not see, and returns its results.
---@param body function
---@return any ...
function game.secretly(body) end

--- A whole number from 1 to `most`, which no player sees. For a roll in the open, declare a die.
---@param most integer
---@return integer
function game.random(most) end

--- The whole numbers from `first` to `last`, as a read-only list to choose from.
---@param first integer
---@param last integer
---@return integer[]
function game.range(first, last) end

--- The first card of a name.
---@param name string
---@return Card
function game.card(name) end

--- Checks the spelling of an option's name or label as a bot loads, and returns it. A word that is
--- nowhere in the game is an error.
---@param name string
---@return string
function game.option(name) end

--- Everything that bears a mark, or bears it with one value other than its default.
---@param mark Mark
---@param value? Storable
---@return any[]
function game.marked(mark, value) end

--- Takes a mark off everything.
---@param mark Mark
function game.unmark(mark) end

--- Adds to a metric of this game for the reports, 1 by default. Text names a category instead.
---@param metric string
---@param value? number|string|boolean
function game.track(metric, value) end

--- Tells the players something. Each `%s` shows a value as each of them sees it.
--- ```lua
--- game.announce("%s claims %s", player, asset)
--- ```
---@param text string
---@param ... Storable
function game.announce(text, ...) end

---@class Display
---@field colour_by? string|string[] The field that gives a card its colour. Of several, the first that it has.
---@field corner? string|string[] The field that is a card's main number.
---@field colours? table<string, string> A colour for each word: a name such as "red", or "#rrggbb".
---@field symbols? table<string, string> A symbol for each word.
---@field names? table<string, string> What to call a component, a field or a word.
---@field hide? string|string[] Components and marks that are not worth drawing.
---@field hide_fields? string|string[] Fields that are not worth printing on a card.
---@field text? fun(card: Card): string? A card's text, in place of its `text` field.
---@field log? table<string, string|false> The log's sentence for a change to each component.
---@field dice? string|string[] Marks that count the dice on each face, as a pool does.
---@field pieces? table<string, integer> Loose pieces to print, and how many of each.
---@field shapes? table<string, "card"|"square"|"hex"> The shape in which to print each deck.

--- Says how the game looks in the terminal, in the browser and on paper. Each call adds to the last.
--- ```lua
--- game.display { colour_by = "family", corner = "rank", symbols = { flirt = "♥" }, hide = { "passes" } }
--- ```
---@param display Display
function game.display(display) end

--- A group of things to draw: text, cards, components, notes and other groups.
---@class Picture
---@field title? string|Player|Pile A group at the top whose title is a player lies in front of them.
---@field layout? "down"|"across"|"tree" A tree has its first item at the root.
---@field short? boolean Draws the cards small, by their `short` names.
---@field key? boolean Explains the short names, and is shown only in the terminal.
---@field [integer] Storable|Picture|PictureNote

--- A few words in a picture.
---@class PictureNote
---@field note string
---@field on? Storable|Storable[] What it lies on. Without this, it stands by itself.
---@field symbol? string Stands for the note on a board.
---@field colour? string A colour, or a word that has one.
---@field outline? boolean Draws a line round the spaces that it lies on.

--- The default picture of one component, or of the whole table, for use in `rules.picture`.
---@param component? Storable
---@return string
function game.depict(component) end

return game
