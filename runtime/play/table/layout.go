package table

import "slices"

// Layout lists a game's components, in the order declared.
type Layout struct {
	Seats int
	// Fields names the fixed fields that any card has.
	Fields []string
	Faces  []Face
	// CardFaces gives each card's index in Faces. Identical cards share a face.
	CardFaces []int32
	// PileSpecs describes declared piles and series; several piles may share a series' spec.
	PileSpecs []PileSpec
	Grids     []GridSpec
	Counters  []CounterSpec
	Tokens    []Identity
	Marks     []MarkSpec
	Dice      []DieSpec

	streamKeys []uint64
}

// Identity names a component.
type Identity struct {
	Name string
	// Owner is a seat, or NoSeat.
	Owner int
}

// Face is what is printed on a card.
type Face struct {
	// Name labels the card. Unlike cards never share one.
	Name string
	// ShortName is the name before [Layout.SeparateNamesakes]. Records take their checksums over it,
	// and version 1 labels its choices with it.
	ShortName string
	// Values is indexed like Layout.Fields, and may be shorter.
	Values []Value
}

// Field returns the face's value for an index of Layout.Fields.
func (f *Face) Field(field int) Value {
	if field < len(f.Values) {
		return f.Values[field]
	}
	return Value{}
}

// Visibility says who sees a component's contents by default.
type Visibility uint8

// The visibilities.
const (
	Everyone Visibility = iota
	Owner
	Others
	Nobody
)

// To reports whether a seat sees a component with this owner.
func (v Visibility) To(seat, owner int) bool {
	return v == Everyone || v == Owner && seat == owner || v == Others && seat != owner
}

// FaceOf returns a card's face.
func (l *Layout) FaceOf(card Card) *Face { return &l.Faces[l.CardFaces[card]] }

// FieldIndex returns the index of a field, adding the field if it is new.
func (l *Layout) FieldIndex(name string) int {
	if index := slices.Index(l.Fields, name); index >= 0 {
		return index
	}
	l.Fields = append(l.Fields, name)
	return len(l.Fields) - 1
}

// Compatible reports whether a table of one layout means the same under the other: they have
// the same components and cards, though the cards' fields may differ.
func (l *Layout) Compatible(other *Layout) bool {
	return l.Seats == other.Seats &&
		slices.Equal(l.CardFaces, other.CardFaces) &&
		slices.EqualFunc(l.Faces, other.Faces, func(a, b Face) bool { return a.Name == b.Name }) &&
		slices.Equal(l.PileSpecs, other.PileSpecs) &&
		slices.EqualFunc(l.Grids, other.Grids, sameGrid) &&
		slices.Equal(l.Counters, other.Counters) &&
		slices.Equal(l.Tokens, other.Tokens) &&
		slices.Equal(l.Marks, other.Marks) &&
		slices.EqualFunc(l.Dice, other.Dice, func(a, b DieSpec) bool { return a.Identity == b.Identity })
}

// AddFace declares a face, and returns its index.
func (l *Layout) AddFace(face Face) int {
	face.ShortName = face.Name
	l.Faces = append(l.Faces, face)
	return len(l.Faces) - 1
}

// AddCard declares a card, which begins on top of a pile.
func (t *Table) AddCard(face int, pile Pile) Card {
	card := Card(len(t.places))
	t.Layout.CardFaces = append(t.Layout.CardFaces, int32(face))
	t.places = append(t.places, InPile(pile))
	t.insert(pile, card, t.Len(pile))
	return card
}

// Field returns a card's fixed field.
func (t *Table) Field(card Card, field int) Value { return t.Layout.FaceOf(card).Field(field) }
