package host

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/session/playtest"
)

// What a guest can be told when a choice is refused. No other error reaches them, since its text could hold a secret.
var (
	errStale     = errors.New("that choice is no longer open, so nothing has changed")
	errNotOption = errors.New("that is not one of the options")
	errStopped   = errors.New("the rules failed on that choice; the designer can see why")
)

// Choose answers a [Question] with the label of an option. by is the seat whose link was used. Only the
// designer can answer for another seat. A question that has been answered or overtaken is refused.
func (h *Host) Choose(by, seat int, question, label string) error {
	if by != Designer {
		seat = by
	}
	return h.act(func() error {
		answer := heldAnswer{Label: label, ByDesigner: by == Designer}
		refusal := errStale
		err := h.atQuestion(seat, func(pending *session.PendingInfo) error {
			if question == h.questionID(pending) {
				answer.Key, refusal = pending.Key, h.checkOption(pending, answer)
			}
			return nil
		})
		if err != nil || refusal != nil {
			return cmp.Or(refusal, errStale)
		}
		h.beginWith(seat)
		if h.session.Deciding() == seat {
			return h.play(seat, answer)
		}
		h.state.Seats[seat].Held = append(h.state.Seats[seat].Held, answer)
		return nil
	})
}

// atQuestion calls look with the session at the decision that a seat may make now, if it has one.
func (h *Host) atQuestion(seat int, look func(pending *session.PendingInfo) error) error {
	switch {
	case seat < 0 || seat >= h.players():
		return nil
	case seat == h.session.Deciding():
		return look(h.session.PendingInfo())
	case !h.state.Seats[seat].Person:
		return nil
	}
	return h.session.Ahead(seat, h.heldLabels(seat), func() error { return look(h.session.PendingInfo()) })
}

func (h *Host) heldLabels(seat int) (labels []string) {
	for _, answer := range h.state.Seats[seat].Held {
		labels = append(labels, answer.Label)
	}
	return labels
}

// questionID changes when the past does, so that a click meant for another line of play is refused.
func (h *Host) questionID(pending *session.PendingInfo) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%d %s", h.session.HistoryVersion(), pending.Key)))
}

func (h *Host) checkOption(pending *session.PendingInfo, answer heldAnswer) error {
	if pending.Empty && answer.Label == match.PassLabel {
		return nil
	}
	for _, viewer := range viewersOf(pending.Seat, answer) {
		decision, err := h.session.Decision(viewer)
		if err == nil && slices.Contains(decision.Labels(), answer.Label) {
			return nil
		}
	}
	return errNotOption
}

// viewersOf returns those whose options an answer may be among. The designer can tell apart cards that the seat cannot.
func viewersOf(seat int, answer heldAnswer) []int {
	if answer.ByDesigner {
		return []int{seat, Designer}
	}
	return []int{seat}
}

// play makes a person's choice at the pending decision.
func (h *Host) play(seat int, answer heldAnswer) error {
	viewer, event := seat, h.session.Events()
	if answer.ByDesigner {
		viewer = Designer
	}
	chosen, err := h.choose(viewer, answer.Label)
	if err != nil {
		return err
	}
	h.noteChoice(seat, event, chosen, answer.ByDesigner)
	return nil
}

// choose makes the pending decision, and returns the label that was taken, which a blind pick may change.
func (h *Host) choose(viewer int, label string) (chosen string, err error) {
	h.session.Seats.AskAlways(h.watchedSeats())
	h.session.OnChoice = func(_, _ int, label string) { chosen = label }
	defer func() { h.session.OnChoice = h.noteChoiceAtPrompt }()
	err = h.session.Choose(viewer, label)
	if err != nil {
		h.fail(err)
		return "", errStopped
	}
	return chosen, nil
}

func (h *Host) noteChoiceAtPrompt(seat, event int, label string) {
	h.noteChoice(seat, event, label, true)
	h.beginWith(seat)
	h.settle() // The prompt must not list a decision that is about to be passed.
}

func (h *Host) noteChoice(seat, event int, label string, byDesigner bool) {
	h.recorder.note(playtest.Entry{
		Kind: playtest.Choice, Seat: journalSeat(seat), Event: event, Text: label,
		Rules: h.session.Game().Fingerprint(), ByDesigner: byDesigner,
	})
}

// watchedSeats returns the seats that some other person could be waiting for.
func (h *Host) watchedSeats() table.Seats {
	people := h.people()
	switch people.Count() {
	case 0:
		return 0
	case 1:
		return table.AllSeats(h.players()) &^ people
	}
	return table.AllSeats(h.players())
}

// mustWait reports whether a decision with no option must take its time like any other, or else the speed of
// the answer would show that the seat had none.
func (h *Host) mustWait(pending *session.PendingInfo) bool {
	return h.watchedSeats().Has(pending.Seat) && h.isPrivate(pending)
}

// isPrivate reports whether the other seats may not know that a decision is asked, or that it has no option.
func (h *Host) isPrivate(pending *session.PendingInfo) bool {
	return pending.Secrecy != match.Open || pending.Mode == match.May && h.session.HasSecrets()
}

// settle plays the answers that were held for the pending decision, and passes where nobody need wait.
func (h *Host) settle() {
	h.followRewind()
	for !h.isStopped() {
		pending := h.session.PendingInfo()
		if pending == nil || !pending.Together {
			h.state.dropHeld()
		}
		if pending == nil {
			return
		}
		seat := &h.state.Seats[pending.Seat]
		switch {
		case len(seat.Held) > 0 && seat.Held[0].Key == pending.Key:
			answer := seat.Held[0]
			seat.Held = seat.Held[1:]
			_ = h.play(pending.Seat, answer) // It has been reported.
		case len(seat.Held) > 0:
			seat.Held = nil
		case pending.Empty && !h.mustWait(pending):
			_, _ = h.choose(pending.Seat, match.PassLabel)
		default:
			return
		}
	}
}
