package infoset

import (
	"slices"

	"houserules/runtime/play/table"
)

// This file changes which faces take which segments. Every node must still give out the faces that it
// takes in, and every pinned segment must keep its own.

// setFace changes a segment's face, in a way that undo can take back.
func (g *routes) setFace(index, face int32) {
	s := &g.segments[index]
	g.changed = append(g.changed, faceChange{index, s.face, s.pinned, s.rerouted})
	s.face, s.rerouted = face, false
}

// pin keeps a segment's face as it is, until undo.
func (g *routes) pin(index int32) {
	g.setFace(index, g.segments[index].face)
	g.segments[index].pinned = true
}

// undo takes back all but a count of the changes.
func (g *routes) undo(kept int) {
	for _, change := range slices.Backward(g.changed[kept:]) {
		s := &g.segments[change.segment]
		s.face, s.pinned, s.rerouted = change.was, change.wasPinned, change.wasRerouted
	}
	g.changed = g.changed[:kept]
}

// deliver gives a segment a face and pins it, or else changes nothing. If that takes other faces away
// from pinned segments, it delivers those in turn.
func (g *routes) deliver(index, face int32, preferUnread bool, stream *table.Stream) {
	const mostDeliveries = 24
	kept := len(g.changed)
	g.owed = append(g.owed[:0], faceChange{segment: index, was: face})
	for next := 0; next < len(g.owed); next++ {
		owed, found := g.owed[next], false
		for way := sameFace; way <= anyFace && !found && next < mostDeliveries; way++ {
			found = g.reroute(owed.segment, owed.was, search{way, preferUnread}, stream)
		}
		if !found {
			g.undo(kept)
			return
		}
		g.pin(owed.segment)
	}
}

// search says how to look for a cycle. With preferUnread it takes a card that nothing has read, if it
// can. Otherwise it puts off segments at random, so as to find other cycles on other tries.
type search struct {
	displaces    displacement
	preferUnread bool
}

// displacement says whose place a rerouted face may take. Each includes those before it.
type displacement uint8

const (
	// sameFace: that of the face which it replaces, so that the two only change places.
	sameFace displacement = iota
	// unseenFace: that of any card which is never seen afterwards.
	unseenFace
	// unmovedFace: that of any face which has not been rerouted there, so that deliveries do not undo each other.
	unmovedFace
	anyFace
)

// displacement returns what it takes to displace a segment's face, for the sake of one that has oldFace.
func (s *segment) displacement(oldFace int32) displacement {
	switch {
	case s.rerouted:
		return anyFace
	case s.face == oldFace:
		return sameFace
	case s.free:
		return unseenFace
	}
	return unmovedFace
}

// reroute gives a segment another face, and reports whether it could. It finds a cycle of segments that
// are not pinned: forward along those that give up the face, and backward along those that take it.
func (g *routes) reroute(index, face int32, how search, stream *table.Stream) bool {
	target := g.segments[index]
	if target.face == face {
		return true
	}
	if target.pinned || target.from == none {
		return false
	}
	if !g.findCycle(index, face, how, stream) {
		return false
	}
	first := len(g.changed)
	for node := target.to; node != target.from; {
		by := g.cameBy[node]
		if s := g.segments[by]; s.face == face {
			g.setFace(by, target.face)
			node = s.from
		} else {
			g.setFace(by, face)
			g.segments[by].rerouted = true
			node = s.to
		}
	}
	g.setFace(index, face)
	if how.displaces != sameFace {
		g.rebalance(first)
	}
	return true
}

// findCycle searches from where a segment starts to where it ends, and leaves the way in g.cameBy.
func (g *routes) findCycle(index, face int32, how search, stream *table.Stream) bool {
	target := g.segments[index]
	g.searches++
	g.queue, g.putOff = g.queue[:0], g.putOff[:0]
	enter := func(by, node int32) {
		if g.seenIn[node] != g.searches {
			g.seenIn[node], g.cameBy[node], g.queue = g.searches, by, append(g.queue, node)
		}
	}
	reach := func(by, node int32) {
		switch {
		case node == none || by == index || g.seenIn[node] == g.searches:
		case how.preferUnread || stream.Below(4) > 0:
			enter(by, node)
		default:
			g.putOff = append(g.putOff, [2]int32{by, node})
		}
	}
	enter(index, target.from)
	for next := 0; g.seenIn[target.to] != g.searches; {
		switch last := len(g.putOff) - 1; {
		case next < len(g.queue):
			g.explore(g.queue[next], target.face, face, how, stream, reach)
			next++
		case last >= 0:
			enter(g.putOff[last][0], g.putOff[last][1])
			g.putOff = g.putOff[:last]
		default:
			return false
		}
	}
	return true
}

// explore reaches the nodes that a cycle can go to from one node, in random order.
func (g *routes) explore(from, oldFace, newFace int32, how search, stream *table.Stream, reach func(by, node int32)) {
	backward := func(index int32) {
		s := &g.segments[index]
		if !s.pinned && s.face != newFace && s.displacement(oldFace) <= how.displaces {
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
	for _, unreadOnly := range [...]bool{how.preferUnread, false} {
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

// rebalance makes each node give out the faces that it takes in, after the changes from an index on.
func (g *routes) rebalance(first int) {
	g.searches++
	for node := range g.present() {
		for _, change := range g.changed[first:] {
			s := &g.segments[change.segment]
			g.seenIn[s.from], g.seenIn[s.to] = g.searches, g.searches
		}
		first = len(g.changed)
		if g.seenIn[node] == g.searches {
			g.rebalanceAt(g.nodes[node])
		}
	}
}

// rebalanceAt gives the faces that a node has to spare to the segments whose own it lacks. A pinned one
// is then owed its face.
func (g *routes) rebalanceAt(n node) {
	leaving, lacking := g.segments[n.first:n.first+n.count], g.queue[:0]
	for _, s := range leaving {
		g.supply[g.segments[s.previous].face]++
	}
	for _, needed := range [...]bool{true, false} {
		for i, s := range leaving {
			switch {
			case (s.pinned || s.rerouted || !s.free) != needed:
			case g.supply[s.face] > 0:
				g.supply[s.face]--
			default:
				lacking = append(lacking, n.first+int32(i))
			}
		}
	}
	g.queue = lacking
	for _, s := range leaving {
		spare := g.segments[s.previous].face
		if g.supply[spare] == 0 {
			continue
		}
		g.supply[spare]--
		g.setFace(lacking[0], spare)
		if taker := &g.segments[lacking[0]]; taker.pinned {
			taker.pinned, g.owed = false, append(g.owed, g.changed[len(g.changed)-1])
		}
		lacking = lacking[1:]
	}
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
