package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// This file lets Lua from outside the rules, such as a test or a hand edit, act on a match.

// BindMatch lets Lua in another state, such as a test's, use these rules' handles and functions on a
// match, until the rules next run. A decider that calls it must unbind before it returns.
func (r *Rules) BindMatch(m *match.Match) (unbind func()) {
	outer, mark := r.context, r.state.UsePool(false)
	r.context = contextOf(m, editing)
	return func() {
		r.context = outer
		r.state.Release(mark)
	}
}

// EditTable runs Lua that may change a match's table, with the names of [Rules.Scope].
func (r *Rules) EditTable(m *match.Match, source string) error {
	chunk, err := sandbox.Compile("edit", []byte(source), sandbox.CompileOptions{Limits: r.game.options.Limits})
	if err != nil {
		return err
	}
	return r.Visit(m, Visit{Viewer: table.Omniscient, Edits: true}, func(L *lua.LState) {
		sandbox.FrameOf(L).Call(r.state.LoadIn(chunk, r.Scope()))
	})
}

// Reoffer brings the decision in progress up to date with a table that a decider has edited.
// Piles and selections of spaces are read again; a list that the rule made stays as it was.
func (r *Rules) Reoffer(decision *match.Decision) error {
	for i := range r.asking.offers {
		offer := &r.asking.offers[i]
		for part := range offer.parts {
			decision.Offers[i].Sizes[part] = offer.domains[part].size()
		}
	}
	return decision.Recount()
}

// CoverLoading loads the scripts once more, and tells of each line that this runs.
func (g *Game) CoverLoading(onLine func(file string, line int)) error {
	rules := newRules(g)
	rules.OnLine = onLine
	return rules.load()
}
