package match

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/table"
)

// stepRules runs a Go function for every step.
type stepRules struct {
	definition Definition
	unplayed   *table.Table
	run        func(m *Match) error
	stand      func(standings []Standing)
}

func (r *stepRules) Definition() *Definition { return &r.definition }
func (r *stepRules) Unplayed() *table.Table  { return r.unplayed }
func (r *stepRules) Run(m *Match) error      { return r.run(m) }

func (r *stepRules) FillStandings(_ *Match, standings []Standing) error {
	if r.stand != nil {
		r.stand(standings)
	}
	return nil
}

func newStepRules(players, maxTurns int, run func(m *Match) error) *stepRules {
	return &stepRules{
		definition: Definition{Players: players, Endings: []Ending{{Name: "end"}}, MaxTurns: maxTurns,
			MaxCandidates: 1000},
		unplayed: table.New(players), run: run,
	}
}

func playOnce(t *testing.T, rules *stepRules) *Outcome {
	m := New(rules)
	m.Begin(1, 0)
	outcome, err := m.Play()
	require.NoError(t, err)
	return outcome
}

func TestTurnOrder(t *testing.T) {
	for name, test := range map[string]struct {
		onTurn map[int]func(m *Match) // turn 0 is setup
		phases []string
		open   bool
		want   string
	}{
		"laps":      {want: "1 2 3 | 1 2 3 | 1"},
		"a starter": {onTurn: map[int]func(*Match){0: func(m *Match) { m.GiveTurn(2) }}, want: "3 1 2 | 3 1 2 | 3"},
		"extra turns": {onTurn: map[int]func(*Match){1: func(m *Match) { m.GrantExtraTurn(2) },
			4: func(m *Match) { m.GrantExtraTurn(2) }}, want: "1 3 2 3 3 | 1 2"},
		"elimination": {onTurn: map[int]func(*Match){1: func(m *Match) { m.Eliminate(1) }},
			want: "1 3 | 1 3 | 1 3 | 1"},
		"reversal": {onTurn: map[int]func(*Match){2: (*Match).ReverseOrder}, open: true, want: "1 2 1 3 2 1 3"},
		"an extra turn lost with its round": {
			onTurn: map[int]func(*Match){2: func(m *Match) { m.GrantExtraTurn(1); m.EndRound() }}, open: true, want: "1 2 | 3 1 2 3 1",
		},
		"phases": {phases: []string{"a", "b"}, want: "1a 2a 3a 1b 2b 3b | 1a"},
		"phases cut short": {phases: []string{"a", "b"},
			onTurn: map[int]func(*Match){1: (*Match).EndRound, 2: (*Match).EndPhase}, want: "1a | 2a 3b 1b 2b | 3a 1a"},
	} {
		t.Run(name, func(t *testing.T) {
			var trace []string
			rules := newStepRules(3, 7, func(m *Match) error {
				switch {
				case m.Step == RoundEnd:
					trace = append(trace, "|")
					return nil
				case m.Step == Turn && test.phases != nil:
					trace = append(trace, fmt.Sprint(m.Seat+1, test.phases[m.Phase]))
				case m.Step == Turn:
					trace = append(trace, fmt.Sprint(m.Seat+1))
				}
				if act := test.onTurn[m.Turns]; act != nil {
					act(m)
				}
				return nil
			})
			rules.definition.Phases, rules.definition.OpenRounds, rules.definition.Steps[RoundEnd] = test.phases, test.open, true
			playOnce(t, rules)
			assert.Equal(t, test.want, strings.Join(trace, " "))
		})
	}
}

func TestTheTurnLimitIsUnfinishedAndNoDraw(t *testing.T) {
	outcome := playOnce(t, newStepRules(2, 50, func(*Match) error { return nil }))
	assert.Equal(t, &Outcome{Ending: Unfinished, Turns: 50, Scores: []float64{0, 0}, Shares: []float64{0, 0}}, outcome)

	everyoneOut := New(newStepRules(1, 50, func(m *Match) error { m.Eliminate(0); return nil }))
	everyoneOut.Begin(1, 0)
	_, err := everyoneOut.Play()
	assert.ErrorContains(t, err, "no player is left in play")
}

func TestWhoWins(t *testing.T) {
	for name, test := range map[string]struct {
		scores, tieBreaks []float64
		teams             []int
		act               func(m *Match)
		shares            []float64
		shared            bool
	}{
		"the best score": {scores: []float64{-3, -1, -2, -4}, shares: []float64{0, 1, 0, 0}},
		"a shared win":   {scores: []float64{2, 1, 2, 0}, shares: []float64{0.5, 0, 0.5, 0}, shared: true},
		"a tie-break": {scores: []float64{2, 1, 2, 0}, tieBreaks: []float64{0, 9, 1, 9},
			shares: []float64{0, 0, 1, 0}},
		"teams": {scores: []float64{5, 3, 0, 3}, teams: []int{0, 1, 0, 1}, shares: []float64{0, 1, 0, 1}},
		"teams' tie-breaks": {scores: []float64{1, 1, 1, 1}, tieBreaks: []float64{5, 3, 0, 3}, teams: []int{0, 1, 0, 1},
			shares: []float64{0, 1, 0, 1}},
		"co-operation": {scores: []float64{1, 0, 0, 0}, teams: []int{0, 0, 0, 0}, shares: []float64{1, 1, 1, 1}},
		"nobody": {scores: []float64{1, 0, 0, 0}, act: func(m *Match) { m.NameWinners(0) },
			shares: []float64{0, 0, 0, 0}},
		"not the out": {scores: []float64{9, 1, 0, 0}, act: func(m *Match) { m.Eliminate(0) },
			shares: []float64{0, 1, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			rules := newStepRules(4, 1, func(m *Match) error {
				if m.Finish(0); test.act != nil {
					test.act(m)
				}
				return nil
			})
			rules.stand = func(standings []Standing) {
				for seat := range standings {
					if standings[seat].Score = test.scores[seat]; test.teams != nil {
						standings[seat].Team = test.teams[seat]
					}
					if test.tieBreaks != nil {
						standings[seat].TieBreaks = test.tieBreaks[seat : seat+1]
					}
				}
			}
			outcome := playOnce(t, rules)
			assert.Equal(t, test.shares, outcome.Shares)
			assert.Equal(t, test.shared, outcome.Shared)
		})
	}
}

// sumSource allows the candidates whose picks add up to a multiple of a divisor.
type sumSource struct{ divisor, asked int }

func (s *sumSource) Allows(candidate *Candidate) bool {
	s.asked++
	return (candidate.Picks[0]+candidate.Picks[1]+1)%s.divisor == 0
}

func (*sumSource) Value(_, _, index int) table.Value { return table.NumberValue(float64(index)) }

func askOnce(m *Match, mode Mode, source Source, offers ...Offer) (Choice, error) {
	decision := m.Prepare(0, mode, source)
	decision.Offers = append(decision.Offers, offers...)
	return m.Ask()
}

var (
	pairOffer = Offer{Name: "pair", Parts: 2, Sizes: [MaxParts]int{4, 6}, Filtered: true}
	bareOffer = Offer{Name: "rest"}
)

func randomMatch() *Match {
	m, stream := New(newStepRules(1, 1, nil)), table.Stream(5)
	m.SeatAll(DeciderFunc(func(_ *Match, d *Decision) (Choice, error) { return d.Draw(&stream), nil }))
	return m
}

func TestLazyChoiceIsUniformOverTheOptionsAndThePass(t *testing.T) {
	const draws = 70_000
	m, source, counts := randomMatch(), &sumSource{divisor: 5}, map[Choice]float64{}
	for range draws {
		choice, err := askOnce(m, May, source, bareOffer, pairOffer)
		require.NoError(t, err)
		counts[choice]++
	}
	assert.Less(t, source.asked, draws*24/5, "far fewer candidates are tried than listing them would")

	options := m.decision.Options()
	assert.Equal(t, []string{"rest", "pair 0, 4", "pair 1, 3", "pair 2, 2", "pair 3, 1", "pass"},
		Labels(m.decision.Labelled()))
	require.Len(t, counts, len(options))
	share := 1 / float64(len(options))
	for _, option := range options {
		assert.InDelta(t, draws*share, counts[option], 4*math.Sqrt(draws*share*(1-share)), "option %d", option)
	}
}

func TestADecisionWithNoOption(t *testing.T) {
	m, none := randomMatch(), &sumSource{divisor: 100}
	for mode, want := range map[Mode]Choice{May: Pass, IfAble: NoOption} {
		choice, err := askOnce(m, mode, none, pairOffer)
		require.NoError(t, err)
		assert.Equal(t, want, choice)
	}
	_, err := askOnce(m, Must, none, pairOffer)
	require.ErrorIs(t, err, ErrNoOption)

	_, err = askOnce(m, Must, none, Offer{Name: "huge", Parts: 3, Sizes: [MaxParts]int{1 << 30, 1 << 30, 1 << 30}})
	require.ErrorContains(t, err, "--max-candidates")
}

func TestFindingAnOptionByItsWords(t *testing.T) {
	m := randomMatch()
	other := pairOffer
	other.Name = "swap"
	_, err := askOnce(m, May, &sumSource{divisor: 9}, pairOffer, other, bareOffer, bareOffer)
	require.NoError(t, err)
	options := m.decision.Labelled()
	for text, want := range map[string]string{"SWAP 3 5": "swap 3, 5", "rest": "rest", "rest #2": "rest #2",
		"Pass": "pass"} {
		option, err := Find(options, text)
		require.NoError(t, err)
		assert.Equal(t, want, option.Label)
	}
	_, err = Find(options, "3, 5")
	require.ErrorContains(t, err, "more than one option")
	_, err = Find(options, "rets")
	require.ErrorContains(t, err, `Did you mean "rest"`)
}

func TestAGameAllocatesNothingOnceWarm(t *testing.T) {
	source := &sumSource{divisor: 5}
	rules := newStepRules(3, 100, func(m *Match) error {
		decision := m.Prepare(max(m.Seat, 0), May, source)
		decision.Offers = append(decision.Offers, pairOffer)
		choice, err := m.Ask()
		m.Table.SetPoints(decision.Seat, float64(choice))
		if m.Turns == 30 {
			m.Finish(0)
		}
		return err
	})
	m := New(rules)
	m.SeatAll(randomMatch().Deciders[0])
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		m.Begin(1, 0)
		if _, err := m.Play(); err != nil {
			panic(err)
		}
	}))
	assert.Equal(t, 31, m.Decisions)
}

func TestAFaultNamesTheSeedTurnAndSeat(t *testing.T) {
	m := New(newStepRules(2, 9, func(m *Match) error {
		if m.Turns == 4 {
			return errors.New("broken")
		}
		return nil
	}))
	m.Begin(77, 0)
	_, err := m.Play()
	require.EqualError(t, err, "broken\n  in the game with seed 77, turn 4, seat 2")
}
