package picture

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Styled is rules that have hints. A [Narrator] speaks in their words.
type Styled interface{ Style() *Style }

// Narrator tells one viewer what happens in a match that watches that viewer's seat. It says
// nothing of another seat's pass, or decision with no option, so the viewer cannot tell that it was asked.
type Narrator struct {
	sight sight
	style *Style
	lines []Line
	// moves is the run of card moves that the next sentence of another kind will end.
	moves []move
	sizes toldSizes
	// rolledDie is the die whose roll the last line tells in the usual words, or "".
	rolledDie string
	// undisclosed holds other seats' simultaneous choices.
	undisclosed []string
}

// NewNarrator returns a narrator that has heard nothing.
func NewNarrator(viewer int) *Narrator { return &Narrator{sight: sight{viewer: viewer}} }

// Observer returns callbacks for [match.Match.Observe] that add each event to the log.
func (n *Narrator) Observer() match.Observer {
	return match.Observer{
		StepBegan: n.stepBegan, StepEnded: n.tellSizes, Asked: n.asked, Chose: n.chose, Disclosed: n.disclosed,
		Changed: n.changed, Announced: n.announced,
	}
}

// Lines returns the lines since the last call. Two calls split a run of moves in two, so to
// keep a hidden decision hidden, call it only at points that the viewer knows of.
func (n *Narrator) Lines() []Line {
	n.endMoves()
	lines := n.lines
	n.lines, n.rolledDie = nil, ""
	return lines
}

// Take is [Narrator.Lines] for the text alone.
func (n *Narrator) Take() []string {
	var sentences []string
	for _, line := range n.Lines() {
		sentences = append(sentences, line.Text)
	}
	return sentences
}

// follow looks at a match, whose table and rules may have been replaced since the last event.
func (n *Narrator) follow(m *match.Match) {
	n.sight.Table = m.Table
	if rules, styled := m.Rules.(Styled); styled {
		n.style = rules.Style()
	} else if n.style == nil {
		n.style = &Style{}
	}
}

// tell adds a sentence about a change to some things. An empty one is left out.
func (n *Narrator) tell(sentence string, changed ...table.Value) {
	if sentence != "" {
		n.endMoves()
		n.rolledDie = ""
		n.lines = append(n.lines, n.line(sentence, changed...))
	}
}

func (n *Narrator) line(sentence string, changed ...table.Value) Line {
	line := Line{Text: text.Line(sentence)}
	for _, value := range changed {
		if lastingID(value) != "" {
			line.Changed = append(line.Changed, lastingID(value))
		}
	}
	return line
}

func (n *Narrator) say(format string, args ...any) { n.tell(fmt.Sprintf(format, args...)) }

func (n *Narrator) stepBegan(m *match.Match) {
	n.follow(m)
	n.sizes.read(n.sight)
	n.undisclosed = nil
	if m.Step == match.Turn {
		seat, _ := m.NextSeat()
		n.say("Turn %d: %s.", m.Turns+1, table.SeatLabel(seat))
		n.lines[len(n.lines)-1].Turn = true
	}
}

func (n *Narrator) chose(m *match.Match, decision *match.Decision, choice match.Choice) {
	n.follow(m)
	seat := table.SeatLabel(decision.Seat)
	seesIt := n.sight.viewer == table.Omniscient || n.sight.viewer == decision.Seat
	if choice < 0 {
		if seesIt && choice == match.Pass && len(decision.Options()) > 1 {
			n.say("%s passes.", seat)
		}
		return
	}
	if decision.Secrecy == match.Open {
		n.tellSizes(m)
	}
	name, values := decision.Values(nil, choice)
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = n.name(value) + n.placeOfDuplicate(value)
		if parts[i] == unknownCard && seesIt && decision.PartLabel(value) != table.HiddenLabel {
			parts[i] = decision.PartLabel(value)
		}
	}
	sentence := fmt.Sprintf("%s chooses: %s.", seat, strings.TrimSpace(name+" "+strings.Join(parts, ", ")))
	switch {
	case seesIt || decision.Secrecy == match.Open:
		n.tell(sentence)
	case decision.Secrecy == match.Simultaneous:
		n.undisclosed = append(n.undisclosed, sentence)
	}
}

func (n *Narrator) disclosed(*match.Match) {
	for _, sentence := range n.undisclosed {
		n.tell(sentence)
	}
	n.undisclosed = nil
}

func (n *Narrator) announced(m *match.Match, format string, values []table.Value) {
	n.follow(m)
	if !m.Table.Hears(n.sight.viewer) {
		return
	}
	var sentence strings.Builder
	for _, value := range values {
		before, after, found := strings.Cut(format, "%s")
		if !found {
			break
		}
		sentence.WriteString(before + n.name(value))
		format = after
	}
	n.tell(sentence.String() + format)
}

const unknownCard = "a card"

// name names a value, but no card that the viewer could not pick out.
func (n *Narrator) name(value table.Value) string {
	card := table.Card(value.ID())
	if value.Kind == table.KindCard && !n.sight.Recognises(n.sight.viewer, card) {
		return unknownCard
	}
	return n.sight.Label(value, n.sight.viewer)
}

// placeOfDuplicate says where a card lies, if it and an identical one both lie in rows that the viewer sees.
func (n *Narrator) placeOfDuplicate(value table.Value) string {
	s, card := n.sight, table.Card(value.ID())
	inRow := func(card table.Card) bool {
		pile, inPile := s.PlaceOf(card).Pile()
		return inPile && s.Spec(pile).Shape == table.Row && s.VisibleTo(s.viewer, table.InPile(pile))
	}
	if value.Kind != table.KindCard || !inRow(card) {
		return ""
	}
	for other, face := range s.Layout.CardFaces {
		twin := table.Card(other)
		if twin != card && face == s.Layout.CardFaces[card] && inRow(twin) {
			pile, _ := s.PlaceOf(card).Pile()
			return fmt.Sprintf(" (%s #%d)", s.SeenPlaceLabel(s.viewer, table.InPile(pile)), s.Position(pile, card)+1)
		}
	}
	return ""
}

func (n *Narrator) showed(event table.Event) {
	s := n.sight
	seesIt := s.viewer == table.Omniscient || event.Audience.Has(s.viewer)
	what := unknownCard
	if event.Subject.Kind == table.KindPile {
		pile := table.Pile(event.Subject.ID())
		what = s.label(event.Subject)
		if seesIt && len(n.faces(pile)) > 0 {
			what += " (" + strings.Join(n.faces(pile), ", ") + ")"
		}
	} else {
		card := table.Card(event.Subject.ID())
		if seesIt {
			what = s.Layout.FaceOf(card).Name
		}
		what += " in " + s.SeenPlaceLabel(s.viewer, s.PlaceOf(card))
	}
	everyone := table.AllSeats(s.Layout.Seats)
	if event.Audience&everyone == everyone {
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
	for _, card := range n.sight.SeenCards(nil, n.sight.viewer, pile) {
		names = append(names, n.sight.Label(cardValue(card), n.sight.viewer))
	}
	if !n.sight.Spec(pile).Shape.Ordered() {
		slices.Sort(names)
	}
	return names
}
