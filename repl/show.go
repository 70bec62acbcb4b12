package repl

import (
	"errors"
	"fmt"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
)

// mostSentences is how much of a long story is told unasked.
const mostSentences = 30

// present shows what has happened, the table and the decision, once the right person is looking.
func (r *repl) present() error {
	if r.routeKeyboard(); len(r.handovers) == 0 {
		return r.draw()
	}
	if r.console.interactive() {
		r.console.clear()
		return nil
	}
	for _, seat := range r.handovers {
		r.say("The keyboard passes to %s.", table.SeatLabel(seat))
		r.passKeyboard(seat)
	}
	r.handovers = nil
	return r.draw()
}

// presentAfter shows where play has come to, and returns whatever stopped it.
func (r *repl) presentAfter(err error) error { return errors.Join(r.present(), err) }

// presentAfresh is present for when the past is not what the viewer was told.
func (r *repl) presentAfresh() error {
	r.tellFromThisTurn()
	return r.present()
}

func (r *repl) draw() error {
	r.picked = nil
	story, err := r.session.Narrate(r.viewer, r.toldCount())
	r.told[r.viewer] = r.session.Len()
	if extra := len(story) - mostSentences; extra > 0 {
		r.note("(%s before these: see :log)", counted(extra, "line"))
		story = story[extra:]
	}
	r.tell(story)
	return errors.Join(err, r.drawTable())
}

func (r *repl) tell(story []string) {
	for _, sentence := range story {
		if strings.HasPrefix(sentence, "Turn ") {
			r.block(cyan, sentence)
		} else {
			r.say("  %s", sentence)
		}
	}
}

func (r *repl) drawTable() error {
	m := r.session.Match()
	drawn, err := r.session.Rules().Picture(m, r.viewer)
	if err != nil {
		drawn = picture.Table(m.Table, r.viewer)
	}
	if drawn != r.onScreen || r.session.Pending() == nil {
		r.block(normal, "\n"+drawn)
	}
	r.onScreen = drawn
	r.block(normal, "")
	r.drawDecision()
	return r.blameChange(err)
}

func (r *repl) drawDecision() {
	pending := r.session.Pending()
	switch {
	case pending == nil:
		r.drawOutcome(r.session.Outcome())
	case r.decision() != nil:
		r.secretShown = r.secretShown || pending.Secrecy != match.Open
		r.block(bold, wrap(fmt.Sprintf("%s: %s to choose%s", r.when(), table.SeatLabel(pending.Seat), secrecyWords[pending.Secrecy])))
		r.drawMenu(r.menu())
	case r.Hidden:
		r.block(bold, r.when()+": the bots have been stopped. :auto lets them go on.")
	default:
		r.block(bold, fmt.Sprintf("%s: not %s's decision. :auto plays it; :view all shows it.", r.when(), table.SeatLabel(r.viewer)))
	}
}

var secrecyWords = map[match.Secrecy]string{match.Simultaneous: ", in secret", match.Secret: ", in secret"}

// decision returns the pending decision if the viewer may see it, or nil.
func (r *repl) decision() *timeline.Pending {
	if r.session == nil {
		return nil
	}
	if pending := r.session.Pending(); pending != nil && (r.viewer == table.Omniscient || r.viewer == pending.Seat) {
		return pending
	}
	return nil
}

// needDecision is [repl.decision] for a command that cannot do without one.
func (r *repl) needDecision() (*timeline.Pending, error) {
	switch pending := r.decision(); {
	case pending != nil:
		return pending, nil
	case r.session.Outcome() != nil:
		return nil, faultf("Go back with :undo or :jump TURN, or deal again with :new.", "the game is over")
	}
	return nil, faultf(":auto lets a bot make it.", "the decision is not %s's", table.SeatLabel(r.viewer))
}

func (r *repl) when() string {
	m := r.session.Match()
	phases, round := m.Definition().Phases, ""
	if m.Definition().OpenRounds || len(phases) > 0 {
		round = fmt.Sprintf(" (round %d)", m.Round)
	}
	if len(phases) > 0 {
		round = fmt.Sprintf(" (round %d, %s)", m.Round, phases[m.Phase])
	}
	switch m.Step {
	case match.Setup:
		return "Setup"
	case match.Turn:
		return fmt.Sprintf("Turn %d%s", m.Turns, round)
	case match.RoundStart, match.PhaseStart:
		return fmt.Sprintf("Before turn %d%s", m.Turns+1, round)
	}
	return fmt.Sprintf("After turn %d%s", m.Turns, round)
}

func (r *repl) drawOutcome(outcome *match.Outcome) {
	if !outcome.Finished() {
		r.block(bold, fmt.Sprintf("Game over: unfinished at the limit of %s.", counted(outcome.Turns, "turn")))
		return
	}
	ending := r.game().Definition().Endings[outcome.Ending]
	r.block(bold, wrap(strings.TrimSpace(fmt.Sprintf("Game over after %s: %s. %s", counted(outcome.Turns, "turn"), ending.Name, ending.Doc))))
	var scores, winners []string
	for seat, score := range outcome.Scores {
		scores = append(scores, table.SeatLabel(seat)+" "+sandbox.FormatNumber(score))
		if outcome.Winners.Has(seat) {
			winners = append(winners, table.SeatLabel(seat))
		}
	}
	verdict := text.List(winners) + " win."
	switch {
	case len(winners) == 0:
		verdict = "Nobody wins."
	case len(winners) == 1:
		verdict = winners[0] + " wins."
	case outcome.Shared:
		verdict = text.List(winners) + " share the win."
	}
	r.say("Scores: %s. %s", strings.Join(scores, ", "), verdict)
}

func (r *repl) show(a args) error {
	if a.text == "" {
		r.told[r.viewer] = r.session.TurnBegan()
		return r.draw()
	}
	value, err := r.labelled(a.text)
	if err != nil {
		return err
	}
	r.block(normal, picture.Component(r.session.Match().Table, r.viewer, value))
	return nil
}

// components returns the piles and grids, by their labels in order.
func (r *repl) components() (labels []string, values []table.Value) {
	t := r.session.Match().Table
	for pile := range table.Pile(t.PileCount()) {
		values = append(values, table.HandleValue(table.KindPile, pile))
	}
	for grid := range t.Layout.Grids {
		values = append(values, table.HandleValue(table.KindGrid, grid))
	}
	for _, value := range values {
		labels = append(labels, t.Label(value, r.viewer))
	}
	return labels, values
}

func (r *repl) labelled(text string) (table.Value, error) {
	labels, values := r.components()
	for i, label := range labels {
		if strings.EqualFold(label, text) {
			return values[i], nil
		}
	}
	return table.Value{}, noSuch("pile or grid", text, labels)
}
