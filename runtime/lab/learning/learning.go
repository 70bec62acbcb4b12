// Package learning says how the self-taught bots came to play a game.
//
// [Run] trains the learners that a study would use, and watches each of them play against itself,
// against random players and against the others. The [Result] holds their learning curve, their
// habits, the plans into which they fall, and how a variant shifts their habits. Each learner is one
// observation, so every interval includes the luck of training.
package learning

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/heap"
	"houserules/runtime/play/learn"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// DefaultGames is the number of games in which the learners are watched, under each rule set.
const DefaultGames = 1800

// Spec asks how the bots come to play a game.
type Spec struct {
	// Game is the rule set. If it has variants, it is set against the same without them.
	Game *script.Game
	Seed uint64
	// Games is the number to watch. Budget multiplies each learner's training, and Effort their number.
	Games, Budget, Effort int
}

// Result is how some independent learners came to play a game.
type Result struct {
	Spec
	// Curve is the course of their training on the base, before they adapted.
	Curve []CurvePoint
	// Base is their play without the variants, and Variant their play with them, or nil.
	Base, Variant *Behaviour
	// Shifts lists how the variants changed their habits, the largest change first.
	Shifts []Shift
}

// CurvePoint is one stretch of training, averaged over the learners.
type CurvePoint struct {
	// Games is the mean number that a learner had played by its end.
	Games int `json:"games"`
	// Share is the win share of a learner among random players. Score and Turns are of games among learners.
	Share stats.Estimate `json:"wins_against_random"`
	Score stats.Estimate `json:"score"`
	Turns stats.Estimate `json:"turns"`
}

// Behaviour is how the learners play one rule set.
type Behaviour struct {
	Rules       string `json:"rules"`
	Fingerprint string `json:"fingerprint"`
	// Games counts the games among learners, of which Unfinished and Failed are left out of the figures.
	Games      int `json:"games"`
	Unfinished int `json:"unfinished"`
	Failed     int `json:"failed"`
	// Fault is the error of the first game that failed.
	Fault string `json:"fault,omitempty"`
	// Together reports that the seats always won or lost as one. Strength then compares whole tables.
	Together bool           `json:"together"`
	Strength Strength       `json:"strength"`
	Score    stats.Estimate `json:"score"`
	Turns    stats.Estimate `json:"turns"`
	Habits   []Habit        `json:"habits"`
	Plans    []Plan         `json:"plans"`
	Learners []Learner      `json:"learners"`

	watched []*watched
}

// Strength sets the learners against random players: one at a table of them, or table against table.
type Strength struct {
	Wins        stats.Estimate `json:"wins"`
	RandomWins  stats.Estimate `json:"random_wins"`
	Score       stats.Estimate `json:"score"`
	RandomScore stats.Estimate `json:"random_score"`
	// Better reports that the learners clearly won more often or, with wins level, clearly scored more.
	Better bool `json:"better_than_random"`
}

// Learner is how one learner plays.
type Learner struct {
	// Plan counts from 1 in [Behaviour.Plans].
	Plan  int          `json:"plan"`
	Score stats.Number `json:"score"`
	Turns stats.Number `json:"turns"`
	// Wins is its share of games against the other learners.
	Wins stats.Number `json:"wins_against_learners"`
}

// Run trains the learners that a study of the rule set would use, and watches them play.
func Run(ctx context.Context, spec Spec, env study.Environment) (*Result, error) {
	err := spec.check()
	if err != nil {
		return nil, err
	}
	games, err := spec.ruleSets()
	if err != nil {
		return nil, err
	}
	trainer := lineup.Trainer{
		Seed: spec.Seed, Learners: learn.Learners * spec.Effort,
		Jobs: env.Jobs, Cache: env.Cache, Progress: env.Progress,
	}
	trained, err := trainer.Train(ctx, games[0], spec.Budget)
	if err != nil {
		return nil, err
	}
	adapted, err := trainer.Adapt(ctx, trained, spec.Budget, games...)
	if err != nil {
		return nil, err
	}
	plays := make([]*Behaviour, 2)
	for i, game := range games {
		plays[i], err = spec.watch(ctx, game, adapted[i], env)
		if err != nil {
			return nil, err
		}
	}
	learning := &Result{Spec: spec, Curve: curveOf(trained), Base: plays[0], Variant: plays[1]}
	if learning.Variant != nil {
		learning.Shifts = shifts(plays[0].watched, plays[1].watched)
	}
	return learning, nil
}

// Fault returns the error of the first game that failed, or nil.
func (l *Result) Fault() error {
	for _, play := range []*Behaviour{l.Base, l.Variant} {
		if play != nil && play.Fault != "" {
			return &fault.Error{Message: play.Fault}
		}
	}
	return nil
}

func (s *Spec) check() error {
	const mostGames, mostBudget = 10_000_000, 1000
	switch {
	case s.Games < 1 || s.Games > mostGames:
		return fault.Usagef("--games must be from 1 to %s, not %d", text.Count(mostGames), s.Games)
	case s.Budget < 1 || s.Budget > mostBudget:
		return fault.Usagef("--budget must be from 1 to %s, not %d", text.Count(mostBudget), s.Budget)
	case s.Effort < 1 || s.Effort > study.MostEffort:
		return fault.Usagef("--effort must be from 1 to %d, not %d", study.MostEffort, s.Effort)
	}
	return nil
}

// ruleSets returns the base and then, if there are variants, the rule set with them.
func (s *Spec) ruleSets() ([]*script.Game, error) {
	name := s.Game.RuleSet()
	if len(name.Variants) == 0 {
		return []*script.Game{s.Game}, nil
	}
	// A setting may be of a param or a card that only a variant has.
	sets := name.Sets
	name.Variants, name.Sets = nil, nil
	base, err := s.Game.With(name)
	if err != nil {
		return nil, err
	}
	for _, set := range sets {
		withSet, err := base.With(base.RuleSet().WithSets(set))
		if err == nil {
			base = withSet
		}
	}
	return []*script.Game{base, s.Game}, nil
}

func curveOf(learners []*learn.Policy) []CurvePoint {
	var curves [][]learn.Stretch
	for _, policy := range learners {
		curves = append(curves, policy.Curve())
	}
	length := len(slices.MinFunc(curves, func(a, b []learn.Stretch) int { return len(a) - len(b) }))
	points := make([]CurvePoint, length)
	for i := range points {
		var share, score, turns byLearner
		for _, curve := range curves {
			points[i].Games += curve[i].Games
			share.add(mean{curve[i].Share * float64(curve[i].Trials), float64(curve[i].Trials)})
			score.add(mean{curve[i].Score * float64(curve[i].SelfPlay), float64(curve[i].SelfPlay)})
			turns.add(mean{curve[i].Turns * float64(curve[i].SelfPlay), float64(curve[i].SelfPlay)})
		}
		points[i].Games /= len(curves)
		points[i].Share, points[i].Score, points[i].Turns = share.share(stats.Level), score.estimate(), turns.estimate()
	}
	return points
}

// watch plays each learner against itself, against random players and against the other learners.
func (s *Spec) watch(
	ctx context.Context, game *script.Game, learners []*learn.Policy, env study.Environment,
) (*Behaviour, error) {
	kinds := make([]bot.Kind, len(learners))
	for i, policy := range learners {
		kinds[i] = policy.Bot()
	}
	each := (s.Games + len(learners) - 1) / len(learners)
	all := make([]*watched, len(learners))
	err := heap.Share(env.Jobs, func(jobs int, _ func() bool) error {
		stage := env.Progress.Begin("Watching the learners play", len(learners)*each)
		defer stage.End()
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(jobs)
		for i := range learners {
			group.Go(func() (err error) {
				seed := sim.DealSeed(s.Seed, i)
				all[i], err = watchLearner(ctx, game, kinds, i, seed, each, func() { stage.Advance(1) })
				return err
			})
		}
		return group.Wait()
	})
	if err != nil {
		return nil, err
	}
	return newPlay(game, all), nil
}

func newPlay(game *script.Game, all []*watched) *Behaviour {
	play := &Behaviour{
		Rules: wording.Title(game), Fingerprint: game.Fingerprint(), Together: true, watched: all, Habits: habits(all),
	}
	for _, w := range all {
		play.Games += w.games
		play.Unfinished += w.unfinished
		play.Failed += w.failed
		play.Together = play.Together && !w.rivalry
		if play.Fault == "" {
			play.Fault = w.fault
		}
	}
	play.Score = collect(all, func(w *watched) mean { return w.self.score }).estimate()
	play.Turns = collect(all, func(w *watched) mean { return w.turns }).estimate()
	play.Strength = strengthOf(all, play.Together)
	play.Plans = plans(all, play.Together)
	for i, w := range all {
		plan := slices.IndexFunc(play.Plans, func(p Plan) bool { return slices.Contains(p.Learners, i+1) })
		play.Learners = append(play.Learners, Learner{
			Plan: plan + 1, Score: stats.Number(w.self.score.value()), Turns: stats.Number(w.turns.value()),
			Wins: stats.Number(total(w.against).value()),
		})
	}
	return play
}

func strengthOf(all []*watched, together bool) Strength {
	own, random := func(w *watched) record { return w.amongRandom }, func(w *watched) record { return w.randomRival }
	if together {
		own, random = func(w *watched) record { return w.self }, func(w *watched) record { return w.randomTable }
	}
	wins := collect(all, func(w *watched) mean { return own(w).wins })
	randomWins := collect(all, func(w *watched) mean { return random(w).wins })
	score := collect(all, func(w *watched) mean { return own(w).score })
	randomScore := collect(all, func(w *watched) mean { return random(w).score })
	edge := wins.shareLess(randomWins, stats.Level)
	return Strength{
		Wins: wins.share(stats.Level), RandomWins: randomWins.share(stats.Level),
		Score: score.estimate(), RandomScore: randomScore.estimate(),
		Better: edge.Low > 0 || together && edge.High >= 0 && score.less(randomScore).estimate().Low > 0,
	}
}
