package picture

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// toldSizes holds, by pile, the size that the log leads its viewer to expect. A move that the viewer misses can
// still change a size that they see, and the log must then tell of that.
type toldSizes []int

// uncounted is the size of a pile of which the viewer has lost count.
const uncounted = -1

// read takes the sizes that a viewer sees now.
func (s *toldSizes) read(t sight) {
	*s = (*s)[:0]
	for pile := range table.Pile(t.PileCount()) {
		size, counted := t.SeenLen(t.viewer, pile)
		if !counted {
			size = uncounted
		}
		*s = append(*s, size)
	}
}

// add counts a card that the log says has come to a place, or gone from it.
func (s toldSizes) add(place table.Place, change int) {
	pile, inPile := place.Pile()
	if inPile && int(pile) < len(s) && s[pile] != uncounted {
		s[pile] += change
	}
}

// tellSizes tells of the sizes that the log has not explained. Call it only at points that the viewer knows of.
func (n *Narrator) tellSizes(m *match.Match) {
	n.follow(m)
	s := n.sight
	for index, told := range n.sizes[:min(len(n.sizes), s.PileCount())] {
		pile := table.Pile(index)
		size, counted := s.SeenLen(s.viewer, pile)
		if counted && told != uncounted && told != size && !n.style.Hides(s.Spec(pile).Name) {
			subject := table.HandleValue(table.KindPile, pile)
			n.tell(n.name(subject)+" now holds "+text.Counted(size, "card")+".", subject)
		}
	}
	n.sizes.read(s)
}

func (n *Narrator) asked(m *match.Match, decision *match.Decision) {
	if decision.Seat == n.sight.viewer && !decision.Empty() {
		n.tellSizes(m)
	}
}
