package table

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func declarePile(t *Table, name string, shape Shape, cards int) Pile {
	pile := t.CreatePile(t.AddPileSpec(PileSpec{Identity: Identity{name, NoSeat}, Shape: shape, Refill: NoPile}),
		NoSeat)
	for i := range cards {
		t.AddCard(t.Layout.AddFace(Face{Name: fmt.Sprint(name, i), Values: []Value{NumberValue(float64(i % 2))}}), pile)
	}
	return pile
}

// Saved games hold only a seed and choices, so these outputs can never change.
func TestSeedsKeepTheirShufflesAndRolls(t *testing.T) {
	stream := Stream(1234567)
	assert.Equal(t, uint64(6457827717110365317), stream.Next(), "the published first output of SplitMix64")

	table := New(2)
	deck, bag := declarePile(table, "deck", Stack, 8), declarePile(table, "bag", Bag, 8)
	die := table.AddDie(Identity{"die", 1}, make([]Value, 6))
	table.Reseed(2026)
	table.Shuffle(deck)
	assert.Equal(t, "[0 6 2 7 4 5 1 3] 14 10 4 2 2 301", fmt.Sprint(table.Cards(deck), table.Next(bag), table.Next(bag),
		table.Roll(die), table.Roll(die), table.Roll(die), table.Random(1000)))
}

func TestEachComponentHasItsOwnStream(t *testing.T) {
	deal := func(extraDie bool) []Card {
		table := New(2)
		table.Reseed(7)
		if extraDie {
			table.Roll(table.AddDie(Identity{"die", NoSeat}, make([]Value, 6)))
		}
		deck := declarePile(table, "deck", Stack, 20)
		table.Shuffle(deck)
		return table.Cards(deck)
	}
	assert.Equal(t, deal(false), deal(true))
}

func TestShufflesAreUniform(t *testing.T) {
	table := New(1)
	deck := declarePile(table, "deck", Stack, 3)
	start, orders := table.Clone(), map[[3]Card]int{}
	for seed := range uint64(60_000) {
		table.CopyFrom(start)
		table.Reseed(seed)
		table.Shuffle(deck)
		orders[[3]Card(table.Cards(deck))]++
	}
	require.Len(t, orders, 6)
	for order, count := range orders {
		assert.InDelta(t, 10_000, count, 4*91.3, "%v", order)
	}
}

func TestPilesAgreeWithPlainSlicesUnderRandomMoves(t *testing.T) {
	table := New(1)
	piles := []Pile{declarePile(table, "a", Stack, 40), declarePile(table, "b", Row, 0),
		declarePile(table, "c", Stack, 3)}
	var model [][]Card
	for _, pile := range piles {
		model = append(model, slices.Clone(table.Cards(pile)))
	}
	random := Stream(1)
	for range 5000 {
		from, to := random.Below(3), random.Below(3)
		switch index := random.Below(50); {
		case len(model[from]) == 0:
		case index%10 == 0 && from != to:
			table.MoveAll(piles[from], piles[to], index)
			model[to], model[from] = slices.Insert(model[to], min(index, len(model[to])), model[from]...), nil
		default:
			at := random.Below(len(model[from]))
			card := model[from][at]
			table.Move(card, piles[to], index)
			model[from] = slices.Delete(model[from], at, at+1)
			model[to] = slices.Insert(model[to], min(index, len(model[to])), card)
		}
		for i, pile := range piles {
			require.True(t, slices.Equal(model[i], table.Cards(pile)))
			for _, card := range model[i] {
				require.Equal(t, InPile(pile), table.PlaceOf(card))
			}
		}
	}
}

func TestAnEmptyDeckIsRefilledOnlyWhenDrawnFrom(t *testing.T) {
	table := New(1)
	discard, deck, hand := declarePile(table, "discard", Stack, 2), declarePile(table, "deck", Stack,
		1), declarePile(table, "hand", Hand, 0)
	table.Spec(deck).Refill = discard
	table.Draw(deck, hand, Top)
	assert.Equal(t, 2, table.Len(discard))
	table.Draw(deck, hand, Top)
	assert.Equal(t, []int{0, 1, 2}, []int{table.Len(discard), table.Len(deck), table.Len(hand)})
	table.Draw(deck, hand, Top)
	assert.Equal(t, NoCard, table.Draw(deck, hand, Top))
}

func TestACopyIsIndependentAndAllocatesNothing(t *testing.T) {
	table := New(2)
	deck, row := declarePile(table, "deck", Stack, 30), declarePile(table, "row", Row, 0)
	grid, mark := table.AddGrid(GridSpec{}), table.AddMark(MarkSpec{})
	counter, token := table.AddCounter(CounterSpec{}), table.AddToken(Identity{})
	start, before := table.Clone(), table.Digest()
	changes := []func(){
		func() { table.MoveAll(deck, row, Top) },
		func() { table.Shuffle(deck) },
		func() { table.Lay(0, SpaceAt(grid, 9, -9)) },
		func() { table.SetMark(mark, TextValue("word"), NumberValue(1)) },
		func() { table.SetCount(counter, 1) },
		func() { table.SetPoints(1, 1) },
		func() { table.PutToken(token, NumberValue(1)) },
		func() { table.CreatePile(0, 1) },
	}
	for i, change := range changes {
		change()
		assert.NotEqual(t, before, table.Digest(), "change %d", i)
		table.CopyFrom(start)
		assert.Equal(t, before, table.Digest(), "change %d", i)
	}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		table.CopyFrom(start)
		for _, change := range changes {
			change()
		}
	}))
}

func TestMarksKeepManyKeysApart(t *testing.T) {
	table := New(1)
	a, b := table.AddMark(MarkSpec{Default: NumberValue(-1)}), table.AddMark(MarkSpec{})
	for i := range 500 {
		table.SetMark(a, HandleValue(KindCard, i), NumberValue(float64(i)))
		table.SetMark(b, TextValue(fmt.Sprint(i)), NumberValue(float64(2*i)))
	}
	table.SetMark(a, HandleValue(KindCard, 7), Value{})
	assert.Equal(t, NumberValue(499), table.MarkOn(a, HandleValue(KindCard, 499)))
	assert.Equal(t, NumberValue(20), table.MarkOn(b, TextValue("10")))
	assert.Equal(t, NumberValue(-1), table.MarkOn(a, HandleValue(KindCard, 7)))
	assert.Equal(t, NumberValue(-1), table.MarkOn(a, HandleValue(KindPile, 499)))
	assert.Len(t, slices.Collect(table.Markings), 999)
}
