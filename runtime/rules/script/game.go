// Package script loads a game and its variants, and binds the table and the turn loop to Lua.
//
// [Load] turns a [Request] into a [Game], which holds every file that the scripts read, so that
// later edits on disk cannot change it. A Game makes [Rules]: one Lua state each, in which the
// game and then its variants have run, and everything that they built is frozen.
//
// The files named api_*.go are the Lua API, one class or module each; stdlib/types documents it.
package script

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// Request names a rule set.
type Request struct {
	// Game and Variants are paths or ids.
	Game     string
	Variants []string
	// Edits are variants typed at the prompt. They come last, and may replace any rule.
	Edits []Edit
	// Sets are PARAM=VALUE or card.NAME.FIELD=VALUE, and overrule every variant.
	Sets []string
	// Players is 0 for the fewest that the game allows.
	Players int
	// Limits is the zero value for the defaults.
	Limits sandbox.Limits

	// As is the id of the game that this one is a copy of, so that its variants apply.
	As string
	// BuiltIn looks up ids among the built-in games and variants alone.
	BuiltIn bool
	// Kept holds files to use as they were once read, whatever is on disk now: see [Game.Pinned].
	Kept []*File
	// Earlier is like Kept, for files that are named as by [Game.Outdated].
	Earlier map[string][]byte
	// Cover compiles the scripts so that [Rules.OnLine] is called.
	Cover bool
	// Print receives what scripts print, from any goroutine. If it is nil they are silent.
	Print func(line string)
}

// Edit is Lua that runs as a variant does, with the names of [Rules.Scope] as its globals.
type Edit struct{ Name, Source string }

// Game is a rule set that has loaded. It is safe for concurrent use.
type Game struct {
	request  Request
	base     files.Script
	variants []*variant
	library  *library
	cardSets []cardEdit
	// settled is set once the variants' edits are all known; nothing changes after that.
	settled bool
	// first describes the game, and never plays.
	first *Rules
}

// errUnsettled restarts a load in which a variant has made an edit that the base game must see.
var errUnsettled = errors.New("a variant made a new edit")

// Load finds and runs a game and its variants. A wrong name or value is a [fault.Usage], and a
// fault in a script or sheet is a [fault.Error].
func Load(request Request) (*Game, error) {
	if request.Limits == (sandbox.Limits{}) {
		request.Limits = sandbox.DefaultLimits()
	}
	g := &Game{request: request, library: newLibrary(request)}
	if err := g.find(); err != nil {
		return nil, err
	}
	if err := g.settle(); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) find() (err error) {
	request := g.request
	if g.base, err = g.findBase(); err != nil {
		return err
	}
	if request.As != "" {
		g.base.ID = request.As
	}
	for _, name := range request.Variants {
		script, err := g.findVariant(name)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(g.variants, func(v *variant) bool { return v.script.File == script.File && v.script.Folder.Dir == script.Folder.Dir }) {
			return fault.Usagef("the variant %s is named twice", script.ID)
		}
		g.variants = append(g.variants, &variant{script: script})
	}
	for _, edit := range request.Edits {
		g.variants = append(g.variants, &variant{script: files.Script{ID: edit.Name, Folder: g.base.Folder}, typed: &edit})
	}
	g.keepEarlier()
	g.cardSets, err = parseCardSets(request.Sets)
	return err
}

func (g *Game) findBase() (files.Script, error) {
	name := g.request.Game
	if shipped, isShipped := files.BuiltInGame(name); g.request.BuiltIn && isShipped {
		return shipped, nil
	}
	found, err := files.FindGame(name)
	if err != nil {
		if deleted, held := g.heldScript(files.GamePlaces(name), func(s files.Script) string { return s.File }); held {
			return deleted, nil
		}
	}
	return found, err
}

func (g *Game) findVariant(name string) (files.Script, error) {
	folders := g.variantFolders()
	found, err := files.FindVariant(g.base, name, folders)
	if err != nil || found.Folder.BuiltIn() {
		places := files.VariantPlaces(name, folders)
		if deleted, held := g.heldScript(places, func(s files.Script) string { return g.prefixOf(s) + s.File }); held {
			return deleted, nil
		}
	}
	return found, err
}

func (g *Game) variantFolders() []files.Folder {
	if g.request.BuiltIn {
		return []files.Folder{files.BuiltInVariants(g.base.ID)}
	}
	return files.VariantFolders(g.base)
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
		if g.request.Print != nil {
			for _, line := range rules.printedAtLoad {
				g.request.Print(line)
			}
		}
		if err == nil {
			err = rules.checkRequest()
		}
		g.first, g.settled = rules, true
		return err
	}
	return &fault.Error{
		Message: fmt.Sprintf("the variants of %s were still making new edits after %d loads", g.Name(), mostLoads),
		Hint:    "A variant runs again with its edits in force. Add each card as it should be, rather than adding it and then changing it.",
	}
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

// Request returns what was asked for, with the number of players filled in.
func (g *Game) Request() Request {
	request := g.request
	request.Players = g.first.definition.Players
	return request
}

// Name returns the game's id.
func (g *Game) Name() string { return g.base.ID }

// Script returns the game's main file.
func (g *Game) Script() files.Script { return g.base }

// AvailableVariants lists the ids of the variants that can be named for this game.
func (g *Game) AvailableVariants() []string { return files.VariantsIn(g.variantFolders()...) }

// RunFile runs one script that need not be a game, with math.random drawing from a seed.
func RunFile(file string, limits sandbox.Limits, seed uint64, print func(line string)) error {
	request := Request{Limits: limits, Print: print}
	rules := newRules(&Game{request: request, base: files.AtPath(file), library: newLibrary(request)})
	rules.chance = (*table.Stream)(&seed)
	return rules.runBase()
}
