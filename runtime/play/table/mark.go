package table

import (
	"hash/maphash"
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

// markStore is a hash table in flat slices.
type markStore struct {
	entries []Marking
	// buckets holds an index in entries plus 1, or 0. Its length is 0 or a power of two.
	buckets []int32
	// byCard is like buckets, but has a place for each mark on each of so many cards. The marks for
	// which it has no room are in buckets.
	byCard []int32
	cards  int
}

// mostByCard bounds markStore.byCard, which every copy of the table copies.
const mostByCard = 4096

func (m *markStore) copyFrom(from *markStore) {
	m.entries = append(m.entries[:0], from.entries...)
	m.buckets = append(m.buckets[:0], from.buckets...)
	m.byCard, m.cards = append(m.byCard[:0], from.byCard...), from.cards
}

// textSeed differs from run to run, so nothing may depend on the order of the buckets.
var textSeed = maphash.MakeSeed()

// hashText reads a short text at eight fixed fractions of its length, which takes in every byte
// and needs no loop.
func hashText(text string) uint64 {
	n := uint(len(text))
	if n == 0 || n > 8 {
		return maphash.String(textSeed, text)
	}
	return uint64(text[0]) | uint64(text[n/8])<<8 | uint64(text[2*n/8])<<16 | uint64(text[3*n/8])<<24 |
		uint64(text[4*n/8])<<32 | uint64(text[5*n/8])<<40 | uint64(text[6*n/8])<<48 | uint64(text[7*n/8])<<56
}

// bucket returns the bucket that holds a marking, or the empty one where it belongs.
func (m *markStore) bucket(mark Mark, on Value) *int32 {
	if on.Kind == KindCard && uint(on.ID()) < uint(m.cards) && int(mark)*m.cards < len(m.byCard) {
		return &m.byCard[int(mark)*m.cards+on.ID()]
	}
	hash := math.Float64bits(on.Number+1) ^ uint64(mark)<<8 ^ uint64(on.Kind)
	if on.Kind == KindText {
		hash ^= hashText(on.Text)
	}
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	for slot := int(hash >> 40); ; slot++ {
		bucket := &m.buckets[slot&(len(m.buckets)-1)]
		if *bucket == 0 {
			return bucket
		}
		if entry := &m.entries[*bucket-1]; entry.Mark == mark && entry.On.Is(&on) {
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
	clear(m.byCard)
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

// MarkOnCard is [Table.MarkOn] for a card. The value is the table's own, and good until it changes.
func (t *Table) MarkOnCard(mark Mark, card Card) *Value {
	store, index := &t.marks, int32(0)
	if place := int(mark)*store.cards + int(card); place < len(store.byCard) {
		index = store.byCard[place]
	} else if len(store.entries) > 0 {
		index = *store.bucket(mark, HandleValue(KindCard, card))
	}
	if index == 0 {
		return &t.Layout.Marks[mark].Default
	}
	return &store.entries[index-1].Value
}

// CardsMarked appends those of some cards on which a mark has a value that is not text. It also
// returns a bit for each kind of value that it met.
func (t *Table) CardsMarked(into, cards []Card, mark Mark, kind Kind, number float64) (found []Card, kinds uint) {
	kept := len(into)
	into = slices.Grow(into, len(cards))[:kept+len(cards)]
	store, unmarked := &t.marks, &t.Layout.Marks[mark].Default
	var byCard []int32
	if first := int(mark) * store.cards; first < len(store.byCard) {
		byCard = store.byCard[first : first+store.cards]
	}
	for _, card := range cards {
		value := unmarked
		if int(card) >= len(byCard) {
			value = t.MarkOnCard(mark, card)
		} else if index := byCard[card]; index != 0 {
			value = &store.entries[index-1].Value
		}
		into[kept] = card
		kinds |= 1 << (value.Kind % 16)
		if value.Number == number && value.Kind == kind {
			kept++
		}
	}
	return into[:kept], kinds
}

// Is is == for values. It is faster, since most that differ do so before their text.
func (v *Value) Is(other *Value) bool {
	return v.Number == other.Number && v.Kind == other.Kind && len(v.Text) == len(other.Text) &&
		(len(v.Text) == 0 || v.Text[0] == other.Text[0] && v.Text == other.Text)
}

// SetMark writes a mark on a thing. The zero Value restores the default.
func (t *Table) SetMark(mark Mark, on, value Value) {
	if value.Kind == None {
		value = t.Layout.Marks[mark].Default
	}
	store, before := &t.marks, t.Layout.Marks[mark].Default
	if on.Kind == KindCard && store.cards != len(t.places) {
		store.cards = len(t.places)
		size := min(len(t.Layout.Marks), mostByCard/store.cards) * store.cards
		store.byCard = slices.Grow(store.byCard[:0], size)[:size]
		store.reindex()
	}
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
	unmarked := &t.Layout.Marks[mark].Default
	for i := range t.marks.entries {
		entry := &t.marks.entries[i]
		if value.Kind != None && entry.Value.Number != value.Number || entry.Mark != mark {
			continue
		}
		if (value.Kind == None || entry.Value.Is(&value)) && !entry.Value.Is(unmarked) {
			into = append(into, entry.On)
		}
	}
	return into
}
