package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// key gets one value from a card: a fixed field, a mark, or what a function returns.
type key struct {
	field    int
	mark     *handle
	function *lua.LFunction
	callback sandbox.Callback

	// The remaining fields matter only when the Lua looks through a seat's eyes.

	// unused is set if the query has no key, and so reads no card.
	unused bool
	// readsUnknown lets the key read unseen cards, since the seat knows what the pile holds.
	readsUnknown bool
	// possible holds the values that the field could have on an unseen card of the given class.
	class    int32
	possible []table.Value
}

// read fills in a key from an argument.
func (k *key) read(c call, index int) {
	switch value := c.Arg(index).(type) {
	case lua.LString:
		k.field = c.field(index)
	case *lua.LFunction:
		k.function, k.callback = value, c.Callback(value)
	default:
		k.mark = handleOf(value)
		if k.mark == nil || k.mark.class != &markClass {
			c.Wrong(index, "a field's name, a mark or a function")
		}
	}
}

// field reads the name of a card's field.
func (c call) field(index int) int {
	name := c.words.of(c.Text(index))
	if name.field == 0 {
		name.field = 1 + c.fieldNamed(name.text)
	}
	return name.field - 1
}

func (c call) fieldNamed(name string) int {
	field, exists := c.fields[name]
	if !exists {
		hint := fault.Choices(name, c.table.Layout.Fields)
		if slices.Contains(c.cardNames(), name) {
			hint = fmt.Sprintf(`Name the field first: %s("name", %q)`, c.Name(), name)
		}
		c.Fail(hint, "no card has the field %q", name)
	}
	return field
}

// isStored reports whether [key.stored] gives a key's value on every card.
func (c call) isStored(k *key) bool { return k.function == nil && c.viewer == table.Omniscient }

var noValue table.Value

// stored returns the table's own value of a field or a mark.
func (k *key) stored(t *table.Table, card table.Card) *table.Value {
	if k.mark != nil {
		return t.MarkOnCard(table.Mark(k.mark.id), card)
	}
	if values := t.Layout.FaceOf(card).Values; k.field < len(values) {
		return &values[k.field]
	}
	return &noValue
}

func (c call) valueOf(card table.Card, k *key) table.Value {
	switch {
	case c.viewer != table.Omniscient && (k.mark != nil || c.hides(card) && !k.readsUnknown):
		return c.seenValue(card, k)
	case k.function == nil:
		return *k.stored(c.table, card)
	}
	value, ok := FromLua(c.resultOn(card, k))
	if !ok {
		return table.BoolValue(true)
	}
	return value
}

// resultOn calls a key's function.
func (c call) resultOn(card table.Card, k *key) lua.LValue {
	outer := c.access
	if outer != loading {
		c.access = querying
	}
	result := k.callback.Call(c.cards[card])
	c.access = outer
	return result
}

// test picks cards: all of them, those whose key is true, or those whose key has one value.
type test struct {
	key
	all, compares bool
	wanted        table.Value
	// written is what is wanted of a mark or a function, as the script gave it.
	written lua.LValue
	// verdicts, if set, is the test of a field, worked out for every card.
	verdicts verdicts
}

// read fills in a test from the arguments that start at an index.
func (t *test) read(c call, index int) {
	if c.Count() < index {
		t.all, t.unused = true, true
		return
	}
	t.key.read(c, index)
	if t.mark != nil || t.function != nil {
		if c.Count() > index {
			t.compares, t.wanted, t.written = true, c.storable(index+1), c.Arg(index+1)
		}
		return
	}
	if c.Count() > index {
		t.compares, t.wanted = true, c.storable(index+1)
	}
	t.verdicts = c.fieldTests.find(t)
	if t.verdicts != nil {
		return
	}
	if t.wanted.Kind == table.KindText {
		if wanted := c.words.of(t.wanted.Text); wanted.soundIn&(1<<t.field) == 0 {
			c.checkText(t.field, wanted)
		}
	}
	if c.access != loading {
		if t.compares {
			c.checkKind(t.field, t.wanted)
		}
		c.fieldTests.add(c, t)
	}
}

// checkText fails for text that no card has in a field, though one has it spelt another way.
func (c call) checkText(field int, wanted *word) {
	layout, meant := c.table.Layout, table.Value{}
	for i := range layout.Faces {
		value := layout.Faces[i].Field(field)
		if value == table.TextValue(wanted.text) {
			meant = table.Value{}
			break
		}
		if value.Kind != table.None && strings.EqualFold(FormatParam(cellOf(value)), strings.TrimSpace(wanted.text)) {
			meant = value
		}
	}
	if meant.Kind != table.None {
		c.Fail("Did you mean "+describe(c.ToLua(meant))+"?",
			"no card's %s is the text %q", layout.Fields[field], wanted.text)
	}
	if c.access != loading {
		wanted.soundIn |= 1 << field
	}
}

func (c call) passes(card table.Card, t *test) bool {
	switch hidden := c.hides(card) && !t.readsUnknown; {
	case t.all:
		return true
	case hidden && t.compares:
		return c.seenPass(card, t)
	case hidden || t.function == nil:
		value := c.valueOf(card, &t.key)
		return c.accepts(t, &value)
	case t.compares:
		return sandbox.Equal(c.Frame, c.resultOn(card, &t.key), t.written)
	}
	return sandbox.Answer(c.Frame, t.function, c.resultOn(card, &t.key))
}

// accepts reports whether a card with some value passes a test. A mark is compared as == would,
// which fails where a handle has been mistaken for what it holds or bears.
func (c call) accepts(t *test, value *table.Value) bool {
	switch {
	case !t.compares:
		return truthy(*value)
	case t.mark == nil || isPlain(value.Kind, t.wanted.Kind):
		return value.Is(&t.wanted)
	}
	return sandbox.Equal(c.Frame, c.ToLua(*value), t.written)
}

// isPlain reports whether values of two kinds cannot be mistaken for each other.
func isPlain(a, b table.Kind) bool {
	const scalars = 1<<table.None | 1<<table.KindNumber | 1<<table.KindText | 1<<table.KindBool
	const holders = 1<<table.KindCounter | 1<<table.KindToken
	both := 1<<a | 1<<b
	return both&^scalars == 0 || both&holders == 0 && (a == b || both&(1<<table.None) != 0)
}

// cardsOnStack is how many cards pass a test before any memory is allocated for them.
const cardsOnStack = 64

// passing returns those of the cards that pass a test. It may put them in an empty buffer.
func (c call) passing(cards []table.Card, t *test, buffer []table.Card) []table.Card {
	switch {
	case t.all:
		return cards
	case !c.isStored(&t.key):
		for _, card := range cards {
			if c.passes(card, t) {
				buffer = append(buffer, card)
			}
		}
	case t.verdicts != nil:
		// Writing every card, and keeping some, spares a branch that cannot be predicted.
		buffer = slices.Grow(buffer, len(cards))[:len(cards)]
		kept := 0
		for _, card := range cards {
			buffer[kept] = card
			kept += int(t.verdicts[card])
		}
		return buffer[:kept]
	default:
		if kind := t.wanted.Kind; t.mark != nil && t.compares && kind != table.KindText && kind <= table.KindSpace {
			found, met := c.table.CardsMarked(buffer, cards, table.Mark(t.mark.id), kind, t.wanted.Number)
			if met&^(1<<kind|1<<table.None) == 0 { // No value could have been mistaken for another.
				return found
			}
		}
		for _, card := range cards {
			if c.acceptsStored(t, card) {
				buffer = append(buffer, card)
			}
		}
	}
	return buffer
}

// acceptsStored is [call.passes] for a test whose key is stored.
func (c call) acceptsStored(t *test, card table.Card) bool {
	if t.verdicts != nil {
		return t.verdicts[card] != 0
	}
	value := t.stored(c.table, card)
	if t.compares && value.Kind == t.wanted.Kind && value.Kind <= table.KindSpace {
		return value.Is(&t.wanted)
	}
	return c.accepts(t, value)
}

// picksOneFace reports whether all the cards that could pass a test are identical.
func (c call) picksOneFace(t *test) bool {
	if !t.compares || t.mark != nil || t.function != nil {
		return false
	}
	faces := 0
	for i := range c.table.Layout.Faces {
		if c.table.Layout.Faces[i].Field(t.field) == t.wanted {
			faces++
		}
	}
	c.Charge(len(c.table.Layout.Faces) / 4)
	return faces <= 1
}

// queried returns the cards that a query with some keys runs over.
func (c call) queried(h *handle, keys ...*key) []table.Card {
	cards := c.cardsOf(h)
	c.Charge(len(cards))
	if c.viewer != table.Omniscient && h.class == &pileClass {
		return c.knownContents(h.pile(), cards, keys)
	}
	return cards
}

func (c call) numberOf(card table.Card, k *key) (float64, bool) {
	if c.isStored(k) {
		if value := k.stored(c.table, card); value.Kind == table.KindNumber {
			return value.Number, true
		}
	}
	value := c.valueOf(card, k)
	if value.Kind != table.KindNumber && truthy(value) {
		c.Fail("", "%s needs numbers, but %s gives %s", c.Name(), c.cards[card].Value, describe(c.ToLua(value)))
	}
	return value.Number, value.Kind == table.KindNumber
}

// queryMethods are shared by piles and grids.
var queryMethods = []method{
	{"cards", reads, 2, func(c call, h *handle) lua.LValue {
		var t test
		t.read(c, 2)
		found := c.jumbled(h, c.passing(c.queried(h, &t.key), &t, make([]table.Card, 0, cardsOnStack)))
		list := c.state.NewList(len(found))
		for i, card := range found {
			list.RawSetInt(i+1, c.found(card, &t.key))
		}
		return list
	}},
	{"count", reads, 2, func(c call, h *handle) lua.LValue {
		var t test
		t.read(c, 2)
		return integer(len(c.passing(c.queried(h, &t.key), &t, make([]table.Card, 0, cardsOnStack))))
	}},
	{"find", reads, 2, func(c call, h *handle) lua.LValue {
		var t test
		t.read(c, 2)
		cards := c.queried(h, &t.key)
		if c.isClosedBag(h) && !c.picksOneFace(&t) {
			cards = c.jumbled(h, cards)
		}
		stored := !t.all && c.isStored(&t.key)
		for _, card := range slices.Backward(cards) {
			if stored && c.acceptsStored(&t, card) || !stored && c.passes(card, &t) {
				return c.found(card, &t.key)
			}
		}
		return lua.LNil
	}},
	{"sum", reads, 3, func(c call, h *handle) lua.LValue {
		var k key
		var t test
		k.read(c, 2)
		t.read(c, 3)
		total := 0.0
		for _, card := range c.passing(c.queried(h, &k, &t.key), &t, make([]table.Card, 0, cardsOnStack)) {
			value, _ := c.numberOf(card, &k)
			total += value
		}
		return number(total)
	}},
	{"distinct", reads, 1, func(c call, h *handle) lua.LValue {
		var k key
		k.read(c, 2)
		cards := c.queried(h, &k)
		if k.mark == nil && c.isStored(&k) && c.access != loading {
			ranks := c.ranksOf(k.field)
			if ranks.byCard != nil {
				return ranks.distinct(c.state, cards)
			}
		}
		values := make([]table.Value, 0, 16)
		for _, card := range cards {
			if value := c.valueOf(card, &k); value.Kind != table.None {
				values = withValue(values, value)
			}
		}
		return listOf(c.Rules, values, c.ToLua)
	}},
	{"highest", reads, 1, func(c call, h *handle) lua.LValue { return c.extreme(h, 1) }},
	{"lowest", reads, 1, func(c call, h *handle) lua.LValue { return c.extreme(h, -1) }},
}

// withValue puts a value in its place among sorted ones, unless it is there.
func withValue(values []table.Value, value table.Value) []table.Value {
	const mostScanned = 8
	for i := range min(len(values), mostScanned) {
		if values[i].Is(&value) {
			return values
		}
	}
	index, found := slices.BinarySearchFunc(values, value, compareValues)
	if found {
		return values
	}
	return slices.Insert(values, index, value)
}

func (c call) extreme(h *handle, sign float64) lua.LValue {
	var k key
	k.read(c, 2)
	best, bestValue := table.NoCard, 0.0
	for _, card := range c.jumbled(h, c.queried(h, &k)) {
		if value, isNumber := c.numberOf(card, &k); isNumber && (best == table.NoCard || sign*value > bestValue) {
			best, bestValue = card, sign*value
		}
	}
	return c.found(best, &k)
}
