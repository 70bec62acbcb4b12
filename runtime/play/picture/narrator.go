package picture

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Narrator tells one viewer what happens in a match that watches that viewer's seat. To other
// seats a pass, a decision with no option and one never asked sound the same: like nothing.
type Narrator struct {
	view      view
	sentences []string
	// moves is the run of card moves that the next sentence of another kind will end.
	moves []move
	// undisclosed holds other seats' simultaneous choices.
	undisclosed []string
	// shown holds the cards that the viewer has been shown since any card last moved.
	shown []table.Card
}

// NewNarrator returns a narrator that has heard nothing.
func NewNarrator(viewer int) *Narrator { return &Narrator{view: view{viewer: viewer}} }

// Observer returns the narrator's ears, for [match.Match.Observe].
func (n *Narrator) Observer() match.Observer {
	return match.Observer{
		StepBegan: n.stepBegan, Chose: n.chose, Disclosed: n.disclosed,
		Changed: n.changed, Announced: n.announced,
	}
}

// Take returns the sentences since the last call. Two calls split a run of moves in two, so to
// keep a hidden decision hidden, call it only at points that the viewer knows of.
func (n *Narrator) Take() []string {
	n.endMoves()
	sentences := n.sentences
	n.sentences = nil
	return sentences
}

func (n *Narrator) say(format string, args ...any) {
	n.endMoves()
	n.sentences = append(n.sentences, text.Line(fmt.Sprintf(format, args...)))
}

func (n *Narrator) stepBegan(m *match.Match) {
	n.undisclosed, n.shown = nil, nil
	if m.Step == match.Turn {
		seat, _ := m.NextSeat()
		n.say("Turn %d: %s.", m.Turns+1, table.SeatLabel(seat))
	}
}

func (n *Narrator) chose(m *match.Match, decision *match.Decision, choice match.Choice) {
	n.view.Table = m.Table
	seat := table.SeatLabel(decision.Seat)
	privy := n.view.viewer == table.Omniscient || n.view.viewer == decision.Seat
	if choice < 0 {
		if privy && choice == match.Pass && len(decision.Options()) > 1 {
			n.say("%s passes.", seat)
		}
		return
	}
	name, values := decision.Values(nil, choice)
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = n.name(value) + n.whichTwin(value)
	}
	sentence := fmt.Sprintf("%s chooses: %s.", seat, strings.TrimSpace(name+" "+strings.Join(parts, ", ")))
	switch {
	case privy || decision.Secrecy == match.Open:
		n.say("%s", sentence)
	case decision.Secrecy == match.Simultaneous:
		n.undisclosed = append(n.undisclosed, sentence)
	}
}

func (n *Narrator) disclosed(*match.Match) {
	for _, sentence := range n.undisclosed {
		n.say("%s", sentence)
	}
	n.undisclosed = nil
}

func (n *Narrator) announced(m *match.Match, format string, values []table.Value) {
	n.view.Table = m.Table
	var text strings.Builder
	for _, value := range values {
		before, after, found := strings.Cut(format, "%s")
		if !found {
			break
		}
		text.WriteString(before + n.name(value))
		format = after
	}
	n.say("%s", text.String()+format)
}

const unknownCard = "a card"

// name names a value, but no card that the viewer could not pick out.
func (n *Narrator) name(value table.Value) string {
	v, card := &n.view, table.Card(value.ID())
	if value.Kind == table.KindCard && (!v.Knows(v.viewer, card) || !v.canPointAt(card) && !slices.Contains(n.shown, card)) {
		return unknownCard
	}
	return v.Label(value, v.viewer)
}

// whichTwin says where a card lies, if it and an identical one both lie in rows that the viewer sees.
func (n *Narrator) whichTwin(value table.Value) string {
	t, card := n.view.Table, table.Card(value.ID())
	inRow := func(card table.Card) bool {
		pile, inPile := t.PlaceOf(card).Pile()
		return inPile && t.Spec(pile).Shape == table.Row && (n.view.viewer == table.Omniscient || t.VisibleTo(n.view.viewer, t.PlaceOf(card)))
	}
	if value.Kind != table.KindCard || !inRow(card) {
		return ""
	}
	for other, face := range t.Layout.CardFaces {
		if twin := table.Card(other); twin != card && face == t.Layout.CardFaces[card] && inRow(twin) {
			pile, _ := t.PlaceOf(card).Pile()
			return fmt.Sprintf(" (%s #%d)", t.PileLabel(pile), t.Position(pile, card)+1)
		}
	}
	return ""
}

func (n *Narrator) changed(m *match.Match, event table.Event) {
	n.view.Table = m.Table
	subject := n.name(event.Subject)
	switch event.Kind {
	case table.Moved:
		n.moved(event)
	case table.Shown:
		n.showed(event)
	case table.Shuffled:
		n.shown = nil
		n.say("%s is shuffled.", subject)
	case table.Reversed:
		n.say("%s is turned end for end.", subject)
	case table.Given:
		n.say("%s changes hands.", subject)
	case table.Rolled:
		if die := table.Die(event.Subject.ID()); die != table.NoDie {
			n.say("%s rolls %s.", subject, n.name(m.Table.Layout.Dice[die].Faces[event.Value.ID()]))
		}
	case table.Occupied:
		if event.Value.Kind == table.None {
			n.say("%s is cleared.", subject)
		} else {
			n.say("%s takes %s.", n.name(event.Value), subject)
		}
	case table.Changed:
		n.recounted(subject, event)
	case table.Marked:
		n.say("%s on %s is now %s.", m.Table.Layout.Marks[event.Mark].Label(), subject, n.name(event.Value))
	}
}

func (n *Narrator) recounted(subject string, event table.Event) {
	change := event.Value.Number - event.Before.Number
	verb, size := "gains", change
	if change < 0 {
		verb, size = "loses", -change
	}
	switch event.Subject.Kind {
	case table.KindSeat:
		n.say("%s %s %s, and has %s.", subject, verb, points(size), number(event.Value.Number))
	case table.KindToken:
		if event.Value.Kind == table.None {
			n.say("%s leaves the table.", subject)
		} else {
			n.say("%s moves to %s.", subject, n.name(event.Value))
		}
	case table.KindCounter:
		if spec := n.view.Layout.Counters[event.Subject.ID()]; n.view.sees(spec.Visible, spec.Owner) {
			n.say("%s goes from %s to %s.", subject, number(event.Before.Number), number(event.Value.Number))
		} else if spec.OpenChanges {
			n.say("%s %s %s.", subject, verb, number(size))
		}
	}
}

func (n *Narrator) showed(event table.Event) {
	v := &n.view
	privy := v.viewer == table.Omniscient || event.Audience.Has(v.viewer)
	var what string
	if event.Subject.Kind == table.KindPile {
		pile := table.Pile(event.Subject.ID())
		if what = v.PileLabel(pile); privy && v.Len(pile) > 0 {
			what += " (" + strings.Join(n.faces(pile), ", ") + ")"
		}
	} else {
		card := table.Card(event.Subject.ID())
		if what = unknownCard; privy {
			n.shown, what = append(n.shown, card), v.Layout.FaceOf(card).Name
		}
		what += " in " + v.PlaceLabel(v.PlaceOf(card))
	}
	if everyone := table.AllSeats(v.Layout.Seats); event.Audience&everyone == everyone {
		n.say("Everyone sees %s.", what)
		return
	}
	for seat := range event.Audience.All {
		n.say("%s looks at %s.", table.SeatLabel(seat), what)
	}
}

// faces names the cards of a pile that the viewer has just been shown.
func (n *Narrator) faces(pile table.Pile) []string {
	var names []string
	for _, card := range n.view.Cards(pile) {
		names = append(names, n.view.Layout.FaceOf(card).Name)
	}
	if !n.view.Spec(pile).Shape.Ordered() {
		slices.Sort(names)
	}
	return names
}
