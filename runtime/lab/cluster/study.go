// Package cluster splits a study over processes and over time, and joins it again to the same bytes.
//
// A [Study] describes all that a command will play. A [Runner] plays one [Shard] of it, keeping
// a checkpoint if asked, and [Part] is what it stores. [Merge] checks that parts belong together
// and gives the results of the whole.
package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/text/fault"
)

// Study is what one command plays.
type Study struct {
	// Command is the name of the command, which also chooses the report.
	Command string `json:"command"`
	// Line repeats the run. It leaves out the flags that cannot change the result.
	Line string `json:"line"`
	// Settings is what the report needs beside the results.
	Settings json.RawMessage `json:"settings"`
	// Experiments is empty for a study that chooses them as it goes.
	Experiments []Experiment `json:"experiments"`
}

// Experiment describes one of a study's experiments.
type Experiment struct {
	Plan sim.Plan `json:"plan"`
	// Probe is from [sim.Experiment.Probe].
	Probe string `json:"probe"`
}

// Describe plays a few games of an experiment, to tell this build from others.
func Describe(experiment *sim.Experiment) (Experiment, error) {
	probe, err := experiment.Probe()
	return Experiment{experiment.Plan(), probe}, err
}

// Differs says how another study would give other results, or returns "". Where the files lie,
// and how the command was spelled, do not count.
func (s *Study) Differs(other *Study) string {
	if s.Command != other.Command {
		return change("the command", s.Command, other.Command)
	}
	if len(s.Experiments) != len(other.Experiments) {
		return change("the settings", s.Line, other.Line)
	}
	for i := range s.Experiments {
		if reason := s.Experiments[i].differs(&other.Experiments[i]); reason != "" {
			return reason
		}
	}
	if !sameJSON(s.Settings, other.Settings) {
		return change("the settings", s.Line, other.Line)
	}
	return ""
}

func (e *Experiment) differs(other *Experiment) string {
	a, b := &e.Plan, &other.Plan
	if len(a.Arms) != len(b.Arms) {
		return change("the number of rule sets", len(a.Arms), len(b.Arms))
	}
	for i := range a.Arms {
		if reason := armDiffers(&a.Arms[i], &b.Arms[i]); reason != "" {
			return reason
		}
	}
	switch {
	case a.Seed != b.Seed:
		return change("the seed", a.Seed, b.Seed)
	case a.Deals != b.Deals:
		return change("the number of games", a.Deals*a.Arms[0].Rotations(), b.Deals*b.Arms[0].Rotations())
	case a.By != b.By:
		return change("--by", strconv.Quote(a.By), strconv.Quote(b.By))
	case a.Find != b.Find:
		return change("--find", strconv.Quote(a.Find), strconv.Quote(b.Find))
	case a.Keep != b.Keep:
		return change("--keep", a.Keep, b.Keep)
	case a.Sample != b.Sample:
		return change("the number of deals studied in detail", a.Sample, b.Sample)
	case a.FirstDeal != b.FirstDeal || a.Paired != b.Paired:
		return "the deals are numbered or paired differently"
	case e.Probe != other.Probe:
		return "the builds of houserules play the same seeds differently"
	}
	return ""
}

func armDiffers(a, b *sim.ArmPlan) string {
	switch {
	case a.Players() != b.Players():
		return change("the number of players", a.Players(), b.Players())
	case a.Rules.Fingerprint != b.Rules.Fingerprint && a.Rules.Title != b.Rules.Title:
		return change("the rules", a.Rules.Title, b.Rules.Title)
	case a.Rules.Fingerprint != b.Rules.Fingerprint:
		return fmt.Sprintf("a script or sheet of %s differs (fingerprint %s against %s)", a.Rules.Title, a.Rules.Fingerprint, b.Rules.Fingerprint)
	case a.Rules.Limits != b.Rules.Limits:
		return change("the limits", strconv.Quote(a.Rules.Limits), strconv.Quote(b.Rules.Limits))
	case !slices.Equal(a.SeatedBots(0), b.SeatedBots(0)):
		return change("the bots", strings.Join(a.SeatedBots(0), ","), strings.Join(b.SeatedBots(0), ","))
	case a.BotScripts != b.BotScripts:
		return "a bot's script differs"
	}
	return ""
}

func change(what string, before, after any) string {
	return fmt.Sprintf("they differ in %s (%v against %v)", what, before, after)
}

func sameJSON(a, b json.RawMessage) bool {
	first, _ := json.Marshal(a) // compacts; each was valid when it was stored
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// Shard is one of the equal parts of a study, counted from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Whole is the shard that is all of a study.
var Whole = Shard{1, 1}

// MostShards bounds a study's shards.
const MostShards = 100_000

// Parse reads a shard written as I/N.
func Parse(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(before)
	count, _ := strconv.Atoi(after)
	if shard := (Shard{index, count}); shard.valid() {
		return shard, nil
	}
	return Shard{}, fault.Usagef("--shard takes I/N, such as 2/8, with I from 1 to N and N at most %d; not %q", MostShards, text)
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MostShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Span returns the shard's deals of an experiment.
func (s Shard) Span(plan *sim.Plan) sim.Span {
	edge := func(index int) int { return plan.Deals/s.Count*index + min(plan.Deals%s.Count, index) }
	return sim.Span{From: edge(s.Index - 1), To: edge(s.Index)}
}

// Ranges writes ascending numbers briefly, as in "1-3,7".
func Ranges(numbers []int) string {
	var ranges []string
	for first := 0; first < len(numbers); {
		last := first
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		text := strconv.Itoa(numbers[first])
		if last > first {
			text += "-" + strconv.Itoa(numbers[last])
		}
		ranges, first = append(ranges, text), last+1
	}
	return strings.Join(ranges, ",")
}
