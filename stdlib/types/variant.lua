---@meta variant

--- The `variant` module changes a game from a file of its own. A variant can also require `game`,
--- to declare params and components and to reach the base game's.
---@class variant
local variant = {}

---@class VariantAbout
---@field of string The game's id.
---@field summary? string
---@field players? integer|integer[] A new number of players, or the fewest and the most.
---@field conflicts? table<string, string> Variants that cannot be used with this one, and why.

--- Introduces the variant. Call it first.
--- ```lua
--- variant.about { of = "ushers", summary = "Only your own rows can be taken." }
--- ```
---@param about VariantAbout
function variant.about(about) end

--- Sets params, before the base game builds anything from them.
---@param params table<string, any>
function variant.set(params) end

--- Adds cards, from a sheet in the variant's folder or from a list, to a deck or bag. It can also
--- add rows to a sheet that `game.sheet` or `game.board` reads, named by its file, as in "belles.csv".
---@param deck string
---@param cards string|table[]
---@param options? SheetOptions
function variant.add_cards(deck, cards, options) end

--- Changes fields, or the `qty`, of every card of a name, or of a row of a `game.sheet`.
--- ```lua
--- variant.change_card("Scandal", { worth = 2, qty = 6 })
--- ```
---@param name string
---@param fields table<string, number|string|boolean>
function variant.change_card(name, fields) end

--- Takes every card of a name out of the game.
---@param name string
function variant.remove_card(name) end

--- Changes a rule through a function that gets the rule as it was, and then the rule's arguments.
--- ```lua
--- variant.wrap("row_score", function(base, row) return 2 * base(row) end)
--- ```
---@param rule string
---@param wrapper fun(base: function, ...: any): ...
---@param options? { replacing: string } With `replacing`, it takes the place of that variant's last wrap of the rule.
function variant.wrap(rule, wrapper, options) end

--- Replaces a rule. It is an error if an earlier variant has changed the same rule.
---@param rule string
---@param replacement function
function variant.replace(rule, replacement) end

--- Notes which version of each of the game's rules this variant was written to replace. If the game's
--- own rule changes, loading the variant says so, and gives the new code. `:variant save` writes this line.
--- ```lua
--- variant.copied { row_score = "e877398a" }
--- ```
---@param codes table<string, string>
function variant.copied(codes) end

--- Adds a rule that the game does not have, such as a new card's power.
---@param rule string
---@param definition function
function variant.add_rule(rule, definition) end

--- The file-level locals that the game's rules use, and its components, by name.
---@return table<string, any>
function variant.locals() end

return variant
