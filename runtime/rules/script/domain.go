package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
)

// domain is the values of one part: a list, a pile's cards, or a selection's spaces.
type domain struct {
	list   *lua.LTable
	handle *handle
	spaces []table.Space
}

// size fixes a domain's values as the decision is asked, and counts them.
func (d *domain) size() int {
	switch h := d.handle; {
	case h == nil:
	case h.class == &pileClass:
		return h.rules.table.Len(h.pile())
	case h.class == &selectionClass:
		d.spaces = h.rules.table.Select(d.spaces[:0], table.Grid(h.id), h.selection)
		h.rules.state.Charge(h.rules.table.Extent(table.Grid(h.id)))
		return len(d.spaces)
	default:
		d.list, d.handle = h.class.items(h), nil
	}
	size := d.list.MaxN()
	if first := handleOf(d.list.RawGetInt(1)); first != nil && first.object.Class.HoldsValue {
		d.pickAll(size)
	}
	return size
}

func (d *domain) pickAll(size int) {
	for index := range size {
		if h := handleOf(d.at(index)); h != nil {
			h.pick()
		}
	}
}

// namesakes counts the other tables before an index that have the name of the table there.
func (d *domain) namesakes(index int, name string) (count int) {
	const farthest = 100 // which keeps the cost of a long list linear
	item := d.at(index).(*lua.LTable)
	for earlier := max(index-farthest, 0); earlier < index; earlier++ {
		other, isTable := d.at(earlier).(*lua.LTable)
		if !isTable || other == item {
			continue
		}
		if otherName, isText := other.RawGetString("name").(lua.LString); isText && string(otherName) == name {
			count++
		}
	}
	return count
}

// component is [domain.at] for a pile or a selection, as a value of the core.
func (d *domain) component(index int) table.Value {
	if h := d.handle; h.class == &pileClass {
		return table.HandleValue(table.KindCard, h.rules.table.CardAt(h.pile(), index))
	}
	return table.HandleValue(table.KindSpace, d.spaces[index])
}

func (d *domain) at(index int) lua.LValue {
	switch h := d.handle; {
	case h == nil:
		return d.list.RawGetInt(index + 1)
	case h.class == &pileClass:
		return h.rules.cards[h.rules.table.CardAt(h.pile(), index)]
	default:
		return h.rules.space(d.spaces[index])
	}
}
