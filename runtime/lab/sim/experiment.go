// Package sim plays many games on all cores, and tallies them.
//
// An [Experiment] is one or more arms, each a rule set with a line-up of bots. Every arm plays the
// same deals. Unlike bots rotate through the seats, and the rotations of one deal are one
// observation. A [Runner], such as a [Pool], plays it and returns a [Result]:
//
//	result, err := sim.Pool{}.Run(ctx, &sim.Experiment{Arms: arms, Seed: 1, Games: 2000, Paired: true})
//	result.Figure(0, sim.Turns).Estimate()                      // arm 0's mean length
//	result.Difference(1, sim.SeatWins(0)).At(level)             // arm 1 minus arm 0, deal by deal
//	result.Figure(0, sim.BotEdge(0, 1))                         // one bot minus another
//
// A [Measure] names a figure, and [Result.Measures] lists those of an arm. A [Gauge] adds more.
//
// Bots that learnt come as several learners, which take turns deal by deal. Sums are also kept for
// each learner, so that every interval includes the luck of training.
//
// Tallies are exact sums, so a result is the same for any number of workers, and results of
// separate spans of deals merge into the very result of one run. A result describes itself and
// survives JSON: a report that reads nothing else can be made from stored shards.
package sim

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Runner plays experiments. If the context ends first, it returns the deals played so far as a
// result that is [Result.Partial], and no error. Failed games are in the result, not the error.
type Runner interface {
	Run(ctx context.Context, experiment *Experiment) (*Result, error)
}

// Experiment is a set of arms to be played on the same deals.
type Experiment struct {
	Arms []Arm
	Seed uint64
	// FirstDeal is the number of the first deal. Experiments with one seed share no deal if
	// their spans do not overlap.
	FirstDeal int
	// Games is the number for each arm. It is rounded up to whole deals of the arm with most
	// rotations; an arm with fewer rotations plays fewer games.
	Games int
	// Paired tallies each arm against the first, for [Result.Difference].
	Paired bool
	// By names a metric by whose values to split win shares: see [WinsBy].
	By string
	// Gauge, if set, makes a gauge for one arm on one worker. It sees the first Sample deals.
	Gauge  func(arm int) Gauge
	Sample int
	// Find, if set, picks out games: see [Tally.Found].
	Find *Search
	// Crossed is how many of the first deals are also played across the arms, for [Met].
	Crossed int
}

// Search is a condition that is tested after each step of a game, until it holds.
type Search struct {
	// Text is the condition as the user wrote it.
	Text string
	// Keep is how many of the games to name: the earliest.
	Keep int
	// Holds is called from many goroutines, each with a match of its own.
	Holds func(m *match.Match) (bool, error)
}

// Arm is one rule set with one line-up.
type Arm struct {
	Name  string
	Game  match.Game
	Rules RuleSet
	// Training changes whenever the weights of the bots that learnt do.
	Training string
	// Strength says how strong the bots proved, if that was measured. The first arm's goes into the plan.
	Strength []Strength
	// Unadapted reports that the learners trained under other rules than these, and not under these.
	Unadapted bool
	// Slowness is how many times fewer games a study can afford of these bots, or 0 if that is unknown.
	Slowness int
	// Bots is the first rotation's line-up. The last fills the remaining seats; none means random.
	Bots []bot.Kind
	// Resume, if set, puts a game that has just begun, with its bots seated, at a later point.
	// It may wrap the deciders.
	Resume func(m *match.Match, seed uint64)
}

// RuleSet describes a rule set to a reader of results.
type RuleSet struct {
	// Title is as in "ushers with no-merge".
	Title       string `json:"title"`
	Fingerprint string `json:"fingerprint"`
	// Differences say in sentences how it differs from the base game.
	Differences []string `json:"differences,omitempty"`
	// Args make a command load the rule set: the game, variants, settings, players and limits.
	Args []string `json:"args"`
	// Limits describes any limits that are not the defaults, which the fingerprint leaves out.
	Limits string `json:"limits,omitempty"`
	// OwnFiles is like Fingerprint, but only for the user's own files. It is [NoOwnFiles] if all
	// are built in, and empty in version 1 of the formats.
	OwnFiles string `json:"own_files,omitempty"`
	// Opener says how a reader can open one of the games.
	Opener Opener `json:"opener,omitempty"`
}

// NoOwnFiles marks a rule set that is made of built-in files alone.
const NoOwnFiles = "none"

// Opener is a way to open a simulated game, to see it played.
type Opener int

// The openers.
const (
	// InShell is a command line.
	InShell Opener = iota
	// AtPrompt is a command of the REPL, in which the rule set is already in force.
	AtPrompt
	// NoOpener means that no command can.
	NoOpener
)

// Gauge takes measures that are too dear for every game. It serves one goroutine, and must not
// change the game. A game that fails under a gauge is played again without it.
type Gauge interface {
	// Begin is called before setup, and may add observers. Bots gives each seat's index in
	// [ArmPlan.Bots], and is good until End.
	Begin(m *match.Match, bots []int)
	// End is called if the game finished.
	End(m *match.Match, outcome *match.Outcome, accumulator *Accumulator)
}

// Plan is all that decides what an experiment's result will be.
type Plan struct {
	Seed      uint64    `json:"seed"`
	FirstDeal int       `json:"first_deal,omitempty"`
	Deals     int       `json:"deals"`
	Paired    bool      `json:"paired,omitempty"`
	By        string    `json:"by,omitempty"`
	Sample    int       `json:"sample,omitempty"`
	Find      string    `json:"find,omitempty"`
	Keep      int       `json:"keep,omitempty"`
	Crossed   int       `json:"crossed,omitempty"`
	Arms      []ArmPlan `json:"arms"`

	Strength []Strength `json:"strength,omitempty"`
}

// ArmPlan describes an arm.
type ArmPlan struct {
	Name    string         `json:"name"`
	Rules   RuleSet        `json:"rules"`
	Endings []match.Ending `json:"endings"`
	// Bots names the distinct bots, in order of first appearance.
	Bots []string `json:"bots"`
	// LineUp gives each seat's index in Bots, in the first rotation.
	LineUp []int `json:"line_up"`
	// BotScripts changes whenever a bot's script does.
	BotScripts string `json:"bot_scripts,omitempty"`
	// Learners holds, for each of Bots that learnt, the names of its learners.
	Learners  map[string][]string `json:"learners,omitempty"`
	Unadapted bool                `json:"unadapted,omitempty"`
}

// Plan describes the experiment.
func (e *Experiment) Plan() Plan {
	plan := Plan{Seed: e.Seed, FirstDeal: e.FirstDeal, Paired: e.Paired, By: e.By, Strength: e.Arms[0].Strength}
	rotations := 1
	for i := range e.Arms {
		plan.Arms = append(plan.Arms, e.Arms[i].plan())
		rotations = max(rotations, plan.Arms[i].Rotations())
	}
	plan.Deals = (e.Games + rotations - 1) / rotations
	plan.Crossed = min(e.Crossed, plan.Deals)
	if e.Gauge != nil {
		plan.Sample = min(e.Sample, plan.Deals)
	}
	if e.Find != nil {
		plan.Find, plan.Keep = e.Find.Text, e.Find.Keep
	}
	return plan
}

// GamesPerDeal returns the number of games in one deal, over all arms.
func (p *Plan) GamesPerDeal() int {
	games := 0
	for i := range p.Arms {
		games += p.Arms[i].Rotations()
	}
	return games
}

func (a *Arm) plan() ArmPlan {
	definition := a.Game.Definition()
	plan := ArmPlan{Name: a.Name, Rules: a.Rules, Endings: definition.Endings, BotScripts: a.botScripts()}
	plan.Unadapted = a.Unadapted
	for seat := range definition.Players {
		kind := a.botAt(seat)
		if !slices.Contains(plan.Bots, kind.Name) {
			plan.addBot(kind)
		}
		plan.LineUp = append(plan.LineUp, slices.Index(plan.Bots, kind.Name))
	}
	return plan
}

func (a *ArmPlan) addBot(kind bot.Kind) {
	a.Bots = append(a.Bots, kind.Name)
	for _, learner := range kind.Learners {
		if a.Learners == nil {
			a.Learners = map[string][]string{}
		}
		a.Learners[kind.Name] = append(a.Learners[kind.Name], learner.Name)
	}
}

func (a *Arm) botScripts() string {
	var sum table.Digest
	for seat := range a.Game.Definition().Players {
		kind := a.botAt(seat)
		for _, script := range kind.Files {
			var one table.Digest
			one.AddText(kind.Name)
			one.AddText(strings.ReplaceAll(string(script), "\r\n", "\n"))
			sum += one
		}
	}
	if sum == 0 {
		return ""
	}
	return fmt.Sprintf("%016x", uint64(sum))
}

// botAt returns the bot at a seat in the first rotation.
func (a *Arm) botAt(seat int) bot.Kind {
	if len(a.Bots) == 0 {
		return bot.Random
	}
	return a.Bots[min(seat, len(a.Bots)-1)]
}

// Players returns the number of seats.
func (a *ArmPlan) Players() int { return len(a.LineUp) }

// DealSeed returns the seed of the games of a deal. It is below 2^53, so Lua and JSON hold it.
func DealSeed(runSeed uint64, deal int) uint64 { return table.Derive(runSeed, uint64(deal)) >> 11 }
