package study

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// baseName is what a study with verdicts calls its first arm.
const baseName = "base"

// layOut turns the spec into experiments.
func (s *Study) layOut(ctx context.Context) (*Plan, error) {
	switch s.spec.Kind {
	case KindSim:
		return s.layOutSim(ctx)
	case KindCompare:
		return s.layOutCompare(ctx)
	case KindSweep:
		return s.layOutSweep(ctx)
	case KindTune:
		return s.layOutTune(ctx)
	case KindImpact:
		return s.layOutImpact(ctx)
	case KindSkill:
		return s.layOutSkill(ctx)
	}
	return nil, fmt.Errorf("there is no kind of study called %q", s.spec.Kind)
}

func newPlan(settings any, experiments ...*sim.Experiment) (*Plan, error) {
	encoded, err := json.Marshal(settings)
	return &Plan{Settings: encoded, Experiments: experiments}, err
}

func (s *Study) layOutSim(ctx context.Context) (*Plan, error) {
	games := []*script.Game{s.ruleSets.base}
	name := s.ruleSets.base.RuleSet()
	for name.Players < s.spec.MostPlayers {
		name.Players++
		game, err := s.ruleSets.derive(name)
		if err != nil {
			return nil, err
		}
		games = append(games, game)
	}
	var experiments []*sim.Experiment
	for _, game := range games {
		title := wording.Title(game)
		if len(games) > 1 {
			title += ", " + text.Counted(game.Definition().Players, "player")
		}
		experiment, err := s.simulation(ctx, title, game)
		if err != nil {
			return nil, err
		}
		experiments = append(experiments, experiment)
	}
	return newPlan(struct{}{}, experiments...)
}

func (s *Study) simulation(ctx context.Context, title string, game *script.Game) (*sim.Experiment, error) {
	arm, err := s.arm(ctx, title, game, s.spec.Bots)
	if err != nil {
		return nil, err
	}
	arm.Resume = s.env.Resume
	experiment := &sim.Experiment{
		Arms: []sim.Arm{arm}, Seed: s.spec.Seed, Games: s.games(arm), By: s.spec.By, Gauge: sim.NewDetail,
	}
	experiment.Sample = sim.DetailSample(experiment.Plan().Deals)
	if s.spec.Detail != nil {
		experiment.Sample = *s.spec.Detail
	}
	if s.spec.Find != "" {
		experiment.Find, err = newSearch(game, s.spec.Find, s.spec.Keep)
	}
	return experiment, err
}

func newSearch(game *script.Game, source string, keep int) (*sim.Search, error) {
	condition, err := game.Condition(source)
	if err != nil {
		return nil, fault.Usagef("--find: %v", err)
	}
	return &sim.Search{Text: source, Keep: keep, Holds: func(m *match.Match) (bool, error) {
		holds, err := condition.Holds(m, table.Omniscient)
		if err != nil {
			return false, fmt.Errorf("--find: %w", m.Locate(err))
		}
		return holds, nil
	}}, nil
}

func (s *Study) compareSettings() (CompareSettings, error) {
	margins, err := ParseMargins(s.spec.Margins)
	return CompareSettings{Metrics: s.spec.Metrics, Margins: margins}, err
}

func (s *Study) layOutCompare(ctx context.Context) (*Plan, error) {
	settings, err := s.compareSettings()
	if err != nil {
		return nil, err
	}
	if s.spec.Rulings {
		settings.Rulings = OtherRulings(s.ruleSets.base)
	}
	candidates, err := s.candidates(settings.Rulings)
	if err != nil {
		return nil, err
	}
	compare := Compare{
		CompareSettings: settings, Seed: s.spec.Seed, Leads: s.spec.Leads, ConfirmGames: s.spec.ConfirmGames,
	}
	compare.Arms, err = s.comparedArms(ctx, candidates, s.spec.Bots)
	if err == nil && s.spec.Confirm != "" {
		compare.Confirm, err = s.comparedArms(ctx, candidates, []string{s.spec.Confirm})
	}
	if err != nil {
		return nil, err
	}
	compare.Games = s.games(compare.Arms[0])
	experiments := compare.Experiments()
	err = compare.Check(ctx, experiments[0])
	if err != nil {
		return nil, err
	}
	return newPlan(settings, experiments...)
}

// candidates lists those of the spec and then some rulings, each once.
func (s *Study) candidates(rulings []string) ([]CandidateSpec, error) {
	all := slices.Clone(s.spec.Candidates)
	for _, ruling := range rulings {
		all = append(all, CandidateSpec{Name: ruling})
	}
	var candidates []CandidateSpec
	for _, candidate := range all {
		if !slices.ContainsFunc(candidates, func(other CandidateSpec) bool { return other.Name == candidate.Name }) {
			candidates = append(candidates, candidate)
		}
	}
	base, changes := s.ruleSets.base, slices.Clone(s.spec.Rules.Variants)
	for _, set := range s.spec.Rules.Sets {
		changes = append(changes, set.String())
	}
	switch {
	case s.spec.Rulings && len(rulings) == 0:
		return nil, fault.Usagef("%s declares no rulings. A ruling is a param with ruling = true and a list of values",
			base.Name())
	case len(candidates) > 0:
		return candidates, nil
	case len(changes) > 0:
		return nil, fault.Usagef("name a candidate: -v and --set change the base too. Did you mean: %s",
			text.Shell("houserules", "compare", s.spec.Rules.Game, strings.Join(changes, "+")))
	}
	return nil, fault.Usagef("name a candidate to compare with %s: a variant, "+
		"a PARAM=VALUE or another copy of the game. %s",
		base.Name(), fault.Choices("", base.AvailableVariants()))
}

// comparedArms seats some bots at the base and at each candidate.
func (s *Study) comparedArms(ctx context.Context, candidates []CandidateSpec, bots []string) ([]sim.Arm, error) {
	base, err := s.arm(ctx, baseName, s.ruleSets.base, bots)
	if err != nil {
		return nil, err
	}
	arms := []sim.Arm{base}
	for _, candidate := range candidates {
		game, err := s.ruleSets.candidate(candidate)
		if err != nil {
			return nil, err
		}
		arm, err := s.arm(ctx, candidate.Name, game, bots)
		if err != nil {
			return nil, err
		}
		arms = append(arms, arm)
	}
	return arms, nil
}

// settingLoader returns a [Loader] that gets the base with more settings from open.
func (s *Study) settingLoader(ctx context.Context, open func(name ruleset.Name) (*script.Game, error)) Loader {
	return func(texts []string) (sim.Arm, error) {
		sets, err := ruleset.ParseSettings(texts)
		if err != nil {
			return sim.Arm{}, err
		}
		name := strings.Join(texts, "+")
		game, err := open(s.ruleSets.base.RuleSet().WithSets(sets...))
		if err != nil {
			return sim.Arm{}, fmt.Errorf("with %s: %w", name, err)
		}
		return s.arm(ctx, name, game, s.spec.Bots)
	}
}

func (s *Study) layOutSweep(ctx context.Context) (*Plan, error) {
	base, err := s.arm(ctx, baseName, s.ruleSets.base, s.spec.Bots)
	if err != nil {
		return nil, err
	}
	sweep := Sweep{Base: base, Load: s.settingLoader(ctx, s.ruleSets.derive), Seed: s.spec.Seed, Games: s.games(base)}
	sweep.CompareSettings, err = s.compareSettings()
	if err != nil {
		return nil, err
	}
	sweep.Axes, err = ParseAxes(s.spec.Axes, s.ruleSets.base.Params())
	if err != nil {
		return nil, err
	}
	experiment, err := sweep.Experiment()
	if err != nil {
		return nil, err
	}
	err = sweep.Check(ctx, experiment)
	if err != nil {
		return nil, err
	}
	s.supply.screened = screenedSettings(experiment.Arms[1:], mostAdaptedSettings*s.spec.effort())
	return newPlan(sweep.SweepSettings, experiment)
}

// mostAdaptedSettings bounds the time and memory that a sweep's training takes.
const mostAdaptedSettings = 24

// screenedSettings returns the rule sets that are left once some are picked, evenly spaced from the
// first to the last.
func screenedSettings(settings []sim.Arm, picked int) map[*script.Game]bool {
	screened := map[*script.Game]bool{}
	for _, setting := range settings {
		screened[setting.Game.(*script.Game)] = true
	}
	for pick := range picked {
		delete(screened, settings[pick*(len(settings)-1)/(picked-1)].Game.(*script.Game))
	}
	return screened
}

func (s *Study) layOutTune(ctx context.Context) (*Plan, error) {
	base, err := s.arm(ctx, baseName, s.ruleSets.base, s.spec.Bots)
	if err != nil {
		return nil, err
	}
	// A search may try thousands of settings, so its rule sets are not kept.
	tune := &Tune{Base: base, Load: s.settingLoader(ctx, s.ruleSets.base.With), Seed: s.spec.Seed, Games: s.games(base)}
	if base.Training != "" {
		tune.Adapt = s.adaptArms
	}
	tune.Axes, err = ParseAxes(s.spec.Axes, s.ruleSets.base.Params())
	if err != nil {
		return nil, err
	}
	for _, written := range s.spec.Targets {
		target, err := ParseTarget(written)
		if err != nil {
			return nil, err
		}
		tune.Targets = append(tune.Targets, target)
	}
	err = tune.checkTargets(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := newPlan(map[string]any{"axes": tune.Axes, "targets": s.spec.Targets})
	plan.tune = tune
	return plan, err
}

func (s *Study) layOutImpact(ctx context.Context) (*Plan, error) {
	game := s.ruleSets.base
	base, err := s.arm(ctx, baseName, game, s.spec.Bots)
	if err != nil {
		return nil, err
	}
	impact := Impact{Base: base, Seed: s.spec.Seed, Games: s.games(base)}
	impact.Subjects, err = ParseSubjects(s.spec.Subjects, game)
	if err != nil {
		return nil, err
	}
	if len(impact.Subjects) == 0 {
		err = impact.FindSubjects(ctx, s.spec.Cards)
	} else {
		err = impact.SplitSubjects(ctx)
	}
	if err != nil {
		return nil, err
	}
	if len(impact.Subjects) == 0 {
		return nil, fault.Usagef("no finished game of %s offered a choice between kinds of option or between cards. "+
			"Name what to forbid, as its options are labelled", game.Name())
	}
	base.Bots = impact.bots()
	impact.EdgeSettings, err = s.edgeSettings(ctx, base, ShareMargin)
	if err != nil {
		return nil, err
	}
	return newPlan(impact.ImpactSettings, impact.Experiment())
}

func (s *Study) layOutSkill(ctx context.Context) (*Plan, error) {
	names, err := s.rankedBots()
	if err != nil {
		return nil, err
	}
	// The list is no line-up, so it may outnumber the seats.
	base, err := s.armOfAny(ctx, baseName, s.ruleSets.base, names)
	if err != nil {
		return nil, err
	}
	skill := Skill{Base: base, Seed: s.spec.Seed, Games: s.games(base)}
	skill.Ladder = len(s.spec.Bots) == 0
	skill.EdgeSettings, err = s.edgeSettings(ctx, base, SkillMargin)
	if err != nil {
		return nil, err
	}
	experiments, err := skill.Experiments()
	if err != nil {
		return nil, err
	}
	return newPlan(skill.SkillSettings, experiments...)
}

// rankedBots names the bots of a skill study: those of the spec, or else random play and then a
// search for each budget from the least.
func (s *Study) rankedBots() ([]string, error) {
	if len(s.spec.Bots) > 0 {
		return s.spec.Bots, nil
	}
	var budgets []int
	for written := range strings.SplitSeq(cmp.Or(s.spec.Budgets, DefaultBudgets), ",") {
		budget, _ := strconv.Atoi(strings.TrimSpace(written))
		if budget < 1 {
			return nil, fault.Usagef("--budgets takes whole numbers from 1 up, such as 25,50,100, not %q",
				s.spec.Budgets)
		}
		budgets = append(budgets, budget)
	}
	names := []string{bot.Random.Name}
	for _, budget := range slices.Sorted(slices.Values(budgets)) {
		names = append(names, fmt.Sprint("mcts:", budget))
	}
	return names, nil
}

// edgeSettings says how one way of playing is set against another.
func (s *Study) edgeSettings(ctx context.Context, base sim.Arm, usualMargin float64) (EdgeSettings, error) {
	settings, err := ParseEdge(s.spec.Margin, s.spec.Metric, s.spec.Together, usualMargin)
	if err != nil {
		return settings, err
	}
	settings.apart = s.spec.Apart
	err = settings.Survey(ctx, base, s.spec.Seed)
	return settings, err
}
