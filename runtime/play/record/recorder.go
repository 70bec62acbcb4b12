package record

import "houserules/runtime/play/match"

// Recorder writes down a match that watches every seat, as labels depend on what seats know.
type Recorder struct {
	Record
	summariser Summariser
}

// NewRecorder returns a recorder for games that begin as the header says, but for the seed.
func NewRecorder(header Header) *Recorder { return &Recorder{Record: Record{Header: header}} }

// Observer returns callbacks that append each event to the record. Each game that the match
// begins starts the record afresh.
func (r *Recorder) Observer() match.Observer {
	return match.Observer{
		StepBegan: func(m *match.Match) {
			switch m.Step {
			case match.Setup:
				r.Seed, r.Events, r.Outcome = m.Table.Seed(), nil, ""
			case match.Turn:
				r.Events = append(r.Events, r.summariser.TurnEvent(m))
			}
		},
		Chose: func(_ *match.Match, decision *match.Decision, choice match.Choice) {
			r.Events = append(r.Events, ChoiceEvent(decision.Seat, decision.Labelled(), choice))
		},
	}
}

// Finish adds the outcome of the game.
func (r *Recorder) Finish(m *match.Match, outcome *match.Outcome) {
	r.Outcome = Outcome(m.Definition(), outcome)
}
