// Package check hunts for faults in a game that has no tests, by playing it.
//
// [Run] plays seeded games at each player count, and with each ruling if asked. It checks the
// author's invariants after every step, plays some games again from restored positions in another
// Lua state, and notes what play never reaches. Each [Finding] of its [Report] that one game can
// show comes with the shortest such game, as a record. A bot that teaches itself can then play
// further games, which reach what random play does not.
package check

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/heap"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/progress"
)

// Options say how hard to look.
type Options struct {
	// Games is the number for each rule set. If it is 0, the player counts share DefaultGames.
	Games int
	Seed  uint64
	// Rulings adds a rule set for each other reading of each ruling.
	Rulings bool
	// Bots gives a rule set's line-up, whose last fills the remaining seats. Nil means random play.
	Bots func(game *script.Game) ([]bot.Kind, error)
	// Learn adds games of a bot that has taught itself, if those of Bots show no error.
	Learn bool
	Jobs  int
	// Progress, unless it is nil, counts the games as they are played.
	Progress *progress.Bar
}

const (
	// DefaultGames is shared among the player counts, though none gets under fewestGames.
	DefaultGames = 1000
	fewestGames  = 5
	// blockGames is how many games one pair of Lua states plays. It is fixed so that the findings
	// do not depend on the number of workers, even for rules that remember something.
	blockGames = 20
)

// ruleSet is the game at one player count, under one reading of its rulings.
type ruleSet struct {
	name  string
	game  *script.Game
	bots  []bot.Kind
	games int
}

// Run checks a rule set, at every player count if its name gives none.
func Run(ctx context.Context, name ruleset.Name, loading script.Options, options Options) (*Report, error) {
	loading.Cover, loading.Print = true, nil
	base, err := script.Open(name, loading)
	if err != nil {
		return nil, err
	}
	counts := playerCounts(base, name)
	all := newTally()
	sets, err := loadRuleSets(base, counts, options, all)
	if err != nil {
		return nil, err
	}
	err = playBlocks(ctx, sets, options, all)
	if err != nil {
		return nil, err
	}
	options.Learn = options.Learn && !all.hasError()
	if options.Learn {
		loading.Cover = false
		err = playWithLearner(ctx, loading, sets, options, all)
	}
	if err != nil {
		return nil, err
	}
	return newReport(base, sets, options, all)
}

func playerCounts(base *script.Game, name ruleset.Name) (counts []int) {
	if name.Players != 0 {
		return []int{name.Players}
	}
	for count := base.About().MinPlayers; count <= min(base.About().MaxPlayers, base.Options().Limits.Seats); count++ {
		counts = append(counts, count)
	}
	return counts
}

// shareOfGames gives fewer games to more players, as a game's cost can grow with their square:
// there are more turns, and in each more seats may respond.
func shareOfGames(count int, counts []int) int {
	whole := 0.0
	for _, other := range counts {
		whole += float64(count*count) / float64(other*other)
	}
	return max(int(math.Round(DefaultGames/whole)), fewestGames)
}

// OtherReadings returns a setting for each reading of each ruling, but for those in force.
func OtherReadings(game *script.Game) (sets []string) {
	for _, param := range game.Params() {
		for _, value := range param.Values {
			if text := script.FormatParam(value); param.Ruling && text != script.FormatParam(param.Value) {
				sets = append(sets, param.Name+"="+text)
			}
		}
	}
	return sets
}

// loadRuleSets loads each rule set to be played. One that fails to load is a finding.
func loadRuleSets(base *script.Game, counts []int, options Options, all *tally) (sets []*ruleSet, err error) {
	readings := []string{""}
	if options.Rulings {
		readings = append(readings, OtherReadings(base)...)
	}
	for _, reading := range readings {
		for _, count := range counts {
			name := base.RuleSet()
			name.Players = count
			set := &ruleSet{name: fmt.Sprint("-p ", count), bots: []bot.Kind{bot.Random}}
			set.games = cmp.Or(options.Games, shareOfGames(count, counts))
			if setting, err := ruleset.ParseSetting(reading); err == nil {
				name = name.WithSets(setting)
				set.name += " --set " + reading
			}
			set.game, err = base.With(name)
			if err != nil {
				all.add(errorOccurrence(err, set, nil))
				continue
			}
			if options.Bots != nil {
				set.bots, err = options.Bots(set.game)
				if err != nil {
					return nil, err
				}
			}
			sets = append(sets, set)
		}
	}
	return sets, nil
}

// playBlocks plays on all workers, and adds up the blocks in order.
func playBlocks(ctx context.Context, sets []*ruleSet, options Options, all *tally) error {
	var blocks []*block
	for _, set := range sets {
		options.Progress.Expect(set.games)
		for first := 0; first < set.games; first += blockGames {
			blocks = append(blocks,
				&block{set: set, seed: options.Seed, first: first, last: min(first+blockGames, set.games)})
		}
	}
	tallies := make([]*tally, len(blocks))
	err := heap.Share(max(options.Jobs, 0), func(jobs int, crowded func() bool) error {
		var group errgroup.Group
		group.SetLimit(jobs)
		for index, block := range blocks {
			if tallies[index] != nil || crowded() {
				continue
			}
			group.Go(func() error {
				found, err := block.play(ctx, options.Progress)
				if crowded() {
					return nil
				}
				tallies[index] = found
				return err
			})
		}
		return group.Wait()
	})
	if err != nil {
		return err
	}
	for _, part := range tallies {
		all.merge(part)
	}
	return nil
}
