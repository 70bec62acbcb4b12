package session

import (
	"strconv"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/session/explain"
)

// Why says what the rules make of the candidates of the pending decision that text names.
func (s *Session) Why(viewer int, text string) (explain.Answer, error) {
	if _, err := s.pendingFor(viewer); err != nil {
		return explain.Answer{}, err
	}
	answer, err := explain.Why(s.timeline, text)
	if viewer == table.Omniscient {
		return answer, err
	}
	for _, refusal := range answer.Refusals {
		for i, call := range refusal.Calls { // A rule may have been given a hidden card.
			truth := strconv.FormatBool(call.Truthy)
			refusal.Calls[i] = explain.Call{Rule: call.Rule, Result: truth, Truthy: call.Truthy}
		}
	}
	return answer, screened(err)
}

// Explain says what the cards, options and rules that text names do. It draws only on the rule set,
// and on the options that the viewer can see.
func (s *Session) Explain(viewer int, text string) []explain.Topic {
	var options []match.Option
	if pending, err := s.pendingFor(viewer); err == nil {
		options = explain.Matching(pending.Options, pending.Seat, text)
	}
	return explain.Topics(s.Game(), text, options)
}
