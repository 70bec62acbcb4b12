package study

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// trials is what some short matches showed about a population's learners.
type trials struct {
	// Winner names the bot that proved stronger than the learners, if one did.
	Winner string `json:"winner,omitempty"`
	// Slowness is the winner's [sim.Arm.Slowness].
	Slowness int `json:"slowness,omitempty"`
	// Strength holds each challenger's match against the best bot so far, and then the best's against random.
	Strength []sim.Strength `json:"strength"`
}

// A match plays a few games first, and more only if those leave it open.
var (
	challengeRounds = []int{60, 300}
	randomRounds    = []int{300, 6000}
)

const (
	// fewestTrialGames is the least that a round plays, however slow its bots.
	fewestTrialGames = 24
	// randomLevel is strict, since a report must not pass luck off as skill.
	randomLevel = 0.99
)

// tryLearners rates a population's learners against random play. For auto, it first lets each
// affordable challenger try to take their place.
func tryLearners(ctx context.Context, trainer *lineup.Trainer, p *population, auto bool) (*trials, error) {
	policies := p.adapted[p.base.Fingerprint()]
	key := fmt.Sprintf("trials %t %d %d %q %s %s", auto, trainer.Seed, p.budget,
		describe(p.base).Limits, fmt.Sprint(p.base.Fingerprint(), p.base.Definition().Players), digestOf(policies))
	data, err := trainer.Cache.Remember(ctx, key, func() ([]byte, error) {
		matches := &tournament{
			trainer: trainer, game: p.base, seed: table.Derive(trainer.Seed, table.NameKey("trials")),
		}
		found, err := matches.run(ctx, learnersKind(lineup.Learned{Budget: p.budget}, policies), auto)
		if err != nil {
			return nil, err
		}
		return json.Marshal(found)
	})
	if err != nil {
		return nil, err
	}
	found := &trials{}
	return found, json.Unmarshal(data, found)
}

// tournament plays matches between bots, on deals that no study plays.
type tournament struct {
	trainer *lineup.Trainer
	game    *script.Game
	seed    uint64
	edge    EdgeSettings
}

func (t *tournament) run(ctx context.Context, learners bot.Kind, withChallengers bool) (*trials, error) {
	t.edge = EdgeSettings{Margin: ShareMargin}
	err := t.edge.Survey(ctx, sim.Arm{Game: t.game, Bots: []bot.Kind{learners}}, t.seed)
	if err != nil {
		return nil, err
	}
	// A learner's game takes a few times as long as a random one.
	const learnerCost = 4
	length, _ := workOf(ctx, t.game, bot.Random, t.seed, mostSearchWork)
	found, best := &trials{}, entrant{learners, learnerCost * length}
	var challengers []entrant
	if withChallengers {
		challengers = affordableChallengers(ctx, t.game, t.seed, length)
	}
	for _, challenger := range challengers {
		strength, err := t.match(ctx, challenger, best, challengeRounds, stats.Level)
		if err != nil {
			return nil, err
		}
		found.Strength = append(found.Strength, strength)
		if strength.Stronger {
			best, found.Winner, found.Slowness = challenger, challenger.kind.Name, challenger.slowness()
		}
	}
	strength, err := t.match(ctx, best, entrant{bot.Random, length}, randomRounds, randomLevel)
	found.Strength = append(found.Strength, strength)
	return found, err
}

// match says whether a challenger is clearly stronger than another bot. It plays a further round
// only while the challenger is ahead, but not yet clearly so.
func (t *tournament) match(
	ctx context.Context, challenger, other entrant, rounds []int, level float64,
) (strength sim.Strength, err error) {
	experiment := &sim.Experiment{Seed: t.seed, Paired: t.edge.Together}
	experiment.Arms = []sim.Arm{{Game: t.game, Bots: []bot.Kind{challenger.kind, other.kind}}}
	if t.edge.Together {
		experiment.Arms = []sim.Arm{
			{Game: t.game, Bots: []bot.Kind{other.kind}},
			{Game: t.game, Bots: []bot.Kind{challenger.kind}},
		}
	}
	strength = sim.Strength{Bot: challenger.kind.Name, Against: other.kind.Name}
	for round, games := range rounds {
		experiment.Games = max(min(games, trialWork/max(challenger.work, other.work, 1)), fewestTrialGames)
		result, err := t.play(ctx, experiment, "Trying "+strength.Bot+" against "+strength.Against)
		if err != nil {
			return strength, err
		}
		last, criterion := len(experiment.Arms)-1, t.edge.criterion(result)
		levels, change := criterion.judge(result, last, level)
		strength.Metric, strength.Scale = criterion.String(), cmp.Or(criterion.Measure.Scale, stats.Share)
		if !levels.Mean.Known() || !levels.OtherMean.Known() {
			break
		}
		strength.Games, strength.Stronger = result.Finished(last), change.Difference.Low > 0
		strength.LeftOut = change.Doubt == LeftOutGames
		strength.Mean, strength.OtherMean = levels.Mean.Mean, levels.OtherMean.Mean
		// A slight skill can hide in a short match against random play, which is cheap to lengthen.
		behind := change.Difference.Mean <= 0 && (round > 0 || other.kind.Name != bot.Random.Name)
		if strength.Stronger || behind {
			break
		}
		experiment.FirstDeal += result.Plan.Deals
	}
	return strength, nil
}

func (t *tournament) play(ctx context.Context, experiment *sim.Experiment, title string) (*sim.Result, error) {
	stage, shown := t.trainer.Progress.Begin(title, experiment.Plan().Deals), 0
	defer stage.End()
	pool := sim.Pool{Jobs: t.trainer.Jobs, Advanced: func(result *sim.Result, _ []sim.Row) error {
		stage.Advance(result.Played - shown)
		shown = result.Played
		return nil
	}}
	result, err := pool.Run(ctx, experiment)
	return result, cmp.Or(err, ctx.Err())
}
