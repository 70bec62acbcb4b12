package table

import "slices"

// MaxNetwork is the number of places, or of links, that a board can have.
const MaxNetwork = Reach

// NoGrid is the [Network.Links] of a board without links.
const NoGrid Grid = -1

// Network makes a grid one half of a board: either its named places, or the links between them.
// The grid is one row, with a space for each. Places are neighbours if a link joins them, and
// links are neighbours if they meet at a place. The slices are indexed by [Space.Index].
type Network struct {
	Names    []string
	Adjacent [][]Space
	// Notes gives in words any other fields that the author wrote, as in "length 3, red".
	Notes []string

	// Positions says where to draw each place, with x to the right and y up. It may be nil.
	Positions [][2]float64
	// Links is the grid of a board's links, and Touching holds the links that end at each place.
	Links    Grid
	Touching [][]Space

	// Ends holds the two places of each link. It is nil in a network of places.
	Ends [][2]Space
}

// IsLinks reports whether the spaces are links rather than places.
func (n *Network) IsLinks() bool { return n.Ends != nil }

// Beyond returns the place at the other end of a link.
func (n *Network) Beyond(link, place Space) Space {
	ends := n.Ends[link.Index()]
	if ends[0] == place {
		return ends[1]
	}
	return ends[0]
}

// Index returns the number of a network's space, from 0.
func (s Space) Index() int {
	x, _ := s.XY()
	return x - 1
}

// NetworkSpace returns the space of a network that has an index.
func NetworkSpace(grid Grid, index int) Space { return SpaceAt(grid, index+1, 1) }

// AddBoard declares the grid of some places and then, if there are links, the grid of those. The
// links are given by the indexes of their places. It fills in how the two networks connect.
func (t *Table) AddBoard(places, links GridSpec, ends [][2]int) Grid {
	placeGrid := Grid(len(t.grids))
	linkGrid := placeGrid + 1
	ofPlaces, ofLinks := places.Network, links.Network
	ofPlaces.Adjacent = make([][]Space, len(ofPlaces.Names))
	ofPlaces.Touching = make([][]Space, len(ofPlaces.Names))
	for link, pair := range ends {
		ofLinks.Ends = append(ofLinks.Ends,
			[2]Space{NetworkSpace(placeGrid, pair[0]), NetworkSpace(placeGrid, pair[1])})
		for side, place := range pair {
			ofPlaces.Touching[place] = append(ofPlaces.Touching[place], NetworkSpace(linkGrid, link))
			ofPlaces.Adjacent[place] = append(ofPlaces.Adjacent[place], NetworkSpace(placeGrid, pair[1-side]))
		}
	}
	for place, adjacent := range ofPlaces.Adjacent {
		ofPlaces.Adjacent[place] = sortedSet(adjacent)
	}
	for link, pair := range ends {
		meeting := sortedSet(slices.Concat(ofPlaces.Touching[pair[0]], ofPlaces.Touching[pair[1]]))
		meeting = slices.DeleteFunc(meeting, func(other Space) bool { return other.Index() == link })
		ofLinks.Adjacent = append(ofLinks.Adjacent, meeting)
	}
	ofPlaces.Links, ofLinks.Links = NoGrid, NoGrid
	t.addNetwork(places)
	if len(ends) > 0 {
		ofPlaces.Links = t.addNetwork(links)
	}
	return placeGrid
}

func sortedSet(spaces []Space) []Space {
	slices.Sort(spaces)
	return slices.Compact(spaces)
}

func (t *Table) addNetwork(spec GridSpec) Grid {
	spec.Width, spec.Height = len(spec.Network.Names), 1
	return t.AddGrid(spec)
}

// sameGrid reports whether two grids have the same spaces. Their links may join other places.
func sameGrid(a, b GridSpec) bool {
	if a.Network != nil && b.Network != nil && slices.Equal(a.Network.Names, b.Network.Names) {
		b.Network = a.Network
	}
	return a == b
}

// networkFrontier appends the vacant spaces of a network that are next to an occupied one.
func (t *Table) networkFrontier(into []Space, grid Grid) []Space {
	isOccupied := func(space Space) bool { return t.At(space) != Vacant }
	for index, adjacent := range t.Layout.Grids[grid].Network.Adjacent {
		space := NetworkSpace(grid, index)
		if !isOccupied(space) && slices.ContainsFunc(adjacent, isOccupied) {
			into = append(into, space)
		}
	}
	return into
}

// networkGroup is [Table.Group] for an occupied space of a network.
func (t *Table) networkGroup(into []Space, space Space, field int) []Space {
	var visited [MaxNetwork]bool
	adjacent, occupant := t.Layout.Grids[space.Grid()].Network.Adjacent, t.At(space)
	first := len(into)
	into = append(into, space)
	visited[space.Index()] = true
	for next := first; next < len(into); next++ {
		for _, other := range adjacent[into[next].Index()] {
			if !visited[other.Index()] && t.Alike(occupant, t.At(other), field) {
				visited[other.Index()] = true
				into = append(into, other)
			}
		}
	}
	slices.Sort(into[first:])
	return into
}
