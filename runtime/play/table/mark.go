package table

import (
	"math"
	"slices"
)

// MarkSpec describes a mark: a value that can be written on any card, pile, space, seat or
// word.
type MarkSpec struct {
	Identity
	Visible Visibility
	// Default is the mark's value on anything unmarked.
	Default Value
}

// Marking is one mark on one thing.
type Marking struct {
	Mark      Mark
	On, Value Value
}

// markStore is a hash table in two flat slices.
type markStore struct {
	entries []Marking
	buckets []int32 // an index in entries plus 1, or 0; the length is 0 or a power of two
}

func (m *markStore) copyFrom(from *markStore) {
	m.entries = append(m.entries[:0], from.entries...)
	m.buckets = append(m.buckets[:0], from.buckets...)
}

// bucket returns the bucket that holds a marking, or the empty one where it belongs.
func (m *markStore) bucket(mark Mark, on Value) *int32 {
	hash := math.Float64bits(on.Number+1) ^ uint64(mark)<<8 ^ uint64(on.Kind)
	for i := range len(on.Text) {
		hash = hash*31 + uint64(on.Text[i])
	}
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	for slot := int(hash >> 40); ; slot++ {
		bucket := &m.buckets[slot&(len(m.buckets)-1)]
		if *bucket == 0 {
			return bucket
		}
		if entry := &m.entries[*bucket-1]; entry.Mark == mark && entry.On.Number == on.Number && entry.On == on {
			return bucket
		}
	}
}

// reindex rebuilds the buckets, with room for as many entries again.
func (m *markStore) reindex() {
	size := 64
	for size < 4*len(m.entries) {
		size *= 2
	}
	m.buckets = slices.Grow(m.buckets[:0], size)[:size]
	clear(m.buckets)
	for i, entry := range m.entries {
		*m.bucket(entry.Mark, entry.On) = int32(i + 1)
	}
}

// AddMark declares a mark.
func (t *Table) AddMark(spec MarkSpec) Mark {
	t.Layout.Marks = append(t.Layout.Marks, spec)
	return Mark(len(t.Layout.Marks) - 1)
}

// MarkOn returns a mark's value on a thing.
func (t *Table) MarkOn(mark Mark, on Value) Value {
	if len(t.marks.entries) > 0 {
		if index := *t.marks.bucket(mark, on); index != 0 {
			return t.marks.entries[index-1].Value
		}
	}
	return t.Layout.Marks[mark].Default
}

// SetMark writes a mark on a thing. The zero Value restores the default.
func (t *Table) SetMark(mark Mark, on, value Value) {
	if value.Kind == None {
		value = t.Layout.Marks[mark].Default
	}
	store, before := &t.marks, t.Layout.Marks[mark].Default
	if 2*len(store.entries) >= len(store.buckets) {
		store.reindex()
	}
	bucket := store.bucket(mark, on)
	if *bucket != 0 {
		entry := &store.entries[*bucket-1]
		before, entry.Value = entry.Value, value
	} else if value != before {
		store.entries = append(store.entries, Marking{mark, on, value})
		*bucket = int32(len(store.entries))
	}
	if t.observed() {
		spec := &t.Layout.Marks[mark]
		write := Event{Kind: Marked, Mark: mark, Subject: on, Before: before, Value: value}
		t.wrote(write, entitledBy(spec.Visible, t.markOwner(spec, on)))
	}
}

// MarkedCount returns how many things have borne a mark in this game.
func (t *Table) MarkedCount() int { return len(t.marks.entries) }

// Markings yields every mark that differs from its default, in the order first written.
func (t *Table) Markings(yield func(Marking) bool) {
	for _, entry := range t.marks.entries {
		if entry.Value != t.Layout.Marks[entry.Mark].Default && !yield(entry) {
			return
		}
	}
}

// Marked appends the things that bear a mark with a value, or with any but its default if the
// value is the zero one, in the order first written.
func (t *Table) Marked(into []Value, mark Mark, value Value) []Value {
	unmarked := t.Layout.Marks[mark].Default
	for i := range t.marks.entries {
		entry := &t.marks.entries[i]
		if entry.Mark == mark && (value.Kind == None || entry.Value == value) && entry.Value != unmarked {
			into = append(into, entry.On)
		}
	}
	return into
}
