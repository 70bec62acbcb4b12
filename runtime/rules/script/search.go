package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// guidance holds the rules that only bots call, in games that they imagine.
type guidance struct {
	evaluate, weight, narrowDeal *lua.LFunction

	evaluateSeats, runNarrowDeal func()
	evaluations                  []float64
	// confine is set while rules.narrow_deal runs.
	confine func(card table.Card, pile table.Pile, first, last int)
}

var narrowing = &access{reads | follows, "inside rules.narrow_deal",
	"That rule can only look at the table and call pile:confine."}

func (r *Rules) findGuidance() {
	r.guidance = guidance{evaluate: r.hook("evaluate"), weight: r.hook("weight"), narrowDeal: r.hook("narrow_deal")}
	r.runNarrowDeal = func() { callWith(r.state.L, r.narrowDeal, lua.LNil) }
	r.evaluateSeats = func() {
		for seat := range r.evaluations {
			r.evaluations[seat] = r.numberFrom(r.state.L, "evaluate", callWith(r.state.L, r.evaluate, r.players[seat]))
		}
	}
}

// Guidance reports whether the game has the rules evaluate and weight.
func (r *Rules) Guidance() (evaluates, weighs bool) { return r.evaluate != nil, r.weight != nil }

// Evaluate asks rules.evaluate about each seat. Call it between steps.
func (r *Rules) Evaluate(m *match.Match, values []float64) error {
	r.match, r.table, r.access, r.evaluations = m, m.Table, judging, values
	r.state.ResetSteps()
	return r.state.Protect(r.evaluateSeats)
}

// Weigh asks rules.weight about an option of the pending decision. A fault leaves the step at once.
func (r *Rules) Weigh(d *match.Decision, choice match.Choice) float64 {
	L, arguments := r.asking.thread, 2
	L.Push(r.weight)
	L.Push(r.players[d.Seat])
	if choice == match.Pass {
		L.Push(passName)
	} else {
		candidate := d.Candidate(choice)
		o := &r.asking.offers[candidate.Offer]
		L.Push(o.name)
		for part := range o.parts {
			L.Push(o.domains[part].at(candidate.Picks[part]))
		}
		arguments += o.parts
	}
	L.Call(arguments, 1)
	result := pop(L)
	if result == lua.LNil {
		return 1
	}
	weight := r.numberFrom(L, "weight", result)
	if weight < 0 {
		sandbox.Raise(L, r.blame("weight", faultf("A weight of 0 already means never.", "rules.weight must not be negative, but gave %s", describe(result))))
	}
	return weight
}

var passName lua.LValue = lua.LString(match.PassLabel)

// NarrowDeal runs rules.narrow_deal, if there is one, on a table that a bot has just dealt.
func (r *Rules) NarrowDeal(m *match.Match, confine func(card table.Card, pile table.Pile, first, last int)) error {
	if r.narrowDeal == nil {
		return nil
	}
	defer func() { r.confine = nil }()
	r.match, r.table, r.access, r.confine = m, m.Table, narrowing, confine
	r.state.ResetSteps()
	return r.state.Protect(r.runNarrowDeal)
}

var dealMethods = []method{
	{"confine", reads, 3, func(c call, h *handle) int {
		if c.confine == nil {
			c.fail("It corrects a bot's guess at the hidden cards, and never moves a real one.", "pile:confine can be used only inside rules.narrow_deal")
		}
		sandbox.Charge(c.L, len(c.table.Layout.CardFaces))
		c.confine(c.cardAt(2), h.pile(), c.integer(3)-1, c.integer(4)-1)
		return 0
	}},
}
