package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// guidance holds the rules that only bots call, in games that they imagine.
type guidance struct {
	evaluate, weight, narrowDeal *lua.LFunction

	evaluateSeats, runNarrowDeal func(f *sandbox.Frame)
	evaluations                  []float64
}

var narrowing = &access{reads | follows, "inside rules.narrow_deal",
	"That rule can only look at the table and call pile:confine."}

func (r *Rules) findGuidance() {
	r.guidance = guidance{evaluate: r.hook("evaluate"), weight: r.hook("weight"), narrowDeal: r.hook("narrow_deal")}
	r.runNarrowDeal = func(f *sandbox.Frame) { f.Call(r.narrowDeal, lua.LNil) }
	r.evaluateSeats = func(f *sandbox.Frame) {
		for seat := range r.evaluations {
			r.evaluations[seat] = r.numberFrom(f, "evaluate", f.Call(r.evaluate, r.players[seat]))
		}
	}
}

// Guidance reports whether the game has the rules evaluate and weight.
func (r *Rules) Guidance() (evaluates, weighs bool) { return r.evaluate != nil, r.weight != nil }

// Evaluate asks rules.evaluate about each seat. Call it between steps.
func (r *Rules) Evaluate(m *match.Match, values []float64) error {
	r.context = contextOf(m, judging)
	r.evaluations = values
	r.state.ResetSteps()
	return r.state.Enter(r.evaluateSeats)
}

// Weigh asks rules.weight about an option of the pending decision. A fault leaves the step at once.
func (r *Rules) Weigh(d *match.Decision, choice match.Choice) float64 {
	var buffer [2 + match.MaxParts]lua.LValue
	arguments := append(buffer[:0], r.players[d.Seat], passName)
	if choice != match.Pass {
		candidate := d.Candidate(choice)
		o := &r.asking.offers[candidate.Offer]
		arguments[1] = o.name
		for part := range o.parts {
			arguments = append(arguments, o.domains[part].at(candidate.Picks[part]))
		}
	}
	f := r.asking.frame
	result := f.Call(r.weight, arguments...)
	if result == lua.LNil {
		return 1
	}
	weight := r.numberFrom(f, "weight", result)
	if weight < 0 {
		f.Check(r.blame("weight",
			fault.Hintf("A weight of 0 already means never.", "rules.weight must not be negative, but gave %s",
				describe(result))))
	}
	return weight
}

var passName lua.LValue = lua.LString(match.PassLabel)

// NarrowDeal runs rules.narrow_deal, if there is one, on a table that a bot has just dealt.
func (r *Rules) NarrowDeal(m *match.Match, confine func(card table.Card, pile table.Pile, first, last int)) error {
	if r.narrowDeal == nil {
		return nil
	}
	r.context = contextOf(m, narrowing)
	r.confine = confine
	r.state.ResetSteps()
	return r.state.Enter(r.runNarrowDeal)
}

var dealMethods = []method{
	{"confine", reads, 3, func(c call, h *handle) lua.LValue {
		if c.confine == nil {
			c.Fail("It corrects a bot's guess at the hidden cards, and never moves a real one.",
				"pile:confine can be used only inside rules.narrow_deal")
		}
		c.Charge(len(c.table.Layout.CardFaces))
		c.confine(c.cardAt(2), h.pile(), c.Integer(3)-1, c.Integer(4)-1)
		return nil
	}},
}
