package learn

import (
	"math"
	"math/bits"
	"slices"

	"houserules/runtime/play/table"
)

const (
	// mostRelations is the number of bytes in a [matches].
	mostRelations = 8
	// mostRelatedFaces keeps the table of relations small. Games with more faces do without.
	mostRelatedFaces = 600
	// mostMatched is the largest count that a byte of a [matches] holds.
	mostMatched = 255
)

// matches holds a byte for each relation, so that one addition counts them all.
type matches uint64

// relations says how each two faces compare: whether they share a suit, which ranks higher, and so on.
type relations struct {
	relationKeys  [mostRelations]key
	relationCount int
	// between is indexed by two faces. It is nil if the game has too many.
	between [][]matches
	// likeness selects the relations of having the same value in a field.
	likeness, nextInSuit matches
}

func newRelations(faces []face, names field, words, numbers []field) relations {
	var r relations
	if len(faces) > mostRelatedFaces {
		return r
	}
	r.between = make([][]matches, len(faces))
	for a := range r.between {
		r.between[a] = make([]matches, len(faces))
	}
	r.add("names", func(a, b int) bool { return faces[b].names == int32(a) })
	if len(words) > 0 {
		r.addLikeness(words[0])
	}
	if len(numbers) > 0 && numbers[0].distinct > 2 {
		r.addLikeness(numbers[0])
		r.addOrder(faces, numbers[0], len(words) > 0)
	}
	if len(words) == 0 || len(faces) <= 24 {
		r.addLikeness(names)
	}
	for _, f := range slices.Concat(words, numbers) {
		r.addLikeness(f)
	}
	return r
}

// add adds a relation if there is room, unless it holds of no faces or of the same as another.
// It returns the relation's byte.
func (r *relations) add(name string, holds func(a, b int) bool) matches {
	if r.relationCount == mostRelations {
		return 0
	}
	const everyByte = 0x0101010101010101
	shift := 8 * r.relationCount
	var differs matches
	for a, row := range r.between {
		for b := range row {
			if holds(a, b) {
				differs |= row[b] ^ everyByte
				row[b] |= 1 << shift
			} else {
				differs |= row[b]
			}
		}
	}
	wanted := matches(everyByte) >> (56 - shift)
	if differs&wanted != wanted {
		for _, row := range r.between {
			for b := range row {
				row[b] &^= 1 << shift
			}
		}
		return 0
	}
	r.relationKeys[r.relationCount] = named(name)
	r.relationCount++
	return mostMatched << shift
}

func (r *relations) addLikeness(f field) {
	r.likeness |= r.add("same "+f.name, func(a, b int) bool {
		return f.values[a].Kind != table.None && f.values[a] == f.values[b]
	})
}

func (r *relations) addOrder(faces []face, rank field, suited bool) {
	gap := func(a, b int) float64 {
		if rank.values[a].Kind != table.KindNumber || rank.values[b].Kind != table.KindNumber {
			return 0
		}
		return rank.values[b].Number - rank.values[a].Number
	}
	sameSuit := func(a, b int) bool { return !suited || faces[a].suit == faces[b].suit }
	r.add("higher "+rank.name, func(a, b int) bool { return gap(a, b) > 0 })
	r.add("higher in suit", func(a, b int) bool { return sameSuit(a, b) && gap(a, b) > 0 })
	r.nextInSuit = r.add("next in suit", func(a, b int) bool { return sameSuit(a, b) && math.Abs(gap(a, b)) == 1 })
}

// match counts, for each relation, the faces that have it to one face.
func (r *relations) match(face int32, others []int32) matches {
	if r.between == nil {
		return 0
	}
	return sumOf(r.between[face], others)
}

// sumOf adds up a row's matches for some faces. It takes four at a time, which is much quicker.
func sumOf(row []matches, faces []int32) (counts matches) {
	faces = faces[:min(len(faces), mostMatched)]
	for ; len(faces) > 4; faces = faces[4:] {
		counts += row[faces[0]] + row[faces[1]] + row[faces[2]] + row[faces[3]]
	}
	for _, face := range faces {
		counts += row[face]
	}
	return counts
}

// countBands gives counts up to 4 a band each, and larger ones two bands to each doubling.
var countBands = func() (bands [mostMatched + 1]key) {
	for count := range uint(len(bands)) {
		bands[count] = key(count)
		if count > 4 {
			bands[count] = key(bits.Len(count * count))
		}
	}
	return bands
}()

// fillMatches fills in a feature for each relation whose count is not 0, and returns how many those are.
// There must be room for mostRelations.
func (r *relations) fillMatches(into []feature, name key, counts matches) int {
	room, filled := (*[mostRelations]feature)(into), uint(0)
	for relation := uint(0); counts != 0; relation++ {
		count := uint8(counts)
		room[filled%mostRelations] = newFeature(name+r.relationKeys[relation%mostRelations]+countBands[count], 1)
		filled += (uint(count) + mostMatched) >> 8
		counts >>= 8
	}
	return int(filled)
}

// pair returns the relations that one face has to another.
func (r *relations) pair(face, other int32) matches {
	if r.between == nil {
		return 0
	}
	return r.between[face][other]
}
