package cluster

import (
	"fmt"
	"reflect"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
)

// PartFormat is the format of a [ShardResult].
const PartFormat Format = "shard"

// ShardResult is the result of one shard.
type ShardResult struct {
	Manifest Manifest `json:"study"`
	Shard    Shard    `json:"shard"`
	// Tallies holds, for each experiment, those of its arms.
	Tallies [][]*sim.Tally `json:"tallies"`
}

// NewPart returns the part for a shard's results, which must be complete.
func NewPart(manifest Manifest, shard Shard, results []*sim.Result) *ShardResult {
	part := &ShardResult{Manifest: manifest, Shard: shard}
	for _, result := range results {
		part.Tallies = append(part.Tallies, result.Tallies)
	}
	return part
}

// ReadPart loads a shard's file.
func ReadPart(path string) (*ShardResult, error) {
	part := &ShardResult{}
	err := PartFormat.Read(path, part)
	if err != nil {
		return nil, err
	}
	fits := func(tallies []*sim.Tally, experiment Experiment) bool { return fitsPlan(tallies, &experiment.Plan) }
	fitting := len(part.Tallies) > 0 && slices.EqualFunc(part.Tallies, part.Manifest.Experiments, fits)
	if !part.Shard.valid() || !fitting {
		return nil, fmt.Errorf("%s is damaged: its tallies do not fit its study", path)
	}
	return part, nil
}

func fitsPlan(tallies []*sim.Tally, plan *sim.Plan) bool {
	return len(tallies) > 0 && len(tallies) == len(plan.Arms) && !slices.Contains(tallies, nil)
}

// Merged is a whole study, joined from its shards.
type Merged struct {
	// Manifest is that of the first shard.
	Manifest Manifest
	Results  []*sim.Result
	// Repeated lists the files that held a shard already counted.
	Repeated []string
}

// Merge joins the shards in some files, in any order. It holds one file in memory at a time.
func Merge(paths []string) (*Merged, error) {
	merged := &Merged{}
	var first *ShardResult
	counted := map[int]string{}
	for _, path := range paths {
		part, err := ReadPart(path)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = part
		}
		reason := mismatch(first, part)
		if reason != "" {
			return nil, fmt.Errorf("%s and %s are not shards of one study: %s", paths[0], path, reason)
		}
		if earlier, repeated := counted[part.Shard.Index]; repeated {
			err = merged.repeat(earlier, path, part)
		} else {
			counted[part.Shard.Index], err = path, merged.add(part)
		}
		if err != nil {
			return nil, err
		}
	}
	return merged, checkComplete(counted, first.Shard.Count)
}

func mismatch(a, b *ShardResult) string {
	reason := a.Manifest.Differs(&b.Manifest)
	switch {
	case reason != "":
		return reason
	case a.Shard.Count != b.Shard.Count:
		return change("the number of shards", a.Shard.Count, b.Shard.Count)
	case a.hasVersion1SearchBots() != b.hasVersion1SearchBots():
		return otherBuild
	}
	return ""
}

// hasVersion1SearchBots reports whether bots other than random played the part, in the release that
// wrote version 1. They have changed since, in ways that a probe may be too short to show.
func (p *ShardResult) hasVersion1SearchBots() bool {
	return slices.ContainsFunc(p.Manifest.Experiments, func(experiment Experiment) bool {
		arm := &experiment.Plan.Arms[0]
		return arm.Rules.OwnFiles == "" && !playsAtRandom(arm)
	})
}

func playsAtRandom(arm *sim.ArmPlan) bool { return slices.Equal(arm.Bots, []string{bot.Random.Name}) }

func (m *Merged) add(part *ShardResult) error {
	for i, experiment := range part.Manifest.Experiments {
		if i == len(m.Results) {
			m.Results = append(m.Results, sim.NewResult(experiment.Plan))
		}
		if part.Shard.Index == 1 {
			m.Manifest, m.Results[i].Plan = part.Manifest, experiment.Plan
		}
		played := &sim.Result{Played: part.Shard.Span(&experiment.Plan).Len(), Tallies: part.Tallies[i]}
		err := m.Results[i].Merge(played)
		if err != nil {
			return err
		}
	}
	return nil
}

// repeat passes over a second copy of a shard, if it truly is one.
func (m *Merged) repeat(earlierPath, path string, part *ShardResult) error {
	earlier, err := ReadPart(earlierPath)
	if err != nil {
		return err
	}
	sameSums := func(a, b *sim.Tally) bool { return reflect.DeepEqual(a.Sums, b.Sums) }
	if !slices.EqualFunc(slices.Concat(earlier.Tallies...), slices.Concat(part.Tallies...), sameSums) {
		return fmt.Errorf("%s and %s are both shard %s, but their results differ: %s",
			earlierPath, path, part.Shard, otherBuild)
	}
	m.Repeated = append(m.Repeated, path)
	return nil
}

func checkComplete(counted map[int]string, count int) error {
	var missing []int
	for index := 1; index <= count; index++ {
		if _, found := counted[index]; !found {
			missing = append(missing, index)
		}
	}
	switch len(missing) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("shard %d of %d is missing", missing[0], count)
	}
	return fmt.Errorf("shards %s of %d are missing", Ranges(missing), count)
}
