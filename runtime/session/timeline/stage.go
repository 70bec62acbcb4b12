package timeline

import (
	"errors"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
)

// Stage returns a timeline for arranging positions. It stands before setup, with the decks
// shuffled, and will pause before every turn: see [Timeline.Advance] and [Timeline.Commit].
func Stage(load Loader, header record.Header) (*Timeline, error) {
	s, err := newTimeline(load, header)
	if err != nil {
		return nil, err
	}
	s.pausing, s.staged = true, &match.Position{}
	s.Match().Table.ShuffleDecks()
	return s, s.Commit()
}

func (s *Timeline) beforeSetup() bool { return s.staged != nil && len(s.starts) == 1 && !s.begun }

// stagedRules slips a position in between the turn loop's shuffle and the rules' setup.
type stagedRules struct {
	match.Rules
	position *match.Position
}

func (s stagedRules) Run(m *match.Match) error {
	m.Rules = s.Rules
	m.Restore(s.position)
	return s.Rules.Run(m)
}

// Commit makes whatever has been done to the match's table part of the game. A record cannot store it.
func (s *Timeline) Commit() error {
	switch {
	case s.outcome != nil:
		return nil
	case s.beforeSetup():
		s.Match().Save(s.staged)
		s.starts[0].dice = s.dice
		return nil
	}
	kept := &start{dice: s.dice}
	s.Match().Save(&kept.position)
	return s.add(entry{Event: record.Event{Kind: record.Edit, Text: "-- arranged by a test"}, kept: kept})
}

// Paused reports whether the timeline stands before setup or before a turn.
func (s *Timeline) Paused() bool { return s.pending == nil && s.outcome == nil }

// Advance plays on from a pause to the next decision, or to the next pause if that comes first.
func (s *Timeline) Advance() error {
	return s.attempt(func() error {
		r := s.again()
		r.onward, r.loud = true, true
		return s.play(r)
	})
}

var errOnlyLooking = errors.New("only looking")

// Upcoming returns the next decision without playing on to it, or nil if the game would end first.
func (s *Timeline) Upcoming() (next *Pending, err error) {
	if !s.Paused() {
		return s.pending, nil
	}
	err = s.attempt(func() error {
		r := s.again()
		r.halt = func() bool { return false }
		if err := s.play(r); err != nil {
			return err
		}
		next = s.pending
		return errOnlyLooking
	})
	if errors.Is(err, errOnlyLooking) {
		err = nil
	}
	return next, err
}
