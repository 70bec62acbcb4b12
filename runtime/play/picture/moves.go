package picture

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// maxNamed is the most cards that one sentence names.
const maxNamed = 8

// move is some cards that went from one place to another.
type move struct {
	from, to           table.Place
	fromLabel, toLabel string
	// destination is the pile or grid that the cards went to.
	destination table.Identity
	// drawn reports that the cards went from a stack or a bag to a seat's hand.
	drawn bool
	count int
	// names are those of the cards that the viewer knows.
	names []string
	// ordered is false if the order of the moves could give away that of a hand.
	ordered bool
}

func (n *Narrator) moved(event table.Event) {
	card := table.Card(event.Subject.ID())
	n.sizes.add(event.From, -1)
	n.sizes.add(event.To, 1)
	run := n.runFor(event)
	run.count++
	if n.sight.knows(card) {
		run.names = append(run.names, n.sight.Layout.FaceOf(card).Name)
	}
}

// runFor finds or starts the move that an event adds to. A deal round the table makes one move
// for each seat, but nothing is told ahead of a move that it may depend on.
func (n *Narrator) runFor(event table.Event) *move {
	for i := range slices.Backward(n.moves) {
		earlier := &n.moves[i]
		if earlier.from == event.From && earlier.to == event.To {
			return earlier
		}
		if earlier.to == event.From || earlier.from == event.To || earlier.to == event.To {
			break
		}
	}
	n.moves = append(n.moves, newMove(n.sight, event.From, event.To))
	return &n.moves[len(n.moves)-1]
}

func newMove(t sight, from, to table.Place) move {
	m := move{from: from, to: to, ordered: true}
	m.fromLabel, m.toLabel = t.SeenPlaceLabel(t.viewer, from), t.SeenPlaceLabel(t.viewer, to)
	source, fromPile := from.Pile()
	if from == table.Somewhere {
		fromPile, m.ordered = false, false
	}
	if fromPile {
		m.ordered = t.Spec(source).Shape.Ordered()
	}
	if to == table.Somewhere {
		return m
	}
	if space, onGrid := to.Space(); onGrid {
		m.destination = t.Layout.Grids[space.Grid()].Identity
		return m
	}
	target := table.Pile(to)
	m.destination = table.Identity{Name: t.Spec(target).Name, Owner: t.OwnerOf(target)}
	fromDeck := fromPile && (t.Spec(source).Shape == table.Stack || t.Spec(source).Shape == table.Bag)
	m.drawn = fromDeck && t.Spec(target).Shape == table.Hand && m.destination.Owner != table.NoSeat
	return m
}

func (n *Narrator) endMoves() {
	for _, run := range n.moves {
		cards := run.cards()
		c := change{component: run.destination, it: cards, now: run.toLabel, before: run.fromLabel}
		sentence := n.style.phrased(c, run.sentence(cards))
		if rest, unnamed := strings.CutPrefix(sentence, unknownCard); unnamed {
			sentence = "A card" + rest
		}
		if sentence != "" {
			n.lines = append(n.lines, n.line(sentence, placeValue(run.from), placeValue(run.to)))
		}
	}
	n.moves = nil
}

// cards names or counts the cards that moved.
func (m *move) cards() string {
	if !m.ordered {
		slices.Sort(m.names)
	}
	counted := text.Counted(m.count, "card")
	names := strings.Join(m.names, ", ")
	switch {
	case m.count == 1 && len(m.names) == 0:
		return unknownCard
	case m.count == 1:
		return names
	case len(m.names) == 0 || len(m.names) > maxNamed:
		return counted
	case len(m.names) == m.count:
		return counted + " (" + names + ")"
	}
	return counted + " (" + names + " among them)"
}

func (m *move) sentence(cards string) string {
	if m.drawn {
		return fmt.Sprintf("%s draws %s from %s.", table.SeatLabel(m.destination.Owner), cards, m.fromLabel)
	}
	goes, moves := "go", "move"
	if m.count == 1 {
		goes, moves = "goes", "moves"
	}
	if m.from == m.to && m.to != table.Somewhere {
		return fmt.Sprintf("%s %s within %s.", cards, moves, m.toLabel)
	}
	return fmt.Sprintf("%s %s from %s to %s.", cards, goes, m.fromLabel, m.toLabel)
}
