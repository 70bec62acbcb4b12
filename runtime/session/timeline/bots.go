package timeline

import (
	"context"
	"errors"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Auto lets bots play, one kind for each seat, until the game ends, ctx is done, or stop says so.
// stop is asked at each decision, which [Timeline.Pending] then gives, and in a pausing timeline
// before each turn; it may be nil. A seat whose kind is the zero Kind stops play too. After a
// fault the timeline stands at the last decision before it.
func (s *Timeline) Auto(ctx context.Context, kinds []bot.Kind, stop func() (bool, error)) error {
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
func (s *Timeline) seat(m *match.Match, kinds []bot.Kind, bots []bot.Bot, events int) (err error) {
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
