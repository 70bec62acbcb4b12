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

// trials is what some short matches showed about a school's learners.
type trials struct {
	// Winner names the bot that proved stronger than the learners, if one did.
	Winner string `json:"winner,omitempty"`
	// Slowness is the winner's [sim.Arm.Slowness].
	Slowness int `json:"slowness,omitempty"`
	// Strength holds each rival's match against the best bot so far, and then the best's against random.
	Strength []sim.Strength `json:"strength"`
}

// A match plays a few games first, and more only if those leave it open.
var (
	rivalRounds  = []int{60, 300}
	randomRounds = []int{300, 6000}
)

const (
	// fewestTrialGames is the least that a round plays, however slow its bots.
	fewestTrialGames = 24
	// randomLevel is strict, since a report must not pass luck off as skill.
	randomLevel = 0.99
)

// tryLearners rates a school's learners against random play. For auto, it first lets each
// affordable rival try to take their place.
func tryLearners(ctx context.Context, trainer *lineup.Trainer, s *school, auto bool) (*trials, error) {
	policies := s.adapted[s.base.Fingerprint()]
	key := fmt.Sprintf("trials %t %d %d %q %s %s", auto, trainer.Seed, s.budget,
		describe(s.base).Limits, fmt.Sprint(s.base.Fingerprint(), s.base.Definition().Players), digestOf(policies))
	data, err := trainer.Cache.Remember(ctx, key, func() ([]byte, error) {
		umpire := &umpire{trainer: trainer, game: s.base, seed: table.Derive(trainer.Seed, table.NameKey("trials"))}
		found, err := umpire.hold(ctx, learnersKind(lineup.Learned{Budget: s.budget}, policies), auto)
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

// umpire plays matches between bots, on deals that no study plays.
type umpire struct {
	trainer *lineup.Trainer
	game    *script.Game
	seed    uint64
	edge    EdgeSettings
}

func (u *umpire) hold(ctx context.Context, learners bot.Kind, withRivals bool) (*trials, error) {
	u.edge = EdgeSettings{Margin: ShareMargin}
	if err := u.edge.Survey(ctx, sim.Arm{Game: u.game}, u.seed); err != nil {
		return nil, err
	}
	// A learner's game takes a few times as long as a random one.
	const learnerCost = 4
	length, _ := workOf(ctx, u.game, bot.Random, u.seed, mostSearchWork)
	found, best := &trials{}, contestant{learners, learnerCost * length}
	var rivals []contestant
	if withRivals {
		rivals = affordableRivals(ctx, u.game, u.seed, length)
	}
	for _, rival := range rivals {
		strength, err := u.match(ctx, rival, best, rivalRounds, stats.Level)
		if err != nil {
			return nil, err
		}
		found.Strength = append(found.Strength, strength)
		if strength.Stronger {
			best, found.Winner, found.Slowness = rival, rival.kind.Name, rival.slowness()
		}
	}
	strength, err := u.match(ctx, best, contestant{bot.Random, length}, randomRounds, randomLevel)
	found.Strength = append(found.Strength, strength)
	return found, err
}

// match says whether a challenger is clearly stronger than another bot. It plays a further round
// only while the challenger is ahead, but not yet clearly so.
func (u *umpire) match(
	ctx context.Context, challenger, other contestant, rounds []int, level float64,
) (strength sim.Strength, err error) {
	experiment := &sim.Experiment{Seed: u.seed, Paired: u.edge.Together}
	experiment.Arms = []sim.Arm{{Game: u.game, Bots: []bot.Kind{challenger.kind, other.kind}}}
	if u.edge.Together {
		experiment.Arms = []sim.Arm{
			{Game: u.game, Bots: []bot.Kind{other.kind}},
			{Game: u.game, Bots: []bot.Kind{challenger.kind}},
		}
	}
	strength = sim.Strength{Bot: challenger.kind.Name, Against: other.kind.Name}
	for round, games := range rounds {
		experiment.Games = max(min(games, trialWork/max(challenger.work, other.work, 1)), fewestTrialGames)
		result, err := u.play(ctx, experiment, "Trying "+strength.Bot+" against "+strength.Against)
		if err != nil {
			return strength, err
		}
		last, criterion := len(experiment.Arms)-1, u.edge.criterion(result)
		levels, change := criterion.judge(result, last, level)
		strength.Metric, strength.Scale = criterion.String(), cmp.Or(criterion.Measure.Scale, stats.Share)
		if !levels.Mean.Known() || !levels.OtherMean.Known() {
			break
		}
		strength.Games, strength.Stronger = result.Finished(last), change.Difference.Low > 0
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

func (u *umpire) play(ctx context.Context, experiment *sim.Experiment, title string) (*sim.Result, error) {
	stage, shown := u.trainer.Progress.Begin(title, experiment.Plan().Deals), 0
	defer stage.End()
	pool := sim.Pool{Jobs: u.trainer.Jobs, Advanced: func(result *sim.Result, _ []sim.Row) error {
		stage.Advance(result.Played - shown)
		shown = result.Played
		return nil
	}}
	result, err := pool.Run(ctx, experiment)
	return result, cmp.Or(err, ctx.Err())
}
