package record

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Summariser sums up tables for [Turn] events. It remembers each card's part of the checksum, so
// a large deck is not hashed again at every turn. Its zero value is ready to use.
type Summariser struct {
	layout *table.Layout
	cards  []cardSum
}

// cardSum is a card's part of the checksum while it lies at an index of a pile.
type cardSum struct {
	pile  table.Digest // of the pile's label
	index int
	sum   table.Digest
}

// TurnEvent returns the event for the turn that a match is about to play.
func (s *Summariser) TurnEvent(m *match.Match) Event {
	seat, _ := m.NextSeat()
	return Event{Kind: Turn, Seat: seat, Text: s.Summary(m.Table)}
}

// Summary gives the seats' points and a checksum of all else on a table. The checksum goes by
// names, so declaring one more empty pile, or reordering a card sheet, does not change it.
// Records store it, so the way in which it is computed must never change.
func (s *Summariser) Summary(t *table.Table) string {
	points := make([]float64, t.Layout.Seats)
	for seat := range points {
		points[seat] = t.Points(seat)
	}
	text := fmt.Sprintf("table %06x", (s.sumPiles(t)+sumGrids(t)+sumPieces(t))>>40)
	if slices.ContainsFunc(points, func(p float64) bool { return p != 0 }) {
		text = "points " + numbers(points) + ", " + text
	}
	return text
}

// PointsIn returns the part of a summary that gives the points. It is empty if nobody has any.
func PointsIn(summary string) string {
	points, _, _ := strings.Cut(summary, "table ")
	return points
}

func (s *Summariser) sumPiles(t *table.Table) (sum table.Digest) {
	if s.layout != t.Layout {
		s.layout = t.Layout
		s.cards = make([]cardSum, len(t.Layout.CardFaces))
	}
	for pile := range table.Pile(t.PileCount()) {
		label, ordered := t.PileLabel(pile), t.Spec(pile).Shape.Ordered()
		pileSum := sumOf(t, label)
		for index, card := range t.Cards(pile) {
			if !ordered {
				index = 0
			}
			known := &s.cards[card]
			if known.pile != pileSum || known.index != index {
				position, value := table.NumberValue(float64(index)), table.HandleValue(table.KindCard, card)
				*known = cardSum{pileSum, index, sumOf(t, label, position, value)}
			}
			sum += known.sum
		}
	}
	return sum
}

func sumGrids(t *table.Table) (sum table.Digest) {
	for grid := range table.Grid(len(t.Layout.Grids)) {
		for _, space := range t.Select(nil, grid, table.OccupiedSpaces) {
			if card, isCard := t.At(space).Card(); isCard {
				sum += sumOf(t, t.Layout.SpaceLabel(space), table.HandleValue(table.KindCard, card))
			} else if seat, isSeat := t.At(space).Seat(); isSeat {
				sum += sumOf(t, t.Layout.SpaceLabel(space), table.HandleValue(table.KindSeat, seat))
			}
		}
	}
	return sum
}

// sumPieces sums up the counters, tokens and marks.
func sumPieces(t *table.Table) (sum table.Digest) {
	for counter, spec := range t.Layout.Counters {
		if count := t.Count(table.Counter(counter)); count != 0 {
			sum += sumOf(t, spec.Label(), table.NumberValue(count))
		}
	}
	for token, identity := range t.Layout.Tokens {
		if on := t.TokenAt(table.Token(token)); on.Kind != table.None {
			sum += sumOf(t, identity.Label(), on)
		}
	}
	for marking := range t.Markings {
		sum += sumOf(t, t.Layout.Marks[marking.Mark].Label(), marking.On, marking.Value)
	}
	return sum
}

func sumOf(t *table.Table, where string, values ...table.Value) (sum table.Digest) {
	sum.AddText(where)
	for _, value := range values {
		if value.Kind == table.KindCard {
			sum.AddText(t.Layout.FaceOf(table.Card(value.ID())).ShortName)
		} else {
			sum.AddText(t.Label(value, table.Omniscient))
		}
	}
	return sum
}
