package study_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
)

// market plants one ware of each kind. The sword is overpowered and the curse a trap. The crown
// does nothing, but only a seat that is ahead is offered it. The relic is the best of all, but
// hardly ever for sale. Nobody can avoid the tax.
var market = matchtest.Game{Players: 2, Turns: 6, Turn: func(m *match.Match) error {
	wares := []string{"bread", "sword", "curse"}
	switch ahead := m.Table.Points(m.Seat) > m.Table.Points(1-m.Seat); {
	case m.Turns > 4 && ahead:
		wares = []string{"stool", "crown"}
	case m.Turns > 4:
		wares = []string{"tax"}
	case matchtest.Chance(m, 0.002):
		wares = append(wares, "relic")
	}
	pick, err := matchtest.Choose(m, wares)
	if m.Turns <= 4 {
		matchtest.Gain(
			m, map[string]float64{"sword": 3, "curse": -3, "relic": 9}[wares[pick]]+float64(m.Table.Random(6)),
		)
	}
	return err
}}

func value(t *testing.T, impact study.Impact, subjects ...string) map[string]study.Worth {
	t.Helper()
	for _, text := range subjects {
		subject, err := bot.ParsePattern(text)
		require.NoError(t, err)
		impact.Subjects = append(impact.Subjects, study.Subject{subject})
	}
	impact.Margin = study.ShareMargin
	result, err := oneCore.Run(t.Context(), impact.Experiment())
	require.NoError(t, err)
	worths := map[string]study.Worth{}
	for _, worth := range impact.Analyse(result).Worths {
		worths[worth.Name] = worth
	}
	return worths
}

func TestImpactTellsWorthFromCorrelation(t *testing.T) {
	worths := value(t, study.Impact{
		Base: sim.Arm{Game: market}, Seed: 1, Games: 4000,
	}, "sword", "curse", "crown", "relic", "tax")

	assert.Equal(t, study.Lower, worths["sword"].Verdict)
	assert.Equal(t, 2.0, worths["sword"].Offers.Mean)
	assert.InDelta(t, 2.0/3, worths["sword"].Uses.Mean, 0.08)
	assert.True(t, worths["sword"].Score.Covers(-3), "two picks that average -1.5, against two that average 0")
	assert.Zero(t, worths["sword"].Forced.Mean)
	assert.Equal(t, study.Higher, worths["curse"].Verdict)

	crown := worths["crown"]
	assert.Equal(t, study.Same, crown.Verdict)
	assert.Greater(t, crown.Correlation.Users.Low, crown.Correlation.Others.High+0.3, "its buyers do win far more")

	assert.Equal(t, study.NotExercised, worths["relic"].Verdict)
	assert.Equal(t, study.NoChoice, worths["tax"].Verdict)
	assert.InDelta(t, 0.5, worths["tax"].Forced.Mean, 0.1)
}

func TestImpactFindsTheWordsThatASeatChoosesBetween(t *testing.T) {
	impact := study.Impact{Base: sim.Arm{Game: quiz(2, false)}}
	require.NoError(t, impact.FindSubjects(t.Context(), false))
	assert.Equal(t, "[correct wrong]", fmt.Sprint(impact.Subjects))
}

func TestImpactInASoloGame(t *testing.T) {
	impact := study.Impact{Base: sim.Arm{Game: quiz(1, true)}, Games: 1000}
	impact.Together = true
	right := value(t, impact, "correct")["correct"]
	assert.Equal(t, study.Lower, right.Verdict)
	assert.True(t, right.Difference.Covers(-0.5))
}
