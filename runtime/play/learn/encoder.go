package learn

import (
	"math/bits"

	"houserules/runtime/play/table"
)

// encoder turns what one seat knows into features. Seats are named by their distance from that
// seat, so that one policy serves them all. It belongs to one goroutine.
type encoder struct {
	*schema
	writer

	t           *table.Table
	seat, seats int
	// unknown holds 0 for each card that the seat knows. See [table.Table.Unknown].
	unknown, outOfSight []int32

	// bins holds a group for each kind of pile and each distance of owner.
	bins []group
	// groups lists the cards in sight, and highlights the single cards that play is likely to be about.
	groups     []*group
	highlights []highlight
	// spare holds the groups that are not piles, of which the first spareUsed are in use.
	spare     []*group
	spareUsed int
	// previousPile is a pile of the latest choice in this step, or NoPile.
	previousPile table.Pile
	unseen       []int32
	// severals lists the piles of a series or a numbered set that hold cards.
	severals []table.Pile
	tokensAt []table.Value
	marked   markIndex
	boards   []board
	words    map[string]*word

	// Scratch space.
	traitCounts []float32
	traitsMet   []int32
	numberSums  []float32
	faceList    []int32
	spaces      []table.Space
}

// group is the cards that a seat sees in one place, or in like places with one owner.
type group struct {
	key          key
	owner        int
	faces        []int32
	piles, cards int
}

type highlight struct {
	key  key
	face int32
}

// word is what some text means.
type word struct {
	key key
	// face is the face that has this name, or noFace.
	face int32
	// traits lists the traits that have this value.
	traits []int32
}

// distances is the number of values that [encoder.distance] returns.
const distances = 8

func newEncoder(s *schema) *encoder {
	return &encoder{
		schema: s, bins: make([]group, len(s.piles)*distances), words: map[string]*word{},
		boards:      make([]board, len(s.grids)),
		traitCounts: make([]float32, len(s.traits)), numberSums: make([]float32, len(s.numbers)),
	}
}

// distance returns 0 for no seat, 1 for the encoder's own, 2 for the next, and so on up to a limit.
func (e *encoder) distance(seat int) key {
	if seat < 0 {
		return 0
	}
	after := seat - e.seat
	if after < 0 {
		after += e.seats
	}
	return key(min(after+1, distances-1))
}

func (e *encoder) word(text string) *word {
	const mostWords = 1 << 12
	w := e.words[text]
	if w != nil {
		return w
	}
	if len(e.words) == mostWords {
		clear(e.words)
	}
	w = &word{key: named(text), face: noFace, traits: e.valued[text]}
	face, isName := e.named[text]
	if isName {
		w.face = face
	}
	e.words[text] = w
	return w
}

// faceOf returns the face of a card that the seat knows, or else noFace.
func (e *encoder) faceOf(card table.Card) int32 {
	if e.unknown[card] != 0 {
		return noFace
	}
	return e.t.Layout.CardFaces[card]
}

// recognised returns the face of a card that the seat knows when it is singled out, or else noFace.
func (e *encoder) recognised(card table.Card) int32 { return recognisedFace(e.t, e.seat, card) }

func recognisedFace(t *table.Table, seat int, card table.Card) int32 {
	if !t.Recognises(seat, card) {
		return noFace
	}
	return t.Layout.CardFaces[card]
}

// length returns the size of a pile, or 0 if the seat does not know it.
func (e *encoder) length(pile table.Pile) int {
	length, _ := e.t.SeenLen(e.seat, pile)
	return length
}

// appendKnown appends the faces of the cards that the seat knows.
func (e *encoder) appendKnown(faces []int32, cards []table.Card) []int32 {
	for _, card := range cards {
		if e.unknown[card] == 0 {
			faces = append(faces, e.t.Layout.CardFaces[card])
		}
	}
	return faces
}

func (e *encoder) pileKey(pile table.Pile) key {
	return e.piles[e.pileKinds[e.t.SpecIndex(pile)]].key.with(e.distance(e.t.OwnerOf(pile)))
}

func (e *encoder) gridKey(grid table.Grid) key {
	return e.grids[grid].with(e.distance(e.t.Layout.Grids[grid].Owner))
}

func (e *encoder) placeKey(card table.Card) key {
	place := e.t.PlaceOf(card)
	space, onGrid := place.Space()
	if onGrid {
		return e.gridKey(space.Grid())
	}
	return e.pileKey(table.Pile(place))
}

// outline names a value without its detail: a card by where it lies, and a space by its grid.
func (e *encoder) outline(value table.Value) key {
	kind := key(value.Kind)
	switch value.Kind {
	case table.KindText:
		return e.word(value.Text).key
	case table.KindSeat:
		return kind.with(e.distance(value.ID()))
	case table.KindCard:
		return e.placeKey(table.Card(value.ID()))
	case table.KindPile:
		return e.pileKey(table.Pile(value.ID()))
	case table.KindSpace:
		return e.gridKey(table.Space(value.ID()).Grid())
	case table.KindGrid:
		return e.gridKey(table.Grid(value.ID()))
	case table.KindCounter:
		return e.counters[value.ID()].with(e.distance(e.t.Layout.Counters[value.ID()].Owner))
	case table.KindToken:
		return e.tokenKey(value.ID())
	}
	return kind.with(key(int64(bounded(value.Number) * 16)))
}

func (e *encoder) tokenKey(token int) key {
	return e.tokens[token].with(e.distance(e.t.Layout.Tokens[token].Owner))
}

// newGroup adds an empty group that is no pile.
func (e *encoder) newGroup(name key, owner int) *group {
	if e.spareUsed == len(e.spare) {
		e.spare = append(e.spare, &group{})
	}
	g := e.spare[e.spareUsed]
	e.spareUsed++
	*g = group{key: name, owner: owner, faces: g.faces[:0]}
	e.groups = append(e.groups, g)
	return g
}

func (e *encoder) highlight(name key, face int32) {
	const mostHighlights = 12
	if face != noFace && len(e.highlights) < mostHighlights {
		e.highlights = append(e.highlights, highlight{name, face})
	}
}

// writeFace writes one card's traits and numbers.
func (e *encoder) writeFace(name key, face int32) {
	f := &e.faces[face]
	for _, trait := range f.traits {
		e.put(name+e.traits[trait], 1)
	}
	for _, number := range f.numbers {
		e.put(name+e.numbers[number.field], number.scaled)
	}
}

// writeCards writes how many of some cards have each trait, and the sum of each numeric field.
func (e *encoder) writeCards(name key, faces []int32) {
	for _, face := range faces {
		f := &e.faces[face]
		for _, trait := range f.traits {
			if e.traitCounts[trait] == 0 {
				e.traitsMet = append(e.traitsMet, trait)
			}
			e.traitCounts[trait]++
		}
		for _, number := range f.numbers {
			e.numberSums[number.field] += number.value
		}
	}
	for _, trait := range e.traitsMet {
		e.put(name+e.traits[trait], sqrt(e.traitCounts[trait])/2)
		e.traitCounts[trait] = 0
	}
	e.traitsMet = e.traitsMet[:0]
	for field, sum := range e.numberSums {
		if sum != 0 {
			e.number(name+e.numbers[field], sum)
			e.numberSums[field] = 0
		}
	}
}

// writeMatches writes a feature for each relation that some cards have, which says how many have it.
func (e *encoder) writeMatches(name key, counts matches) {
	for counts != 0 {
		shift := bits.TrailingZeros64(uint64(counts)) &^ 7
		count := uint(counts >> shift & mostMatched)
		counts &^= mostMatched << shift
		if count > 4 {
			count = uint(bits.Len(count * count))
		}
		e.put(name+e.relationKeys[shift/8]+key(count), 1)
	}
}
