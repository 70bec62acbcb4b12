package study_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/ruleset"
)

func crown(kind study.Kind, sets ...string) study.Spec {
	parsed, _ := ruleset.ParseSettings(append([]string{"price=3", "turns=4"}, sets...))
	return study.Spec{Kind: kind, Rules: ruleset.Name{Game: "testdata/crown.lua", Sets: parsed}, Seed: 1, Games: 600}
}

func withCandidates(spec study.Spec, names ...string) study.Spec {
	for _, name := range names {
		spec.Candidates = append(spec.Candidates, study.CandidateSpec{Name: name})
	}
	return spec
}

func run[T any](t testing.TB, spec study.Spec, cache *learn.Cache) T {
	t.Helper()
	outcome, err := study.Run(t.Context(), spec, study.Host{Cache: cache})
	require.NoError(t, err)
	return outcome.Analysis.(T)
}

func TestTheDefaultFindsACardThatOnlyAPlanCanReach(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains")
	}
	cache := learn.NewCache(t.TempDir())
	worths := run[*study.Valuation](t, crown(study.KindImpact), cache).Worths
	verdicts := map[string]study.Verdict{}
	for _, worth := range worths {
		verdicts[worth.Name] = worth.Verdict
	}
	assert.Equal(t, study.Lower, verdicts["card=Crown"], verdicts)

	candidates := run[*study.Comparison](t, withCandidates(crown(study.KindCompare), "crown=0", "unused=1"), cache).Candidates
	assert.Equal(t, study.Lower, candidates[0].Metric(sim.Score).Verdict)
	assert.InDelta(t, 8, candidates[0].Metric(sim.Score).Candidate.Mean, 1, "the learners gave up saving")
	assert.Greater(t, candidates[0].Met.Mean, 0.4)
	assert.True(t, candidates[1].Identical, "rules that play the same train the same")
	assert.Zero(t, candidates[1].Met.Mean)
}

func TestAPinnedSpecSurvivesJSONAndNeedsNoFiles(t *testing.T) {
	spec := withCandidates(crown(study.KindCompare), "crown=2")
	spec.Bots, spec.Games = []string{"random"}, 50
	opened, err := study.Open(t.Context(), spec, study.Host{})
	require.NoError(t, err)
	data, err := json.Marshal(opened.Pinned())
	require.NoError(t, err)
	want := run[*study.Comparison](t, spec, nil)

	t.Chdir(t.TempDir())
	var pinned study.Spec
	require.NoError(t, json.Unmarshal(data, &pinned))
	assert.Equal(t, "houserules compare testdata/crown.lua crown=2 --set price=3 --set turns=4 --bots random -n 50",
		pinned.Command())
	assert.Equal(t, want.Candidates[0].Metrics, run[*study.Comparison](t, pinned, nil).Candidates[0].Metrics)
}

// BenchmarkFalseVerdicts counts the comparisons of rule sets that play alike, on other rolls, in
// which the default bots give any verdict of higher or lower. Each has a seed of its own.
func BenchmarkFalseVerdicts(b *testing.B) {
	runs, wrong := 0, 0
	for b.Loop() {
		runs++
		spec := withCandidates(crown(study.KindCompare, "crown=7"), "wasted_rolls=1")
		spec.Seed, spec.Games = uint64(runs), 4000
		if len(run[*study.Comparison](b, spec, nil).Candidates[0].Headlines()) > 0 {
			wrong++
		}
	}
	b.ReportMetric(100*float64(wrong)/float64(runs), "%false")
}
