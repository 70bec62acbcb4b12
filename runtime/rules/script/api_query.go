package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// key gets one value from a card: a fixed field, a mark, or what a function returns.
type key struct {
	field    int
	mark     *handle
	function *lua.LFunction

	// The rest serves a viewer. unused marks the key of a test that passes every card. readsUnknown
	// lets it read the cards of a pile whose contents are known. possible holds the values that the
	// field could have on a card of a class.
	unused, readsUnknown bool
	class                int32
	possible             []table.Value
}

func (c call) key(index int) key {
	switch value := c.Arg(index).(type) {
	case lua.LString:
		return key{field: c.field(index)}
	case *lua.LFunction:
		return key{function: value}
	default:
		h := handleOf(value)
		if h == nil || h.class != &markClass {
			c.Wrong(index, "a field's name, a mark or a function")
		}
		return key{mark: h}
	}
}

// field reads the name of a card's field.
func (c call) field(index int) int {
	name := c.Text(index)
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

func (c call) valueOf(card table.Card, k *key) table.Value {
	switch {
	case c.viewer != table.Omniscient && (k.mark != nil || c.hides(card) && !k.readsUnknown):
		return c.seenValue(card, k)
	case k.mark != nil:
		return c.table.MarkOn(table.Mark(k.mark.id), table.HandleValue(table.KindCard, card))
	case k.function == nil:
		return c.table.Field(card, k.field)
	}
	outer := c.access
	if outer != loading {
		c.access = querying
	}
	result := c.Call(k.function, c.cards[card])
	c.access = outer
	value, ok := FromLua(result)
	if !ok {
		return table.BoolValue(true)
	}
	return value
}

// test picks cards: all of them, those whose key is true, or those whose key has one value.
type test struct {
	key
	all, compares bool
	wanted        table.Value
}

func (c call) test(index int) test {
	switch c.Count() - index {
	case -1:
		return test{all: true, key: key{unused: true}}
	case 0:
		return test{key: c.key(index)}
	}
	t := test{key: c.key(index), compares: true, wanted: c.storable(index + 1)}
	if t.mark != nil || t.function != nil {
		return t
	}
	if t.wanted.Kind == table.KindText && !c.soundTexts[fieldText{t.field, t.wanted.Text}] {
		c.checkText(fieldText{t.field, t.wanted.Text})
	}
	if c.access != loading {
		c.checkKind(t.field, t.wanted)
	}
	return t
}

type fieldText struct {
	field int
	text  string
}

// checkText fails for text that no card has in a field, though one has it spelt another way.
func (c call) checkText(wanted fieldText) {
	layout, meant := c.table.Layout, table.Value{}
	for i := range layout.Faces {
		value := layout.Faces[i].Field(wanted.field)
		if value == table.TextValue(wanted.text) {
			meant = table.Value{}
			break
		}
		if value.Kind != table.None && strings.EqualFold(FormatParam(cellOf(value)), strings.TrimSpace(wanted.text)) {
			meant = value
		}
	}
	if meant.Kind != table.None {
		c.Fail("Did you mean "+describe(c.ToLua(meant))+"?", "no card's %s is the text %q", layout.Fields[wanted.field], wanted.text)
	}
	const mostKept = 4096
	if len(c.soundTexts) < mostKept && c.access != loading {
		c.soundTexts[wanted] = true
	}
}

func (c call) passes(card table.Card, t *test) bool {
	if t.all {
		return true
	}
	if t.compares && c.hides(card) && !t.readsUnknown {
		return c.seenPass(card, t)
	}
	value := c.valueOf(card, &t.key)
	return t.compares && value == t.wanted || !t.compares && truthy(value)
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
	value := c.valueOf(card, k)
	if value.Kind != table.KindNumber && truthy(value) {
		c.Fail("", "%s needs numbers, but %s gives %s", c.Name(), c.cards[card].Value, describe(c.ToLua(value)))
	}
	return value.Number, value.Kind == table.KindNumber
}

// queryMethods are shared by piles and grids.
var queryMethods = []method{
	{"cards", reads, 2, func(c call, h *handle) lua.LValue {
		var buffer [32]table.Card
		t, found := c.test(2), buffer[:0]
		for _, card := range c.queried(h, &t.key) {
			if c.passes(card, &t) {
				found = append(found, card)
			}
		}
		return listOf(c.Rules, c.jumbled(h, found), func(card table.Card) lua.LValue { return c.found(card, &t.key) })
	}},
	{"count", reads, 2, func(c call, h *handle) lua.LValue {
		t, count := c.test(2), 0
		for _, card := range c.queried(h, &t.key) {
			if c.passes(card, &t) {
				count++
			}
		}
		return integer(count)
	}},
	{"find", reads, 2, func(c call, h *handle) lua.LValue {
		t := c.test(2)
		cards := c.queried(h, &t.key)
		if c.isClosedBag(h) && !c.picksOneFace(&t) {
			cards = c.jumbled(h, cards)
		}
		for _, card := range slices.Backward(cards) {
			if c.passes(card, &t) {
				return c.found(card, &t.key)
			}
		}
		return lua.LNil
	}},
	{"sum", reads, 3, func(c call, h *handle) lua.LValue {
		k, t, total := c.key(2), c.test(3), 0.0
		for _, card := range c.queried(h, &k, &t.key) {
			if c.passes(card, &t) {
				value, _ := c.numberOf(card, &k)
				total += value
			}
		}
		return number(total)
	}},
	{"distinct", reads, 1, func(c call, h *handle) lua.LValue {
		var buffer [16]table.Value
		k, values := c.key(2), buffer[:0]
		for _, card := range c.queried(h, &k) {
			if value := c.valueOf(card, &k); value.Kind != table.None {
				if index, found := slices.BinarySearchFunc(values, value, compareValues); !found {
					values = slices.Insert(values, index, value)
				}
			}
		}
		return listOf(c.Rules, values, c.ToLua)
	}},
	{"highest", reads, 1, func(c call, h *handle) lua.LValue { return c.extreme(h, 1) }},
	{"lowest", reads, 1, func(c call, h *handle) lua.LValue { return c.extreme(h, -1) }},
}

func (c call) extreme(h *handle, sign float64) lua.LValue {
	k, best, bestValue := c.key(2), table.NoCard, 0.0
	for _, card := range c.jumbled(h, c.queried(h, &k)) {
		if value, isNumber := c.numberOf(card, &k); isNumber && (best == table.NoCard || sign*value > bestValue) {
			best, bestValue = card, sign*value
		}
	}
	return c.found(best, &k)
}
