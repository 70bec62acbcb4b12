package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/compile"
	"houserules/runtime/rules/source"
	"houserules/runtime/text/fault"
)

// load runs the scripts. A setting that fits nothing is the first fault, as it may cause others.
func (r *Rules) load() error {
	err := r.runScripts()
	if errors.Is(err, errUnsettled) {
		return err
	}
	return cmp.Or(r.firstMisfit(), err)
}

// runScripts runs the base game and then each variant.
func (r *Rules) runScripts() error {
	if err := r.runBase(); err != nil {
		return err
	}
	if err := r.checkBase(); err != nil {
		return err
	}
	for _, v := range r.game.variants {
		before := r.inventory()
		err := r.runVariant(v)
		if err == nil && !v.cardsSettled { // A settled game is shared, and must not be written to.
			v.cardsSettled = true
		}
		if v.unsettled {
			v.unsettled = false
			return errUnsettled
		}
		if err != nil {
			return err
		}
		added := slices.DeleteFunc(r.inventory(), func(thing string) bool { return slices.Contains(before, thing) })
		r.additions = append(r.additions, added)
	}
	r.table.Layout.SeparateNamesakes()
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
	chunk, err := r.game.sources.Main(r.game.base)
	if err != nil {
		return err
	}
	r.modules = &source.Modules{State: r.state, Cache: r.game.sources, Game: r.game.base.Folder}
	for _, v := range r.game.variants {
		r.modules.Exclude(v.script)
	}
	r.modules.Enter(r.game.base)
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
	top := fault.Location{File: r.game.base.Show()}
	if r.unplayed == nil {
		const hint = `Begin with: local game = require("game"); game.about { title = "My Game", players = { 2, 4 } }`
		return r.game.sources.ErrorAt(top, hint, "this script is not a game: it never calls game.about")
	}
	if err := cmp.Or(r.adoptRules(nil), r.checkStrayHooks()); err != nil {
		return err
	}
	if r.rulesByName["turn"] == nil {
		return r.game.sources.ErrorAt(top, "Write: function rules.turn(player) ... end",
			"the game has no rule named turn")
	}
	return nil
}

func (r *Rules) runVariant(v *variant) error {
	var chunk *lua.LFunction
	if v.isEdit {
		compiled, err := r.game.sources.Edit(v.script.ID, v.source)
		if err != nil {
			return err
		}
		if r.editScope == nil {
			r.editScope = r.Scope()
			r.editScope.RawSetString("variant", r.variantModule())
		}
		chunk = r.state.LoadIn(compiled, r.editScope)
	} else {
		compiled, err := r.game.sources.Main(v.script)
		if err != nil {
			return err
		}
		chunk = r.state.Load(compiled)
	}
	r.modules.Enter(v.script)
	r.running = &runningVariant{variant: v, timesSet: map[string]int{}}
	defer func() { r.running = nil }()
	if err := r.runChunk(chunk); err != nil {
		return err
	}
	if !r.running.introduced && !v.isEdit {
		hint := `Begin with: local variant = require("variant"); ` +
			fmt.Sprintf(`variant.about { of = %q, summary = "What it changes." }`, r.game.base.ID)
		return r.game.sources.ErrorAt(fault.Location{File: v.script.Show()}, hint,
			"this script is not a variant: it never calls variant.about")
	}
	return r.adoptRules(v)
}

// checkName refuses what was asked for but that no script, now that all have run, allows.
func (r *Rules) checkName() error {
	players, mostSeats := r.game.name.Players, r.game.options.Limits.Seats
	if players != 0 && players != r.definition.Players {
		if players > mostSeats && players <= r.about.MaxPlayers {
			return fault.Usagef("%d players is more than the limit of %d seats; raise it with --max-seats",
				players, mostSeats)
		}
		return fault.Usagef("%s is for %s, not %d", r.game.Name(), r.about.Players(), players)
	}
	for _, set := range r.game.name.Sets {
		if _, _, isCard := set.Card(); isCard || r.param(set.Name) != nil {
			continue
		}
		hint := fault.Choices(set.Name, r.paramNames())
		if strings.Contains(set.Name, ".") {
			hint = "To change a card, write " + ruleset.CardPrefix + set.String() + ". " + hint
		} else if fault.Suggest(set.Name, r.paramNames()) == "" {
			hint += " If it belongs to a variant, add that variant too."
		}
		return fault.Usagef("%s has no param %q. %s", r.game.Name(), set.Name, hint)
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
	wanted := max(cmp.Or(r.game.name.Players, r.about.MinPlayers), r.about.MinPlayers)
	return min(wanted, r.about.MaxPlayers, r.game.options.Limits.Seats, table.MaxSeats)
}

// freeze ends loading: from here on the scripts can keep state only on the table.
func (r *Rules) freeze() {
	r.state.FreezeTable(r.ruleTable, "rules",
		"Rules are fixed for a whole game. Keep what changes in a game.counter, game.mark, game.token or game.pile.")
	roots := []lua.LValue{r.gameTable, r.ruleTable, r.paramTable}
	for _, rule := range r.ruleList {
		roots = append(roots, rule.layers...)
	}
	for _, invariant := range r.invariants {
		roots = append(roots, invariant.holds)
	}
	roots = append(roots, r.modules.Values()...)
	if r.editScope != nil {
		roots = append(roots, r.editScope)
	}
	r.state.Freeze(roots...)
	r.frozenLocals = r.locals()
	if !r.game.options.Interpret {
		compile.Attach(r.state)
	}
}
