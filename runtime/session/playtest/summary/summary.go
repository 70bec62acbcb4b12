// Package summary sums up a game's playtests for each rule set, beside what bots do under the same rules.
//
// [Read] plays every playtest again and groups them, [Summary.AddBots] simulates each rule set, and
// [Summary.Report] words the result. A game is one observation however many people sat at it, since
// their scores, choices and moods are not independent. So a few games give wide intervals, and one gives none.
package summary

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
	"houserules/runtime/lab/study"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
	"houserules/runtime/session/playtest"
	"houserules/runtime/text/fault"
)

// Summary is what people's games show.
type Summary struct {
	Game   string `json:"game"`
	Folder string `json:"folder"`
	// RuleSets are in the order in which they were first played.
	RuleSets []*Group `json:"rule_sets"`
	// Problems names the playtests and simulations that failed, which the figures leave out.
	Problems []string `json:"problems"`
}

// Group is the games that were played under one rule set.
type Group struct {
	Title       string `json:"title"`
	Players     int    `json:"players"`
	Fingerprint string `json:"fingerprint"`
	// Changed marks games that only ended under these rules, or whose table was edited by hand.
	Changed bool        `json:"changed_during_play"`
	Games   []*Playtest `json:"games"`

	Minutes Figure `json:"minutes"`
	Turns   Figure `json:"turns"`
	// Score and WinShare are those of one seat. For people they count only the seats that people played.
	Score    Figure `json:"score"`
	WinShare Figure `json:"win_share"`
	Rating   Figure `json:"rating"`
	Taken    []Take `json:"taken"`

	// Bots names the bots that played BotGames games.
	Bots     []string `json:"bots,omitempty"`
	BotGames int      `json:"bot_games,omitempty"`
}

// Figure is one measure of people's games, beside the same for bots.
type Figure struct {
	// Games counts the people's games that it comes from.
	Games  int             `json:"games"`
	People stats.Estimate  `json:"people"`
	Bots   *stats.Estimate `json:"bots,omitempty"`
}

// Take is how often a kind of option was taken when it was one of several, with any card or word in it.
type Take struct {
	Option  string `json:"option"`
	With    string `json:"with,omitempty"`
	Offered int    `json:"offered"`
	Taken   int    `json:"taken"`
	Figure

	measure sim.Measure
}

// Read sums up the playtests in a folder.
func Read(ctx context.Context, game, folder string, options script.Options) (*Summary, error) {
	paths, err := playtest.Paths(folder)
	if err != nil {
		return nil, err
	}
	summary := &Summary{Game: game, Folder: folder, RuleSets: []*Group{}, Problems: []string{}}
	for _, path := range paths {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		played, err := readGame(path, options)
		if err != nil {
			summary.Problems = append(summary.Problems, err.Error())
		} else if played != nil {
			summary.add(played)
		}
	}
	for _, set := range summary.RuleSets {
		set.measure()
	}
	return summary, nil
}

func (s *Summary) add(game *Playtest) {
	fingerprint, players := game.rules.Fingerprint(), game.rules.Definition().Players
	for _, set := range s.RuleSets {
		if set.Fingerprint == fingerprint && set.Players == players && set.Changed == game.changed {
			game.rules = set.Games[0].rules // One loaded copy is enough.
			set.Games = append(set.Games, game)
			return
		}
	}
	s.RuleSets = append(s.RuleSets, &Group{
		Title: wording.Title(game.rules), Players: players, Fingerprint: fingerprint,
		Changed: game.changed, Games: []*Playtest{game},
	})
}

func (r *Group) measure() {
	var minutes, turns, score, wins, rating sample
	takes := map[sim.Measure]*sample{}
	for _, game := range r.Games {
		if game.Minutes != nil {
			minutes.add(*game.Minutes, 1)
		}
		if game.Finished && len(game.People) > 0 {
			turns.add(float64(game.Turns), 1)
			score.add(sumOfSeats(game.Scores, game.People), len(game.People))
		}
		// Where people hold every seat, their share of the wins says nothing.
		if game.Finished && len(game.People) < r.Players {
			wins.add(sumOfSeats(game.shares, game.People), len(game.People))
		}
		stars := 0
		for _, each := range game.Ratings {
			stars += each
		}
		rating.add(float64(stars), len(game.Ratings))
		for measure, count := range game.takes {
			takes[measure] = cmp.Or(takes[measure], &sample{})
			takes[measure].add(float64(count.taken), count.offered)
		}
	}
	r.Minutes = minutes.figure(stats.Mean).within(0, math.Inf(1))
	r.Turns = turns.figure(stats.Mean).within(0, math.Inf(1))
	r.Score, r.WinShare = score.figure(stats.Mean), wins.figure(stats.Share)
	r.Rating = rating.figure(stats.Mean).within(1, playtest.MostStars)

	r.Taken = []Take{}
	for _, measure := range slices.SortedFunc(maps.Keys(takes), compareMeasures) {
		counts := takes[measure]
		r.Taken = append(r.Taken, Take{
			Option: measure.Name, With: measure.Value, Offered: int(counts.w.Float()), Taken: int(counts.x.Float()),
			Figure: counts.figure(stats.Share), measure: measure,
		})
	}
}

func compareMeasures(a, b sim.Measure) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Kind, b.Kind))
}

func sumOfSeats(values []float64, seats []int) (sum float64) {
	for _, seat := range seats {
		sum += values[seat-1]
	}
	return sum
}

// AddBots simulates each rule set, with the bots, seed and number of games that a spec gives.
func (s *Summary) AddBots(ctx context.Context, spec study.Spec, env study.Environment) error {
	for _, set := range s.RuleSets {
		rules := set.Games[0].rules
		spec.Kind, spec.Rules, spec.Files = study.KindSim, rules.RuleSet(), rules.Snapshot()
		outcome, err := study.Run(ctx, spec, env)
		var usage *fault.Usage
		if ctx.Err() != nil || errors.As(err, &usage) {
			return cmp.Or(ctx.Err(), err)
		}
		if err == nil {
			err = outcome.Fault()
		}
		if err != nil {
			s.Problems = append(s.Problems, fmt.Sprintf("bots cannot play %s: %v", set.Title, err))
			continue
		}
		set.addBots(outcome.Results[0])
	}
	return nil
}

func (r *Group) addBots(result *sim.Result) {
	r.Bots, r.BotGames = result.Plan.Arms[0].Bots, result.Finished(0)
	estimate := func(measure sim.Measure) *stats.Estimate {
		if result.Chances(0, measure) == 0 {
			return nil
		}
		return new(result.Figure(0, measure).Estimate())
	}
	r.Turns.Bots, r.Score.Bots = estimate(sim.Turns), estimate(sim.Score)
	for i := range r.Taken {
		r.Taken[i].Bots = estimate(r.Taken[i].measure)
	}
}
