package learn

import (
	"math"

	"houserules/runtime/play/table"
)

// key names a feature. Keys are hashes of the names that the rules use, so a key means the same in
// a variant. Adding a small number or another key to a key gives a new key.
type key uint64

const golden = 0x9e3779b97f4a7c15

func named(name string) key {
	var digest table.Digest
	digest.AddText(name)
	return key(digest)
}

// with combines two keys, in a way that depends on their order.
func (k key) with(other key) key {
	mixed := (k ^ other*0xff51afd7ed558ccd) * golden
	return mixed ^ mixed>>29
}

// slots is the number of features that a layer can tell apart. Features that share a slot share weights.
const slots = 1 << 16

// index gives the row of weights for each slot, or 0.
type index = [slots]uint16

// span is a run of a slice.
type span struct{ from, to int32 }

const tallyBits = 12

// writer appends features.
type writer struct {
	features []feature
	index    *index

	tallies [1 << tallyBits]float32
	tallied []uint16
}

// put writes a feature with a value, which should be near 1 in size.
func (w *writer) put(name key, value float32) {
	slot := uint16(name * golden >> 48)
	w.features = append(w.features, feature{w.index[slot], slot, value})
}

// number writes a number of any size as two features: its signed root, and the band that it is in.
// Whole numbers below 8 have a band each, and there are then four bands to each doubling.
func (w *writer) number(name key, number float32) {
	if number == 0 {
		w.put(name+1, 1)
		return
	}
	const largest = 1e9
	size, sign, band := number, float32(1), key(2)
	if number < 0 {
		size, sign, band = -number, -1, 1<<12
	}
	if !(size < largest) {
		size = largest
	}
	if size < 8 {
		band += key(size)
	} else {
		band += key(math.Float32bits(size) >> 21)
	}
	root := sqrt(size) / 3
	if root > 4 {
		root = 4
	}
	w.put(name, sign*root)
	w.put(name.with(band), 1)
}

// tally adds to a total that the next flush writes.
func (w *writer) tally(name key, amount float32) {
	slot := uint16(name * golden >> (64 - tallyBits))
	if w.tallies[slot] == 0 {
		w.tallied = append(w.tallied, slot)
	}
	w.tallies[slot] += amount
}

// flush writes the totals that are not 0.
func (w *writer) flush(name key) {
	for _, slot := range w.tallied {
		if w.tallies[slot] != 0 {
			w.number(name.with(key(slot)), w.tallies[slot])
			w.tallies[slot] = 0
		}
	}
	w.tallied = w.tallied[:0]
}

func (w *writer) end() int32 { return int32(len(w.features)) }

// digest summarises some features, whatever their order.
func digest(features []feature) key {
	var sum key
	for _, f := range features {
		mixed := (key(f.slot)<<32 | key(math.Float32bits(f.value))) * golden
		sum += (mixed ^ mixed>>32) * 0xff51afd7ed558ccd
	}
	return sum
}

// numbering finds keys that have been met before. It can be emptied at no cost.
type numbering struct {
	entries []numbered
	era     uint32
}

type numbered struct {
	key    key
	era    uint32
	number int32
}

// reset forgets every key, and makes room for a count of them.
func (n *numbering) reset(count int) {
	n.era++
	if len(n.entries) >= 2*count && n.era != 0 {
		return
	}
	size := 256
	for size < 2*count {
		size *= 2
	}
	n.entries, n.era = make([]numbered, size), 1
}

// find returns the number of a key that has been met, or else gives the key the next number.
func (n *numbering) find(name key, next int32) (number int32, met bool) {
	for at := int(name * golden >> 40); ; at++ {
		entry := &n.entries[at&(len(n.entries)-1)]
		if entry.era != n.era {
			*entry = numbered{name, n.era, next}
			return next, false
		}
		if entry.key == name {
			return entry.number, true
		}
	}
}
