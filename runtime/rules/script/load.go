package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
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
			hint := fault.Choices(name, r.paramNames())
			if strings.Contains(name, ".") {
				hint = "To change a card, write " + cardSetPrefix + set + ". " + hint
			}
			return fault.Usagef("%s has no param %q. %s", r.game.Name(), name, hint)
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
	roots = append(roots, r.moduleValues...)
	if r.editScope != nil {
		roots = append(roots, r.editScope)
	}
	r.state.Freeze(roots...)
	r.frozenLocals = r.locals()
	r.state.Specialise()
}
