package picture

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// mostNamed is the most cards that one sentence names.
const mostNamed = 8

// move is some cards that went from one place to another.
type move struct {
	from, to           table.Place
	fromLabel, toLabel string
	// drawer is the seat into whose hand the cards were drawn, or NoSeat.
	drawer int
	count  int
	// names are those of the cards that the viewer knows.
	names []string
	// ordered is false if the order of the moves could give away that of a hand.
	ordered bool
}

func (n *Narrator) moved(event table.Event) {
	n.shown = nil
	v, card := &n.view, table.Card(event.Subject.ID())
	run := n.runFor(event)
	if run.count++; v.Knows(v.viewer, card) {
		run.names = append(run.names, v.Layout.FaceOf(card).Name)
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
	t := n.view.Table
	started := move{
		from: event.From, to: event.To, fromLabel: t.PlaceLabel(event.From), toLabel: t.PlaceLabel(event.To),
		drawer: table.NoSeat, ordered: true,
	}
	if from, inPile := event.From.Pile(); inPile {
		shape := t.Spec(from).Shape
		started.ordered = shape.Ordered()
		if to, inPile := event.To.Pile(); inPile && t.Spec(to).Shape == table.Hand && (shape == table.Stack || shape == table.Bag) {
			started.drawer = t.OwnerOf(to)
		}
	}
	n.moves = append(n.moves, started)
	return &n.moves[len(n.moves)-1]
}

func (n *Narrator) endMoves() {
	for _, run := range n.moves {
		n.sentences = append(n.sentences, text.Line(run.sentence()))
	}
	n.moves = nil
}

func (m *move) sentence() string {
	if !m.ordered {
		slices.Sort(m.names)
	}
	cards, verb := cardCount(m.count), "go"
	if m.count == 1 {
		cards, verb = unknownCard, "goes"
	}
	switch names := strings.Join(m.names, ", "); {
	case len(m.names) == 0 || len(m.names) > mostNamed:
	case m.count == 1:
		cards = names
	case len(m.names) == m.count:
		cards += " (" + names + ")"
	default:
		cards += " (" + names + " among them)"
	}
	if m.drawer != table.NoSeat {
		return fmt.Sprintf("%s draws %s from %s.", table.SeatLabel(m.drawer), cards, m.fromLabel)
	}
	if cards == unknownCard {
		cards = "A card"
	}
	return fmt.Sprintf("%s %s from %s to %s.", cards, verb, m.fromLabel, m.toLabel)
}
