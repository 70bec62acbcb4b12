package learn

import "houserules/runtime/play/table"

var (
	positionKey, aheadKey, tokenKey = named("position"), named("ahead"), named("token")
	lastCardKey, withKey, valueKey  = named("last card"), named("with"), named("value")
)

// part is one value of an option, with what [encoder.writePair] needs to know of it.
type part struct {
	block
	value table.Value
	// id names the value, or the face of a card.
	id key
	// face is that of a known card, or of the card that a word names, or else noFace.
	face int32
	// around is for a space, and faces and sums for a pile. They index [options.pileFaces] and [options.pileSums].
	around      surroundings
	faces, sums span
	ends        [2]int32
	// alone is for a card. See [options.pairsBlock].
	alone   block
	aloneOn table.Grid
}

// writePart describes one value of an option.
func (o *options) writePart(name key, value table.Value, p *part) {
	e := o.encoder
	p.value, p.face, p.id = value, noFace, e.outline(value)
	e.put(name+p.id, 1)
	switch value.Kind {
	case table.KindNumber:
		e.writeNumber(name, float32(value.Number))
		return
	case table.KindText:
		p.face = e.writeWord(name, e.word(value.Text))
	case table.KindCard:
		p.face = e.writeCard(name, table.Card(value.ID()))
		if p.face != noFace {
			p.id = e.traits[e.faces[p.face].traits[0]]
		}
	case table.KindSeat:
		e.writeSeat(name, value.ID())
	case table.KindPile:
		o.writePile(name, table.Pile(value.ID()), p)
	case table.KindSpace:
		space := table.Space(value.ID())
		e.writeSpace(name, space, &p.around)
		e.writeKnown(name, e.faceAt(space))
	case table.KindCounter:
		count, _ := e.t.SeenCount(e.seat, table.Counter(value.ID()))
		e.number(name+valueKey, float32(count))
	}
	if e.marked.onKinds.has(value.Kind) && value.Kind != table.KindText {
		e.writeMarksOn(name, e.thing(value))
	}
	if e.marked.atKinds.has(value.Kind) {
		e.tallyPointers(e.thing(value))
	}
	for token := range e.tokensAt {
		if e.tokensAt[token].Number == value.Number && e.tokensAt[token] == value {
			e.put(name+tokenKey+e.tokenKey(token), 1)
		}
	}
	if len(e.tallied) > 0 {
		e.flush(name)
	}
}

// writeNumber describes a number, and how many of the seat's own cards have that rank.
func (e *encoder) writeNumber(name key, number float32) {
	e.number(name+valueKey, number)
	for _, g := range e.filled {
		if g.owner != e.seat || len(e.numbers) == 0 {
			continue
		}
		var count key
		for _, face := range g.faces {
			if e.faces[face].rank == number {
				count++
			}
		}
		e.put(name.with(g.key)+count, 1)
	}
}

// writeWord describes a word by its marks, and by the cards in sight that bear it. It returns the
// face that the word names, or noFace.
func (e *encoder) writeWord(name key, w *word) int32 {
	if e.marked.onKinds.has(table.KindText) {
		e.writeMarksOnWord(name, w.key)
	}
	if w.face != noFace {
		e.writeRelations(name, w.face)
		return w.face
	}
	for _, trait := range w.traits {
		for _, g := range e.filled {
			column, count := e.columns[trait], 0
			for _, face := range g.faces {
				count += oneIf(column[face] == trait)
			}
			if count > 0 {
				e.tally(g.key, float32(count))
			}
		}
	}
	return noFace
}

// writeCard describes a card and where it lies, and returns its face or noFace.
func (e *encoder) writeCard(name key, card table.Card) int32 {
	face := int32(noFace)
	if e.t.RecognisesOption(e.seat, card) {
		face = e.faceOf(card)
	}
	e.writeKnown(name, face)
	place := e.t.PlaceOf(card)
	space, onGrid := place.Space()
	if onGrid {
		e.writeSpace(name, space, new(surroundings))
		return face
	}
	pile := table.Pile(place)
	if e.t.Spec(pile).Shape == table.Row && e.length(pile) > 0 {
		e.writePosition(name, pile, e.t.Position(pile, card))
	} else if e.t.OwnerOf(pile) != e.seat {
		e.number(name+sizeKey, float32(e.length(pile)))
	}
	return face
}

// writePosition writes a position in a row, and how far it is from the cards that the seat's own name.
func (e *encoder) writePosition(name key, pile table.Pile, position int) {
	e.number(name+positionKey, float32(position))
	for _, other := range e.sought {
		if other.row == pile {
			e.number(name+aheadKey+other.group, float32(position-other.position))
		}
	}
}

// writeKnown describes a face, if it is one: its fields, the marks on their words, and its relations.
func (e *encoder) writeKnown(name key, face int32) {
	if face == noFace {
		return
	}
	e.writeFace(name, face)
	e.writeRelations(name, face)
	if e.marked.onKinds.has(table.KindText) {
		for _, word := range e.faces[face].words {
			if e.marked.mayBeOn(thing(word)) {
				e.writeMarksOnWord(name, word)
			}
		}
	}
}

// writeRelations writes how a face compares with each group, each highlight and the unseen cards.
func (e *encoder) writeRelations(name key, face int32) {
	if e.between == nil {
		return
	}
	name *= golden
	from, row := len(e.features), e.between[face]
	into, written := e.extend(mostRelations*(len(e.compared)+1)), 0
	for i := range e.compared {
		others := &e.compared[i]
		written += e.fillMatches(into[written:], name+others.key, sumOf(row, others.faces))
	}
	written += e.fillMatches(into[written:], name+unseenKey, e.matchUnseen(face))
	e.features = e.features[:from+written]
}

func (e *encoder) writeSeat(name key, seat int) {
	t := e.t
	e.number(name+leadKey, float32(t.SeenPoints(e.seat, seat)-t.SeenPoints(e.seat, e.seat)))
	for pile := range table.Pile(t.PileCount()) {
		if t.OwnerOf(pile) == seat {
			e.tally(e.piles[t.SpecIndex(pile)].key, float32(e.length(pile)))
		}
	}
	for counter, counterName := range e.counters {
		if t.Layout.Counters[counter].Owner == seat {
			count, _ := t.SeenCount(e.seat, table.Counter(counter))
			e.number(name+counterName, float32(count))
		}
	}
}

func (o *options) writePile(name key, pile table.Pile, p *part) {
	e := o.encoder
	cards := e.t.Cards(pile)
	e.number(name+sizeKey, float32(e.length(pile)))
	if e.previousPile != table.NoPile {
		e.number(name+withKey, float32(e.length(pile)+e.length(e.previousPile)))
	}
	p.faces.from, p.sums.from = int32(len(o.pileFaces)), int32(len(o.pileSums))
	o.pileFaces = e.appendKnown(o.pileFaces, cards)
	o.pileSums = append(o.pileSums, make([]float32, len(e.numbers))...)
	p.faces.to, p.sums.to = int32(len(o.pileFaces)), int32(len(o.pileSums))
	faces, sums := o.pileFaces[p.faces.from:], o.pileSums[p.sums.from:]
	if len(faces) == 0 {
		return
	}
	for _, face := range faces {
		for _, number := range e.faces[face].numbers {
			sums[number.field] += number.value
		}
	}
	e.writeCards(name+countKey, faces)
	p.ends = e.ends(pile)
	for _, end := range p.ends {
		if end != noFace {
			e.writeMatches(name+lastCardKey, e.matchUnseen(end)&(e.likeness|e.nextInSuit))
		}
	}
	for _, h := range e.highlights {
		e.writeMatches(name.with(h.key), e.match(h.face[0], faces))
	}
	if e.marked.onKinds.has(table.KindCard) {
		e.tallyMarksIn(name, cards)
	}
}

// writePair describes how two values of one option go together.
func (o *options) writePair(name key, a, b *part) {
	e := o.encoder
	if a.face == noFace {
		a, b = b, a
	}
	switch {
	case a.face == noFace && a.value.Kind == table.KindSpace && b.value.Kind == table.KindSpace:
		x, y := table.Space(a.value.ID()).XY()
		otherX, otherY := table.Space(b.value.ID()).XY()
		e.put(name.with(key(x-otherX))+key(y-otherY), 1)
	case a.face == noFace:
		e.put(name.with(a.id).with(b.id), 1)
	case b.face != noFace:
		e.writeMatches(name, e.pair(a.face, b.face))
	case b.value.Kind == table.KindSpace:
		e.writePlacement(name, a.face, table.Space(b.value.ID()), &b.around)
	case b.value.Kind == table.KindPile && b.faces.to > b.faces.from:
		e.writeMatches(name, e.match(a.face, o.pileFaces[b.faces.from:b.faces.to]))
		if b.ends[1] != noFace {
			e.writeMatches(name+lastCardKey, e.pair(a.face, b.ends[1]))
		}
		for _, number := range e.faces[a.face].numbers {
			e.number(name+e.numbers[number.field], number.value+o.pileSums[b.sums.from+number.field])
		}
	case b.value.Kind == table.KindSeat:
		for _, g := range e.filled {
			if g.owner == b.value.ID() {
				e.writeMatches(name.with(g.key), e.match(a.face, g.faces))
			}
		}
	}
}
