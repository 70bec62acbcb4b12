package check

import (
	"context"
	"errors"
	"fmt"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

const (
	// One game in replayEvery is played again, which costs several times as much.
	replayEvery = 5
	// A block gives up after mostEndless games that reach the turn limit, as each is so long.
	mostEndless = 2
)

// block is a run of deals of one rule set.
type block struct {
	set         *ruleSet
	seed        uint64
	first, last int
}

// game is what it takes to play one game again, and to tell if it goes the same way.
type game struct {
	seed    uint64
	choices []match.Choice
	// seats holds who made each choice.
	seats []int
	// keys stand for the choices, alike choices alike.
	keys []uint64
	// steps has an entry for each step that was completed.
	steps []stepEnd
	turns int
}

type stepEnd struct {
	progress match.Progress
	digest   table.Digest
}

func endOf(m *match.Match) stepEnd { return stepEnd{m.Progress, m.Table.Digest()} }

// play turns a panic into an error, since nothing above a worker can catch it.
func (b block) play(ctx context.Context, bar *progress.Bar) (found *tally, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Houserules itself, while checking with %s: %v", b.set.name, cause)
		}
	}()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	seated, err := (&sim.Arm{Game: b.set.game, Bots: b.set.bots}).Seat()
	if err != nil {
		return nil, err
	}
	twin, err := b.set.game.Rules()
	if err != nil {
		return nil, err
	}
	found, rules := newTally(), seated.Match.Rules.(*script.Rules)
	leaks := &leakSearch{set: b.set}
	rules.OnLine, twin.OnLine = found.reach, found.reach
	for deal, endless := b.first, 0; deal < b.last && endless < mostEndless && ctx.Err() == nil; deal++ {
		played := &game{seed: sim.DealSeed(b.seed, deal)}
		seated.Begin(played.seed, 0)
		m := seated.Match
		m.Observe(found.observer(b.set.game.Unplayed()))
		err := played.play(m, rules)
		found.games++
		if err == nil && m.Ending == match.Unfinished {
			endless++
		} else if err == nil && deal%replayEvery == 0 {
			err = played.replay(match.New(twin), func(m *match.Match) error { return drawPictures(twin, m) })
		}
		if err == nil && deal == b.first {
			err = CompareTiers(b.set.game, played.seed)
		}
		if err == nil && m.Ending != match.Unfinished {
			err = leaks.search(played, found)
		}
		found.noteGame(b.set, played, m, err)
		bar.Advance(1)
	}
	bar.Skip(b.last - b.first - found.games)
	return found, ctx.Err()
}

// play plays a game that has begun, and checks the invariants after each step.
func (g *game) play(m *match.Match, rules *script.Rules) error {
	m.Observe(match.Observer{Chose: func(_ *match.Match, decision *match.Decision, choice match.Choice) {
		g.choices, g.seats = append(g.choices, choice), append(g.seats, decision.Seat)
		g.keys = append(g.keys, decision.Key(choice, table.Omniscient)+uint64(decision.Seat))
	}})
	for !m.Over() {
		step := m.Step
		err := m.PlayStep()
		g.turns = m.Turns
		if err != nil {
			return err
		}
		g.steps = append(g.steps, endOf(m))
		if err := lookBack(m, step, rules.CheckInvariants); err != nil {
			return err
		}
	}
	_, err := m.Outcome()
	return err
}

// lookBack calls look so that a fault names the step just played, not the coming one.
func lookBack(m *match.Match, played match.Step, look func(m *match.Match) error) error {
	defer func(coming match.Step) { m.Step = coming }(m.Step)
	m.Step = played
	return look(m)
}

// begin starts the game again, with every seat watched and making the same choices.
func (g *game) begin(m *match.Match) {
	m.Quiet = true
	m.Begin(g.seed, table.AllSeats(m.Definition().Players))
	m.SeatAll(match.DeciderFunc(func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		options := decision.Labelled()
		if m.Decisions >= len(g.choices) {
			return match.NoOption, match.ErrStopped
		}
		choice := g.choices[m.Decisions]
		if !decision.Allows(choice) && (choice != match.NoOption || len(options) > 0) {
			return match.NoOption, match.ErrStopped
		}
		return choice, nil
	}))
}

// replay plays the game again as search and undo would: each step twice, from a restored position.
// It lists every option, as a person's screen does, and calls look after each step.
func (g *game) replay(m *match.Match, look func(m *match.Match) error) error {
	g.begin(m)
	var position match.Position
	for index, want := range g.steps {
		m.Save(&position)
		var err error
		for range 2 {
			m.Restore(&position)
			err = m.PlayStep()
			if errors.Is(err, match.ErrStopped) || err == nil && endOf(m) != want {
				m.Step = position.Step
				err = m.Locate(errReplayDiffers())
			}
			if err != nil {
				break
			}
		}
		if err == nil {
			err = lookBack(m, position.Step, look)
		}
		if err != nil {
			g.steps, g.choices, g.turns = g.steps[:index], g.choices[:min(m.Decisions, len(g.choices))], m.Turns
			return err
		}
	}
	return nil
}

var errReplay = errors.New("a replay differs")

func errReplayDiffers() error {
	return &fault.Error{
		Message: "the same choices from the same position led somewhere else", Cause: errReplay,
		Hint: "The rules remember something that is not on the table, which corrupts search, undo and saved games.",
	}
}

// drawPictures draws a game's own picture now and then, face up and for a seat.
func drawPictures(rules *script.Rules, m *match.Match) error {
	const every = 4
	if !rules.Game().HasRule("picture") || m.Turns%every != 0 && !m.Over() {
		return nil
	}
	for _, viewer := range []int{table.Omniscient, m.Turns / every % m.Definition().Players} {
		if _, err := rules.Picture(m, viewer); err != nil {
			return m.Locate(err)
		}
	}
	return nil
}

// variety counts the different choices in the last third of the game. Of two games that run to a
// limit, the one with less is the more plainly stuck.
func (g *game) variety() int {
	seen := map[uint64]bool{}
	for _, key := range g.keys[len(g.keys)*2/3:] {
		seen[key] = true
	}
	return len(seen)
}
