package learn

import "math/bits"

// regions holds a board's connected groups of one kind: a seat's pieces, or known cards of one suit.
// It is a disjoint-set forest, so a board that only fills up never has its regions found afresh.
type regions struct {
	// nodes is indexed like [board.occupied]. It lacks the spaces that are not yet joined.
	nodes  []node
	ofKind []census
}

// node is a space of a region. The region's root is its own parent, and holds the size.
type node struct{ parent, size int32 }

// largeRegion is the size from which regions are all alike, but for the largest.
const largeRegion = 12

// census counts the regions of one kind.
type census struct {
	count, largest int32
	ofSize         [largeRegion + 1]uint16
	// sizes has a bit for each size whose count is above 0.
	sizes uint16
}

func (c *census) add(size int32) {
	c.count++
	c.largest = max(c.largest, size)
	size = min(size, largeRegion)
	c.ofSize[size]++
	c.sizes |= 1 << size
}

// remove leaves the largest size as it was, since regions only grow.
func (c *census) remove(size int32) {
	c.count--
	size = min(size, largeRegion)
	c.ofSize[size]--
	c.sizes &^= uint16(oneIf(c.ofSize[size] == 0)) << size
}

// smallest returns the least size, or largeRegion if no region is smaller.
func (c *census) smallest() int32 { return int32(bits.TrailingZeros16(c.sizes | 1<<largeRegion)) }

// of returns the census of a kind, which is good until the next call.
func (r *regions) of(kind content) *census {
	for int(kind) >= len(r.ofKind) {
		r.ofKind = append(r.ofKind, census{})
	}
	return &r.ofKind[kind]
}

func (r *regions) root(number int32) int32 {
	for r.nodes[number].parent != number {
		number = r.nodes[number].parent
	}
	return number
}

func (r *regions) sizeAt(number int32) int32 { return r.nodes[r.root(number)].size }

// add makes a region of the next space.
func (r *regions) add(kind content) {
	r.nodes = append(r.nodes, node{int32(len(r.nodes)), 1})
	r.of(kind).add(1)
}

// merge makes one region of those of two spaces.
func (r *regions) merge(kind content, one, other int32) {
	large, small := &r.nodes[r.root(one)], &r.nodes[r.root(other)]
	if large == small {
		return
	}
	if large.size < small.size {
		large, small = small, large
	}
	counts := r.of(kind)
	counts.remove(large.size)
	counts.remove(small.size)
	small.parent, large.size = large.parent, large.size+small.size
	counts.add(large.size)
}
