package session

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
)

// PendingInfo says who is being asked, and how. That can be a secret, so it is for routing, and not to be shown.
type PendingInfo struct {
	Seat    int
	Mode    match.Mode
	Secrecy match.Secrecy
	// Together reports that the decision is part of a simultaneous choice.
	Together bool
	// Empty reports that the seat can at most pass, and Forced that it has just one other thing to do.
	Empty, Forced bool
	// Key tells the decision from the game's others. It is made only of what the seat knows.
	Key string
}

// PendingInfo describes the pending decision, or returns nil if the game is over.
func (s *Session) PendingInfo() *PendingInfo {
	pending := s.timeline.Pending()
	if pending == nil {
		return nil
	}
	info := &PendingInfo{
		Seat: pending.Seat, Mode: pending.Mode, Secrecy: pending.Secrecy, Together: pending.Together != 0,
		Empty: record.Empty(pending.Options),
	}
	info.Forced = !info.Empty && pending.Question != nil && len(pending.Alike(pending.Seat)) == 1
	labels := slices.Sorted(slices.Values(match.Labels(pending.Options)))
	known := fmt.Sprintf("%d %d %d %q", pending.Seat, s.Turn(), s.timeline.Answered(pending.Seat), labels)
	info.Key = fmt.Sprintf("%.8x", sha256.Sum256([]byte(known)))
	return info
}

// Ahead calls look with the session at a seat's next decision in the pending simultaneous choice, after
// some answers, as if the seats before it had chosen. It does not if the seat has no such decision.
// look must change nothing.
func (s *Session) Ahead(seat int, answers []string, look func() error) error {
	return s.timeline.Ahead(seat, answers, look)
}

// Turn counts the turns that have begun.
func (s *Session) Turn() int { return s.timeline.Match().Turns }

// TurnBegan returns the number of events before the present turn, or timeline.Beginning during setup.
// Like [Session.Events], it is not to be shown to a seat.
func (s *Session) TurnBegan() int { return s.timeline.TurnBegan() }
