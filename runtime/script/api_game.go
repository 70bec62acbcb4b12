package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/fault"
	"houserules/runtime/match"
	"houserules/runtime/sandbox"
	"houserules/runtime/table"
)

// function is one function of a module that Go provides.
type function struct {
	name   string
	effect effect
	run    func(c call) int
}

// module binds functions into a table, in which an unknown name is an error.
func (r *Rules) module(name string, functions []function) *lua.LTable {
	module := r.state.L.CreateTable(0, len(functions))
	for _, f := range functions {
		qualified := name + "." + f.name
		module.RawSetString(f.name, r.state.L.NewFunction(func(L *lua.LState) int {
			c := call{r, L, qualified}
			if c.admit(f.effect, 0); r.table == nil && !slices.Contains(beforeAbout, qualified) {
				c.needAbout()
			}
			return f.run(c)
		}))
	}
	r.state.FreezeTable(module, "the module "+name, "Define rules in game.rules, as in: function rules.setup() ... end. "+
		"Declare everything else by calling a function, as in: game.params { ... }")
	return r.strict(module, "function of "+name)
}

var beforeAbout = []string{"game.about", "game.params", "game.endings", "game.turns", "game.sheet", "game.range"}

func (c call) needAbout() {
	c.fail(`Put this line first: game.about { title = "My Game", players = { 2, 4 } }`, "%s cannot come before game.about", c.name)
}

// strict makes reading a missing key of a table an error that names the nearest key.
func (r *Rules) strict(t *lua.LTable, what string) *lua.LTable {
	metatable := r.state.L.CreateTable(0, 2)
	metatable.RawSetString("__metatable", lua.LFalse)
	metatable.RawSetString("__index", r.state.L.NewFunction(func(L *lua.LState) int {
		name := sandbox.ToString(L.Get(2))
		if t == r.gameTable && name == "players" {
			call{r, L, "game.players"}.needAbout()
		}
		sandbox.FailHint(L, fault.Choices(name, keysOf(t)), "there is no %s named %q", what, name)
		return 0
	}))
	t.Metatable = metatable
	return t
}

func (r *Rules) bindGameModule() {
	L := r.state.L
	r.gameTable = r.module("game", slices.Concat(structureFunctions, componentFunctions, playFunctions))
	r.ruleTable, r.paramTable = r.strict(L.NewTable(), "rule"), r.strict(L.NewTable(), "param")
	r.componentTable = r.strict(L.NewTable(), "component")
	r.state.FreezeTable(r.paramTable, "params", "A variant sets a param with variant.set. Keep a number that changes in a game.counter.")
	r.state.FreezeTable(r.componentTable, "the components", "Change a deck with variant.add_cards, change_card or remove_card, or declare a new component.")
	r.gameTable.RawSetString("rules", r.ruleTable)
	r.gameTable.RawSetString("components", r.componentTable)
	r.gameTable.RawSetString("ends", r.shared(listOf(r, []lua.LString{"left", "right"}, func(end lua.LString) lua.LValue { return end })))
}

var structureFunctions = []function{
	{"about", declares, declareAbout},
	{"params", reads, declareParams},
	{"endings", declares, declareEndings},
	{"turns", declares, func(c call) int {
		o := c.optionsIn(c.luaTable(1), "phases", "open_rounds")
		c.definition.OpenRounds = o.flag("open_rounds", c.definition.OpenRounds)
		if phases := o.luaTable("phases"); phases != nil {
			c.definition.Phases = nil
			for _, phase := range pairs(phases) {
				c.definition.Phases = append(c.definition.Phases, sandbox.ToString(phase))
			}
		}
		return 0
	}},
	{"invariant", declares, func(c call) int {
		c.invariants = append(c.invariants, invariant{c.text(1), c.function(2), sandbox.Caller(c.L)})
		return 0
	}},
}

func declareAbout(c call) int {
	o := c.optionsIn(c.luaTable(1), "title", "designer", "summary", "players")
	if c.unplayed != nil {
		c.fail("A variant introduces itself with variant.about.", "game.about can be called only once")
	}
	players := o.playerRange()
	for _, v := range c.game.variants {
		if v.players != [2]int{} {
			players = v.players
		}
	}
	c.about = About{o.text("title"), o.text("designer"), o.text("summary"), players[0], players[1]}
	if limit := c.game.request.Limits.Seats; players[0] > limit {
		c.fail("Raise the limit with --max-seats.", "the game needs more than the limit of %d seats", limit)
	}
	c.definition.Players = c.seatCount()
	c.unplayed = table.New(c.definition.Players)
	c.table = c.unplayed
	for seat := range c.definition.Players {
		fields := c.L.CreateTable(0, 8)
		fields.RawSetString("seat", integer(seat+1))
		c.players = append(c.players, c.newHandle(&playerClass, seat, fields))
	}
	c.gameTable.RawSetString("players", c.shared(c.playerList(table.AllSeats(c.definition.Players))))
	return 0
}

func (o options) playerRange() [2]int {
	low, high := o.get("players"), o.get("players")
	if pair, isPair := low.(*lua.LTable); isPair && pair.Len() == 2 {
		low, high = pair.RawGetInt(1), pair.RawGetInt(2)
	}
	fewest, lowIsWhole := wholeNumber(low)
	most, highIsWhole := wholeNumber(high)
	if !lowIsWhole || !highIsWhole || fewest < 1 || most < fewest || most > table.MaxSeats {
		o.fail("Write players = 2, or the fewest and the most: players = { 2, 5 }", "%s needs the number of players, from 1 to %d", o.name, table.MaxSeats)
	}
	return [2]int{fewest, most}
}

func declareEndings(c call) int {
	for key, declaration := range pairs(c.luaTable(1)) {
		ending := match.Ending{Name: sandbox.ToString(key), Doc: sandbox.ToString(declaration)}
		if _, isNamed := key.(lua.LString); !isNamed {
			ending = match.Ending{Name: ending.Doc}
		} else if described, isTable := declaration.(*lua.LTable); isTable {
			o := c.optionsIn(described, "doc", "limit")
			ending.Doc, ending.Limit = o.text("doc"), o.flag("limit", false)
		}
		if !isName(ending.Name) || slices.Contains(c.endingNames(), ending.Name) {
			c.fail(`Write: game.endings { deck_empty = "The deck has run out." }`, "%q cannot name a new ending: it is taken, or is not a plain name", ending.Name)
		}
		c.definition.Endings = append(c.definition.Endings, ending)
	}
	return 0
}

func (r *Rules) endingNames() []string {
	names := make([]string, len(r.definition.Endings))
	for i, ending := range r.definition.Endings {
		names[i] = ending.Name
	}
	return names
}

// finish ends the game by a named ending, with the winners if they are not nil.
func (r *Rules) finish(ending, winners lua.LValue) error {
	name, isText := ending.(lua.LString)
	if !isText {
		return faultf(`Return a name from game.endings: if #deck == 0 then return "deck_empty" end`, "an ending must be a name, not %s", describe(ending))
	}
	index := slices.IndexFunc(r.definition.Endings, func(e match.Ending) bool { return e.Name == string(name) })
	if index < 0 {
		hint := fault.Suggest(string(name), r.endingNames())
		if hint == "" {
			hint = "Declare it at the top of the file: game.endings { " + string(name) + ` = "What it means." }`
		}
		return faultf(hint, "there is no ending named %q", string(name))
	}
	if winners != lua.LNil {
		seats, ok := seatsOf(winners)
		if !ok {
			return faultf("", "the winners must be a player or a list of players, not %s", describe(winners))
		}
		r.match.NameWinners(seats)
	}
	r.match.Finish(index)
	return nil
}

var playFunctions = []function{
	{"finish", changes, func(c call) int {
		c.check(c.finish(c.L.Get(1), c.L.Get(2)))
		sandbox.Unwind()
		return 0
	}},
	{"end_round", changes | bare, func(c call) int { c.match.EndRound(); return 0 }},
	{"end_phase", changes | bare, func(c call) int { c.match.EndPhase(); return 0 }},
	{"is_round_over", follows | bare, func(c call) int { return c.push(lua.LBool(c.match.RoundEnding())) }},
	{"reverse_order", changes | bare, func(c call) int { c.match.ReverseOrder(); return 0 }},
	{"round", follows | bare, func(c call) int { return c.push(integer(c.match.Round)) }},
	{"turn", follows | bare, func(c call) int { return c.push(integer(c.match.Turns)) }},
	{"phase", follows | bare, func(c call) int { return c.push(c.phase()) }},
	{"current_player", follows | bare, func(c call) int { return c.push(c.player(c.match.Seat)) }},
	{"starting_player", follows | bare, func(c call) int { return c.push(c.player(c.match.Starter)) }},
	{"in_play", follows | bare, func(c call) int {
		if c.match.Out == 0 {
			return c.push(c.gameTable.RawGetString("players"))
		}
		return c.push(c.playerList(c.match.InPlay()))
	}},
	{"simultaneous", asks, simultaneous},
	{"secretly", asks, secretly},
	{"random", changes, func(c call) int {
		if c.given(2) {
			c.fail("For a number between two others, use math.random(first, last).", "game.random takes only the highest number")
		}
		if c.integer(1) < 1 {
			c.wrong(1, "a whole number, 1 or more,")
		}
		return c.push(integer(c.table.Random(c.integer(1)) + 1))
	}},
	{"range", reads, numberRange},
	{"card", reads, findCard},
	{"marked", reads, listMarked},
	{"unmark", changes, unmark},
	{"track", changes, func(c call) int { return c.track(1, table.NoSeat) }},
	{"announce", changes, announce},
	{"depict", reads, depict},
}

func numberRange(c call) int {
	bounds := [2]int{c.integer(1), c.integer(2)}
	if list := c.ranges[bounds]; list != nil {
		return c.push(list)
	}
	size, limit := max(bounds[1]-bounds[0]+1, 0), c.definition.MaxCandidates
	if size > limit {
		c.fail("Raise the limit with --max-candidates.", "this range is longer than the limit of %d candidates", limit)
	}
	sandbox.Charge(c.L, size)
	list := c.L.CreateTable(size, 0)
	for i := range size {
		list.RawSetInt(i+1, integer(bounds[0]+i))
	}
	const longestKept, mostKept = 128, 512
	if size <= longestKept && len(c.ranges) < mostKept {
		c.ranges[bounds] = c.shared(list)
	}
	return c.push(list)
}

func findCard(c call) int {
	name, layout := c.text(1), c.table.Layout
	sandbox.Charge(c.L, len(layout.CardFaces))
	for card := range table.Card(len(layout.CardFaces)) {
		if face := layout.FaceOf(card); face.Name == name || face.Field(c.fields["name"]).Text == name {
			return c.push(c.cards[card])
		}
	}
	c.fail(fault.Choices(name, c.cardNames()), "there is no card named %q", name)
	return 0
}

// track reads a metric's name and value, from an argument on.
func (c call) track(index, seat int) int {
	const mostMetrics = 1000
	value := table.NumberValue(1)
	switch given := c.L.Get(index + 1).(type) {
	case *lua.LNilType:
		c.refuseBlank(index + 1)
	case lua.LNumber:
		value.Number = c.number(index + 1)
	case lua.LBool:
		value.Number = table.BoolValue(bool(given)).Number
	case lua.LString, *lua.LUserData:
		value = table.TextValue(sandbox.ToString(given))
	default:
		c.wrong(index+1, "a number, text, true or false")
	}
	if c.table.Track(c.text(index), seat, value); len(c.table.Metrics()) > mostMetrics {
		c.fail("Give each metric a fixed name.", "the game tracks more than the limit of %d metrics", mostMetrics)
	}
	return 0
}

func announce(c call) int {
	format := c.text(1)
	if slots, given := strings.Count(format, "%s"), c.L.GetTop()-1; slots != given {
		c.fail("", "game.announce needs one value for each %%s: it has %d, and was given %d", slots, given)
	}
	c.valueBuffer = c.valueBuffer[:0]
	for index := 2; index <= c.L.GetTop(); index++ {
		c.valueBuffer = append(c.valueBuffer, c.storable(index))
	}
	c.match.Announce(format, c.valueBuffer)
	return 0
}
