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
	{"deck", declares, 3, func(c call) lua.LValue { return c.declareDeck(table.Stack) }},
	{"bag", declares, 3, func(c call) lua.LValue { return c.declareDeck(table.Bag) }},
	{"pile", declares, 2, func(c call) lua.LValue { return c.declarePile(table.Stack, table.Everyone) }},
	{"hand", declares, 2, func(c call) lua.LValue { return c.declarePile(table.Hand, table.Owner) }},
	{"row", declares, 2, func(c call) lua.LValue { return c.declarePile(table.Row, table.Everyone) }},
	{"rows", declares, 3, declareRows},
	{"series", declares, 2, declareSeries},
	{"grid", declares, 2, declareGrid},
	{"board", declares, 2, declareBoard},
	{"counter", declares, 2, declareCounter},
	{"token", declares, 1, func(c call) lua.LValue {
		c.tokens = append(c.tokens, c.newHandle(&tokenClass, int(c.table.AddToken(c.identity())), nil))
		return c.declared(c.tokens[len(c.tokens)-1])
	}},
	{"mark", declares, 2, func(c call) lua.LValue {
		o := c.Named(2, "default", "visible")
		spec := table.MarkSpec{Identity: c.identity(), Visible: c.visibility(o, table.Everyone)}
		var ok bool
		spec.Default, ok = FromLua(o.Get("default"))
		if !ok {
			o.Wrong("default", storableKinds)
		}
		return c.declared(c.newHandle(&markClass, int(c.table.AddMark(spec)), nil))
	}},
	{"die", declares, 3, declareDie},
	{"each_player", declares, many, eachPlayer},
	{"sheet", declares, 2, declareSheet},
}

// identity reads a new component's name.
func (c call) identity() table.Identity {
	identity := table.Identity{Name: c.Text(1), Owner: c.owner}
	if identity.Name == "" || c.labels[identity.Label()] || c.labels[identity.Name] ||
		c.owner == table.NoSeat && c.componentTable.RawGetString(identity.Name) != lua.LNil {
		c.Fail("Give each component a name of its own.", "the name %q is empty or taken", identity.Name)
	}
	if limit := c.game.options.Limits.Cards; len(c.labels) >= limit {
		c.Fail("Raise the limit with --max-cards.", "the game has more than the limit of %d components", limit)
	}
	c.labels[identity.Label()] = true
	return identity
}

// declared lists a new component in game.components, and returns it to Lua.
func (c call) declared(component lua.LValue) lua.LValue {
	name := c.Text(1)
	if c.owner == table.NoSeat {
		c.componentTable.RawSetString(name, component)
		return component
	}
	byPlayer, exists := c.componentTable.RawGetString(name).(*lua.LTable)
	if !exists {
		byPlayer = c.newByPlayer(name)
		c.componentTable.RawSetString(name, byPlayer)
	}
	byPlayer.RawSetH(c.players[c.owner], component)
	return component
}

func (c call) pileSpec(o sandbox.Named, shape table.Shape, visible table.Visibility) table.PileSpec {
	spec := table.PileSpec{
		Identity: c.identity(), Shape: shape, Visible: c.visibility(o, visible), Refill: table.NoPile,
	}
	if o.Has("refill") {
		refill := handleOf(o.Get("refill"))
		if refill == nil || refill.class != &pileClass {
			o.Wrong("refill", "a pile")
		} else {
			spec.Refill = table.Pile(refill.id)
		}
	}
	return spec
}

func (c call) addPile(spec table.PileSpec) table.Pile {
	if spec.Owner == table.NoSeat && (spec.Visible == table.Owner || spec.Visible == table.Others) {
		c.Fail("Declare one for each player: game.each_player("+c.Name()+`, "`+spec.Name+`")`,
			"%s has no owner to see it or hide it from", spec.Name)
	}
	return c.table.CreatePile(c.table.AddPileSpec(spec), spec.Owner)
}

func (c call) declarePile(shape table.Shape, visible table.Visibility) lua.LValue {
	return c.declared(c.pile(c.addPile(c.pileSpec(c.Named(2, "visible", "refill"), shape, visible))))
}

func (c call) declareDeck(shape table.Shape) lua.LValue {
	o := c.Named(3, "visible", "refill", "shuffled", "columns", "sheet", "quantity", "only")
	spec := c.pileSpec(o, shape, table.Nobody)
	spec.Shuffled = o.Flag("shuffled", true) && shape.Ordered()
	rows, notes := c.cardRows(2, spec.Name, o)
	if file, isSheet := c.Arg(2).(lua.LString); isSheet {
		c.deckSheets[spec.Name] = sheetName(string(file), c.sheetOptions(spec.Name, o).Tab)
	}
	rows = c.editCards(spec.Name, rows)
	if only := o.Function("only"); only != nil {
		c.keepOnly(rows, only)
	}
	pile := c.addPile(spec)
	c.fill(pile, rows)
	c.sheetNotes[pile] = notes
	if !slices.Contains(c.deckNames, spec.Name) {
		c.deckNames = append(c.deckNames, spec.Name)
	}
	return c.declared(c.pile(pile))
}

// keepOnly leaves no copies of the rows that fail a test. To the test, a field of no card is an error.
func (c call) keepOnly(rows []cardRow, test *lua.LFunction) {
	names, metatable := fieldNames(rows), c.state.L.CreateTable(0, 1)
	metatable.RawSetString("__index", c.newFunction("only", func(c call) lua.LValue {
		name := sandbox.ToString(c.Arg(2))
		if !slices.Contains(names, name) && name != "name" {
			c.Fail(fault.Choices(name, names), "no card has the field %q", name)
		}
		return nil
	}))
	for i, row := range rows {
		fields := c.rowToLua(row).(*lua.LTable)
		fields.Metatable = metatable
		if !lua.LVAsBool(c.Call(test, fields)) {
			rows[i].copies = 0
		}
	}
}

func declareRows(c call) lua.LValue {
	spec := c.pileSpec(c.Named(3, "visible"), table.Row, table.Everyone)
	c.Integer(2)
	c.needRoomForPiles(c.Natural(2, 0))
	piles := make([]table.Pile, c.Natural(2, 0))
	for i := range piles {
		spec.Number = i + 1
		piles[i] = c.addPile(spec)
	}
	return c.declared(listOf(c.Rules, piles, c.pile))
}

func (c call) needRoomForPiles(more int) {
	if limit := c.game.options.Limits.Cards; c.table.PileCount()+more > limit {
		c.Fail("Raise the limit with --max-cards.", "the game has more than the limit of %d piles", limit)
	}
}

func declareSeries(c call) lua.LValue {
	o := c.Named(2, "visible", "shape")
	shape := table.Shape(o.OneOf("shape", int(table.Stack), "pile", "row", "hand", "bag"))
	visibleByShape := map[table.Shape]table.Visibility{table.Hand: table.Owner, table.Bag: table.Nobody}
	spec := c.pileSpec(o, shape, visibleByShape[shape])
	spec.Series = true
	return c.declared(c.newHandle(&seriesClass, c.table.AddPileSpec(spec), nil))
}

func declareGrid(c call) lua.LValue {
	o := c.Named(2, "width", "height", "hex", "radius", "visible")
	spec := table.GridSpec{
		Identity: c.identity(), Hex: o.Flag("hex", o.Has("radius")), Visible: c.visibility(o, table.Everyone),
		Width: o.Size("width", table.Reach), Height: o.Size("height", table.Reach),
		Radius: o.Size("radius", table.Reach/2),
	}
	if o.Has("width") != o.Has("height") || o.Has("radius") && (o.Has("width") || !spec.Hex) {
		c.Fail("", "a grid has a width and a height, or a radius if it is of hexes, or neither if it has no edges")
	}
	const mostSpaces = 4 << 20
	c.declaredSpaces += spec.Width*spec.Height + 4*spec.Radius*spec.Radius
	if len(c.grids) >= table.MaxGrids || c.declaredSpaces > mostSpaces {
		c.Fail("", "the game has more than the limit of %d grids or %d spaces", table.MaxGrids, mostSpaces)
	}
	return c.declared(c.newGrid(c.table.AddGrid(spec)))
}

func declareCounter(c call) lua.LValue {
	o := c.Named(2, "start", "min", "max", "visible", "open_changes")
	spec := table.CounterSpec{
		Identity: c.identity(), Min: o.Number("min", math.Inf(-1)), Max: o.Number("max", math.Inf(1)),
		Visible: c.visibility(o, table.Everyone), OpenChanges: o.Flag("open_changes", false),
	}
	spec.Start = o.Number("start", max(spec.Min, min(spec.Max, 0)))
	if spec.Start < spec.Min || spec.Start > spec.Max || !finite(spec.Start) {
		o.Wrong("start", "a number from its min to its max")
	}
	c.counters = append(c.counters, c.newHandle(&counterClass, int(c.table.AddCounter(spec)), nil))
	return c.declared(c.counters[len(c.counters)-1])
}

func declareDie(c call) lua.LValue {
	const mostSides = 1000
	var faces []table.Value
	if list, isList := c.Arg(2).(*lua.LTable); isList {
		for _, item := range sandbox.Entries(list) {
			face, ok := FromLua(item)
			if !ok {
				c.Fail("", "a die's faces must be %s, not %s", storableKinds, describe(item))
			}
			faces = append(faces, face)
		}
	} else {
		for side := range min(c.Natural(2, 6), mostSides+1) {
			faces = append(faces, table.NumberValue(float64(side+1)))
		}
	}
	if len(faces) == 0 || len(faces) > mostSides {
		c.Fail("", "a die needs from 1 to %d faces", mostSides)
	}
	identity, visible := c.identity(), c.visibility(c.Named(3, "visible"), table.Everyone)
	if identity.Owner == table.NoSeat && (visible == table.Owner || visible == table.Others) {
		c.Fail(`Give each player one: game.each_player(game.die, "die", 6, { visible = "owner" })`,
			"the die %s has no owner, so it cannot be visible to its owner or to the others", identity.Name)
	}
	die := c.table.AddDie(identity, faces)
	c.table.Layout.Dice[die].Visible = visible
	c.dice = append(c.dice, c.newHandle(&dieClass, int(die), nil))
	return c.declared(c.dice[len(c.dice)-1])
}
