package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// components returns the seats, piles, grids, counters, tokens and dice, by label.
func (t *scenario) components() map[string]table.Value {
	layout, named := t.table().Layout, map[string]table.Value{}
	for _, group := range []struct {
		kind  table.Kind
		count int
	}{
		{table.KindDie, len(layout.Dice)}, {table.KindToken, len(layout.Tokens)},
		{table.KindCounter, len(layout.Counters)},
		{table.KindGrid, len(layout.Grids)}, {table.KindPile, t.table().PileCount()}, {table.KindSeat, layout.Seats},
	} {
		for id := range group.count {
			value := table.HandleValue(group.kind, id)
			named[t.label(value)] = value
		}
	}
	return named
}

func (t *scenario) label(value table.Value) string { return t.table().Label(value, table.Omniscient) }

var spaceLabel = regexp.MustCompile(`^(?:(.+) )?(?:([a-z])(\d+)|\((-?\d+), ?(-?\d+)\))$`)

// space reads "c4" or "(1,-2)", after a grid's label unless the grid is the first.
func (t *scenario) space(label string) (table.Value, bool) {
	parts, grids := spaceLabel.FindStringSubmatch(label), t.table().Layout.Grids
	if space, found := t.boardSpace(label); found {
		return space, true
	}
	if parts == nil {
		return table.Value{}, false
	}
	x, _ := strconv.Atoi(parts[4])
	y, _ := strconv.Atoi(parts[3] + parts[5])
	if parts[2] != "" {
		x = int(parts[2][0]-'a') + 1
	}
	grid := slices.IndexFunc(grids, func(spec table.GridSpec) bool {
		return spec.Network == nil && (spec.Label() == parts[1] || parts[1] == "" && spec.Owner == table.NoSeat)
	})
	if grid < 0 || !grids[grid].Contains(x, y) {
		return table.Value{}, false
	}
	return table.HandleValue(table.KindSpace, table.SpaceAt(table.Grid(grid), x, y)), true
}

// boardSpace finds a place or a link by its label.
func (t *scenario) boardSpace(label string) (table.Value, bool) {
	for grid, spec := range t.table().Layout.Grids {
		if spec.Network == nil {
			continue
		}
		for index := range spec.Network.Names {
			space := table.HandleValue(table.KindSpace, table.NetworkSpace(table.Grid(grid), index))
			if t.label(space) == label {
				return space, true
			}
		}
	}
	return table.Value{}, false
}

// lookUp returns what a label names. Of identical cards, it gives the one last arranged.
func (t *scenario) lookUp(label string) (table.Value, bool) {
	if value, found := t.components()[label]; found {
		return value, true
	}
	if space, found := t.space(label); found {
		return space, true
	}
	if copies := t.cardsWhere(t.named(label)); len(copies) > 0 {
		return t.lastArranged(copies), true
	}
	return table.Value{}, false
}

func (t *scenario) lastArranged(copies []table.Card) table.Value {
	card := slices.MaxFunc(copies, func(a, b table.Card) int {
		return slices.Index(t.arranged, a) - slices.Index(t.arranged, b)
	})
	return table.HandleValue(table.KindCard, card)
}

// find returns what a test names, by its label, its fields or the thing itself.
func (t *scenario) find(c *sandbox.Frame, name lua.LValue) table.Value {
	if name.Type() == lua.LTTable {
		return t.lastArranged(t.copies(c, name))
	}
	label, isLabel := name.(lua.LString)
	if !isLabel {
		value, isValue := script.FromLua(name)
		if !isValue || name.Type() != lua.LTUserData {
			c.Fail("", "expected something on the table, or its label in quotes, not %s", show(name))
		}
		return value
	}
	value, found := t.lookUp(string(label))
	if !found {
		names := sortedKeys(t.components())
		hint := fault.Suggest(string(label), t.faceNames())
		if hint == "" || fault.Nearest(string(label), names) != "" {
			hint = fault.Choices(string(label), names)
		}
		c.Fail(hint, "nothing on the table is called %q", label)
	}
	return value
}

// findForLua is find, with a second argument that narrows a card down to a pile.
func (t *scenario) findForLua(c *sandbox.Frame) lua.LValue {
	if c.Arg(2) == lua.LNil {
		return t.Rules().ToLua(t.find(c, c.Arg(1)))
	}
	pile := t.pile(c, c.Arg(2))
	for _, card := range t.copies(c, c.Arg(1)) {
		if t.table().PlaceOf(card) == table.InPile(pile) {
			return t.Rules().ToLua(table.HandleValue(table.KindCard, card))
		}
	}
	c.Fail("", "there is no %s in %s", show(c.Arg(1)), t.table().PileLabel(pile))
	return nil
}

// findOrValue is find for what a mark or token may hold, where text need name nothing.
func (t *scenario) findOrValue(c *sandbox.Frame, name lua.LValue) table.Value {
	if value, found := t.lookUp(sandbox.ToString(name)); found && name.Type() == lua.LTString {
		return value
	}
	if value, isValue := script.FromLua(name); isValue {
		return value
	}
	return t.find(c, name)
}

func (t *scenario) findKind(c *sandbox.Frame, name lua.LValue, kind table.Kind, noun string) int {
	value := t.find(c, name)
	if value.Kind != kind {
		c.Fail("", "expected %s, but %s is not one", noun, t.label(value))
	}
	return value.ID()
}

func (t *scenario) pile(c *sandbox.Frame, name lua.LValue) table.Pile {
	return table.Pile(t.findKind(c, name, table.KindPile, "a pile"))
}

func (t *scenario) seat(c *sandbox.Frame, name lua.LValue) int {
	if name.Type() == lua.LTNumber {
		name = lua.LString("P" + sandbox.ToString(name))
	}
	return t.findKind(c, name, table.KindSeat, `a player, such as "P1"`)
}

func (t *scenario) markNamed(c *sandbox.Frame, name lua.LValue) table.Mark {
	var names []string
	for _, spec := range t.table().Layout.Marks {
		names = append(names, spec.Label())
	}
	index := slices.Index(names, sandbox.ToString(name))
	if index < 0 {
		c.Fail(fault.Choices(sandbox.ToString(name), names), "there is no mark %s", show(name))
	}
	return table.Mark(index)
}

func (t *scenario) faceNames() []string {
	var names []string
	for _, face := range t.table().Layout.Faces {
		names = append(names, face.Name, face.ShortName)
	}
	return slices.Compact(names)
}

func (t *scenario) named(name string) func(table.Card) bool {
	return func(card table.Card) bool {
		face := t.table().Layout.FaceOf(card)
		return face.Name == name || face.ShortName == name
	}
}

func (t *scenario) cardsWhere(holds func(table.Card) bool) (cards []table.Card) {
	for card := range table.Card(len(t.table().Layout.CardFaces)) {
		if holds(card) {
			cards = append(cards, card)
		}
	}
	return cards
}

// copies returns the cards that answer to a name or to a table of fields, or the card itself.
func (t *scenario) copies(c *sandbox.Frame, name lua.LValue) (cards []table.Card) {
	switch name := name.(type) {
	case lua.LString:
		cards = t.cardsWhere(t.named(string(name)))
		if cards == nil {
			c.Fail(fault.Choices(string(name), t.faceNames()), "there is no card %q", name)
		}
	case *lua.LTable:
		cards = t.cardsWhere(t.withFields(c, name))
		if cards == nil {
			c.Fail("", "there is no card with %s", show(name))
		}
	default:
		cards = []table.Card{table.Card(t.findKind(c, name, table.KindCard, "a card"))}
	}
	return cards
}

func (t *scenario) withFields(c *sandbox.Frame, fields *lua.LTable) func(table.Card) bool {
	layout, wanted := t.table().Layout, map[int]table.Value{}
	for _, key := range keys(fields) {
		field := slices.Index(layout.Fields, sandbox.ToString(key))
		if key.Type() == lua.LTNumber {
			c.Fail("Name the cards one by one, or use unpack(list).", "expected a card, not the list %s", show(fields))
		} else if field < 0 {
			c.Fail(fault.Choices(sandbox.ToString(key), layout.Fields), "no card has a field %s", show(key))
		}
		wanted[field], _ = script.FromLua(fields.RawGet(key))
	}
	return func(card table.Card) bool {
		for field, value := range wanted {
			if t.table().Field(card, field) != value {
				return false
			}
		}
		return true
	}
}

// checkWords refuses a label that the game could never offer, since a test that it is not offered
// would always pass.
func (t *scenario) checkWords(c *sandbox.Frame, label string) {
	if word, suggestion := t.Game().UnknownWord(label); word != "" {
		hint := cmp.Or(suggestion, "Check the spelling: as it stands, this could never fail.")
		c.Fail(hint, "the word %q is nowhere in the game", word)
	}
}
