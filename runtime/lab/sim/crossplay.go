package sim

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Met is the share of games in which the difference between an arm's rules and the first arm's
// came into play. Each game of either is played again, choice for choice, under the other's rules.
// It counts if a choice is then missing or extra, if a seat sees or has heard something else when
// it decides, or if the game comes out differently.
var Met = share("met_change").perChance()

// transcript is a game's choices, and how it came out.
type transcript struct {
	moves  []move
	ending table.Digest
}

// move is a choice, with a key that names it under any rules that offer it.
type move struct {
	choice match.Choice
	key    table.Digest
}

// record empties the transcript, and has it follow a game that has just begun.
func (t *transcript) record(m *match.Match) {
	t.moves = t.moves[:0]
	m.Observe(match.Observer{Chose: func(_ *match.Match, decision *match.Decision, choice match.Choice) {
		if choice != match.NoOption {
			t.moves = append(t.moves, move{choice, moveKey(decision, choice)})
		}
	}})
}

func moveKey(decision *match.Decision, choice match.Choice) (key table.Digest) {
	key.Add(uint64(decision.Seat))
	if choice == match.Pass {
		return key
	}
	var buffer [match.MaxParts]table.Value
	name, values := decision.Values(buffer[:0], choice)
	key.AddText(name)
	for _, value := range values {
		key.AddValue(value)
	}
	return key
}

// endingOf sums up how a game came out. The outcome of a failed game is nil.
func endingOf(m *match.Match, outcome *match.Outcome) (ending table.Digest) {
	if outcome == nil {
		return ending
	}
	if outcome.Finished() {
		ending.AddText(m.Definition().Endings[outcome.Ending].Name)
	}
	ending.Add(uint64(outcome.Turns))
	ending.Add(uint64(outcome.Winners))
	for _, score := range outcome.Scores {
		ending.AddValue(table.NumberValue(score))
	}
	for _, metric := range m.Table.Metrics() {
		ending.AddText(metric.Name)
		ending.AddValue(metric.Value)
	}
	return ending
}

// goesAlike reports whether the game, which was played on one match, goes the same way on another.
func (t *transcript) goesAlike(own, other *match.Match, seed uint64) bool {
	otherViews, repeated := t.replay(other, seed)
	if !repeated {
		return false
	}
	views, _ := t.replay(own, seed)
	return views == otherViews
}

// replay plays the game again. It sums up what each seat had seen and heard at its decisions, and
// reports whether the same choices led to the same ending.
func (t *transcript) replay(m *match.Match, seed uint64) (views table.Digest, repeated bool) {
	left, strayed := t.moves, false
	heard := make([]table.Digest, m.Definition().Players)
	m.DropObservers()
	m.Begin(seed, table.AllSeats(len(heard)))
	m.Observe(listener(heard))
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		options := decision.Options()
		if len(options) == 0 {
			return match.NoOption, nil
		}
		views.Add(uint64(m.Table.Look(decision.Seat) + heard[decision.Seat]))
		choice, found := match.NoOption, false
		if len(left) > 0 {
			choice, found = left[0].among(decision, options)
			left = left[1:]
		}
		if !found {
			strayed = true
			return match.NoOption, match.ErrStopped
		}
		return choice, nil
	}))
	outcome, failure := m.Play()
	if failure != nil {
		outcome = nil
	}
	return views, !strayed && len(left) == 0 && endingOf(m, outcome) == t.ending
}

// listener returns an observer that sums up, for each seat, the announcements that it hears.
func listener(heard []table.Digest) match.Observer {
	return match.Observer{Announced: func(m *match.Match, format string, values []table.Value) {
		for seat := range heard {
			if !m.Table.Hears(seat) {
				continue
			}
			heard[seat].AddText(format)
			for _, value := range values {
				heard[seat].AddValue(m.Table.LookOfValue(seat, value))
			}
		}
	}}
}

// among finds the move in a decision's options.
func (m move) among(decision *match.Decision, options []match.Choice) (match.Choice, bool) {
	if slices.Contains(options, m.choice) && moveKey(decision, m.choice) == m.key {
		return m.choice, true
	}
	for _, option := range options {
		if moveKey(decision, option) == m.key {
			return option, true
		}
	}
	return match.NoOption, false
}

// crossPlay tallies [Met] for a deal that an arm and the first arm have both played.
func crossPlay(arm, base *armWorker, seed uint64) {
	for i := range arm.transcripts {
		arm.accumulator.AddIf(Met, !arm.transcripts[i].goesAlike(arm.Match, base.Match, seed))
	}
	for i := range base.transcripts {
		arm.accumulator.AddIf(Met, !base.transcripts[i].goesAlike(base.Match, arm.Match, seed))
	}
}
