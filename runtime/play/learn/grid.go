package learn

import (
	"math/bits"

	"houserules/runtime/play/table"
)

var (
	spaceKey, edgeKey, ringKey, lineKey = named("space"), named("edge"), named("ring"), named("line")
	nearKey, regionKey, occupantKey     = named("near"), named("region"), named("occupant")
)

// surroundings is what lies around a space, by step of the ring.
type surroundings struct {
	spaces   [len(ring)]table.Space
	contents [len(ring)]content
	// cards has a bit for each known card, and flagged for each space with a mark that is just true.
	cards, flagged uint8
}

func (e *encoder) faceAt(space table.Space) int32 { return e.boards[space.Grid()].at(space).face() }

// writeGrids fills in the boards, writes where the seats' pieces stand, and groups each grid's known cards.
func (e *encoder) writeGrids() {
	for grid := range table.Grid(len(e.grids)) {
		b := &e.boards[grid]
		b.clear()
		b.spec = &e.t.Layout.Grids[grid]
		g := e.newGroup(e.gridKey(grid), b.spec.Owner)
		e.spaces = e.t.MaybeOccupied(e.spaces[:0], e.seat, grid)
		for _, space := range e.spaces {
			occupant := e.t.SeenAt(e.seat, space)
			card, isCard := occupant.Card()
			owner, isPiece := occupant.Seat()
			switch {
			case isPiece:
				b.put(space, firstPiece+content(owner))
				e.put(g.key.with(coordinates(space))+e.distance(owner), 1)
			case isCard && e.unknown[card] == 0:
				face := e.t.Layout.CardFaces[card]
				b.put(space, firstFace+content(face))
				g.faces = append(g.faces, face)
			case isCard:
				b.put(space, faceDown)
			}
		}
		e.number(g.key, float32(len(b.occupied)))
	}
}

func coordinates(space table.Space) key {
	x, y := space.XY()
	return spaceKey.with(key(x<<16 + y))
}

// writeTokenOnSpace writes where a token stands, and on what. The cards around a game's only token
// are a group, as those at a table are. Where many tokens stand on cards, they mark regions.
func (e *encoder) writeTokenOnSpace(name key, space table.Space) {
	const fewTokens = 4
	b := &e.boards[space.Grid()]
	face := b.at(space).face()
	if len(e.tokens) > fewTokens && face != noFace {
		found := b.regionsBy(allSteps, e.schema)
		e.number(name+regionKey, float32(found.sizes[found.at[cell(space)]]))
		return
	}
	e.put(name.with(coordinates(space)), 1)
	e.highlight(name, face)
	if len(e.tokens) > 1 {
		return
	}
	g := e.newGroup(name+aroundKey, table.NoSeat)
	var near [len(ring)]table.Space
	for steps := b.neighbours(&near, space); steps != 0; steps &= steps - 1 {
		face := b.at(near[bits.TrailingZeros8(steps)]).face()
		if face != noFace {
			g.faces = append(g.faces, face)
		}
	}
}

// writeSpace describes a space that is part of an option, and fills in what is around it.
func (e *encoder) writeSpace(name key, space table.Space, around *surroundings) {
	b := &e.boards[space.Grid()]
	var occupied, own uint8
	for steps := b.neighbours(&around.spaces, space); steps != 0; steps &= steps - 1 {
		step := bits.TrailingZeros8(steps) & 7
		c := b.at(around.spaces[step])
		around.contents[step] = c
		if e.marked.onSpaces {
			around.flagged |= e.writeMarksNear(name, around.spaces[step]) << step
		}
		occupied |= uint8(min(c, 1)) << step
		if c >= firstFace {
			around.cards |= 1 << step
		} else if c == firstPiece+content(e.seat) {
			own |= 1 << step
		}
	}
	e.put(name+nearKey, float32(bits.OnesCount8(occupied))/4)
	if b.spec.Network != nil {
		e.put(name.with(coordinates(space)), 1)
	} else {
		e.put(name+ringKey+key(shapes[occupied]), 1)
	}
	if b.spec.Network == nil && b.spec.Width > 0 {
		x, y := space.XY()
		e.put((name+edgeKey).with(key(min(x, b.spec.Width+1-x)))+key(min(y, b.spec.Height+1-y)), 1)
	}
	if b.at(space).isPiece() {
		e.put(name+occupantKey+e.distance(b.at(space).seat()), 1)
	}
	if occupied != around.cards {
		e.writePieces(name, space, around, own)
	}
}

// writePieces describes the seats' pieces near a space. Own holds the steps to the seat's own.
func (e *encoder) writePieces(name key, space table.Space, around *surroundings, own uint8) {
	b := &e.boards[space.Grid()]
	e.put(name.with(coordinates(space)), 0.5)
	e.put(name+ownedKey+key(shapes[own]), 1)
	e.writeJoin(name+regionKey, b, firstPiece+content(e.seat), around, own, allSteps)
	if b.spec.Network != nil {
		return
	}
	e.writeLines(name+lineKey, b, space)
	above := space + offsets[stepUp]
	if b.square() && b.spec.Contains(above.XY()) && b.at(above) == vacant {
		e.writeLines(name+lineKey+topKey, b, above) // Where pieces drop, this is the space that a move opens.
	}
}

// writeMarksNear writes the marks on a neighbouring space, and returns 1 if one of them is just true.
func (e *encoder) writeMarksNear(name key, near table.Space) (flagged uint8) {
	for entry := range e.marked.marksOn(thingOf(table.KindSpace, near)) {
		e.put(name+nearKey+entry.says, 0.5)
		if entry.kind == table.KindBool {
			flagged = 1
		}
	}
	return flagged
}

// writeLines writes the lines of pieces that meet at a space: whose, how long, and how they end.
func (e *encoder) writeLines(name key, b *board, space table.Space) {
	const half, oneSided = len(ring) / 2, 10
	for step := range half {
		if b.spec.Hex && hexSteps>>step&1 == 0 {
			continue
		}
		piece, length, end := b.line(space, step)
		otherPiece, otherLength, otherEnd := b.line(space, step+half)
		if piece == otherPiece {
			e.writeLine(name, piece, length+otherLength, key(end*end+otherEnd*otherEnd))
			continue
		}
		e.writeLine(name, piece, length, oneSided+key(end))
		e.writeLine(name, otherPiece, otherLength, oneSided+key(otherEnd))
	}
}

func (e *encoder) writeLine(name key, piece content, length int, ends key) {
	if length > 0 {
		name = name.with(e.distance(piece.seat())<<8 + key(length))
		e.put(name, 1)
		e.put(name+1+ends, 1)
	}
}

// writePlacement describes a card on a space: which neighbours are like it, and what it would do to
// the regions of its suit.
func (e *encoder) writePlacement(name key, face int32, space table.Space, around *surroundings) {
	var alike matches
	var suited uint8
	for steps := around.cards; steps != 0; steps &= steps - 1 {
		step := bits.TrailingZeros8(steps) & 7
		other := around.contents[step].face()
		alike |= e.pair(face, other) << step
		if e.faces[face].suit == e.faces[other].suit {
			suited |= 1 << step
		}
	}
	for alike &= e.likeness; alike != 0; {
		shift := bits.TrailingZeros64(uint64(alike)) &^ 7
		steps := uint8(alike >> shift)
		alike &^= mostMatched << shift
		relation := name + e.relationKeys[shift/8]
		e.put(relation, float32(bits.OnesCount8(steps))/2)
		e.put(relation+1+key(shapes[steps&^around.flagged]), 1)
	}
	b, kind := &e.boards[space.Grid()], e.kind(firstFace+content(face))
	e.writeJoin(name+regionKey, b, kind, around, suited, allSteps)
	if suited&straightSteps != 0 && b.square() {
		e.writeJoin(name+regionKey+edgeKey, b, kind, around, suited&straightSteps, straightSteps)
	}
}

// writeJoin writes the size of the region that a piece or card would be in, and how the smallest and
// the largest region of its kind would change. Alike holds the steps to its neighbours of that kind.
func (e *encoder) writeJoin(name key, b *board, kind content, around *surroundings, alike, joining uint8) {
	const most = 12
	r := b.regionsBy(joining, e.schema)
	var joined uint64
	for ; alike != 0; alike &= alike - 1 {
		joined |= 1 << r.at[cell(around.spaces[bits.TrailingZeros8(alike)&7])]
	}
	size, smallest, smallestLeft, largest := 1, most, most, 0
	all := r.ofKind[kind]
	for left := all; left != 0; left &= left - 1 {
		number := bits.TrailingZeros64(left)
		other := r.sizes[number]
		smallest, largest = min(smallest, other), max(largest, other)
		if joined>>number&1 != 0 {
			size += other
		} else {
			smallestLeft = min(smallestLeft, other)
		}
	}
	smallest = min(smallest, largest)
	change := min(size, smallestLeft) - smallest
	e.put(name, float32(min(size, most))/4)
	e.put(name+1, float32(change)/2)
	e.put(name+2, float32(smallest)/4)
	e.put(name+3, float32(min(max(size-largest, 0), most))/2)
	e.put(name.with(key(change)), 1)
	e.put(name.with(key(bits.OnesCount64(joined))+mostRegions)+key(min(bits.OnesCount64(all&^joined), 3)), 1)
}
