package learn

import (
	"cmp"
	"math"
	"slices"

	"houserules/runtime/play/table"
)

// noFace stands for a card that the seat does not know, or for no card.
const noFace = -1

// schema is what the features need of a layout, worked out once. It is never changed afterwards.
type schema struct {
	faces []face
	// traits holds a key for each value that a field of a card has. Names count as a field.
	traits []key
	// columns holds, for each trait, the trait that each face has in the same field, or -1.
	columns [][]int32
	// numbers holds a key for each numeric field. The first is the one with the most values, as rank is.
	numbers []key
	// named finds a face by its name, and valued the traits whose value is some text.
	named  map[string]int32
	valued map[string][]int32

	// references reports that some face names another.
	references bool

	relations

	// piles is indexed by pile spec, and pileKinds counts their kinds.
	piles                          []pileSpec
	pileKinds                      int
	grids, counters, tokens, marks []key
}

type pileSpec struct {
	key key
	// kind is the same for specs that differ only in owner or number.
	kind int
	// supply marks a pile that is named after a card, and so holds nothing else.
	supply bool
	// several marks the piles of a series or a numbered set.
	several bool
	shape   table.Shape
	visible table.Visibility
}

// face is what is printed on a card, as the features see it.
type face struct {
	// traits indexes schema.traits. The first is the name.
	traits  []int32
	numbers []fieldNumber
	// printed holds the features of both.
	printed []keyedValue
	// words holds the keys of the traits' values that are text.
	words []key
	// suit is the trait by which cards are sorted into sets, and rank the first numeric field.
	suit int32
	rank float32
	// kin has the [faceBit] of each face that is of its suit, or is like it in some field.
	kin uint64
	// names is the face whose name is in one of this face's fields, or noFace.
	names int32
}

type keyedValue struct {
	key   key
	value float32
}

type fieldNumber struct {
	field int32
	value float32
	// scaled is the value as a part of the field's largest.
	scaled float32
}

// field is one field of every face.
type field struct {
	name   string
	values []table.Value
	// bearers counts the faces that have the field, and distinct its values.
	bearers, distinct int
	numeric, textual  bool
	largest           float64
}

func blank(value table.Value) bool {
	return value.Kind == table.None || value.Kind == table.KindBool && value.Number == 0
}

func newSchema(layout *table.Layout) *schema {
	s := &schema{faces: make([]face, len(layout.Faces)), named: map[string]int32{}, valued: map[string][]int32{}}
	for number := range layout.Faces {
		s.named[layout.Faces[number].Name] = int32(number)
		s.faces[number].names = noFace
	}
	names := readField(layout, "name", func(f *table.Face) table.Value { return table.TextValue(f.Name) })
	s.addTraits(names, true)
	var words, numbers []field
	for _, f := range readFields(layout) {
		s.addReferences(f, names)
		if f.bearers == 0 || f.textual && f.distinct == f.bearers && f.bearers > 1 {
			continue // The field says no more than the name does.
		}
		s.addTraits(f, f.textual && len(words) == 0)
		if f.numeric {
			s.addNumbers(f)
			numbers = append(numbers, f)
		} else if f.textual {
			words = append(words, f)
		}
	}
	for number := range s.faces {
		s.listPrinted(&s.faces[number])
	}
	s.relations = newRelations(s.faces, names, words, numbers)
	s.findKin()
	s.nameComponents(layout)
	return s
}

// readFields returns the fields, first those that most faces have and then those with most values.
func readFields(layout *table.Layout) []field {
	fields := make([]field, len(layout.Fields))
	for number, name := range layout.Fields {
		fields[number] = readField(layout, name, func(f *table.Face) table.Value { return f.Field(number) })
	}
	common := func(f field) int { return min(2*f.bearers/max(len(layout.Faces), 1), 1) }
	slices.SortFunc(fields, func(a, b field) int {
		return cmp.Or(
			cmp.Compare(common(b), common(a)), cmp.Compare(b.distinct, a.distinct), cmp.Compare(a.name, b.name),
		)
	})
	return fields
}

func readField(layout *table.Layout, name string, get func(*table.Face) table.Value) field {
	f := field{name: name, values: make([]table.Value, len(layout.Faces))}
	met := map[table.Value]bool{}
	for number := range layout.Faces {
		value := get(&layout.Faces[number])
		if blank(value) {
			continue
		}
		f.values[number], met[value] = value, true
		f.bearers++
		f.numeric = f.numeric || value.Kind == table.KindNumber
		f.textual = f.textual || value.Kind == table.KindText
		f.largest = max(f.largest, math.Abs(bounded(value.Number)))
	}
	f.distinct, f.textual = len(met), f.textual && !f.numeric
	return f
}

// bounded brings a number from the rules into a range whose sums and squares a float32 can hold.
func bounded(number float64) float64 {
	const largest = 1e12
	if math.IsNaN(number) {
		return 0
	}
	return min(max(number, -largest), largest)
}

func (s *schema) addTraits(f field, isSuit bool) {
	traits, column := map[table.Value]int32{}, slices.Repeat([]int32{-1}, len(f.values))
	for number, value := range f.values {
		if value.Kind == table.None {
			continue
		}
		trait, met := traits[value]
		if !met {
			trait = int32(len(s.traits))
			traits[value] = trait
			digest := table.Digest(named(f.name))
			digest.AddValue(value)
			s.traits = append(s.traits, key(digest))
			s.columns = append(s.columns, column)
			if value.Kind == table.KindText {
				s.valued[value.Text] = append(s.valued[value.Text], trait)
			}
		}
		s.faces[number].traits, column[number] = append(s.faces[number].traits, trait), trait
		if value.Kind == table.KindText {
			s.faces[number].words = append(s.faces[number].words, named(value.Text))
		}
		if isSuit {
			s.faces[number].suit = trait
		}
	}
}

func (s *schema) addNumbers(f field) {
	for number, value := range f.values {
		if value.Kind != table.KindNumber || value.Number == 0 {
			continue
		}
		amount := bounded(value.Number)
		entry := fieldNumber{int32(len(s.numbers)), float32(amount), float32(2 * amount / f.largest)}
		s.faces[number].numbers = append(s.faces[number].numbers, entry)
		if len(s.numbers) == 0 {
			s.faces[number].rank = entry.value
		}
	}
	s.numbers = append(s.numbers, named("number "+f.name))
}

func (s *schema) listPrinted(f *face) {
	for _, trait := range f.traits {
		f.printed = append(f.printed, keyedValue{s.traits[trait], 1})
	}
	for _, number := range f.numbers {
		f.printed = append(f.printed, keyedValue{s.numbers[number.field], number.scaled})
	}
}

// addReferences notes the faces that name another in a field.
func (s *schema) addReferences(f, names field) {
	for number, value := range f.values {
		other, exists := s.named[value.Text]
		if exists && value.Kind == table.KindText && value != names.values[number] {
			s.faces[number].names, s.references = other, true
		}
	}
}

// faceBit stands for a face in a set. Some faces share a bit.
func faceBit(face int32) uint64 { return 1 << (face & 63) }

func (s *schema) findKin() {
	for number := range s.faces {
		f := &s.faces[number]
		if s.between == nil {
			f.kin = math.MaxUint64
			continue
		}
		for other, relations := range s.between[number] {
			if relations&s.likeness != 0 || f.suit == s.faces[other].suit {
				f.kin |= faceBit(int32(other))
			}
		}
	}
}

func (s *schema) nameComponents(layout *table.Layout) {
	kinds := map[string]int{}
	for _, spec := range layout.PileSpecs {
		kind, met := kinds[spec.Name]
		if !met {
			kind = len(kinds)
			kinds[spec.Name] = kind
		}
		_, supply := s.named[spec.Name]
		s.piles = append(s.piles, pileSpec{
			key: named("pile " + spec.Name), kind: kind, supply: supply,
			several: spec.Series || spec.Number > 0, shape: spec.Shape, visible: spec.Visible,
		})
	}
	s.pileKinds = len(kinds)
	for _, spec := range layout.Grids {
		s.grids = append(s.grids, named("grid "+spec.Name))
	}
	for _, spec := range layout.Counters {
		s.counters = append(s.counters, named("counter "+spec.Name))
	}
	for _, spec := range layout.Tokens {
		s.tokens = append(s.tokens, named("token "+spec.Name))
	}
	for _, spec := range layout.Marks {
		s.marks = append(s.marks, named("mark "+spec.Name))
	}
}
