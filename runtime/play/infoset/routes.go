package infoset

import (
	"slices"

	"houserules/runtime/play/table"
)

// routes is a graph of the ways that cards take through a history. Its nodes are the forks that
// order cards, since any two cards of such a fork could have gone each other's way from there.
// A segment is one card's way from one node to the next. The last node is the present.
type routes struct {
	version  int
	nodes    []node
	segments []segment
	// latest gives, by card, the segment that reaches the present.
	latest []int32
	// blind lists the nodes at which a card was picked or chosen without the seat seeing its face.
	blind []int32

	// changed lists the segments that have been given other faces, with the faces that they had.
	changed []faceChange
	// cameBy gives, in a search, the segment by which each node was reached, and seenIn that search's number.
	cameBy, seenIn []int32
	searches       int32
	queue          []int32
}

type node struct {
	at
	// first and count give the segments that start here.
	first, count int32
	// chosen is the segment of the card that was then picked or chosen, or none.
	chosen int32
	kind   forkKind
}

type segment struct {
	card table.Card
	face int32
	// from and to are nodes. A card's first segment starts from none.
	from, to int32
	// previous and next are the same card's other segments, or none.
	previous, next int32
	// pinned means that the seat saw the card's face here, and read that the rules got hold of it.
	pinned, read bool
	// free means that neither this segment nor any later one is pinned, and readLater that one is read.
	free, readLater bool
}

const none = -1

type faceChange struct {
	segment, was int32
	wasPinned    bool
}

func (g *routes) present() int32 { return int32(len(g.nodes)) }

// update makes the graph that of a history, unless it is already.
func (g *routes) update(h *history) {
	const entriesPerReplay = 400
	if g.version == h.version && g.latest != nil {
		return
	}
	g.version, g.nodes, g.segments, g.latest = h.version, g.nodes[:0], g.segments[:0], g.latest[:0]
	for card, face := range h.replayer.table.Layout.CardFaces {
		g.latest = append(g.latest, int32(card))
		first := segment{card: table.Card(card), face: face, from: none, previous: none, next: none}
		g.segments = append(g.segments, first)
	}
	for index, s := range h.steps {
		g.addStep(index, s)
	}
	for index := range slices.Backward(g.segments) {
		s := &g.segments[index]
		s.free, s.readLater = !s.pinned, s.read
		if s.next == none {
			s.to = g.present()
		} else {
			s.free = s.free && g.segments[s.next].free
			s.readLater = s.read || g.segments[s.next].readLater
		}
	}
	g.blind = g.blind[:0]
	for index, n := range g.nodes {
		if n.chosen != none && !g.segments[n.chosen].pinned {
			g.blind = append(g.blind, int32(index))
		}
	}
	g.cameBy = append(g.cameBy[:0], make([]int32, len(g.nodes)+1)...)
	g.seenIn = append(g.seenIn[:0], make([]int32, len(g.nodes)+1)...)
	g.searches = 0
	h.work += len(g.segments) / entriesPerReplay
}

func (g *routes) addStep(index int, s *step) {
	reads := s.reads
	for position := 0; ; position++ {
		for ; len(reads) > 0 && int(reads[0].forks) <= position; reads = reads[1:] {
			segment := &g.segments[g.latest[reads[0].card]]
			segment.read = segment.read || reads[0].depth >= readByRules
			segment.pinned = segment.pinned || reads[0].depth == sighted
		}
		if position == len(s.forks) {
			return
		}
		if f := &s.forks[position]; f.kind.ordersCards() && len(f.cards) > 1 {
			g.addNode(at{index, position}, f)
		} else if !f.kind.ordersCards() {
			g.noteChosen(at{index, position}, f.cards)
		}
	}
}

func (g *routes) addNode(where at, f *fork) {
	here := g.present()
	first := int32(len(g.segments))
	g.nodes = append(g.nodes, node{at: where, first: first, count: int32(len(f.cards)), chosen: none, kind: f.kind})
	for _, card := range f.cards {
		previous, added := g.latest[card], int32(len(g.segments))
		g.segments[previous].to, g.segments[previous].next = here, added
		face := g.segments[previous].face
		g.segments = append(g.segments, segment{card: card, face: face, from: here, previous: previous, next: none})
		g.latest[card] = added
	}
}

func (g *routes) noteChosen(where at, cards []table.Card) {
	for _, card := range cards {
		from := g.segments[g.latest[card]].from
		if from == none {
			continue
		}
		if n := &g.nodes[from]; n.kind == arrangementFork && n.step == where.step && n.chosen == none {
			n.chosen = g.latest[card]
		}
	}
}

// segmentAt returns a card's segment after a count of forks of a step.
func (g *routes) segmentAt(card table.Card, step int, forks int32) int32 {
	index := g.latest[card]
	for g.segments[index].from != none && g.nodes[g.segments[index].from].compare(at{step, int(forks)}) >= 0 {
		index = g.segments[index].previous
	}
	return index
}

// lastOrdered follows two segments back to a node at which chance or a choice gave their cards an order.
// It returns none if the seat has seen either card since.
func (g *routes) lastOrdered(a, b segment) int32 {
	for !a.pinned && !b.pinned && a.from != none && b.from != none {
		switch {
		case a.from == b.from && g.nodes[a.from].kind != departureFork:
			return a.from
		case a.from >= b.from:
			a = g.segments[a.previous]
		default:
			b = g.segments[b.previous]
		}
	}
	return none
}

// setFace changes a segment's face, in a way that undo can take back.
func (g *routes) setFace(index, face int32) {
	s := &g.segments[index]
	g.changed = append(g.changed, faceChange{index, s.face, s.pinned})
	s.face = face
}

// pin keeps a segment's face as it is, until undo.
func (g *routes) pin(index int32) {
	g.setFace(index, g.segments[index].face)
	g.segments[index].pinned = true
}

// undo takes back all but a count of the changes.
func (g *routes) undo(kept int) {
	for _, change := range slices.Backward(g.changed[kept:]) {
		g.segments[change.segment].face, g.segments[change.segment].pinned = change.was, change.wasPinned
	}
	g.changed = g.changed[:kept]
}

// reroute gives a segment another face, and reports whether it could. Every node must still give
// out the faces that it takes in, so the two faces change places along a cycle of segments that
// are not pinned: backward along the old face, and forward along the new.
//
// With preferUnread it takes a card that nothing has read, if it can. Otherwise it skips segments at random,
// so as to find other cycles on other tries.
func (g *routes) reroute(index, face int32, preferUnread bool, stream *table.Stream) bool {
	target := g.segments[index]
	if target.face == face {
		return true
	}
	if target.pinned || target.from == none {
		return false
	}
	g.searches++
	g.queue, g.seenIn[target.from] = append(g.queue[:0], target.from), g.searches
	reach := func(by, node int32) {
		if node != none && g.seenIn[node] != g.searches && by != index && (preferUnread || stream.Below(4) > 0) {
			g.seenIn[node], g.cameBy[node], g.queue = g.searches, by, append(g.queue, node)
		}
	}
	for next := 0; next < len(g.queue) && g.seenIn[target.to] != g.searches; next++ {
		g.explore(g.queue[next], target.face, face, preferUnread, stream, reach)
	}
	if g.seenIn[target.to] != g.searches {
		return false
	}
	for node := target.to; node != target.from; {
		by := g.cameBy[node]
		if s := g.segments[by]; s.face == face {
			g.setFace(by, target.face)
			node = s.from
		} else {
			g.setFace(by, face)
			node = s.to
		}
	}
	g.setFace(index, face)
	return true
}

// explore reaches the nodes that a cycle can go to from one node, in random order.
func (g *routes) explore(
	from, oldFace, newFace int32, preferUnread bool, stream *table.Stream, reach func(by, node int32),
) {
	backward := func(index int32) {
		if s := &g.segments[index]; s.face == oldFace && !s.pinned {
			reach(index, s.from)
		}
	}
	if from == g.present() {
		offset := stream.Below(len(g.latest))
		for i := range g.latest {
			backward(g.latest[(offset+i)%len(g.latest)])
		}
		return
	}
	n := g.nodes[from]
	offset := int32(stream.Below(int(n.count)))
	for _, unreadOnly := range [...]bool{preferUnread, false} {
		for i := range n.count {
			index := n.first + (offset+i)%n.count
			s := &g.segments[index]
			if s.face == newFace && !s.pinned && (!unreadOnly || !s.read) {
				reach(index, s.to)
			}
			if !unreadOnly {
				backward(s.previous)
			}
		}
		if !unreadOnly {
			return
		}
	}
}

// anyFaceBeside returns the face of a random segment that starts where one does, or noFace.
func (g *routes) anyFaceBeside(index int32, stream *table.Stream) int32 {
	from := g.segments[index].from
	if from == none {
		return noFace
	}
	n := g.nodes[from]
	return g.segments[n.first+int32(stream.Below(int(n.count)))].face
}

// swapsFor appends the swaps that give the segments their changed faces.
func (g *routes) swapsFor(into []swap) []swap {
	nodes := g.queue[:0]
	for _, change := range g.changed {
		if s := &g.segments[change.segment]; s.from != none {
			nodes = append(nodes, s.from, s.to)
		}
	}
	slices.Sort(nodes)
	g.queue = nodes
	for _, index := range slices.Compact(nodes) {
		if index != g.present() {
			into = g.swapsAt(into, g.nodes[index])
		}
	}
	return into
}

func (g *routes) swapsAt(into []swap, n node) []swap {
	type mismatch struct {
		card        table.Card
		has, wanted int32
	}
	var buffer [16]mismatch
	mismatches := buffer[:0]
	for _, s := range g.segments[n.first : n.first+n.count] {
		if has := g.segments[s.previous].face; has != s.face {
			mismatches = append(mismatches, mismatch{s.card, has, s.face})
		}
	}
	for i := range mismatches {
		one := &mismatches[i]
		for j := i + 1; j < len(mismatches) && one.has != one.wanted; j++ {
			if other := &mismatches[j]; other.has == one.wanted && other.has != other.wanted {
				one.has, other.has = other.has, one.has
				into = append(into, swap{n.at, one.card, other.card})
			}
		}
	}
	return into
}
