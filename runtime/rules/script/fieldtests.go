package script

import "houserules/runtime/play/table"

// verdicts holds, by card, 1 if the card passes a test and otherwise 0.
type verdicts []uint8

// fieldTests holds, by field, the first few tests of it that were made in play. Fields never
// change, so each is checked, and worked out for every card, only once.
type fieldTests [][]fieldTest

type fieldTest struct {
	compares bool
	wanted   table.Value
	verdicts verdicts
}

const mostFieldTests = 16

// find returns the verdicts of a test that has been added, or nil.
func (known fieldTests) find(t *test) verdicts {
	if t.field >= len(known) {
		return nil
	}
	for i := range known[t.field] {
		if other := &known[t.field][i]; other.wanted.Is(&t.wanted) && other.compares == t.compares {
			return other.verdicts
		}
	}
	return nil
}

// add works out a test's verdicts, if there is room for them.
func (known *fieldTests) add(c call, t *test) {
	for len(*known) <= t.field {
		*known = append(*known, nil)
	}
	if len((*known)[t.field]) == mostFieldTests {
		return
	}
	made := fieldTest{t.compares, t.wanted, make(verdicts, len(c.table.Layout.CardFaces))}
	for card := range made.verdicts {
		if c.accepts(t, t.stored(c.table, table.Card(card))) {
			made.verdicts[card] = 1
		}
	}
	(*known)[t.field] = append((*known)[t.field], made)
}
