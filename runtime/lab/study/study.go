package study

import (
	"context"
	"encoding/json"
	"fmt"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/progress"
)

// Environment is what a study needs of the program that runs it. Only Resume can change a result.
// The zero Environment uses every core and says nothing.
type Environment struct {
	// Jobs is the number of cores to use, or 0 for all.
	Jobs     int
	Progress *progress.Bar
	// Cache keeps what the bots learn, to save training them again. It may be nil.
	Cache *learn.Cache
	// Opener is how readers of the report can open a game. At the prompt, the rule set in force is
	// taken to be that of a sim, or the candidate of a comparison.
	Opener sim.Opener
	// Print receives what scripts print as they load.
	Print func(line string)
	// Loaded, if set, is called with the base and with each candidate, so that their notes can be shown.
	Loaded func(game *script.Game)
	// Resume, for sim, starts every game at a later point: see [sim.Arm.Resume].
	Resume func(m *match.Match, seed uint64)
}

// Study is a [Spec] whose rule sets have loaded, and whose names have all been checked.
type Study struct {
	spec     Spec
	env      Environment
	ruleSets *ruleSets
	supply   *botSupply
	plan     *Plan
}

// Plan is what a study will play.
type Plan struct {
	// Settings is what [Analyse] needs beside the results.
	Settings json.RawMessage
	// Experiments is empty for a study that is [Kind.Adaptive].
	Experiments []*sim.Experiment

	tune *Tune
}

// Outcome is what a study found.
type Outcome struct {
	Results []*sim.Result
	// Analysis is a [*Comparison], [*Swept], [*Tuned], [*Valuation] or [*Ranking]. It is nil for
	// sim, which gives no verdicts.
	Analysis any
}

// Run plays a study on this machine. If the context ends during its games, the outcome is partial.
func Run(ctx context.Context, spec Spec, env Environment) (*Outcome, error) {
	opened, err := Open(ctx, spec, env)
	if err != nil {
		return nil, err
	}
	return opened.Run(ctx, nil)
}

// Open loads a study's rule sets, and refuses any mistake that can be found without a long run.
func Open(ctx context.Context, spec Spec, env Environment) (*Study, error) {
	err := spec.check()
	if err != nil {
		return nil, err
	}
	ruleSets, err := openRuleSets(&spec, &env)
	if err != nil {
		return nil, err
	}
	s := &Study{spec: spec, env: env, ruleSets: ruleSets}
	s.supply = &botSupply{populations: map[populationKey]*population{}, trainer: lineup.Trainer{
		Seed: spec.Seed, Learners: learn.Learners * spec.effort(),
		Jobs: env.Jobs, Cache: env.Cache, Progress: env.Progress,
	}}
	s.plan, err = s.layOut(ctx)
	return s, err
}

// Spec returns the study as it was asked for.
func (s *Study) Spec() *Spec { return &s.spec }

// Pinned returns the study with copies of all its files, so that it runs alike anywhere.
func (s *Study) Pinned() Spec { return s.ruleSets.pin(s.spec) }

// Inputs lists the paths of the user's files that the study has read.
func (s *Study) Inputs() []string { return s.ruleSets.inputs }

// Trains reports whether [Study.Plan] has bots to train, or to fetch from the cache.
func (s *Study) Trains() bool { return len(s.supply.asked) > 0 }

// Plan returns what the study will play. The first call trains and chooses the bots, if need be.
func (s *Study) Plan(ctx context.Context) (*Plan, error) {
	if !s.Trains() {
		return s.plan, nil
	}
	err := s.supply.train(ctx)
	if err != nil {
		return nil, err
	}
	s.plan, err = s.layOut(ctx)
	return s.plan, err
}

// Run plays the study's experiments with a runner, or with the environment's cores if it is nil, and
// analyses them.
func (s *Study) Run(ctx context.Context, runner sim.Runner) (*Outcome, error) {
	if runner == nil {
		runner = localRunner{s.env}
	}
	plan, err := s.Plan(ctx)
	if err != nil {
		return nil, err
	}
	if plan.tune != nil {
		tuned, err := plan.tune.Run(ctx, runner)
		if err != nil {
			return nil, err
		}
		return &Outcome{Results: append([]*sim.Result{tuned.Confirmation}, tuned.Rounds...), Analysis: tuned}, nil
	}
	results, err := play(ctx, runner, plan.Experiments)
	if err != nil {
		return nil, err
	}
	return Analyse(s.spec.Kind, plan.Settings, results)
}

// Analyse reads the results of a [Plan]. It needs no game, so it serves for stored results too.
func Analyse(kind Kind, settings json.RawMessage, results []*sim.Result) (*Outcome, error) {
	analysis, err := analyseAs(kind, settings, results)
	if err != nil {
		return nil, err
	}
	return &Outcome{Results: results, Analysis: analysis}, nil
}

func analyseAs(kind Kind, settings json.RawMessage, results []*sim.Result) (any, error) {
	switch kind {
	case KindSim:
		return nil, nil
	case KindCompare:
		return withSettings(settings, func(s CompareSettings) (any, error) { return s.Analyse(results) })
	case KindSweep:
		return withSettings(settings, func(s SweepSettings) (any, error) { return s.Analyse(results[0]) })
	case KindImpact:
		return withSettings(settings, func(s ImpactSettings) (any, error) { return s.Analyse(results[0]), nil })
	case KindSkill:
		return withSettings(settings, func(s SkillSettings) (any, error) { return s.Analyse(results), nil })
	}
	return nil, fmt.Errorf("this build cannot report stored results of %q", kind)
}

func withSettings[S any](stored json.RawMessage, analyse func(settings S) (any, error)) (any, error) {
	var settings S
	err := json.Unmarshal(stored, &settings)
	if err != nil {
		return nil, fmt.Errorf("cannot read the study's settings: %w", err)
	}
	return analyse(settings)
}

// Fault returns the error of the first failed game, or nil.
func (o *Outcome) Fault() error {
	for _, result := range o.Results {
		err := result.Fault()
		if err != nil {
			return err
		}
	}
	return nil
}

// localRunner plays whole experiments, and counts their games on the environment's bar.
type localRunner struct{ env Environment }

func (r localRunner) Run(ctx context.Context, experiment *sim.Experiment) (*sim.Result, error) {
	plan := experiment.Plan()
	r.env.Progress.Expect(plan.Deals * plan.GamesPerDeal())
	counted := 0
	pool := sim.Pool{Jobs: r.env.Jobs, Advanced: func(result *sim.Result, _ []sim.Row) error {
		r.env.Progress.Advance((result.Played - counted) * plan.GamesPerDeal())
		counted = result.Played
		return nil
	}}
	return pool.Run(ctx, experiment)
}
