package learn

import (
	"slices"

	"houserules/runtime/play/table"
)

// encoder turns what one seat knows into features. Seats are named by their distance from that
// seat, so that one policy serves them all. It belongs to one goroutine.
type encoder struct {
	*schema
	writer

	t           *table.Table
	seat, seats int
	// distanceOf is indexed by a seat plus 1.
	distanceOf [table.MaxSeats + 1]uint8
	// unknown holds 0 for each card that the seat knows. See [table.Table.Unknown].
	unknown, outOfSight []int32

	// pileKeys names each pile by its kind and whose it is.
	pileKeys []key
	// bins holds a group for each kind of pile and each distance of owner.
	bins []group
	// groups lists the cards in sight, and highlights the single cards that play is likely to be about.
	groups     []*group
	highlights []highlight
	// filled lists the groups that hold a known card.
	filled []*group
	// compared lists what an option's card is compared with: those groups and the highlights.
	compared []cardSet
	// spare holds the groups that are not piles, of which the first spareUsed are in use.
	spare     []*group
	spareUsed int
	// previousPile is a pile of the latest choice in this step, or NoPile.
	previousPile table.Pile
	unseen       []int32
	// unseenMatches is indexed by face, and holds 0 until it is needed.
	unseenMatches []matches
	// severals lists the piles of a series or a numbered set that hold cards.
	severals []table.Pile
	// rows lists the rows that hold cards, and sought the cards in them that the seat's own cards name.
	rows     []table.Pile
	sought   []soughtCard
	tokensAt []table.Value
	marked   markIndex
	boards   []board
	words    map[string]*word
	// recentWords and recentCards save working out the same things at every decision.
	recentWords [256]*word
	recentCards [256]description

	// Scratch space.
	traitCounts []int32
	traitsMet   []int32
	numberSums  []float32
	faceList    []int32
	spaces      []table.Space
	seenCells   []cell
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
	face [1]int32
}

type cardSet struct {
	key   key
	faces []int32
}

// soughtCard is a card in a row that is named by a card of some group.
type soughtCard struct {
	group    key
	row      table.Pile
	position int
}

// description is what [encoder.writeCards] wrote of some cards.
type description struct {
	name     key
	faces    []int32
	features []feature
}

// word is what some text means.
type word struct {
	text string
	key  key
	// face is the face that has this name, or noFace.
	face int32
	// traits lists the traits that have this value.
	traits []int32
}

// distances is the number of values that [encoder.distance] returns.
const distances = 8

func newEncoder(s *schema) *encoder {
	e := &encoder{
		schema: s, bins: make([]group, s.pileKinds*distances), words: map[string]*word{},
		unseenMatches: make([]matches, len(s.faces)),
		boards:        make([]board, len(s.grids)),
		traitCounts:   make([]int32, len(s.traits)), traitsMet: make([]int32, len(s.traits)+1),
		numberSums: make([]float32, len(s.numbers)),
	}
	for _, spec := range s.piles {
		for distance := range distances {
			e.bins[spec.kind*distances+distance].key = spec.key.with(key(distance))
		}
	}
	return e
}

// sit turns the encoder to a seat.
func (e *encoder) sit(t *table.Table, seat int) {
	e.t, e.seat, e.seats = t, seat, t.Layout.Seats
	for other := range e.seats {
		after := other - seat
		if after < 0 {
			after += e.seats
		}
		e.distanceOf[other+1] = uint8(min(after+1, distances-1))
	}
}

// distance returns 0 for no seat, 1 for the encoder's own, 2 for the next, and so on up to a limit.
func (e *encoder) distance(seat int) key { return key(e.distanceOf[seat+1]) }

func (e *encoder) word(text string) *word {
	var hash uint8
	if last := len(text) - 1; last >= 0 {
		hash = text[0]*31 + text[last/2]*11 + text[last]*5 + uint8(last)
	}
	w := e.recentWords[hash]
	if w == nil || w.text != text {
		w = e.findWord(text)
		e.recentWords[hash] = w
	}
	return w
}

func (e *encoder) findWord(text string) *word {
	const mostWords = 1 << 12
	w := e.words[text]
	if w != nil {
		return w
	}
	if len(e.words) == mostWords {
		clear(e.words)
	}
	w = &word{text: text, key: named(text), face: noFace, traits: e.valued[text]}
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
	count, unknown, cardFaces := len(faces), e.unknown, e.t.Layout.CardFaces
	faces = slices.Grow(faces, len(cards))[:count+len(cards)]
	for _, card := range cards {
		faces[count] = cardFaces[card]
		count += oneIf(unknown[card] == 0)
	}
	return faces[:count]
}

// oneIf compiles to no jump, so it is quicker than an if whose way the processor cannot foresee.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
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
	return e.pileKeys[place]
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
		return e.pileKeys[value.ID()]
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
		e.highlights = append(e.highlights, highlight{name, [1]int32{face}})
	}
}

// writeFace writes one card's traits and numbers.
func (e *encoder) writeFace(name key, face int32) {
	printed := e.faces[face].printed
	into := e.extend(len(printed))
	for i, p := range printed {
		into[i] = newFeature(name+p.key, p.value)
	}
}

// writeCards writes how many of some cards have each trait, and the sum of each numeric field.
func (e *encoder) writeCards(name key, faces []int32) {
	if len(faces) == 0 {
		return
	}
	recent := &e.recentCards[(name+key(faces[0])+key(len(faces))<<16)*golden>>56]
	if recent.name == name && slices.Equal(recent.faces, faces) {
		e.features = append(e.features, recent.features...)
		return
	}
	from := e.end()
	e.writeTraitCounts(name, faces)
	e.writeNumberSums(name, faces)
	recent.name = name
	recent.faces = append(recent.faces[:0], faces...)
	recent.features = append(recent.features[:0], e.features[from:]...)
}

func (e *encoder) writeTraitCounts(name key, faces []int32) {
	counts, met, distinct := e.traitCounts, e.traitsMet, 0
	for _, face := range faces {
		for _, trait := range e.faces[face].traits {
			count := counts[trait]
			met[distinct], counts[trait] = trait, count+1
			distinct += oneIf(count == 0)
		}
	}
	into, keys := e.extend(distinct), e.traits
	for i, trait := range met[:distinct] {
		into[i] = newFeature(name+keys[trait], sqrt(float32(counts[trait]))/2)
		counts[trait] = 0
	}
}

func (e *encoder) writeNumberSums(name key, faces []int32) {
	sums := e.numberSums
	for _, face := range faces {
		for _, number := range e.faces[face].numbers {
			sums[number.field] += number.value
		}
	}
	for field, sum := range sums {
		if sum != 0 {
			e.number(name+e.numbers[field], sum)
			sums[field] = 0
		}
	}
}

// writeMatches writes a feature for each relation that some cards have, which says how many have it.
func (e *encoder) writeMatches(name key, counts matches) {
	if counts != 0 {
		from := len(e.features)
		written := e.fillMatches(e.extend(mostRelations), name, counts)
		e.features = e.features[:from+written]
	}
}
