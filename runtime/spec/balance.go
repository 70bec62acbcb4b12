package spec

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text/fault"
)

const defaultGames = 1000

// simulation is many games of one rule set, which is the last arm, and perhaps of a base before it.
type simulation struct{ *sim.Result }

func (*simulation) String() string   { return "a simulation" }
func (*simulation) TypeName() string { return "simulation" }

// figures is one measured figure, or one for each seat, of which a claim must hold together.
type figures struct {
	names  []string
	values []stats.Figure
	// games is how many each rule set played.
	games int
}

func (f *figures) TypeName() string { return "figure" }

func (f *figures) String() string { return f.describe(0) }

func (f *fileRun) simulate(c *sandbox.Frame) lua.LValue {
	f.running(c, "simulate")
	if f.options.ScenariosOnly {
		c.Check(errLeftOut)
	}
	given := readOptions(c, "games", "seed", "bots", "against")
	header := readHeader(c, given, f.file.defaults())
	tested := f.ruleSet(c, header)
	spec := study.Spec{
		Kind: study.KindSim, Rules: tested.RuleSet(), Files: tested.Snapshot(), Limits: f.options.Limits,
		Bots: textsOption(given, "bots"), Seed: header.Seed,
		Games: wholeOption(given, "games", 2, defaultGames), Detail: new(0),
	}
	if len(spec.Bots) == 0 {
		spec.Bots = []string{bot.Random.Name}
	}
	if given.Has("against") {
		against := c.NamedIn("against", given.Table("against"), ruleSetOptions...)
		bare := ruleset.Name{Game: header.Game, Players: tested.Definition().Players}
		base := f.ruleSet(c, readHeader(c, against, record.Header{RuleSet: record.RuleSet{Name: bare}}))
		spec.Candidates = []study.CandidateSpec{{Name: wording.Title(tested), Rules: new(spec.Rules),
			Files: spec.Files}}
		spec.Kind, spec.Rules, spec.Files = study.KindCompare, base.RuleSet(), base.Snapshot()
	}
	outcome, err := study.Run(f.ctx, spec, study.Environment{Jobs: f.options.Jobs, Cache: learn.UserCache()})
	c.Check(err)
	c.Check(f.ctx.Err())
	c.Check(outcome.Fault())
	s := &simulation{outcome.Results[0]}
	return object(c, s, s.field)
}

// ruleSet finds the files of a rule set as a test names them.
func (f *fileRun) ruleSet(c *sandbox.Frame, header record.Header) *script.Game {
	game, err := script.Open(f.locate(header.Name),
		script.Options{Limits: f.options.Limits, BuiltIn: f.file.folder.BuiltIn()})
	c.Check(err)
	return game
}

func (s *simulation) field(c *sandbox.Frame, name string) lua.LValue {
	tested := len(s.Tallies) - 1
	figure := s.Figure
	switch name {
	case "figure":
	case "change":
		figure = s.Difference
		if tested == 0 {
			c.Fail("Add against = {} to compare with the base game.",
				"this simulation has nothing to measure a change against")
		}
	default:
		c.Fail(fault.Choices(name, []string{"figure", "change"}), "a simulation has no %q", name)
	}
	return method(s, name, func(c *sandbox.Frame) lua.LValue {
		found := &figures{games: s.Games(tested)}
		for _, measure := range s.measures(c, c.Text(1)) {
			label := measure.String()
			if name == "change" {
				label = "the change in " + label
			}
			found.names, found.values = append(found.names, label), append(found.values, figure(tested, measure))
		}
		return object(c, found, func(c *sandbox.Frame, _ string) lua.LValue {
			c.Fail("Judge it with expect(figure):is_below, is_above or is_near, which allow for noise.",
				"a figure has no fields")
			return lua.LNil
		})
	})
}

// eachSeat stands for every seat's figure of a kind.
var eachSeat = map[string]func(seat int) sim.Measure{
	"each_seat_win_share": sim.SeatWins,
	"each_seat_score":     sim.SeatScore,
}

// measures returns what a name stands for. Figures of finished games would mislead if some games
// did not finish, so those are refused.
func (s *simulation) measures(c *sandbox.Frame, name string) (measures []sim.Measure) {
	known := map[string]sim.Measure{sim.Unfinished.String(): sim.Unfinished}
	for arm, plan := range s.Plan.Arms {
		if unfinished := s.Count(arm, sim.Unfinished); unfinished > 0 && name != sim.Unfinished.String() {
			c.Fail("Mend the rules, or give the game an ending for this.",
				"%d of %d games never ended, so %s cannot be judged", unfinished, s.Games(arm), name)
		}
		for _, measure := range s.Measures(arm) {
			known[measure.String()] = measure
		}
		for _, ending := range plan.Endings {
			known[sim.Ending(ending.Name).String()] = sim.Ending(ending.Name)
		}
	}
	if measure, found := known[name]; found {
		return []sim.Measure{measure}
	}
	if eachSeat[name] == nil {
		c.Fail(fault.Choices(name, slices.Concat(sortedKeys(eachSeat), sortedKeys(known))),
			"there is no figure %q", name)
	}
	for seat := range s.Plan.Arms[len(s.Plan.Arms)-1].Players() {
		measures = append(measures, eachSeat[name](seat))
	}
	return measures
}

var figureMatchers = map[string]matcher{
	"is_above": func(e *expectation, c *sandbox.Frame) {
		low := c.Number(1)
		e.judge(c, low, math.Inf(1), fmt.Sprintf("above %g", low))
	},
	"is_below": func(e *expectation, c *sandbox.Frame) {
		high := c.Number(1)
		e.judge(c, math.Inf(-1), high, fmt.Sprintf("below %g", high))
	},
	"is_near": func(e *expectation, c *sandbox.Frame) {
		target, margin := c.Number(1), c.Number(2)
		e.judge(c, target-margin, target+margin, fmt.Sprintf("within %g of %g", margin, target))
	},
}

func (f *figures) level() float64 { return stats.Corrected(len(f.values)) }

func (f *figures) describe(index int) string {
	estimate := f.values[index].At(f.level())
	return fmt.Sprintf("%.4g (from %.4g to %.4g, in %d games)", estimate.Mean, estimate.Low, estimate.High, f.games)
}

// judge passes if every interval lies between two bounds. It fails outright if one lies outside
// them, and otherwise as inconclusive.
func (e *expectation) judge(c *sandbox.Frame, low, high float64, claim string) {
	f, _ := goValue[*figures](e.actual)
	doubtful, needed := -1, 0.0
	for index, figure := range f.values {
		switch estimate := figure.At(f.level()); {
		case estimate.Low > low && estimate.High < high:
		case estimate.High <= low || estimate.Low >= high:
			c.Fail("", "expected %s to be %s, but got %s", f.names[index], claim, f.describe(index))
		default:
			// The interval must shrink to half the gap for a new sample to be likely to clear it.
			gap := min(math.Abs(estimate.Mean-low), math.Abs(estimate.Mean-high))
			games := figure.DealsFor(gap/2, f.level()) / figure.Deals * float64(f.games)
			if doubtful < 0 || games > needed {
				doubtful, needed = index, games
			}
		}
	}
	if doubtful < 0 {
		return
	}
	hint := "The figure is too close to the bound for any number of games to tell."
	if f.values[doubtful].LearnersDiffer() {
		hint = "The learners differ too much on this figure for more games to tell. Loosen the bound."
	} else if needed < 1e9 {
		hint = fmt.Sprintf("About %.0f games are needed to tell.", math.Ceil(needed/100)*100)
	}
	c.Fail(hint, "inconclusive: expected %s to be %s, but got %s", f.names[doubtful], claim, f.describe(doubtful))
}
