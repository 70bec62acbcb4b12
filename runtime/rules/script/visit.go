package script

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// Visit says how Lua that is no part of the rules may use a match.
type Visit struct {
	// Viewer is the seat through whose eyes it looks, or table.Omniscient. To a seat, a card that
	// it does not know is a hidden card, and a hidden counter or mark is nil.
	Viewer int
	// Edits lets it change the table, all of which it then sees. It can never ask a question.
	Edits bool
}

// Inspection looks at everything and changes nothing.
var Inspection = Visit{Viewer: table.Omniscient}

// State returns the Lua state, for loading chunks to run in [Rules.Visit].
func (r *Rules) State() *sandbox.State { return r.state }

// Visit runs body on a Lua thread of its own, against a match of these rules. It may be called
// between steps, after a stopped step, or from a decider.
func (r *Rules) Visit(m *match.Match, visit Visit, body func(L *lua.LState)) error {
	if visit.Edits {
		return r.runAside(contextOf(m, editing), body)
	}
	return r.runAside(r.seenBy(visit.Viewer, m, looking), body)
}

// runAside runs body in a context of its own, and leaves any waiting turn as it was.
func (r *Rules) runAside(within context, body func(L *lua.LState)) error {
	outer := r.context
	defer func() { r.context = outer }()
	r.context = within
	err := r.state.OnSpareThread(func(L *lua.LState) {
		r.state.UsePool(within.advising) // A bot is frozen, so it can keep nothing that it makes.
		body(L)
	})
	if err != nil && !errors.Is(err, sandbox.ErrUnwound) {
		return err
	}
	return nil
}

// Scope returns new globals for Lua typed by a user: game, rules, params, list, players, P1 and
// on, every component by its name, the file-level locals that the rules use, and what edits define.
func (r *Rules) Scope() *lua.LTable {
	scope := r.state.L.NewTable()
	scope.RawSetString(sandbox.ListModule, r.state.Lists())
	for _, names := range []*lua.LTable{r.componentTable, r.locals(), r.typedGlobals()} {
		for name, value := range sandbox.Entries(names) {
			scope.RawSet(name, value)
		}
	}
	for seat, player := range r.players {
		scope.RawSetString(table.SeatLabel(seat), player)
	}
	scope.RawSetString("players", r.gameTable.RawGetString("players"))
	scope.RawSetString("game", r.gameTable)
	scope.RawSetString("rules", r.ruleTable)
	scope.RawSetString("params", r.paramTable)
	return scope
}

// Condition is a Lua expression about a match. It is safe for concurrent use.
type Condition struct{ chunk *sandbox.Chunk }

// Condition compiles an expression, which sees the names of [Rules.Scope].
func (g *Game) Condition(expression string) (*Condition, error) {
	chunk, err := sandbox.Compile("condition", []byte("return "+expression),
		sandbox.CompileOptions{Limits: g.options.Limits})
	return &Condition{chunk}, err
}

// Holds evaluates the condition on a match of a script's rules, as a viewer sees it.
func (c *Condition) Holds(m *match.Match, viewer int) (holds bool, err error) {
	r, isScript := m.Rules.(*Rules)
	if !isScript {
		return false, errors.New("only a scripted game can evaluate Lua")
	}
	if r.conditions[c] == nil {
		r.conditions[c] = r.state.LoadIn(c.chunk, r.Scope())
	}
	err = r.Visit(m, Visit{Viewer: viewer}, func(L *lua.LState) {
		holds = lua.LVAsBool(callWith(L, r.conditions[c], lua.LNil))
	})
	return holds, err
}

type invariant struct {
	claim string
	holds *lua.LFunction
	place fault.Location
}

// ErrInvariant is the cause of the fault for a broken invariant.
var ErrInvariant = errors.New("an invariant is broken")

// CheckInvariants returns a fault for the first declared invariant that does not hold.
func (r *Rules) CheckInvariants(m *match.Match) error {
	for _, invariant := range r.invariants {
		holds := false
		if err := r.Visit(m, Inspection, func(L *lua.LState) {
			holds = lua.LVAsBool(callWith(L, invariant.holds, lua.LNil))
		}); err != nil {
			return m.Locate(err)
		}
		if !holds {
			message := fmt.Sprintf("the invariant %q is broken", invariant.claim)
			return m.Locate(r.place(&fault.Error{Message: message, Cause: ErrInvariant}, invariant.place))
		}
	}
	return nil
}
