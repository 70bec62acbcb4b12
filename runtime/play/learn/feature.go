package learn

import (
	"math"
	"math/bits"
	"slices"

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

// index gives the row of weights for each slot. A feature that was never learnt has row 0, which is all zeros.
type index = [slots]uint16

// span is a run of a slice.
type span struct{ from, to int32 }

const tallyBits = 12

// identity gives each slot the row of the same number. It serves inputs that are counted, and not named.
var identity = func() (rows index) {
	for slot := range rows {
		rows[slot] = uint16(slot)
	}
	return rows
}()

// feature is one input of a layer: a slot, above the bits of a float32. The assembly depends on that layout.
type feature uint64

func inSlot(slot uint16, value float32) feature {
	return feature(slot)<<32 | feature(math.Float32bits(value))
}

// newFeature returns a feature in the slot of a name. Its value should be near 1 in size.
func newFeature(name key, value float32) feature { return inSlot(uint16(name*golden>>48), value) }

func (f feature) slot() uint16 { return uint16(f >> 32) }

func (f feature) value() float32 { return math.Float32frombits(uint32(f)) }

// writer appends features.
type writer struct {
	features []feature

	tallies [1 << tallyBits]float32
	tallied []uint16
}

func (w *writer) put(name key, value float32) {
	w.features = append(w.features, newFeature(name, value))
}

// extend appends a count of features, for the caller to fill in.
func (w *writer) extend(count int) []feature {
	from := len(w.features)
	w.features = slices.Grow(w.features, count)[:from+count]
	return w.features[from:]
}

// number writes a number of any size as two features: its signed root, and the band that it is in.
// Whole numbers below 8 have a band each, and there are then four bands to each doubling.
func (w *writer) number(name key, number float32) {
	if number == 0 {
		w.put(name+1, 1)
		return
	}
	const largest, largestRooted = 1e9, 144
	size, sign, band := number, float32(1), key(2)
	if number < 0 {
		size, sign, band = -number, -1, 1<<12
	}
	if !(size < largest) {
		size = largest
	}
	if size < 8 {
		band += key(int(size))
	} else {
		band += key(math.Float32bits(size) >> 21)
	}
	if size > largestRooted {
		size = largestRooted
	}
	w.features = append(w.features, newFeature(name, sign*(sqrt(size)/3)), newFeature(name.with(band), 1))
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
		mixed := key(f) * golden
		sum += mixed ^ mixed>>32
	}
	return sum * 0xff51afd7ed558ccd
}

// numbering numbers keys from 0, in the order in which they are first met.
type numbering struct {
	keys []key
	// buckets holds an index in keys plus 1, or 0. Its length is a power of two.
	buckets []uint16
}

// reset forgets every key, and makes room for a count of them, which must be below 65,536.
func (n *numbering) reset(count int) {
	n.keys, n.buckets = n.keys[:0], resized(n.buckets, 2<<bits.Len(uint(count)))
	clear(n.buckets)
}

// find returns the number of a key, and whether it has been met before.
func (n *numbering) find(name key) (number int, met bool) {
	for at := int(name * golden >> 40); ; at++ {
		bucket := &n.buckets[at&(len(n.buckets)-1)]
		if *bucket == 0 {
			n.keys = append(n.keys, name)
			*bucket = uint16(len(n.keys))
			return len(n.keys) - 1, false
		}
		if n.keys[*bucket-1] == name {
			return int(*bucket - 1), true
		}
	}
}
