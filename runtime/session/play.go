package session

import (
	"context"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// Play makes the moves that people do not: those of bots, and forced ones.
type Play struct {
	s *Session
	// kinds holds a bot for each seat, made for some game and names. They are kept between calls.
	kinds []bot.Kind
	game  *script.Game
	names []string
	// seated holds the bots that have sat down during the present call.
	seated  []bot.Bot
	guesses int
}

// Bots lets bots play every seat, until the game ends or stop says so. It is asked before each decision.
func (p *Play) Bots(ctx context.Context, stop func() (bool, error)) error {
	return p.withBots(ctx, func(kinds []bot.Kind) error { return p.s.timeline.Auto(ctx, kinds, stop) })
}

// Simulate has bots play the whole of a new game, just as a simulation does with its seed.
func (p *Play) Simulate(ctx context.Context) error {
	defer p.s.Keyboard.skipHandovers()
	return p.withBots(ctx, func(kinds []bot.Kind) error { return p.s.timeline.Simulate(ctx, kinds) })
}

func (p *Play) withBots(ctx context.Context, play func(kinds []bot.Kind) error) error {
	if err := p.makeKinds(ctx); err != nil {
		return p.s.redactIfHidden(err)
	}
	before := p.s.timeline.Revision()
	p.seated = nil
	err := play(p.kinds)
	for _, seated := range p.seated {
		if guesser, counts := seated.(interface{ Guesses() int }); counts {
			p.guesses += guesser.Guesses()
		}
	}
	if p.s.timeline.Revision() != before {
		p.s.noteChange()
	}
	return p.s.redactIfHidden(err)
}

// makeKinds readies a kind for each seat that makes its bot only once.
func (p *Play) makeKinds(ctx context.Context) error {
	game, names := p.s.Game(), p.s.Seats.playing()
	if game == p.game && slices.Equal(names, p.names) {
		return nil
	}
	kinds, err := p.s.Seats.kinds(ctx, names)
	if err != nil {
		return err
	}
	for seat, kind := range kinds {
		var made bot.Bot
		kinds[seat].New = func(game match.Game) (bot.Bot, error) {
			if made == nil {
				fresh, err := kind.New(game)
				if err != nil {
					return nil, err
				}
				made = fresh
			}
			p.seated = append(p.seated, made)
			return made, nil
		}
	}
	p.kinds, p.game, p.names = kinds, game, names
	return nil
}

// TakeGuesses counts the decisions, since it was last called, at which bots ignored a clue or chose
// at random because they found no deal that fitted what they had seen.
func (p *Play) TakeGuesses() int {
	guesses := p.guesses
	p.guesses = 0
	return guesses
}

func (p *Play) awaitsPerson() bool {
	pending := p.s.timeline.Pending()
	return pending != nil && p.s.Seats.isPerson(pending.Seat)
}

// UntilPerson lets bots play until a person must decide.
func (p *Play) UntilPerson(ctx context.Context) error {
	if p.s.timeline.Pending() == nil || p.awaitsPerson() || p.s.Seats.host != nil {
		return nil
	}
	return p.Bots(ctx, func() (bool, error) { return p.awaitsPerson(), nil })
}

// UntilChoice is [Play.UntilPerson], and also makes each move of a person who has no other. It returns
// the decisions of those moves.
func (p *Play) UntilChoice(ctx context.Context) (forced []*Decision, err error) {
	take := func() (match.Option, bool) {
		option, isForced := p.onlyOption()
		if isForced {
			forced = append(forced, decisionOf(p.s.timeline.Pending(), p.s.Deciding()))
		}
		return option, isForced
	}
	for p.s.Seats.host == nil {
		err = p.UntilPerson(ctx)
		_, isForced := p.onlyOption()
		if err != nil || !isForced {
			return forced, err
		}
		err = p.s.timeline.TakeForced(ctx, take)
		p.s.noteChange()
		if err != nil {
			return forced, p.s.redactIfHidden(err)
		}
	}
	return forced, nil
}

// TakeForced makes the pending decision for its seat, which must have just one option that it can tell apart.
func (p *Play) TakeForced(ctx context.Context) error {
	pending := p.s.timeline.Pending()
	option, asked := pickAmongAlike(p.s.timeline, pending.Seat, pending.Options[0]), 0
	err := p.s.timeline.TakeForced(ctx, func() (match.Option, bool) {
		asked++
		return option, asked == 1
	})
	p.s.noteChange()
	return err
}

// onlyOption returns the option to take for a person who has no other.
func (p *Play) onlyOption() (option match.Option, forced bool) {
	if !p.awaitsPerson() {
		return match.Option{}, false
	}
	pending, viewer := p.s.timeline.Pending(), table.Omniscient
	if p.s.Seats.hidden {
		viewer = pending.Seat
	}
	if record.Empty(pending.Options) || len(pending.Alike(viewer)) > 1 {
		return match.Option{}, false
	}
	return pickAmongAlike(p.s.timeline, viewer, pending.Options[0]), true
}

// Span says how long bots should play for people. Its zero value is the rest of the game.
type Span struct {
	// Decisions counts those of people.
	Decisions, Turns, Rounds int
	// Until is a Lua expression, which is tested at each decision of a person.
	Until string
}

// Auto lets bots play every seat for a while, and reports whether they made any move.
func (p *Play) Auto(ctx context.Context, span Span) (moved bool, err error) {
	s := p.s
	if s.timeline.Outcome() != nil {
		return false, errGameOver()
	}
	if s.Keyboard.IsShared() && span != (Span{}) && span != (Span{Decisions: 1}) {
		return false, fault.Hintf("A bot can make your own decision, or play the rest of the game.",
			"a bot cannot decide for another person")
	}
	isOver, err := p.endOf(span)
	if err != nil {
		return false, err
	}
	before := s.timeline.Len()
	err = p.Bots(ctx, func() (bool, error) {
		if !p.awaitsPerson() {
			return false, nil
		}
		return isOver()
	})
	if s.timeline.Outcome() != nil {
		s.Keyboard.skipHandovers()
	}
	return s.timeline.Len() != before, err
}

// endOf returns the function that says, at each decision of a person, whether a span is over.
func (p *Play) endOf(span Span) (func() (bool, error), error) {
	if span.Until != "" {
		valueOf, err := p.s.Prompt.expression(span.Until)
		return func() (bool, error) {
			value, err := valueOf()
			return lua.LVAsBool(value), err
		}, err
	}
	began, decisions := p.s.timeline.Match().Progress, 0
	return func() (bool, error) {
		now := p.s.timeline.Match()
		decisions++
		return span.Decisions > 0 && decisions > span.Decisions ||
			span.Turns > 0 && now.Turns-began.Turns >= span.Turns ||
			span.Rounds > 0 && now.Round-began.Round >= span.Rounds, nil
	}, nil
}
