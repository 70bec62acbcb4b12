package session

import (
	"slices"

	"houserules/runtime/play/table"
)

// HasSecrets reports whether some seat may know what another does not. A deck that nobody has seen is no secret.
func (s *Session) HasSecrets() bool {
	t := s.timeline.Match().Table
	return t.EverSecret() || hasPrivateComponent(t.Layout) || knowDifferentCards(t)
}

func hasPrivateComponent(layout *table.Layout) bool {
	private := func(visible table.Visibility) bool { return visible == table.Owner || visible == table.Others }
	return slices.ContainsFunc(layout.PileSpecs, func(spec table.PileSpec) bool { return private(spec.Visible) }) ||
		slices.ContainsFunc(layout.Grids, func(spec table.GridSpec) bool { return private(spec.Visible) }) ||
		slices.ContainsFunc(layout.Counters, func(spec table.CounterSpec) bool { return private(spec.Visible) }) ||
		slices.ContainsFunc(layout.Marks, func(spec table.MarkSpec) bool { return private(spec.Visible) }) ||
		slices.ContainsFunc(layout.Dice, func(spec table.DieSpec) bool { return private(spec.Visible) })
}

func knowDifferentCards(t *table.Table) bool {
	for card := range table.Card(len(t.Layout.CardFaces)) {
		for seat := 1; seat < t.Layout.Seats; seat++ {
			if t.Knows(seat, card) != t.Knows(0, card) {
				return true
			}
		}
	}
	return false
}
