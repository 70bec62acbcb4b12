package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
)

func (r *Rules) bindGameModule() {
	L := r.state.L
	r.gameTable = r.module("game", slices.Concat(structureFunctions, componentFunctions, playFunctions))
	r.ruleTable, r.paramTable = r.strict(L.NewTable(), "rule"), r.strict(L.NewTable(), "param")
	r.componentTable = r.strict(L.NewTable(), "component")
	r.state.FreezeTable(r.paramTable, "params",
		"A variant sets a param with variant.set. Keep a number that changes in a game.counter.")
	r.state.FreezeTable(r.componentTable, "the components",
		"Change a deck with variant.add_cards, change_card or remove_card, or declare a new component.")
	r.gameTable.RawSetString("rules", r.ruleTable)
	r.gameTable.RawSetString("components", r.componentTable)
	ends := listOf(r, []lua.LString{"left", "right"}, func(end lua.LString) lua.LValue { return end })
	r.gameTable.RawSetString("ends", r.shared(ends))
}

var structureFunctions = []function{
	{"about", declares, 1, declareAbout},
	{"params", reads, 1, declareParams},
	{"endings", declares, 1, declareEndings},
	{"display", declares, 1, declareDisplay},
	{"turns", declares, 1, func(c call) lua.LValue {
		o := c.NamedIn(c.Name(), c.luaTable(1), "phases", "open_rounds")
		c.definition.OpenRounds = o.Flag("open_rounds", c.definition.OpenRounds)
		if phases := o.Table("phases"); phases != nil {
			c.definition.Phases = nil
			for _, phase := range sandbox.Entries(phases) {
				c.definition.Phases = append(c.definition.Phases, sandbox.ToString(phase))
			}
		}
		return nil
	}},
	{"invariant", declares, 2, func(c call) lua.LValue {
		c.invariants = append(c.invariants, invariant{c.Text(1), c.Function(2), sandbox.Caller(c.Thread())})
		return nil
	}},
}

func declareAbout(c call) lua.LValue {
	o := c.NamedIn(c.Name(), c.luaTable(1), "title", "designer", "summary", "players")
	if c.unplayed != nil {
		c.Fail("A variant introduces itself with variant.about.", "game.about can be called only once")
	}
	players := c.playerRange(o)
	for _, v := range c.game.variants {
		if v.players != [2]int{} {
			players = v.players
		}
	}
	c.about = About{o.Text("title"), o.Text("designer"), o.Text("summary"), players[0], players[1]}
	if limit := c.game.options.Limits.Seats; players[0] > limit {
		c.Fail("Raise the limit with --max-seats.", "the game needs more than the limit of %d seats", limit)
	}
	c.definition.Players = c.seatCount()
	c.unplayed = table.New(c.definition.Players)
	c.table = c.unplayed
	for seat := range c.definition.Players {
		fields := c.state.L.CreateTable(0, 8)
		fields.RawSetString("seat", integer(seat+1))
		c.players = append(c.players, c.newHandle(&playerClass, seat, fields))
	}
	c.everyone = c.shared(c.playerList(table.AllSeats(c.definition.Players)))
	c.gameTable.RawSetString("players", c.everyone)
	return nil
}

func (c call) playerRange(o sandbox.Named) [2]int {
	low, high := o.Get("players"), o.Get("players")
	if pair, isPair := low.(*lua.LTable); isPair && pair.Len() == 2 {
		low, high = pair.RawGetInt(1), pair.RawGetInt(2)
	}
	fewest, lowIsWhole := sandbox.WholeNumber(low)
	most, highIsWhole := sandbox.WholeNumber(high)
	if !lowIsWhole || !highIsWhole || fewest < 1 || most < fewest || most > table.MaxSeats {
		c.Fail("Write players = 2, or the fewest and the most: players = { 2, 5 }",
			"%s needs the number of players, from 1 to %d", o.Owner, table.MaxSeats)
	}
	return [2]int{fewest, most}
}

func declareEndings(c call) lua.LValue {
	for key, declaration := range sandbox.Entries(c.luaTable(1)) {
		ending := match.Ending{Name: sandbox.ToString(key), Doc: sandbox.ToString(declaration)}
		if _, isNamed := key.(lua.LString); !isNamed {
			ending = match.Ending{Name: ending.Doc}
		} else if described, isTable := declaration.(*lua.LTable); isTable {
			o := c.NamedIn(c.Name(), described, "doc", "limit")
			ending.Doc, ending.Limit = o.Text("doc"), o.Flag("limit", false)
		}
		if !syntax.IsWord(ending.Name) || slices.Contains(c.endingNames(), ending.Name) {
			c.Fail(`Write: game.endings { deck_empty = "The deck has run out." }`,
				"%q cannot name a new ending: it is taken, or is not a plain name", ending.Name)
		}
		c.definition.Endings = append(c.definition.Endings, ending)
	}
	return nil
}

func (r *Rules) endingNames() []string {
	names := make([]string, len(r.definition.Endings))
	for i, ending := range r.definition.Endings {
		names[i] = ending.Name
	}
	return names
}
