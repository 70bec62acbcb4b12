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
	// owed lists the segments that a delivery must still give their faces, and supply counts a node's by face.
	owed   []faceChange
	supply []int32
	// cameBy gives, in a search, the segment by which each node was reached, and seenIn that search's number.
	cameBy, seenIn []int32
	searches       int32
	queue          []int32
	// putOff holds segments, each with the node that it leads to, for when the queue is empty.
	putOff [][2]int32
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
	// rerouted means that the proposal being made has sent a face this way on purpose.
	rerouted bool
}

const none = -1

type faceChange struct {
	segment, was           int32
	wasPinned, wasRerouted bool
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
	g.supply = append(g.supply[:0], make([]int32, len(h.replayer.table.Layout.Faces))...)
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
