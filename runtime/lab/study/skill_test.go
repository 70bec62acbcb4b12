package study_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
)

type pickerBot struct {
	last   float64
	stream table.Stream
}

func (p *pickerBot) Sit(_ *match.Match, _ int, seed uint64) { p.stream = table.Stream(seed) }

func (p *pickerBot) Decide(_ *match.Match, decision *match.Decision) (match.Choice, error) {
	if float64(p.stream.Below(1000)) < 1000*p.last {
		return match.Choice(decision.Candidates() - 1), nil
	}
	return 0, nil
}

// quiz gives each seat a point for the right answer. Together, the seats win if all have one.
func quiz(players int, together bool) matchtest.Game {
	return matchtest.Game{Players: players, Turns: players, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, []string{"wrong", "correct"})
		matchtest.Gain(m, float64(pick))
		if together && pick == 0 {
			m.NameWinners(0)
		}
		return err
	}}
}

// rank plays bots that are right in some percent of their answers.
func rank(t *testing.T, game match.Game, together bool, percents ...float64) *study.Ranking {
	t.Helper()
	skill := study.Skill{Games: 3000, Base: sim.Arm{Game: game}}
	for _, percent := range percents {
		skill.Base.Bots = append(skill.Base.Bots, picker(fmt.Sprint(percent), percent/100))
	}
	skill.Margin, skill.Together = study.SkillMargin, together
	experiments, err := skill.Experiments()
	require.NoError(t, err)
	var results []*sim.Result
	for _, experiment := range experiments {
		result, err := oneCore.Run(t.Context(), experiment)
		require.NoError(t, err)
		results = append(results, result)
	}
	return skill.Analyse(results)
}

func stepVerdicts(ranking *study.Ranking) (verdicts []study.Verdict) {
	for _, step := range ranking.Steps {
		verdicts = append(verdicts, step.Verdict)
	}
	return verdicts
}

func TestSkillFindsWhereBetterPlayStopsPaying(t *testing.T) {
	for players, matchUps := range map[int]int{2: 6, 3: 12} {
		ranking := rank(t, quiz(players, false), false, 0, 50, 98, 100)
		assert.Len(t, ranking.MatchUps, matchUps)
		assert.Equal(t, []study.Verdict{study.Higher, study.Higher, study.Same}, stepVerdicts(ranking))
		plateau, _ := ranking.Plateau()
		assert.Equal(t, "98", plateau)
		assert.InDelta(t, 0.5+0.5/float64(players), ranking.Steps[0].WinShare.Mean, 0.02)
	}
}

func TestSmallStepsThatAddUpAreNoPlateau(t *testing.T) {
	ranking := rank(t, quiz(2, false), false, 50, 54, 58, 62, 66)
	plateau, _ := ranking.Plateau()
	assert.NotContains(t, stepVerdicts(ranking)[:1], study.Higher)
	assert.Contains(t, []string{"58", "62"}, plateau)

	plateau, _ = rank(t, quiz(1, true), true, 50, 54, 58, 62, 66).Plateau()
	assert.Contains(t, []string{"58", "62"}, plateau, "in a solo game")
}

func TestSkillRanksBotsThatWinTogether(t *testing.T) {
	ranking := rank(t, quiz(1, true), true, 0, 50, 98, 100)
	assert.Equal(t, []study.Verdict{study.Higher, study.Higher, study.Same}, stepVerdicts(ranking))
	assert.InDelta(t, 0.48, ranking.Steps[1].Difference.Mean, 0.03)
}
