package study_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/ruleset"
)

func crown(kind study.Kind, sets ...string) study.Spec {
	parsed, _ := ruleset.ParseSettings(sets)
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
	outcome, err := study.Run(t.Context(), spec, study.Environment{Cache: cache})
	require.NoError(t, err)
	return outcome.Analysis.(T)
}

// BenchmarkPlantedCard fails unless the default bots find a card that only a plan can reach: by
// banning it, by taking its worth away, and by giving it its worth.
func BenchmarkPlantedCard(b *testing.B) {
	for b.Loop() {
		cache := learn.NewCache(b.TempDir())
		verdicts := map[string]study.Verdict{}
		for _, worth := range run[*study.Valuation](b, crown(study.KindImpact), cache).Worths {
			verdicts[worth.Name] = worth.Verdict
		}
		assert.Equal(b, study.Lower, verdicts["card=Crown"], verdicts)

		removed := run[*study.Comparison](b, withCandidates(crown(study.KindCompare), "crown=0"), cache)
		assert.InDelta(b, 14, removed.Candidates[0].Metric(sim.Score).Candidate.Mean, 1, "they gave up saving")
		planted := run[*study.Comparison](b, withCandidates(crown(study.KindCompare, "crown=0"), "crown=30"), cache)
		assert.Equal(b, study.Higher, planted.Candidates[0].Metric(sim.Score).Verdict)
	}
}

func TestAPinnedSpecSurvivesJSONAndNeedsNoFiles(t *testing.T) {
	spec := withCandidates(crown(study.KindCompare, "price=1"), "crown=2")
	spec.Bots, spec.Games = []string{"random"}, 50
	opened, err := study.Open(t.Context(), spec, study.Environment{})
	require.NoError(t, err)
	data, err := json.Marshal(opened.Pinned())
	require.NoError(t, err)
	want := run[*study.Comparison](t, spec, nil)

	t.Chdir(t.TempDir())
	var pinned study.Spec
	require.NoError(t, json.Unmarshal(data, &pinned))
	assert.Equal(t, "houserules compare testdata/crown.lua crown=2 --set price=1 --bots random -n 50",
		pinned.Command())
	assert.Equal(t, want.Candidates[0].Metrics, run[*study.Comparison](t, pinned, nil).Candidates[0].Metrics)
}

// BenchmarkFalseVerdicts counts the comparisons of rule sets that play alike, on other rolls, in
// which the learners give any verdict of higher or lower. Each has a seed of its own.
func BenchmarkFalseVerdicts(b *testing.B) {
	runs, wrong, naive := 0, 0, 0
	for b.Loop() {
		runs++
		spec := withCandidates(study.Spec{Kind: study.KindCompare, Seed: uint64(runs)}, "wasted_rolls=1")
		spec.Rules.Game, spec.Bots = "testdata/tossup.lua", []string{"learned"}
		comparison := run[*study.Comparison](b, spec, nil)
		candidate := &comparison.Candidates[0]
		if len(candidate.Headlines()) > 0 {
			wrong++
		}
		if slices.ContainsFunc(candidate.Metrics, func(metric study.Metric) bool {
			dealsOnly := comparison.Result.Difference(1, metric.Measure)
			dealsOnly.Learners = stats.Learners{}
			return !dealsOnly.At(stats.Corrected(comparison.Comparisons)).Covers(0)
		}) {
			naive++
		}
	}
	b.ReportMetric(100*float64(wrong)/float64(runs), "%false")
	b.ReportMetric(100*float64(naive)/float64(runs), "%false-by-deals-alone")
}
