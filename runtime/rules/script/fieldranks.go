package script

import (
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// fieldRanks numbers the values of one field in sorted order, so that a set of them fits in a word.
type fieldRanks struct {
	values []lua.LValue
	// byCard holds the bit of each card's value, or 0 for a blank. It is nil if there are too many values.
	byCard []uint64
}

// ranksOf returns a field's ranks. Call it only once the cards have all been declared.
func (r *Rules) ranksOf(field int) *fieldRanks {
	if r.fieldRanks == nil {
		r.fieldRanks = make([]*fieldRanks, len(r.table.Layout.Fields))
	}
	if r.fieldRanks[field] == nil {
		r.fieldRanks[field] = r.rank(field)
	}
	return r.fieldRanks[field]
}

func (r *Rules) rank(field int) *fieldRanks {
	const mostValues = 64
	layout, ranks := r.table.Layout, &fieldRanks{}
	var values []table.Value
	for i := range layout.Faces {
		if value := layout.Faces[i].Field(field); value.Kind != table.None {
			values = withValue(values, value)
		}
		if len(values) > mostValues {
			return ranks
		}
	}
	for _, value := range values {
		ranks.values = append(ranks.values, r.ToLua(value))
	}
	ranks.byCard = make([]uint64, len(layout.CardFaces))
	for card := range ranks.byCard {
		if rank := slices.Index(values, layout.FaceOf(table.Card(card)).Field(field)); rank >= 0 {
			ranks.byCard[card] = 1 << rank
		}
	}
	return ranks
}

// distinct lists the values that some cards have, in order.
func (ranks *fieldRanks) distinct(state *sandbox.State, cards []table.Card) *lua.LTable {
	var present uint64
	for _, card := range cards {
		present |= ranks.byCard[card]
	}
	list := state.NewList(bits.OnesCount64(present))
	for position := 1; present != 0; position++ {
		list.RawSetInt(position, ranks.values[bits.TrailingZeros64(present)])
		present &= present - 1
	}
	return list
}
