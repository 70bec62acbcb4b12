// Package cluster splits a study over processes and over time, and joins it again to the same bytes.
//
// [Play] plays one [Shard] of a study, and keeps a checkpoint if asked. A [Manifest] describes all
// that the study plays, and is stored with every result. A [ShardResult] is the stored result of a shard.
// [Merge] checks that parts belong together and gives the results of the whole.
package cluster

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
)

// otherBuild is how two studies differ if only their probes do.
const otherBuild = "the builds of houserules play the same seeds differently"

// Manifest says what a study plays, so that stored results can be matched to it and reported.
type Manifest struct {
	Kind study.Kind `json:"command"`
	// Line is the command that repeats the run.
	Line string `json:"line"`
	// Settings is from [study.Plan].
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

// NewManifest describes a study.
func NewManifest(ctx context.Context, opened *study.Study) (*Manifest, error) {
	plan, err := opened.Plan(ctx)
	if err != nil {
		return nil, err
	}
	manifest := &Manifest{Kind: opened.Spec().Kind, Line: opened.Spec().Command(), Settings: plan.Settings}
	for _, experiment := range plan.Experiments {
		described, err := Describe(experiment)
		if err != nil {
			return nil, err
		}
		manifest.Experiments = append(manifest.Experiments, described)
	}
	return manifest, nil
}

// Describe plays a few games of an experiment, to tell this build from others.
func Describe(experiment *sim.Experiment) (Experiment, error) {
	probe, err := experiment.Probe()
	return Experiment{experiment.Plan(), probe}, err
}

// Differs says how another study would give other results, or returns "". Where the files lie,
// and how the command was spelled, do not count.
func (m *Manifest) Differs(other *Manifest) string {
	if m.Kind != other.Kind {
		return change("the command", m.Kind, other.Kind)
	}
	if len(m.Experiments) != len(other.Experiments) {
		return change("the settings", m.Line, other.Line)
	}
	for i := range m.Experiments {
		reason := m.Experiments[i].differs(&other.Experiments[i])
		if reason != "" {
			return reason
		}
	}
	if m.hasSettings() && other.hasSettings() && !sameJSON(m.Settings, other.Settings) {
		return change("the settings", m.Line, other.Line)
	}
	return ""
}

// hasSettings is false for a search in version 1, which stored the words of its command instead.
// Each of its rounds is still matched as it is resumed.
func (m *Manifest) hasSettings() bool { return !bytes.HasPrefix(m.Settings, []byte("[")) }

func (e *Experiment) differs(other *Experiment) string {
	a, b := &e.Plan, &other.Plan
	if len(a.Arms) != len(b.Arms) {
		return change("the number of rule sets", len(a.Arms), len(b.Arms))
	}
	for i := range a.Arms {
		reason := armDiffers(&a.Arms[i], &b.Arms[i])
		if reason != "" {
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
	case a.Learners() != b.Learners():
		return change("the number of learners", a.Learners(), b.Learners())
	case a.FirstDeal != b.FirstDeal || a.Paired != b.Paired:
		return "the deals are numbered or paired differently"
	case e.Probe != other.Probe:
		return otherBuild
	}
	return ""
}

func armDiffers(a, b *sim.ArmPlan) string {
	switch {
	case a.Players() != b.Players():
		return change("the number of players", a.Players(), b.Players())
	case !sameRules(&a.Rules, &b.Rules) && a.Rules.Title != b.Rules.Title:
		return change("the rules", a.Rules.Title, b.Rules.Title)
	case !sameRules(&a.Rules, &b.Rules):
		return fmt.Sprintf("a script or sheet of %s differs (fingerprint %s against %s)",
			a.Rules.Title, a.Rules.Fingerprint, b.Rules.Fingerprint)
	case a.Rules.Limits != b.Rules.Limits:
		return change("the limits", strconv.Quote(a.Rules.Limits), strconv.Quote(b.Rules.Limits))
	case !slices.Equal(a.SeatedBots(0), b.SeatedBots(0)):
		return change("the bots", strings.Join(a.SeatedBots(0), ","), strings.Join(b.SeatedBots(0), ","))
	case a.BotScripts != b.BotScripts:
		return "a bot's script differs"
	}
	return ""
}

// sameRules reports whether two rule sets were read from the same files. Built-in files may have
// been rewritten, as they belong to the build, which the probe tells apart by how it plays.
func sameRules(a, b *sim.RuleSet) bool {
	if a.Fingerprint == b.Fingerprint {
		return true
	}
	ownA, ownB := cmp.Or(a.OwnFiles, sim.NoOwnFiles), cmp.Or(b.OwnFiles, sim.NoOwnFiles)
	known := a.OwnFiles != "" || b.OwnFiles != ""
	return known && ownA == ownB && a.Title == b.Title
}

func change(what string, before, after any) string {
	return fmt.Sprintf("they differ in %s (%v against %v)", what, before, after)
}

func sameJSON(a, b json.RawMessage) bool {
	first, _ := json.Marshal(a) // compacts; each was valid when it was stored
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}
