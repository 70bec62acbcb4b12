package session

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/wording"
	"houserules/runtime/session/explain"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// View is the game as one viewer sees it. It holds nothing that the viewer may not know.
type View struct {
	Table *picture.View `json:"table"`
	// When names the turn or step, as in "Turn 7 (round 2)".
	When string `json:"when"`
	Turn int    `json:"turn"`
	// Decision is nil unless the viewer may see the pending one.
	Decision *Decision `json:"decision,omitempty"`
	// Outcome is nil while the game goes on.
	Outcome *Outcome `json:"outcome,omitempty"`
}

// Outcome is how a game ended.
type Outcome struct {
	// Ending is empty for a game that reached the limit on turns. Doc says what it means.
	Ending string `json:"ending"`
	Doc    string `json:"doc,omitempty"`
	Turns  int    `json:"turns"`
	// Scores are by seat, and Scoring is the comment on the rule that gives them.
	Scores  []Score `json:"scores"`
	Scoring string  `json:"scoring,omitempty"`
	// Shared reports that the winners are of more than one team.
	Shared bool `json:"shared,omitempty"`
}

// Score is how one seat did.
type Score struct {
	Total float64 `json:"total"`
	Won   bool    `json:"won,omitempty"`
	// Parts add up to Total, if there are any.
	Parts []explain.Contribution `json:"parts,omitempty"`
}

// View returns the game as a viewer sees it. If the game's own picture fails, the error comes with
// a view that is drawn from the components.
func (s *Session) View(viewer int) (View, error) {
	if err := s.Seats.mayLook(viewer); err != nil {
		return View{}, err
	}
	view := View{When: s.When(), Turn: s.timeline.Match().Turns, Outcome: s.outcome()}
	var question *picture.Question
	if decision, err := s.Decision(viewer); err == nil {
		view.Decision, question = decision, s.timeline.Pending().Question
	}
	var err error
	view.Table, err = s.timeline.Rules().View(s.timeline.Match(), viewer, question)
	if view.Decision != nil {
		listed := map[string]bool{}
		for _, option := range view.Decision.Options {
			listed[option.Label] = true
		}
		view.Table.Options = slices.DeleteFunc(view.Table.Options, func(o picture.Option) bool {
			return !listed[o.Label]
		})
		view.Decision.Options = view.Table.Options
	}
	if viewer != table.Omniscient {
		err = redacted(err)
	}
	return view, err
}

// ViewAt is [Session.View] at the first decision after count events, which may have been taken
// back. The game does not move.
func (s *Session) ViewAt(viewer, count int) (view View, err error) {
	err = s.timeline.At(count, func() (err error) {
		view, err = s.View(viewer)
		return err
	})
	if viewer != table.Omniscient {
		err = redacted(err)
	}
	return view, err
}

// Events counts the events so far. It counts passes that nobody saw, so it is not to be shown to a seat.
func (s *Session) Events() int { return s.timeline.Len() }

// When names the turn or step at which the game stands.
func (s *Session) When() string {
	m := s.timeline.Match()
	round := ""
	if phases := m.Definition().Phases; len(phases) > 0 {
		round = fmt.Sprintf(" (round %d, %s)", m.Round, phases[m.Phase])
	} else if m.Definition().OpenRounds {
		round = fmt.Sprintf(" (round %d)", m.Round)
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

// scoreCache holds the parts of the scores of one finished game, which take a replay to find.
type scoreCache struct {
	version, events int
	parts           [][]explain.Contribution
}

func (s *Session) outcome() *Outcome {
	if s.timeline.Outcome() == nil {
		return nil
	}
	if s.scores.version != s.version || s.scores.events != s.timeline.Len() {
		parts, _ := explain.Scores(s.timeline) // The totals stand without their parts.
		s.scores = scoreCache{s.version, s.timeline.Len(), parts}
	}
	ended, game := s.timeline.Outcome(), s.Game()
	outcome := &Outcome{Turns: ended.Turns, Shared: ended.Shared}
	if ended.Finished() {
		ending := game.Definition().Endings[ended.Ending]
		outcome.Ending, outcome.Doc = ending.Name, ending.Doc
	}
	if rule := game.RuleNamed("score"); rule != nil {
		outcome.Scoring = wording.RuleText(game, rule)
	}
	for seat, total := range ended.Scores {
		score := Score{Total: total, Won: ended.Winners.Has(seat)}
		if s.scores.parts != nil {
			score.Parts = s.scores.parts[seat]
		}
		outcome.Scores = append(outcome.Scores, score)
	}
	return outcome
}

// Log tells a viewer what has happened since the game had count events, or since timeline.Beginning.
func (s *Session) Log(viewer, count int) ([]picture.Line, error) {
	if err := s.Seats.mayLook(viewer); err != nil {
		return nil, err
	}
	narrator := picture.NewNarrator(viewer)
	err := s.timeline.Retell(count, narrator.Observer(), func() { narrator.Lines() })
	return narrator.Lines(), s.redactIfHidden(err)
}

// LogOfTurns is [Session.Log] for the last few turns.
func (s *Session) LogOfTurns(viewer, turns int) ([]picture.Line, error) {
	return s.Log(viewer, s.timeline.Last(s.timeline.Len(), func(event timeline.Event) bool {
		if event.Kind == record.Turn {
			turns--
		}
		return turns == 0
	}))
}

// Components lists the labels of the piles and boards.
func (s *Session) Components() []string {
	labels, _ := components(s.timeline.Match().Table, s.Keyboard.Viewer())
	return labels
}

func components(t *table.Table, viewer int) (labels []string, values []table.Value) {
	for pile := range table.Pile(t.PileCount()) {
		if t.SeesPile(viewer, pile) {
			values = append(values, table.HandleValue(table.KindPile, pile))
		}
	}
	for grid := range t.Layout.Grids {
		values = append(values, table.HandleValue(table.KindGrid, grid))
	}
	for _, value := range values {
		labels = append(labels, t.Label(value, viewer))
	}
	return labels, values
}

// DrawComponent draws one pile or board in full, as a viewer sees it.
func (s *Session) DrawComponent(viewer int, label string, terminal textview.Terminal) (string, error) {
	if err := s.Seats.mayLook(viewer); err != nil {
		return "", err
	}
	labels, values := components(s.timeline.Match().Table, viewer)
	index := slices.IndexFunc(labels, func(other string) bool { return strings.EqualFold(other, label) })
	if index < 0 {
		return "", noSuch("pile or grid", label, labels)
	}
	return terminal.DrawDetail(s.scene(viewer).Detail(values[index])), nil
}

func (s *Session) scene(viewer int) picture.Scene {
	return picture.Scene{Table: s.timeline.Match().Table, Viewer: viewer, Style: s.Game().Style()}
}

func noSuch(what, name string, valid []string) error {
	return fault.Hintf(fault.Choices(name, valid), "there is no %s %q", what, name)
}
