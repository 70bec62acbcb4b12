// Package script turns a rule set into rules that can be played: it runs a game and its variants,
// and binds the table and the turn loop to Lua.
//
// [Open] loads a [Game], which holds every file that the scripts read, so that later edits on disk
// cannot change it. A Game makes [Rules]: one Lua state each, in which the game and then its
// variants have run, and everything that they built is frozen.
//
// The files named api_*.go are the Lua API, one class or module each; stdlib/types documents it.
package script

import (
	"errors"
	"fmt"
	"sync"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/lint"
	"houserules/runtime/rules/source"
	"houserules/runtime/text/fault"
)

// Options say how to load a rule set.
type Options struct {
	// Limits is the zero value for the defaults.
	Limits limit.Set
	// Files are used in place of those on disk, and of the built-in ones.
	Files ruleset.Snapshot
	// BuiltIn looks up ids among the built-in games and variants alone.
	BuiltIn bool
	// Cover compiles the scripts so that [Rules.OnLine] is called.
	Cover bool
	// Interpret leaves the rules to the interpreter, which is slow, but is the reference for the compiler.
	Interpret bool
	// Print receives what scripts print, from any goroutine. If it is nil they are silent.
	Print func(line string)
}

// Game is a rule set that has loaded. It is safe for concurrent use.
type Game struct {
	name     ruleset.Name
	options  Options
	base     files.Script
	variants []*variant
	sources  *source.Cache
	cardSets []cardEdit
	// settled is set once the variants' edits are all known; nothing changes after that.
	settled bool
	// first describes the game, and never plays.
	first *Rules
	// labelWords is worked out once, since each priority of each Lua bot is checked against it.
	labelWords func() lint.Words
	// secretEffects is worked out when a watched game first has a secret block.
	secretEffects func() map[fault.Location]*table.SecretEffects
}

// errUnsettled restarts a load in which a variant has made an edit that the base game must see.
var errUnsettled = errors.New("a variant made a new edit")

// Open finds and runs a game and its variants. A wrong name or value is a [fault.Usage], and a
// fault in a script or sheet is a [fault.Error].
func Open(name ruleset.Name, options Options) (*Game, error) { return open(name, options, nil) }

// open is Open with an earlier game, if there is one, whose compiled scripts may serve again.
func open(name ruleset.Name, options Options, earlier *Game) (*Game, error) {
	g := newGame(name, options)
	if earlier != nil {
		g.sources.Reuse(earlier.sources)
	}
	if err := g.find(); err != nil {
		return nil, err
	}
	if err := g.settle(); err != nil {
		return nil, err
	}
	return g, nil
}

func newGame(name ruleset.Name, options Options) *Game {
	if options.Limits == (limit.Set{}) {
		options.Limits = limit.Defaults()
	}
	g := &Game{
		name:     name,
		options:  options,
		sources:  source.NewCache(options.Limits, options.Cover),
		cardSets: cardEditsOf(name.Sets),
	}
	g.labelWords = sync.OnceValue(func() lint.Words { return g.vocabulary().LabelWords() })
	g.secretEffects = sync.OnceValue(g.surveySecrets)
	return g
}

// settle loads the scripts until no variant makes a new edit. A variant runs after the base game,
// so that it can use the game's components; but the game builds those from params and cards that
// the variant may change. So each edit is recorded, and the load starts again with it in force.
func (g *Game) settle() error {
	const mostLoads = 200
	for range mostLoads {
		rules := newRules(g)
		err := rules.load()
		if errors.Is(err, errUnsettled) {
			continue
		}
		if g.options.Print != nil {
			for _, line := range rules.printedAtLoad {
				g.options.Print(line)
			}
		}
		if err == nil {
			err = rules.checkName()
		}
		if err == nil {
			err = rules.finishDisplay()
		}
		g.first, g.settled = rules, true
		return err
	}
	const hint = "A variant runs again with its edits in force. " +
		"Add each card as it should be, rather than adding it and then changing it."
	return fault.Hintf(hint, "the variants of %s were still making new edits after %d loads", g.Name(), mostLoads)
}

// Interpreted returns the same rule set with [Options].Interpret set.
func (g *Game) Interpreted() *Game {
	interpreted := *g
	interpreted.options.Interpret = true
	return &interpreted
}

// NewRules runs the scripts in a new Lua state.
func (g *Game) NewRules() (match.Rules, error) { return g.Rules() }

// Rules is [Game.NewRules] for callers that need more of Lua than the turn loop does.
func (g *Game) Rules() (*Rules, error) {
	rules := newRules(g)
	if err := rules.load(); err != nil {
		return nil, fmt.Errorf("loading %s again: %w", g.Name(), err)
	}
	rules.freeze()
	return rules, nil
}

// Definition returns what is fixed about the rule set.
func (g *Game) Definition() *match.Definition { return g.first.Definition() }

// Unplayed returns the table before setup. Callers must not change it.
func (g *Game) Unplayed() *table.Table { return g.first.Unplayed() }

// RuleSet returns the name by which the game was opened, with the number of players filled in.
func (g *Game) RuleSet() ruleset.Name {
	name := g.name
	name.Players = g.first.definition.Players
	return name
}

// Options returns the options with which the game was opened, but for their files.
func (g *Game) Options() Options {
	options := g.options
	options.Files = ruleset.Snapshot{}
	return options
}

// Name returns the game's id.
func (g *Game) Name() string { return g.base.ID }

// Script returns the game's main file.
func (g *Game) Script() files.Script { return g.base }

// RunFile runs one script that need not be a game, with math.random drawing from a seed.
func RunFile(file string, limits limit.Set, seed uint64, print func(line string)) error {
	game := newGame(ruleset.Name{Game: file}, Options{Limits: limits, Print: print})
	game.base = files.AtPath(file)
	rules := newRules(game)
	rules.chance = (*table.Stream)(&seed)
	return rules.runBase()
}
