package learn

import (
	"math/bits"
	"slices"

	"houserules/runtime/play/table"
)

var (
	spaceKey, edgeKey, ringKey, lineKey = named("space"), named("edge"), named("ring"), named("line")
	nearKey, regionKey, occupantKey     = named("near"), named("region"), named("occupant")
)

// surroundings is what lies around a space, by step of the ring.
type surroundings struct {
	// numbers holds each neighbour's number on its board.
	numbers [len(ring)]int32
	// cards lists the first cardCount known cards.
	cards     [len(ring)]nearCard
	cardCount int
	// faces has the [faceBit] of each of those.
	faces uint64
	// flagged has a bit for each space with a mark that is just true.
	flagged uint8
}

type nearCard struct {
	face int32
	kind content
	step uint8
}

func (e *encoder) faceAt(space table.Space) int32 { return e.boards[space.Grid()].at(space).face() }

// writeGrids fills in the boards, writes where the seats' pieces stand, and groups each grid's known cards.
func (e *encoder) writeGrids() {
	for grid := range table.Grid(len(e.grids)) {
		b := &e.boards[grid]
		b.spec = &e.t.Layout.Grids[grid]
		g := e.newGroup(e.gridKey(grid), b.spec.Owner)
		e.spaces = e.t.MaybeOccupied(e.spaces[:0], e.seat, grid)
		seen, count := resized(e.seenCells, len(e.spaces)), 0
		for _, space := range e.spaces {
			c := &seen[count]
			c.space, c.content = space, e.contentOf(space)
			c.kind = c.content
			if c.content >= firstFace {
				c.kind, g.faces = e.kind(c.content.face()), append(g.faces, c.content.face())
			} else if c.content.isPiece() {
				e.put(g.key.with(coordinates(space))+e.distance(c.content.seat()), 1)
			}
			count += oneIf(c.content != vacant)
		}
		e.seenCells = seen
		b.show(seen[:count])
		e.number(g.key, float32(count))
	}
}

// contentOf returns what the seat sees on a space of the table.
func (e *encoder) contentOf(space table.Space) content {
	card, isCard := e.t.At(space).Card()
	if isCard && e.unknown[card] == 0 {
		return firstFace + content(e.t.Layout.CardFaces[card])
	}
	occupant := e.t.SeenAt(e.seat, space)
	owner, isPiece := occupant.Seat()
	switch {
	case isPiece:
		return firstPiece + content(owner)
	case occupant == table.Vacant:
		return vacant
	}
	return faceDown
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
		e.number(name+regionKey, float32(b.regionsBy(allSteps).sizeAt(b.cell(space).number)))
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
	var near [len(ring)]table.Space
	var occupied, own, flagged uint8
	var faces uint64
	steps, cards, ownPiece := b.neighbours(&near, space), 0, firstPiece+content(e.seat)
	for step := range uint8(len(ring)) {
		if steps>>step&1 == 0 {
			continue
		}
		if e.marked.onKinds.has(table.KindSpace) {
			flagged |= e.writeMarksNear(name, near[step]) << step
		}
		c := b.cell(near[step])
		around.numbers[step], around.cards[cards] = c.number, nearCard{int32(c.content - firstFace), c.kind, step}
		isCard := oneIf(c.content >= firstFace)
		cards, faces = cards+isCard, faces|uint64(isCard)*faceBit(int32(c.content-firstFace))
		occupied |= uint8(oneIf(c.content != vacant)) << step
		own |= uint8(oneIf(c.content == ownPiece)) << step
	}
	around.cardCount, around.faces, around.flagged = cards, faces, flagged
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
	if bits.OnesCount8(occupied) != cards {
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
	b, kind := &e.boards[space.Grid()], e.kind(face)
	for _, other := range around.cards[:around.cardCount] {
		alike |= e.pair(face, other.face) << (other.step & 7)
		suited |= uint8(oneIf(other.kind == kind)) << (other.step & 7)
	}
	for alike &= e.likeness; alike != 0; {
		shift := bits.TrailingZeros64(uint64(alike)) &^ 7
		steps := uint8(alike >> shift)
		alike &^= mostMatched << shift
		relation := name + e.relationKeys[shift/8]
		e.features = append(e.features,
			newFeature(relation, float32(bits.OnesCount8(steps))/2),
			newFeature(relation+1+key(shapes[steps&^around.flagged]), 1))
	}
	e.writeJoin(name+regionKey, b, kind, around, suited, allSteps)
	if suited&straightSteps != 0 && b.square() {
		e.writeJoin(name+regionKey+edgeKey, b, kind, around, suited&straightSteps, straightSteps)
	}
}

// writeJoin writes the size of the region that a piece or card would be in, and how the smallest and
// the largest region of its kind would change. Alike holds the steps to its neighbours of that kind.
func (e *encoder) writeJoin(name key, b *board, kind content, around *surroundings, alike, joining uint8) {
	r := b.regionsBy(joining)
	all := r.of(kind)
	var roots [len(ring)]int32
	size, joined, left := int32(1), 0, *all
	for ; alike != 0; alike &= alike - 1 {
		root := r.root(around.numbers[bits.TrailingZeros8(alike)])
		if !slices.Contains(roots[:joined], root) {
			roots[joined] = root
			joined++
			size += r.nodes[root].size
			left.remove(r.nodes[root].size)
		}
	}
	smallest := min(all.smallest(), all.largest)
	change := min(size, left.smallest()) - smallest
	const firstCount = 64 // which is above any change
	e.features = append(e.features,
		newFeature(name, float32(min(size, largeRegion))/4),
		newFeature(name+1, float32(change)/2),
		newFeature(name+2, float32(smallest)/4),
		newFeature(name+3, float32(min(max(size-all.largest, 0), largeRegion))/2),
		newFeature(name.with(key(change)), 1),
		newFeature(name.with(key(firstCount+joined))+key(min(left.count, 3)), 1))
}
