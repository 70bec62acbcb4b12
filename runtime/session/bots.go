package session

import (
	"context"
	"errors"
	"slices"

	"houserules/runtime/bot"
	"houserules/runtime/match"
	"houserules/runtime/picture"
	"houserules/runtime/table"
)

// Auto lets bots play, one kind for each seat, until the game ends, ctx is done, or stop says so.
// stop is asked at each decision, which [Session.Pending] then gives, and in a pausing session
// before each turn; it may be nil. A seat whose kind is the zero Kind stops play too. After a
// fault the session stands at the last decision before it.
func (s *Session) Auto(ctx context.Context, kinds []bot.Kind, stop func() (bool, error)) error {
	if s.outcome != nil {
		return nil
	}
	var stopErr error
	stopped := func() (done bool) {
		if stop != nil {
			done, stopErr = stop()
		}
		return done || stopErr != nil || ctx.Err() != nil
	}
	bots, count := make([]bot.Bot, len(kinds)), len(s.events)
	r := s.again()
	r.loud, r.halt = true, stopped
	r.prepare = func(m *match.Match) error { return s.seat(m, kinds, bots, count) }
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		if bots[decision.Seat] == nil || stopped() {
			return match.NoOption, match.ErrStopped
		}
		s.undone = nil
		return bots[decision.Seat].Decide(m, decision)
	}
	before := s.again()
	if err := s.play(r); err != nil {
		if len(s.events) <= count {
			return errors.Join(err, s.play(before))
		}
		return errors.Join(err, s.retreat())
	}
	return errors.Join(stopErr, ctx.Err())
}

// seat makes and seats the bots. Their seeds depend on how far the game has come, or each call
// of Auto would begin with the same draws.
func (s *Session) seat(m *match.Match, kinds []bot.Kind, bots []bot.Bot, events int) (err error) {
	for seat, kind := range kinds {
		if kind.New == nil {
			continue
		}
		if bots[seat], err = kind.New(s.Game()); err != nil {
			return err
		}
		bots[seat].Sit(m, seat, table.Derive(bot.Seed(s.header.Seed, seat), uint64(events)))
	}
	return nil
}

// Inspect plays up to the pending decision again, and hands it to look while it can be read.
// prepare, which may be nil, is called before the turn begins: it can add observers, or seat a
// bot. Whatever either does to the table is lost.
func (s *Session) Inspect(prepare func(m *match.Match) error, look func(m *match.Match, decision *match.Decision) error) error {
	if s.pending == nil {
		return ErrNoDecision
	}
	r, back := s.again(), s.again()
	r.prepare = prepare
	var lookErr error
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		lookErr = look(m, decision)
		return match.NoOption, match.ErrStopped
	}
	err := s.play(r)
	return errors.Join(lookErr, err, s.play(back))
}

// Narrate tells a viewer what has happened since the session had count events.
func (s *Session) Narrate(viewer, count int) ([]string, error) {
	narrator := picture.NewNarrator(viewer)
	r := s.upTo(min(count, len(s.events)), nil)
	r.script = slices.Clone(s.events[s.starts[r.from].event:])
	r.prepare = func(m *match.Match) error {
		m.Observe(narrator.Observer())
		return nil
	}
	r.recording = func() {
		if count > 0 && len(s.events) == count {
			narrator.Take()
		}
	}
	if err := s.play(r); err != nil {
		return nil, err
	}
	if count >= len(s.events) && count > 0 {
		return nil, nil
	}
	return narrator.Take(), nil
}
