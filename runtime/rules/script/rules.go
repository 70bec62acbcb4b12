package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/source"
	"houserules/runtime/text/fault"
)

// Rules is one Lua state in which a game has loaded. It belongs to one goroutine, and can play
// any number of matches, a step at a time.
type Rules struct {
	// OnLine, if set in a game loaded with Cover, hears of each line as it runs.
	OnLine func(file string, line int)

	game  *Game
	state *sandbox.State
	declarations
	loader
	handles
	guidance
	viewing

	context

	// stepCount is how many steps these rules have run, in any match.
	stepCount int
	asking    asking
	// choiceTables are lent out by game.simultaneous, and are free again at the next step.
	choiceTables      []*lua.LTable
	simultaneousCalls int
	// survey is set in the rules that play the games of [Game.surveySecrets].
	survey *secretSurvey

	playStep, standSeats func(f *sandbox.Frame)
	standings            []match.Standing
	spaceBuffer          []table.Space
	pileBuffer           []table.Pile
	valueBuffer          []table.Value
	words                words
	// groupTests are kept apart from fieldTests, which have been checked for slips.
	fieldTests, groupTests fieldTests
	fieldRanks             []*fieldRanks
	conditions             map[*Condition]*lua.LFunction
}

// declarations is what the scripts declared as they loaded.
type declarations struct {
	about      About
	definition match.Definition
	unplayed   *table.Table
	params     []*Param
	invariants []invariant
	display    display
	faces      map[string]int // by name and fields
	fields     map[string]int
	// fieldKinds holds, by field, the kinds of value that any card has in it.
	fieldKinds []kinds
	sheetNotes map[table.Pile][]string
	// deckRows holds the rows from which each pile was filled.
	deckRows map[table.Pile][]cardRow
	// deckSheets names the sheet of each deck that is made from one.
	deckSheets map[string]string
	// plainSheets holds the rows of each sheet that is not a deck's, and spaceRows those of each board.
	plainSheets map[string][]cardRow
	spaceRows   map[table.Grid][]cardRow
	// sheetTables holds the origin of each table that game.sheet returned, and usedSheets the sheets
	// of those that have since been made into cards.
	sheetTables map[*lua.LTable]sheetRow
	usedSheets  map[string]bool
	// quantityLike holds, for each deck or sheet, its fields that have one of the quantity's names.
	quantityLike map[string][]string
	// doubts say what in the sheets may not have been meant, and additions what each variant declared.
	doubts    []string
	additions [][]string

	ruleList    []*Rule
	rulesByName map[string]*Rule
	hooks       hooks

	gameTable, ruleTable, paramTable, componentTable *lua.LTable
}

// loader is what matters only while the scripts load.
type loader struct {
	running        *runningVariant
	owner          int // the seat for which game.each_player is declaring, or NoSeat
	labels         map[string]bool
	modules        *source.Modules
	frozenLocals   *lua.LTable // the result of locals, once it can no longer change
	variantTable   *lua.LTable
	deckNames      []string
	declaredSpaces int
	editScope      *lua.LTable
	// appliedEdits holds each card edit that has met its card, and whether any copy of that is in the game.
	appliedEdits map[string]bool
	// misfits holds why a setting has not fitted its param or its cards, or nil once it has fitted any.
	misfits       map[string]error
	printedAtLoad []string
	refused       error // a fault of the request, found while a script ran
}

func newRules(game *Game) *Rules {
	r := &Rules{game: game, conditions: map[*Condition]*lua.LFunction{}}
	r.context = context{access: loading, viewer: table.Omniscient}
	r.owner, r.labels, r.appliedEdits = table.NoSeat, map[string]bool{}, map[string]bool{}
	r.faces, r.fields = map[string]int{}, map[string]int{}
	r.deckRows = map[table.Pile][]cardRow{}
	r.sheetNotes, r.rulesByName = map[table.Pile][]string{}, map[string]*Rule{}
	r.deckSheets = map[string]string{}
	r.plainSheets, r.spaceRows, r.misfits = map[string][]cardRow{}, map[table.Grid][]cardRow{}, map[string]error{}
	r.sheetTables, r.usedSheets = map[*lua.LTable]sheetRow{}, map[string]bool{}
	r.quantityLike = map[string][]string{}
	limits := game.options.Limits
	r.definition.MaxTurns, r.definition.MaxCandidates = limits.Turns, limits.Candidates
	r.state = sandbox.NewState(sandbox.Options{
		Limits: limits, Print: r.print, Random: r.random, Require: r.require, Modules: builtInModules,
		Cover: func(file string, line int) {
			if r.OnLine != nil {
				r.OnLine(file, line)
			}
		},
	})
	r.asking.rules = r
	r.playStep, r.standSeats = r.runStep, r.fillStandings
	r.bindClasses()
	r.bindGameModule()
	return r
}

// Game returns the rule set that these rules were loaded from.
func (r *Rules) Game() *Game { return r.game }

// Definition returns what is fixed about the rule set.
func (r *Rules) Definition() *match.Definition { return &r.definition }

// Unplayed returns the table before setup. Callers must not change it.
func (r *Rules) Unplayed() *table.Table { return r.unplayed }

func (r *Rules) print(line string) {
	switch print := r.game.options.Print; {
	case r.access == loading && r.chance == nil:
		r.printedAtLoad = append(r.printedAtLoad, line)
	case print != nil && (r.match == nil || !r.match.Quiet):
		print(line)
	}
}

func (r *Rules) random(L *lua.LState, bound int) int {
	if r.chance != nil {
		return r.chance.Below(bound)
	}
	r.permit(sandbox.FrameOf(L), changes, "math.random")
	return r.table.Random(bound)
}

// Run plays the match's current step.
func (r *Rules) Run(m *match.Match) error {
	r.context = contextOf(m, playing)
	r.asking.offers = r.asking.offers[:0]
	err := r.state.Enter(r.playStep)
	r.state.Guard(nil)
	if err != nil && err != sandbox.ErrUnwound { //nolint:errorlint // returned bare, on a hot path
		return err
	}
	return nil
}

func (r *Rules) runStep(f *sandbox.Frame) {
	m := r.match
	r.simultaneousCalls = 0
	r.stepCount++
	r.state.BeginStep()
	if hook := r.hooks.steps[m.Step]; hook != nil {
		result := f.Call(hook, r.stepArgument())
		if name, isText := result.(lua.LString); isText {
			r.checkNoEndingMeant(f, string(name))
		}
		r.asking.checkNothingPending(f)
	}
	if r.hooks.ending != nil && m.Step >= match.PhaseStart && m.Turns > 0 && !m.Over() {
		r.access = judging
		r.askEnding(f)
	}
}

// askEnding ends the game if rules.ending names an ending.
func (r *Rules) askEnding(f *sandbox.Frame) {
	results := f.CallAll(r.hooks.ending)
	if len(results) == 0 || !lua.LVAsBool(results[0]) {
		return
	}
	winners := lua.LNil
	if len(results) > 1 {
		winners = results[1]
	}
	if err := r.finish(results[0], winners); err != nil {
		f.Check(r.blame("ending", err))
	}
}

// checkNoEndingMeant fails if the running step's rule has returned the name of an ending.
func (r *Rules) checkNoEndingMeant(f *sandbox.Frame, result string) {
	if slices.Contains(r.endingNames(), result) {
		hook := HookNames[r.match.Step]
		f.Check(r.blame(hook, fault.Hintf(`Write: game.finish("`+result+`")`,
			"rules.%s cannot end the game by returning %q", hook, result)))
	}
}

func (r *Rules) stepArgument() lua.LValue {
	switch m := r.match; m.Step {
	case match.Turn:
		return r.players[m.Seat]
	case match.RoundStart, match.RoundEnd:
		return integer(m.Round)
	case match.PhaseStart, match.PhaseEnd:
		return r.phase()
	}
	return lua.LNil
}

func (r *Rules) phase() lua.LValue {
	if len(r.definition.Phases) == 0 {
		return lua.LNil
	}
	return r.words.of(r.definition.Phases[r.match.Phase]).value
}
