package session

import (
	"slices"
	"strconv"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/session/explain"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// Decision is a question to a seat, as someone who may see it does.
type Decision struct {
	Seat int `json:"seat"`
	// Name lists the names of the offers.
	Name    string        `json:"name"`
	Mode    match.Mode    `json:"mode"`
	Secrecy match.Secrecy `json:"secrecy"`
	// Options lists identical options once. Their parts have IDs only in a [View].
	Options []picture.Option `json:"options"`

	// all holds every option, identical ones too.
	all []match.Option
}

func errGameOver() error { return fault.Causef(ErrGameOver, "the game is over") }

// Deciding returns the seat whose decision is pending, or table.NoSeat. Who is being asked can be
// a secret, so this is for routing, and not to be shown to a seat.
func (s *Session) Deciding() int {
	if pending := s.timeline.Pending(); pending != nil {
		return pending.Seat
	}
	return table.NoSeat
}

// pendingFor returns the pending decision, if the viewer may see it.
func (s *Session) pendingFor(viewer int) (*timeline.Pending, error) {
	if err := s.Seats.mayLook(viewer); err != nil {
		return nil, err
	}
	pending := s.timeline.Pending()
	if pending == nil {
		return nil, errGameOver()
	}
	if viewer != table.Omniscient && viewer != pending.Seat {
		return nil, fault.Causef(ErrNotYours, "the decision is not %s's", table.SeatLabel(viewer))
	}
	return pending, nil
}

// Decision returns the pending decision, or says why the viewer has none to see.
func (s *Session) Decision(viewer int) (*Decision, error) {
	pending, err := s.pendingFor(viewer)
	if err != nil {
		return nil, err
	}
	return decisionOf(pending, viewer), nil
}

func decisionOf(pending *timeline.Pending, viewer int) *Decision {
	d := &Decision{
		Seat: pending.Seat, Name: pending.Name, Mode: pending.Mode, Secrecy: pending.Secrecy, all: pending.Options,
	}
	for _, alike := range pending.Alike(viewer) {
		option := picture.Option{Label: alike[0].Label, Name: alike[0].Name}
		for _, part := range alike[0].Parts {
			option.Parts = append(option.Parts, picture.Part{Text: part})
		}
		d.Options = append(d.Options, option)
	}
	return d
}

// Labels returns the labels of the options that are listed.
func (d *Decision) Labels() []string {
	labels := make([]string, len(d.Options))
	for i, option := range d.Options {
		labels[i] = option.Label
	}
	return labels
}

// Matching returns the labels, among some, that text names in whole or in part. It also takes the
// whole label of an option that is not listed because it is identical to another.
func (d *Decision) Matching(text string, among []string) []string {
	wanted := map[string]bool{}
	for _, label := range among {
		wanted[label] = true
	}
	options := slices.DeleteFunc(slices.Clone(d.all), func(option match.Option) bool { return !wanted[option.Label] })
	if found := explain.Matching(options, d.Seat, text); len(found) > 0 {
		return match.Labels(found)
	}
	if option, err := match.Find(d.all, text); err == nil && !slices.Contains(d.Labels(), option.Label) {
		return []string{option.Label}
	}
	return nil
}

// Why says what the rules make of the candidates of the pending decision that text names.
func (s *Session) Why(viewer int, text string) (explain.Answer, error) {
	_, err := s.pendingFor(viewer)
	if err != nil {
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
	return answer, redacted(err)
}

// Choose makes the pending decision for a viewer who may see it. It lets no bot move: see [Play.UntilChoice].
func (s *Session) Choose(viewer int, label string) error {
	pending, err := s.pendingFor(viewer)
	if err != nil {
		return err
	}
	option, err := match.Find(pending.Options, label)
	if err == nil {
		option, err = s.blind.pick(s.timeline, viewer, option)
		if err != nil {
			return s.redactIfHidden(err)
		}
		label = option.Label
	}
	event := s.timeline.Len()
	if err := s.timeline.Choose(label); err != nil {
		return s.redactIfHidden(err)
	}
	s.noteChange()
	if s.OnChoice != nil {
		s.OnChoice(pending.Seat, event, label)
	}
	return nil
}
