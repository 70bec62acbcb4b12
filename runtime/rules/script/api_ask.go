package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// asking holds the offers made to one seat, and is their decision's [match.Source].
type asking struct {
	rules *Rules
	// frame is that of the call that is asking.
	frame  *sandbox.Frame
	seat   int
	offers []offer
}

type offer struct {
	name    lua.LValue
	parts   int
	domains [match.MaxParts]domain
	filter  *lua.LFunction
}

const mostOffers = 100_000

// offer reads a name, domains and a filter, and adds them to the coming decision.
func (c call) offer(seat int) {
	a := &c.asking
	if len(a.offers) > 0 && a.seat != seat {
		a.checkNothingPending(c.Frame)
	}
	if len(a.offers) >= mostOffers {
		c.Fail("", "the decision has more than the limit of %d offers", mostOffers)
	}
	name, last := c.Arg(2), c.Count()
	if text, isText := name.(lua.LString); !isText || text == "" {
		c.Wrong(2, `a name for the option, such as "play",`)
	}
	if a.seat = seat; len(a.offers) < cap(a.offers) {
		a.offers = a.offers[:len(a.offers)+1] // keeps the old buffers of spaces
	} else {
		a.offers = append(a.offers, offer{})
	}
	o := &a.offers[len(a.offers)-1]
	o.name = name
	if o.filter, _ = c.Arg(last).(*lua.LFunction); o.filter != nil {
		last--
	}
	if o.parts = last - 2; o.parts > match.MaxParts {
		c.Fail("Split it into several decisions.", "an option can have at most %d parts", match.MaxParts)
	}
	for part := range o.parts {
		d := &o.domains[part]
		switch value := c.Arg(part + 3).(type) {
		case *lua.LTable:
			d.list, d.handle = value, nil
			if value.Len() > 0 {
				continue
			} else if key, _ := value.Next(lua.LNil); key == lua.LNil {
				continue
			}
		case *lua.LUserData:
			if d.list, d.handle = nil, handleOf(value); d.handle != nil && d.handle.class.items != nil {
				continue
			}
		}
		c.Wrong(part+3, "a list, a pile, a series or spaces such as board.vacant")
	}
}

func (a *asking) checkNothingPending(f *sandbox.Frame) {
	if len(a.offers) > 0 {
		player := table.SeatLabel(a.seat)
		f.Fail("Follow the offers with player:choose(), player:may() or player:choose_if_able().",
			"%s was offered %q, but never asked to choose", player, sandbox.ToString(a.offers[0].name))
	}
}

// ask puts a decision to a seat: the one in the arguments, or else the offers made so far.
func (c call) ask(seat int, mode match.Mode) lua.LValue {
	a, direct := &c.asking, c.Count() > 1
	if direct || a.seat != seat {
		a.checkNothingPending(c.Frame)
	}
	if direct {
		c.offer(seat)
	}
	decision := c.match.Prepare(seat, mode, a)
	decision.Offers = slices.Grow(decision.Offers, len(a.offers))[:len(a.offers)]
	for i := range a.offers {
		o, offered := &a.offers[i], &decision.Offers[i]
		offered.Name, offered.Parts, offered.Filtered = string(o.name.(lua.LString)), o.parts, o.filter != nil
		for part := range o.parts {
			offered.Sizes[part] = o.domains[part].size()
			if c.table.Watches(seat) {
				o.domains[part].fanOut(c.table, seat, offered.Sizes[part])
			}
		}
	}
	outer := c.access
	a.frame, c.access = c.Frame, filtering
	c.state.Guard(a)
	choice, err := c.match.Ask()
	c.state.Guard(nil)
	c.state.Waited()
	c.access = outer
	if err != nil {
		if c.match.Abandoned() {
			sandbox.Unwind()
		}
		c.Check(err)
	}
	c.Charge(stepsPerDecision + stepsPerCandidate*decision.Candidates())
	results := lua.LNil
	if choice >= 0 {
		results = c.chosen(decision.Candidate(choice), direct)
	}
	a.offers = a.offers[:0]
	return results
}

// These make an endless loop of decisions reach the limit on steps soon. Every candidate is
// charged, since a decider may filter them all, and a simple filter counts no steps of its own.
const (
	stepsPerDecision  = 20
	stepsPerCandidate = 2
)

// chosen returns the results of a decision: the option's parts, after its name if it was an offer.
func (c call) chosen(candidate *match.Candidate, direct bool) lua.LValue {
	o := &c.asking.offers[candidate.Offer]
	var buffer [1 + match.MaxParts]lua.LValue
	results := buffer[:0]
	switch {
	case !direct:
		results = append(results, o.name)
	case o.parts == 0:
		return lua.LTrue
	}
	for part := range o.parts {
		value := o.domains[part].at(candidate.Picks[part])
		if _, isHandle := value.(*lua.LUserData); !isHandle {
			c.asking.labelValue(o, value)
		}
		results = append(results, value)
	}
	if len(results) == 1 {
		return results[0]
	}
	return c.Results(results...)
}

// Allows runs an offer's filter on a candidate.
func (a *asking) Allows(candidate *match.Candidate) bool {
	o := &a.offers[candidate.Offer]
	var parts [match.MaxParts]lua.LValue
	for part := range o.parts {
		parts[part] = o.domains[part].at(candidate.Picks[part])
	}
	return lua.LVAsBool(a.frame.Call(o.filter, parts[:o.parts]...))
}

// Roots passes the filters and the lists on offer, through which a filter could leave a trace.
func (a *asking) Roots(reach func(lua.LValue)) {
	for i := range a.offers {
		o := &a.offers[i]
		if o.filter != nil {
			reach(o.filter)
		}
		for _, d := range o.domains[:o.parts] {
			if d.list != nil {
				reach(d.list)
			}
		}
	}
}

// Refuse fails for a filter that changes a local or a table of the turn.
func (*asking) Refuse(L *lua.LState, what string) {
	sandbox.FailHint(L, "A filter runs for some options, in any order, or for all, so it may only look. Work the value out again after the choice.",
		"%s was made outside this option filter, so it cannot be changed inside it", what)
}

// Value returns one value of an offer's domain.
func (a *asking) Value(offer, part, index int) table.Value {
	o := &a.offers[offer]
	item := o.domains[part].at(index)
	value := a.labelValue(o, item)
	if item.Type() == lua.LTTable && value.Kind == table.KindText {
		if earlier := o.domains[part].namesakes(index); earlier > 0 { // or bots would take them for one option
			value.Text += fmt.Sprintf(" #%d", earlier+1)
		}
	}
	return value
}

// labelValue returns what stands for a value in a label. A table stands by its name.
func (a *asking) labelValue(o *offer, item lua.LValue) table.Value {
	named, isTable := item.(*lua.LTable)
	if isTable {
		item = named.RawGetString("name")
	}
	value, ok := FromLua(item)
	if !ok || value.Kind == table.None {
		what := describe(item)
		if isTable {
			what = "a table with no name field"
		}
		a.frame.Fail(fmt.Sprintf("Each option needs a label. Choose among %s, or tables that have a name.", storableKinds),
			"the option %q cannot be made of %s", sandbox.ToString(o.name), what)
	}
	return value
}
