package learn

import (
	"math"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// The names of the features of a position.
var (
	biasKey, roundKey, turnKey, phaseKey = named("bias"), named("round"), named("turn"), named("phase")
	seatKey, starterKey, outKey          = named("seat"), named("starter"), named("out")
	pointsKey, leadKey, scoreKey         = named("points"), named("lead"), named("score")
	topKey, firstKey, aroundKey          = named("top"), named("first"), named("around")
	ownedKey, unseenKey, hiddenKey       = named("owned"), named("unseen"), named("hidden")
	countKey, sizeKey, namedKey          = named("count"), named("size"), named("named")
)

// mostListed is the most cards of a shared stack that are described. A larger one, such as a
// discard pile, tells little that the unseen cards do not.
const mostListed = 12

// writeState writes the position as a seat knows it, and readies the encoder to describe options.
func (e *encoder) writeState(m *match.Match, seat int, remembered *memory) {
	e.sit(m.Table, seat)
	e.noteUnknown()
	for _, g := range e.groups {
		g.piles = 0
	}
	e.groups, e.highlights, e.spareUsed = e.groups[:0], e.highlights[:0], 0

	e.writeProgress(m)
	e.writeCounters()
	e.writePiles()
	e.writeGrids()
	e.writeTokens()
	e.writeMarks()
	e.writeMemory(remembered)
	e.writeFits()
	e.writeUnseen()
	e.flush(countKey)
	e.writeGroups()
	for _, h := range e.highlights {
		e.writeFace(h.key, h.face[0])
	}
	e.listCompared()
}

func (e *encoder) listCompared() {
	e.compared = e.compared[:0]
	for _, g := range e.filled {
		e.compared = append(e.compared, cardSet{g.key, g.faces})
	}
	for i := range e.highlights {
		e.compared = append(e.compared, cardSet{e.highlights[i].key, e.highlights[i].face[:]})
	}
}

func (e *encoder) writeGroups() {
	e.filled, e.sought = e.filled[:0], e.sought[:0]
	for _, g := range e.groups {
		if len(g.faces) > 0 {
			e.filled = append(e.filled, g)
			e.writeCards(g.key, g.faces)
			e.writeNamed(g.key, g.faces, g.owner == e.seat)
		}
	}
}

// noteUnknown finds the cards that the seat does not know. In a game that a search imagines, only the
// searching seat is watched, and the others know what is in plain sight.
func (e *encoder) noteUnknown() {
	if e.t.Watches(e.seat) {
		e.unknown = e.t.Unknown(e.seat)
		return
	}
	e.outOfSight = resized(e.outOfSight, len(e.t.Layout.CardFaces))
	for card := range e.outOfSight {
		e.outOfSight[card] = 1
		if e.t.Knows(e.seat, table.Card(card)) {
			e.outOfSight[card] = 0
		}
	}
	e.unknown = e.outOfSight
}

func (e *encoder) writeProgress(m *match.Match) {
	e.put(biasKey, 1)
	e.number(roundKey, float32(m.Round))
	e.number(turnKey, float32(m.Turns))
	e.put(phaseKey.with(key(m.Phase)).with(key(m.Step))+e.distance(m.Seat), 1)
	e.put(starterKey+e.distance(m.Starter), 1)
	e.put(seatKey+key(e.seat), 0.5)
	best := math.Inf(-1)
	for seat := range e.seats {
		if m.Out.Has(seat) {
			e.put(outKey+e.distance(seat), 1)
			continue
		}
		points := e.t.SeenPoints(e.seat, seat)
		e.number(pointsKey.with(e.distance(seat)), float32(points))
		if seat != e.seat && points > best {
			best = points
		}
	}
	if !math.IsInf(best, -1) {
		e.number(leadKey, float32(e.t.SeenPoints(e.seat, e.seat)-best))
	}
}

func (e *encoder) writeCounters() {
	for counter, name := range e.counters {
		count, seen := e.t.SeenCount(e.seat, table.Counter(counter))
		if seen {
			e.number(name.with(e.distance(e.t.Layout.Counters[counter].Owner)), float32(count))
		}
	}
}

// writePiles writes the piles' sizes, and sorts the cards that the seat knows in them into groups.
func (e *encoder) writePiles() {
	t, ownsHidden := e.t, false
	e.severals, e.rows, e.pileKeys = e.severals[:0], e.rows[:0], resized(e.pileKeys, t.PileCount())
	for pile := range table.Pile(t.PileCount()) {
		spec, owner := &e.piles[t.SpecIndex(pile)], t.OwnerOf(pile)
		g := &e.bins[spec.kind*distances+int(e.distance(owner))]
		e.pileKeys[pile] = g.key
		length, counted := t.SeenLen(e.seat, pile)
		if !counted || length == 0 && spec.several {
			continue
		}
		if g.piles == 0 {
			g.owner, g.faces, g.cards = owner, g.faces[:0], 0
			e.groups = append(e.groups, g)
		}
		g.piles++
		g.cards += length
		visible := spec.visible.To(e.seat, owner)
		ownsHidden = ownsHidden || owner == e.seat && !visible
		if length > 0 {
			e.writePileCards(pile, g, visible)
		}
	}
	for _, g := range e.groups {
		e.number(g.key, float32(g.cards))
		if g.piles > 1 {
			e.number(g.key+countKey, float32(g.piles))
		}
	}
	if ownsHidden {
		e.groupOwned()
	}
}

// writePileCards takes in a pile that the seat knows not to be empty.
func (e *encoder) writePileCards(pile table.Pile, g *group, visible bool) {
	cards, spec, shared := e.t.Cards(pile), &e.piles[e.t.SpecIndex(pile)], e.t.OwnerOf(pile) < 0
	if spec.several {
		e.put(g.key+sizeKey+key(min(len(cards), mostListed)), 0.5)
		e.severals = append(e.severals, pile)
	}
	if spec.shape == table.Row {
		e.rows = append(e.rows, pile)
	}
	switch {
	case spec.supply:
		return
	case spec.several:
	case spec.shape == table.Stack && (shared || !visible):
		e.highlight(g.key+topKey, e.faceOf(cards[len(cards)-1]))
	case spec.shape == table.Row && shared:
		e.highlight(g.key+firstKey, e.faceOf(cards[0]))
	}
	if spec.shape != table.Stack || visible && (!shared || len(cards) <= mostListed) {
		g.faces = e.appendKnown(g.faces, cards)
	}
}

// groupOwned adds a group of all the cards that the seat owns, as in a deck-building game, if it
// knows what a pile of its own holds without seeing it.
func (e *encoder) groupOwned() {
	t := e.t
	faces, anyUnseen := e.faceList[:0], false
	for pile := range table.Pile(t.PileCount()) {
		switch {
		case t.OwnerOf(pile) != e.seat:
		case t.Spec(pile).Visible.To(e.seat, e.seat):
			faces = e.appendKnown(faces, t.Cards(pile))
		default:
			var complete bool
			faces, complete = t.KnownContents(faces, e.seat, pile)
			anyUnseen = anyUnseen || complete
		}
	}
	e.faceList = faces
	if anyUnseen {
		g := e.newGroup(ownedKey, e.seat)
		g.faces = append(g.faces, faces...)
	}
}

func (e *encoder) writeTokens() {
	e.tokensAt = e.tokensAt[:0]
	for token := range e.tokens {
		name, at := e.tokenKey(token), e.t.SeenToken(e.seat, table.Token(token))
		e.tokensAt = append(e.tokensAt, at)
		e.put(name.with(e.outline(at)), 1)
		switch at.Kind {
		case table.KindNumber:
			e.number(name, float32(at.Number))
		case table.KindCard:
			e.highlight(name, e.recognised(table.Card(at.ID())))
		case table.KindSpace:
			e.writeTokenOnSpace(name, table.Space(at.ID()))
		}
	}
}

// ends returns the faces at the two ends of a pile, where it has an order and the seat knows them.
func (e *encoder) ends(pile table.Pile) [2]int32 {
	if e.length(pile) == 0 || !e.t.Spec(pile).Shape.Ordered() {
		return [2]int32{noFace, noFace}
	}
	cards := e.t.Cards(pile)
	return [2]int32{e.faceOf(cards[0]), e.faceOf(cards[len(cards)-1])}
}

// closeness returns the relations of being alike or next in rank that a face has to either end of a pile.
func (e *encoder) closeness(face int32, ends [2]int32) (found matches) {
	for _, end := range ends {
		if end != noFace {
			found |= e.pair(face, end)
		}
	}
	return found & (e.likeness | e.nextInSuit)
}

// writeFits writes the rows that the first highlighted card might extend, by whose and how long they are.
func (e *encoder) writeFits() {
	if len(e.highlights) == 0 {
		return
	}
	h := e.highlights[0]
	for _, pile := range e.severals {
		found := e.closeness(h.face[0], e.ends(pile))
		if found != 0 {
			e.writeMatches((h.key + e.pileKeys[pile]).with(key(min(e.length(pile), mostListed))), found)
		}
	}
}

// writeUnseen lists the cards that the seat has not seen, and writes them if there are few faces.
func (e *encoder) writeUnseen() {
	const fewFaces = 16
	faces, count := e.t.Layout.CardFaces, 0
	unseen := resized(e.faceList, len(faces))
	for card, class := range e.unknown {
		unseen[count] = faces[card]
		count += oneIf(class != 0)
	}
	e.faceList = unseen
	if !slices.Equal(e.unseen, unseen[:count]) {
		e.unseen, e.faceList = unseen[:count], e.unseen
		clear(e.unseenMatches)
	}
	if len(e.faces) <= fewFaces && count <= 2*fewFaces {
		e.writeCards(unseenKey, e.unseen)
	}
}

// matchUnseen is [relations.match] with the unseen cards, which often stay the same for a whole turn.
func (e *encoder) matchUnseen(face int32) matches {
	if e.unseenMatches[face] == 0 {
		e.unseenMatches[face] = e.match(face, e.unseen)
	}
	return e.unseenMatches[face]
}

// writeNamed writes where in a row the cards lie that some faces name. It keeps those that the seat's own name.
func (e *encoder) writeNamed(name key, faces []int32, own bool) {
	if !e.references {
		return
	}
	for _, face := range faces {
		pile, position := e.findInRow(e.faces[face].names)
		if position < 0 {
			continue
		}
		e.number((name + namedKey).with(e.pileKeys[pile]), float32(position))
		if own {
			e.sought = append(e.sought, soughtCard{name, pile, position})
		}
	}
}

// findInRow returns the first known card with a face in any row. The position is -1 if there is none.
func (e *encoder) findInRow(face int32) (table.Pile, int) {
	if face == noFace {
		return table.NoPile, -1
	}
	for _, pile := range e.rows {
		for position, card := range e.t.Cards(pile) {
			if e.faceOf(card) == face {
				return pile, position
			}
		}
	}
	return table.NoPile, -1
}

// writeHidden writes what the seat may not know: the true lead, and others' hands and counters.
// Only the critic reads these features, and only in training, so no choice depends on them.
func (e *encoder) writeHidden(lead float32) {
	t := e.t
	e.number(scoreKey, lead)
	for counter, name := range e.counters {
		_, seen := t.SeenCount(e.seat, table.Counter(counter))
		if !seen {
			owner := e.distance(t.Layout.Counters[counter].Owner)
			e.number(name.with(owner)+hiddenKey, float32(t.Count(table.Counter(counter))))
		}
	}
	for pile := range table.Pile(t.PileCount()) {
		spec, owner := t.Spec(pile), t.OwnerOf(pile)
		if owner < 0 || spec.Shape == table.Stack || spec.Visible.To(e.seat, owner) {
			continue
		}
		e.faceList = e.faceList[:0]
		for _, card := range t.Cards(pile) {
			e.faceList = append(e.faceList, t.Layout.CardFaces[card])
		}
		name := e.pileKeys[pile] + hiddenKey
		e.writeCards(name, e.faceList)
		e.writeNamed(name, e.faceList, false)
	}
}
