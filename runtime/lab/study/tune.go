package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/table"
)

const (
	// mostRacers is how many settings start one race.
	mostRacers = 64
	// fewestRaceGames is the least that a setting plays in a round.
	fewestRaceGames = 20
	// mostFinalists is how few settings must be left in a race for the learners to adapt to each.
	mostFinalists = 4
)

// Tune searches a grid for the setting that comes nearest to some targets.
//
// Settings race: all play the same deals, the worse half drops out, and the rest share the next
// round's games. A grid too large for one race is sampled, and then narrowed round the winner.
// The search flatters its winner, so only deals that it never saw decide whether a target is met.
type Tune struct {
	Axes    []Axis
	Targets []Target
	Base    sim.Arm
	Load    Loader
	// Adapt, if set, returns arms whose learners have adapted to their own rules. That takes long,
	// so the early rounds of a race use the arms as Load gives them.
	Adapt func(ctx context.Context, arms []sim.Arm) ([]sim.Arm, error)
	Seed  uint64
	// Games is what the settings of each round share, and what the winner then plays afresh.
	Games int
}

// Tuned is what a [Tune] found.
type Tuned struct {
	Axes []Axis
	// Grid counts the settings that there are.
	Grid float64
	// Trials holds those that were played: the winner, and then by how long they lasted.
	Trials []*Trial
	// Edges names the axes on which the winner has the first or last of several numbers.
	Edges []string
	// Confirmation has the base and the winner as its arms, and Rounds is the search before it.
	Confirmation *sim.Result
	Rounds       []*sim.Result
	Checks       []Check
}

// Trial is one setting in the search.
type Trial struct {
	Sets  []string
	Games int
	// Loss is how far it is from the targets: the sum of their squared misses, where 1 is the edge
	// of a target. Unfinished and failed games add to it.
	Loss float64

	at point
	// tally joins its rounds, as a result of one arm.
	tally *sim.Result
}

// Check is one goal on the fresh deals. The winner's interval is corrected for all the checks.
type Check struct {
	Target string
	Goal
	Base, Winner stats.Estimate
	Attainment   Attainment
	// LeftOut reports that unfinished or failed games leave it undecided, however many more are played.
	LeftOut bool
}

// search is a running [Tune].
type search struct {
	*Tune
	runner   sim.Runner
	stream   table.Stream
	trials   map[string]*Trial
	rounds   []*sim.Result
	nextDeal int
}

// Run searches, and confirms the winner. If it is interrupted, it returns the best so far.
func (t *Tune) Run(ctx context.Context, runner sim.Runner) (*Tuned, error) {
	err := t.checkTargets(ctx)
	if err != nil {
		return nil, err
	}
	s := &search{Tune: t, runner: runner, stream: table.Stream(t.Seed), trials: map[string]*Trial{}}
	var winner *Trial
	for area := wholeBox(t.Axes); ; area = s.narrow(area, winner.at) {
		var err error
		winner, err = s.race(ctx, s.entrants(area, winner))
		if err != nil {
			return nil, err
		}
		if area.size() <= mostRacers || ctx.Err() != nil {
			return s.confirm(ctx, winner)
		}
	}
}

func (t *Tune) checkTargets(ctx context.Context) error {
	return dryRun(ctx, &sim.Experiment{Arms: []sim.Arm{t.Base}, Seed: t.Seed}, func(result *sim.Result) error {
		_, err := t.check(result, 0)
		return err
	})
}

// entrants returns all of a small area, or else a sample of it, with any earlier winner.
func (s *search) entrants(area box, winner *Trial) []*Trial {
	var entrants []*Trial
	enter := func(at point) {
		key := fmt.Sprint(at)
		if s.trials[key] == nil {
			s.trials[key] = &Trial{Sets: at.sets(s.Axes), at: at}
		}
		if !slices.Contains(entrants, s.trials[key]) {
			entrants = append(entrants, s.trials[key])
		}
	}
	if winner != nil {
		enter(winner.at)
	}
	if area.size() <= mostRacers {
		for _, at := range area.points() {
			enter(at)
		}
		return entrants
	}
	for len(entrants) < mostRacers {
		at := make(point, len(area))
		for i, side := range area {
			at[i] = side.first + s.stream.Below(side.count)
		}
		enter(at)
	}
	return entrants
}

// narrow shrinks an area to about a quarter, and centres it on a point of the grid.
func (s *search) narrow(area box, centre point) box {
	narrowed := slices.Clone(area)
	for narrowed.size() > max(area.size()/4, mostRacers) {
		longest := 0
		for i, side := range narrowed {
			if side.count > narrowed[longest].count {
				longest = i
			}
		}
		narrowed[longest].count = narrowed[longest].count * 3 / 4
	}
	for i := range narrowed {
		side := &narrowed[i]
		side.first = min(max(centre[i]-side.count/2, 0), len(s.Axes[i].Values)-side.count)
	}
	return narrowed
}

func (s *search) race(ctx context.Context, racers []*Trial) (*Trial, error) {
	arms := map[*Trial]sim.Arm{}
	for _, racer := range racers {
		var err error
		arms[racer], err = s.Load(racer.Sets)
		if err != nil {
			return nil, err
		}
	}
	adapted := s.Adapt == nil
	for len(racers) > 1 {
		var field []sim.Arm
		for _, racer := range racers {
			field = append(field, arms[racer])
		}
		if !adapted && len(racers) <= mostFinalists {
			var err error
			field, err = s.adapt(ctx, field)
			if err != nil {
				return nil, err
			}
			for index, racer := range racers {
				arms[racer], racer.tally = field[index], nil
			}
			adapted = true
		}
		result, err := s.play(ctx, field, max(s.Games/len(racers), fewestRaceGames))
		if err != nil {
			return nil, err
		}
		s.rounds = append(s.rounds, result)
		if result.Played == 0 {
			break
		}
		for arm, racer := range racers {
			err := s.score(racer, result, arm)
			if err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(racers, func(a, b *Trial) int { return cmp.Compare(a.Loss, b.Loss) })
		racers = racers[:(len(racers)+1)/2]
	}
	return racers[0], nil
}

// adapt is [Tune.Adapt]. If the context ends it leaves the arms as they are, since none will play.
func (s *search) adapt(ctx context.Context, arms []sim.Arm) ([]sim.Arm, error) {
	if s.Adapt == nil {
		return arms, nil
	}
	adapted, err := s.Adapt(ctx, arms)
	if errors.Is(err, context.Canceled) {
		return arms, nil
	}
	return adapted, err
}

// play plays deals that no earlier experiment did.
func (s *search) play(ctx context.Context, arms []sim.Arm, games int) (*sim.Result, error) {
	experiment := &sim.Experiment{Arms: arms, Seed: s.Seed, FirstDeal: s.nextDeal, Games: games}
	s.nextDeal += experiment.Plan().Deals
	return s.runner.Run(ctx, experiment)
}

// score adds a round to a trial, and works out its loss over all its rounds.
func (s *search) score(trial *Trial, result *sim.Result, arm int) error {
	err := trial.add(result, arm)
	if err != nil {
		return err
	}
	broken := (trial.Mean(sim.Unfinished) + trial.Mean(sim.Failed)) / ShareMargin
	trial.Loss = float64(broken * broken) // the conversions keep every machine from fusing, and so alike
	for _, target := range s.Targets {
		goals, err := target.goals(result, trial.tally, 0)
		if err != nil {
			return err
		}
		worst := 0.0
		for _, goal := range goals {
			worst = max(worst, goal.miss(trial.Mean(goal.Measure)))
		}
		trial.Loss += float64(worst * worst)
	}
	if math.IsNaN(trial.Loss) {
		trial.Loss = math.Inf(1)
	}
	return nil
}

func (t *Trial) add(result *sim.Result, arm int) error {
	if t.tally == nil {
		t.tally = sim.NewResult(sim.Plan{Arms: result.Plan.Arms[arm : arm+1]})
	}
	t.Games += result.Games(arm)
	return t.tally.Merge(&sim.Result{Tallies: result.Tallies[arm : arm+1]})
}

// Mean returns a measure's mean over the trial's rounds, or NaN.
func (t *Trial) Mean(measure sim.Measure) float64 {
	if t.tally == nil {
		return math.NaN()
	}
	return t.tally.Figure(0, measure).Mean
}

func (s *search) confirm(ctx context.Context, winner *Trial) (*Tuned, error) {
	arm, err := s.Load(winner.Sets)
	if err != nil {
		return nil, err
	}
	adapted, err := s.adapt(ctx, []sim.Arm{arm})
	if err != nil {
		return nil, err
	}
	result, err := s.play(ctx, []sim.Arm{s.Base, adapted[0]}, s.Games)
	if err != nil {
		return nil, err
	}
	tuned := &Tuned{
		Axes: s.Axes, Grid: wholeBox(s.Axes).size(), Trials: s.ranking(winner), Confirmation: result, Rounds: s.rounds,
	}
	for i, axis := range s.Axes {
		_, numeric := ParseAmount(axis.Values[0])
		if last := len(axis.Values) - 1; numeric && last > 0 && winner.at[i]%last == 0 {
			tuned.Edges = append(tuned.Edges, axis.Name)
		}
	}
	if result.Played > 0 {
		tuned.Checks, err = s.check(result, 1)
	}
	return tuned, err
}

func (t *Tune) check(result *sim.Result, winner int) ([]Check, error) {
	var checks []Check
	for _, target := range t.Targets {
		goals, err := target.goals(result, result, winner)
		if err != nil {
			return nil, err
		}
		for _, goal := range goals {
			checks = append(checks, Check{
				Target: target.Text, Goal: goal, Base: result.Figure(0, goal.Measure).Estimate(),
			})
		}
	}
	for i := range checks {
		checks[i].judge(result.BoundedFigure(winner, checks[i].Measure), stats.Corrected(len(checks)))
	}
	return checks, nil
}

// judge says whether the winner reaches the goal, whatever its left-out games would have given.
func (c *Check) judge(winner stats.Figure, level float64) {
	c.Winner = intervalOf(winner, level)
	c.Attainment = c.attainment(c.Winner)
	if c.Attainment == Met && manyLeftOut(winner) {
		c.Attainment = Undecided
	}
	mean, leftOut := winner.Mean, winner.LeftOut
	atBest := stats.Estimate{Mean: mean, Low: mean - leftOut.Below, High: mean + leftOut.Above}
	c.LeftOut = c.Attainment == Undecided && (manyLeftOut(winner) || c.attainment(atBest) == Undecided)
}

func (s *search) ranking(winner *Trial) []*Trial {
	others := slices.DeleteFunc(slices.Collect(maps.Values(s.trials)), func(trial *Trial) bool {
		return trial == winner || trial.Games == 0
	})
	slices.SortFunc(others, func(a, b *Trial) int {
		return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Loss, b.Loss), slices.Compare(a.at, b.at))
	})
	return append([]*Trial{winner}, others...)
}
