package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

var componentFunctions = []function{
	{"deck", declares, 3, func(c call) int { return c.declareDeck(table.Stack) }},
	{"bag", declares, 3, func(c call) int { return c.declareDeck(table.Bag) }},
	{"pile", declares, 2, func(c call) int { return c.declarePile(table.Stack, table.Everyone) }},
	{"hand", declares, 2, func(c call) int { return c.declarePile(table.Hand, table.Owner) }},
	{"row", declares, 2, func(c call) int { return c.declarePile(table.Row, table.Everyone) }},
	{"rows", declares, 3, declareRows},
	{"series", declares, 2, declareSeries},
	{"grid", declares, 2, declareGrid},
	{"counter", declares, 2, declareCounter},
	{"token", declares, 1, func(c call) int {
		c.tokens = append(c.tokens, c.newHandle(&tokenClass, int(c.table.AddToken(c.identity())), nil))
		return c.declared(c.tokens[len(c.tokens)-1])
	}},
	{"mark", declares, 2, func(c call) int {
		spec, o := table.MarkSpec{Identity: c.identity()}, c.options(2, "default")
		var ok bool
		if spec.Default, ok = FromLua(o.get("default")); !ok {
			o.wrong("default", storableKinds)
		}
		return c.declared(c.newMark(c.table.AddMark(spec)))
	}},
	{"die", declares, 2, declareDie},
	{"each_player", declares, many, eachPlayer},
	{"sheet", declares, 2, func(c call) int {
		c.text(1)
		rows, _ := c.cardRows(1, c.options(2, "columns"))
		return c.push(listOf(c.Rules, rows, c.rowToLua))
	}},
}

// identity reads a new component's name.
func (c call) identity() table.Identity {
	identity := table.Identity{Name: c.text(1), Owner: c.owner}
	if identity.Name == "" || c.labels[identity.Label()] || c.labels[identity.Name] ||
		c.owner == table.NoSeat && c.componentTable.RawGetString(identity.Name) != lua.LNil {
		c.fail("Give each component a name of its own.", "the name %q is empty or taken", identity.Name)
	}
	if limit := c.game.request.Limits.Cards; len(c.labels) >= limit {
		c.fail("Raise the limit with --max-cards.", "the game has more than the limit of %d components", limit)
	}
	c.labels[identity.Label()] = true
	return identity
}

// declared lists a new component in game.components, and returns it to Lua.
func (c call) declared(component lua.LValue) int {
	name := c.text(1)
	if c.owner == table.NoSeat {
		c.componentTable.RawSetString(name, component)
		return c.push(component)
	}
	byPlayer, exists := c.componentTable.RawGetString(name).(*lua.LTable)
	if !exists {
		byPlayer = c.newByPlayer(name)
		c.componentTable.RawSetString(name, byPlayer)
	}
	byPlayer.RawSetH(c.players[c.owner], component)
	return c.push(component)
}

func (o options) pileSpec(shape table.Shape, visible table.Visibility) table.PileSpec {
	spec := table.PileSpec{Identity: o.identity(), Shape: shape, Visible: o.visibility(visible), Refill: table.NoPile}
	if o.has("refill") {
		refill := handleOf(o.get("refill"))
		if refill == nil || refill.class != &pileClass {
			o.wrong("refill", "a pile")
		} else {
			spec.Refill = table.Pile(refill.id)
		}
	}
	return spec
}

func (c call) addPile(spec table.PileSpec) table.Pile {
	if spec.Owner == table.NoSeat && (spec.Visible == table.Owner || spec.Visible == table.Others) {
		c.fail("Declare one for each player: game.each_player("+c.name+`, "`+spec.Name+`")`, "%s has no owner to see it or hide it from", spec.Name)
	}
	return c.table.CreatePile(c.table.AddPileSpec(spec), spec.Owner)
}

func (c call) declarePile(shape table.Shape, visible table.Visibility) int {
	return c.declared(c.pile(c.addPile(c.options(2, "visible", "refill").pileSpec(shape, visible))))
}

func (c call) declareDeck(shape table.Shape) int {
	o := c.options(3, "visible", "refill", "shuffled", "columns", "only")
	spec := o.pileSpec(shape, table.Nobody)
	spec.Shuffled = o.flag("shuffled", true) && shape.Ordered()
	rows, notes := c.cardRows(2, o)
	rows = c.editCards(spec.Name, rows)
	if only := option[*lua.LFunction](o, "only", "a function", nil); only != nil {
		c.keepOnly(rows, only)
	}
	pile := c.addPile(spec)
	c.fill(pile, rows)
	if c.sheetNotes[pile] = notes; !slices.Contains(c.deckNames, spec.Name) {
		c.deckNames = append(c.deckNames, spec.Name)
	}
	return c.declared(c.pile(pile))
}

// keepOnly leaves no copies of the rows that fail a test. To the test, a field of no card is an error.
func (c call) keepOnly(rows []cardRow, test *lua.LFunction) {
	names, metatable := fieldNames(rows), c.L.CreateTable(0, 1)
	metatable.RawSetString("__index", c.L.NewFunction(func(L *lua.LState) int {
		if name := sandbox.ToString(L.Get(2)); !slices.Contains(names, name) && name != "name" {
			sandbox.FailHint(L, fault.Choices(name, names), "no card has the field %q", name)
		}
		return 0
	}))
	for i, row := range rows {
		fields := c.rowToLua(row).(*lua.LTable)
		if fields.Metatable = metatable; !lua.LVAsBool(callWith(c.L, test, fields)) {
			rows[i].copies = 0
		}
	}
}

func declareRows(c call) int {
	spec := c.options(3, "visible").pileSpec(table.Row, table.Everyone)
	c.integer(2)
	c.needRoomForPiles(c.count(2, 0))
	piles := make([]table.Pile, c.count(2, 0))
	for i := range piles {
		spec.Number = i + 1
		piles[i] = c.addPile(spec)
	}
	return c.declared(listOf(c.Rules, piles, c.pile))
}

func (c call) needRoomForPiles(more int) {
	if limit := c.game.request.Limits.Cards; c.table.PileCount()+more > limit {
		c.fail("Raise the limit with --max-cards.", "the game has more than the limit of %d piles", limit)
	}
}

func declareSeries(c call) int {
	o := c.options(2, "visible", "shape")
	shape := table.Shape(o.oneOf("shape", int(table.Stack), "pile", "row", "hand", "bag"))
	spec := o.pileSpec(shape, map[table.Shape]table.Visibility{table.Hand: table.Owner, table.Bag: table.Nobody}[shape])
	spec.Series = true
	return c.declared(c.newHandle(&seriesClass, c.table.AddPileSpec(spec), nil))
}

func declareGrid(c call) int {
	o := c.options(2, "width", "height", "hex", "radius", "visible")
	spec := table.GridSpec{
		Identity: c.identity(), Hex: o.flag("hex", o.has("radius")), Visible: o.visibility(table.Everyone),
		Width: o.size("width", table.Reach), Height: o.size("height", table.Reach), Radius: o.size("radius", table.Reach/2),
	}
	if o.has("width") != o.has("height") || o.has("radius") && (o.has("width") || !spec.Hex) {
		c.fail("", "a grid has a width and a height, or a radius if it is of hexes, or neither if it has no edges")
	}
	const mostSpaces = 4 << 20
	if c.declaredSpaces += spec.Width*spec.Height + 4*spec.Radius*spec.Radius; len(c.grids) >= table.MaxGrids || c.declaredSpaces > mostSpaces {
		c.fail("", "the game has more than the limit of %d grids or %d spaces", table.MaxGrids, mostSpaces)
	}
	return c.declared(c.newGrid(c.table.AddGrid(spec)))
}

func declareCounter(c call) int {
	o := c.options(2, "start", "min", "max", "visible", "open_changes")
	spec := table.CounterSpec{
		Identity: c.identity(), Min: o.number("min", math.Inf(-1)), Max: o.number("max", math.Inf(1)),
		Visible: o.visibility(table.Everyone), OpenChanges: o.flag("open_changes", false),
	}
	if spec.Start = o.number("start", max(spec.Min, min(spec.Max, 0))); spec.Start < spec.Min || spec.Start > spec.Max || !finite(spec.Start) {
		o.wrong("start", "a number from its min to its max")
	}
	c.counters = append(c.counters, c.newHandle(&counterClass, int(c.table.AddCounter(spec)), nil))
	return c.declared(c.counters[len(c.counters)-1])
}

func declareDie(c call) int {
	const mostSides = 1000
	var faces []table.Value
	if list, isList := c.L.Get(2).(*lua.LTable); isList {
		for _, item := range pairs(list) {
			face, ok := FromLua(item)
			if !ok {
				c.fail("", "a die's faces must be %s, not %s", storableKinds, describe(item))
			}
			faces = append(faces, face)
		}
	} else {
		for side := range min(c.count(2, 6), mostSides+1) {
			faces = append(faces, table.NumberValue(float64(side+1)))
		}
	}
	if len(faces) == 0 || len(faces) > mostSides {
		c.fail("", "a die needs from 1 to %d faces", mostSides)
	}
	c.dice = append(c.dice, c.newHandle(&dieClass, int(c.table.AddDie(c.identity(), faces)), nil))
	return c.declared(c.dice[len(c.dice)-1])
}
