package table

import "math"

// Digest accumulates a 64-bit summary that is the same on every machine.
type Digest uint64

// Add mixes in a number.
func (d *Digest) Add(number uint64) {
	stream := Stream(uint64(*d) ^ number)
	*d = Digest(stream.Next())
}

// AddText mixes in text.
func (d *Digest) AddText(text string) {
	sum := uint64(len(text))
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * 0x100000001b3
	}
	d.Add(sum)
}

// AddValue mixes in a value.
func (d *Digest) AddValue(value Value) {
	d.Add(math.Float64bits(value.Number) ^ uint64(value.Kind))
	if value.Kind == KindText {
		d.AddText(value.Text)
	}
}

// Digest summarises the whole table, hidden cards and chance included but knowledge not. Tables
// with equal digests play on alike.
func (t *Table) Digest() Digest {
	digest := Digest(t.seed)
	for _, stream := range t.streams {
		digest.Add(uint64(stream))
	}
	for pile := range Pile(len(t.piles)) {
		digest.Add(uint64(t.Len(pile))<<32 | uint64(t.SpecIndex(pile))<<8 | uint64(t.OwnerOf(pile)+1))
		for _, card := range t.Cards(pile) {
			digest.Add(uint64(card))
		}
	}
	for grid := range Grid(len(t.grids)) {
		for _, space := range t.Select(nil, grid, OccupiedSpaces) {
			digest.Add(uint64(space)<<32 | uint64(uint32(t.At(space))))
		}
	}
	for _, numbers := range [][]float64{t.points, t.counters} {
		for _, number := range numbers {
			digest.Add(math.Float64bits(number))
		}
	}
	for _, on := range t.tokens {
		digest.AddValue(on)
	}
	var marks Digest
	for marking := range t.Markings {
		one := Digest(marking.Mark)
		one.AddValue(marking.On)
		one.AddValue(marking.Value)
		marks += one
	}
	digest.Add(uint64(marks))
	return digest
}
