package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/fault"
	"houserules/runtime/sandbox"
	"houserules/runtime/source"
	"houserules/runtime/table"
)

// load runs the base game and then each variant.
func (r *Rules) load() error {
	if err := r.runBase(); err != nil {
		return err
	}
	if err := r.checkBase(); err != nil {
		return err
	}
	for _, v := range r.game.variants {
		before := r.inventory()
		err := r.runVariant(v)
		if err == nil && !v.cardsSettled {
			v.cardsSettled = true
		}
		if v.unsettled {
			v.unsettled = false
			return errUnsettled
		}
		if err != nil {
			return err
		}
		r.additions = append(r.additions, slices.DeleteFunc(r.inventory(), func(thing string) bool { return slices.Contains(before, thing) }))
	}
	r.findHooks()
	return nil
}

// inventory names the params, components and endings declared so far.
func (r *Rules) inventory() (things []string) {
	add := func(kind string, names []string) {
		for _, name := range names {
			things = append(things, "the "+kind+" "+name)
		}
	}
	add("param", r.paramNames())
	add("component", keysOf(r.componentTable))
	add("ending", r.endingNames())
	return things
}

func (r *Rules) runBase() error {
	chunk, err := r.game.library.main(r.game.base)
	if err != nil {
		return err
	}
	r.folder = r.game.base.Folder
	return r.runChunk(r.state.Load(chunk))
}

func (r *Rules) runChunk(chunk *lua.LFunction) error {
	r.state.ResetSteps()
	err := r.state.Protect(func() {
		r.state.L.Push(chunk)
		r.state.L.Call(0, 0)
	})
	return cmp.Or(r.refused, err)
}

func (r *Rules) checkBase() error {
	top := fault.Place{File: r.game.base.Show()}
	if r.unplayed == nil {
		return r.game.library.faultAt(top, `Begin with: local game = require("game"); game.about { title = "My Game", players = { 2, 4 } }`,
			"this script is not a game: it never calls game.about")
	}
	if err := cmp.Or(r.adoptRules(nil), r.checkStrayHooks()); err != nil {
		return err
	}
	if r.rulesByName["turn"] == nil {
		return r.game.library.faultAt(top, "Write: function rules.turn(player) ... end", "the game has no rule named turn")
	}
	return nil
}

func (r *Rules) runVariant(v *variant) error {
	var chunk *lua.LFunction
	if v.typed != nil {
		compiled, err := r.game.library.edit(v.typed)
		if err != nil {
			return err
		}
		if r.editScope == nil {
			r.editScope = r.Scope()
			r.editScope.RawSetString("variant", r.variantModule())
		}
		chunk = r.state.LoadIn(compiled, r.editScope)
	} else {
		compiled, err := r.game.library.main(v.script)
		if err != nil {
			return err
		}
		chunk = r.state.Load(compiled)
	}
	r.folder, r.running = v.script.Folder, &runningVariant{variant: v}
	defer func() { r.running = nil }()
	if err := r.runChunk(chunk); err != nil {
		return err
	}
	if !r.running.introduced && v.typed == nil {
		return r.game.library.faultAt(fault.Place{File: v.script.Show()},
			fmt.Sprintf(`Begin with: local variant = require("variant"); variant.about { of = %q, summary = "What it changes." }`, r.game.base.ID),
			"this script is not a variant: it never calls variant.about")
	}
	return r.adoptRules(v)
}

// checkRequest refuses what was asked for but that no script, now that all have run, allows.
func (r *Rules) checkRequest() error {
	request, about := r.game.request, r.about
	if request.Players != 0 && request.Players != r.definition.Players {
		if request.Players > request.Limits.Seats && request.Players <= about.MaxPlayers {
			return fault.Usagef("%d players is more than the limit of %d seats; raise it with --max-seats", request.Players, request.Limits.Seats)
		}
		return fault.Usagef("%s is for %s, not %d", r.game.Name(), about.Players(), request.Players)
	}
	for _, set := range request.Sets {
		name, _ := splitSet(set)
		if !strings.HasPrefix(name, cardSetPrefix) && r.param(name) == nil {
			return fault.Usagef("%s has no param %q. %s", r.game.Name(), name, fault.Choices(name, r.paramNames()))
		}
	}
	return r.checkCardSets()
}

// Players gives the player range in words.
func (a About) Players() string {
	switch {
	case a.MinPlayers != a.MaxPlayers:
		return fmt.Sprintf("%d to %d players", a.MinPlayers, a.MaxPlayers)
	case a.MinPlayers == 1:
		return "1 player"
	}
	return fmt.Sprintf("%d players", a.MinPlayers)
}

// seatCount returns the count asked for, or the nearest allowed. A wrong count is refused only
// when every variant has had its say on the range.
func (r *Rules) seatCount() int {
	request := r.game.request
	wanted := max(cmp.Or(request.Players, r.about.MinPlayers), r.about.MinPlayers)
	return min(wanted, r.about.MaxPlayers, request.Limits.Seats, table.MaxSeats)
}

// freeze ends loading: from here on the scripts can keep state only on the table.
func (r *Rules) freeze() {
	r.state.FreezeTable(r.ruleTable, "rules", "Rules are fixed for a whole game. Keep what changes in a game.counter, game.mark, game.token or game.pile.")
	roots := []lua.LValue{r.gameTable, r.ruleTable, r.paramTable}
	for _, rule := range r.ruleList {
		roots = append(roots, rule.layers...)
	}
	for _, invariant := range r.invariants {
		roots = append(roots, invariant.holds)
	}
	for _, module := range r.moduleValues {
		roots = append(roots, module)
	}
	if r.editScope != nil {
		roots = append(roots, r.editScope)
	}
	r.state.Freeze(roots...)
	r.frozenLocals = r.locals()
	r.state.Specialise()
}

// require finds a module among those that Go provides, the running script's folder, the game's
// folder and stdlib.
func (r *Rules) require(L *lua.LState, name string) lua.LValue {
	switch name {
	case "game":
		return r.gameTable
	case "variant":
		if r.running == nil {
			sandbox.FailHint(L, "Name the game first, and this file after -v.", "only a variant can require \"variant\", as it loads")
		}
		return r.variantModule()
	}
	if r.access != loading {
		sandbox.FailHint(L, "Move this line to the top of the file.", "require works only while the game loads")
	}
	path := strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
	folders := []source.Folder{r.folder, r.game.base.Folder, source.Stdlib}
	for _, folder := range folders {
		file, err := r.game.library.script(folder, path)
		if err != nil {
			sandbox.Raise(L, err)
		}
		if file != nil && !r.isVariantFile(file) {
			return r.runModule(L, file)
		}
	}
	names := []string{"game", "variant"}
	for _, folder := range folders {
		names = append(names, source.VariantsIn(folder)...)
	}
	sandbox.FailHint(L, fault.Suggest(name, names), "there is no module %q in %s or stdlib", name, r.folder.Name)
	return lua.LNil
}

func (r *Rules) isVariantFile(file *File) bool {
	return slices.ContainsFunc(r.game.variants, func(v *variant) bool { return v.script.Show() == file.Show() })
}

func (r *Rules) runModule(L *lua.LState, file *File) lua.LValue {
	if value, started := r.modules[file]; started {
		if value == nil {
			sandbox.FailHint(L, "Move what both files need into a third.", "%s requires itself, directly or through another file", file.Show())
		}
		return value
	}
	outer := r.folder
	if r.modules[file] = nil; file.Folder.Name != source.Stdlib.Name {
		r.folder = file.Folder
	}
	L.Push(r.state.Load(file.Chunk))
	L.Call(0, 1)
	value := pop(L)
	if value == lua.LNil {
		value = lua.LTrue
	}
	r.folder, r.modules[file], r.moduleValues = outer, value, append(r.moduleValues, value)
	return value
}
