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
	// handles holds the handle for each index of offers.
	handles []*lua.LUserData
}

type offer struct {
	name    lua.LValue
	parts   int
	domains [match.MaxParts]domain
	// filter gets an option's parts: after the player if filterTakesPlayer, and before chosen if that is set.
	filter            *lua.LFunction
	filterTakesPlayer bool
	// runFilter is the filter, ready to call, once it has been needed.
	runFilter *sandbox.Callable
	// chosen holds the earlier choices of player:choose_several.
	chosen *lua.LTable
	// effect, if set, is called with the player and the parts of the option that is taken.
	effect *lua.LFunction
}

const mostOffers = 100_000

// addOffer adds an offer with no parts to the coming decision. Its name is the call's second argument.
func (c call) addOffer(seat int) *offer {
	a := &c.asking
	a.checkOffersAreTo(c.Frame, seat)
	if len(a.offers) >= mostOffers {
		c.Fail("", "the decision has more than the limit of %d offers", mostOffers)
	}
	name := c.Arg(2)
	if text, isText := name.(lua.LString); !isText || text == "" {
		c.Wrong(2, `a name for the option, such as "play",`)
	}
	a.seat = seat
	if len(a.offers) == cap(a.offers) {
		a.offers = slices.Grow(a.offers, 1)
	}
	a.offers = a.offers[:len(a.offers)+1] // This keeps the domains' old buffers.
	o := &a.offers[len(a.offers)-1]
	o.name, o.parts, o.filterTakesPlayer = name, 0, false
	o.filter, o.runFilter, o.chosen, o.effect = nil, nil, nil, nil
	return o
}

// offer reads a name, domains and a filter, and adds them to the coming decision.
func (c call) offer(seat int) {
	o, last := c.addOffer(seat), c.Count()
	if filter, isFunction := c.Arg(last).(*lua.LFunction); isFunction {
		o.filter = filter
		last--
	}
	if last-2 > match.MaxParts {
		c.Fail("Split it into several decisions.", "an option can have at most %d parts", match.MaxParts)
	}
	o.parts = last - 2
	for part := range o.parts {
		c.readDomain(&o.domains[part], part+3)
	}
}

func (c call) readDomain(d *domain, index int) {
	switch value := c.Arg(index).(type) {
	case *lua.LTable:
		d.list, d.handle = value, nil
		if value.MaxN() > 0 {
			return
		}
		if key, _ := value.Next(lua.LNil); key == lua.LNil {
			return
		}
	case *lua.LUserData:
		d.list, d.handle = nil, handleOf(value)
		if d.handle != nil && d.handle.class.items != nil {
			return
		}
	}
	c.Wrong(index, "a list, a pile, a series or spaces such as board.vacant")
}

// checkOffersAreTo fails if another seat has offers that it has not been asked to choose among.
func (a *asking) checkOffersAreTo(f *sandbox.Frame, seat int) {
	if a.seat != seat {
		a.checkNothingPending(f)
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
	candidate := c.decide(seat, mode)
	if candidate == nil {
		return lua.LNil
	}
	return c.take(candidate, direct)
}

// decide puts the offers made so far to a seat. It returns the option for [call.take], or nil for none.
func (c call) decide(seat int, mode match.Mode) *match.Candidate {
	a := &c.asking
	decision := c.match.Prepare(seat, mode, a)
	if cap(decision.Offers) < len(a.offers) {
		decision.Offers = make([]match.Offer, 2*len(a.offers))
	}
	decision.Offers = decision.Offers[:len(a.offers)]
	for i := range a.offers {
		o, offered := &a.offers[i], &decision.Offers[i]
		offered.Name, offered.Parts, offered.Filtered = string(o.name.(lua.LString)), o.parts, o.filter != nil
		for part := range o.parts {
			offered.Sizes[part] = o.domains[part].size()
		}
	}
	outer := c.access
	a.frame, c.access = c.Frame, filtering
	c.state.Guard(a)
	choice, err := c.match.Ask()
	c.state.Guard(nil)
	c.access = outer
	if err != nil {
		if c.match.Abandoned() {
			sandbox.Unwind()
		}
		c.Check(err)
	}
	c.Charge(stepsPerDecision + stepsPerCandidate*decision.Candidates())
	if choice < 0 {
		a.offers = a.offers[:0]
		return nil
	}
	return decision.Candidate(choice)
}

// These make an endless loop of decisions reach the limit on steps soon. Every candidate is
// charged, since a decider may filter them all.
const (
	stepsPerDecision  = 20
	stepsPerCandidate = 2
)

// take ends the decision, and runs the effect of the option that was chosen. It returns the
// option's parts, after its name if the decision was made of offers.
func (c call) take(candidate *match.Candidate, direct bool) lua.LValue {
	a := &c.asking
	o := &a.offers[candidate.Offer]
	var buffer [1 + match.MaxParts]lua.LValue
	values := buffer[:1+o.parts]
	for part := range o.parts {
		value := o.domains[part].at(candidate.Picks[part])
		if !hasLabel(value) {
			a.labelValue(o, value)
		}
		values[1+part] = value
	}
	name, effect := o.name, o.effect
	a.offers = a.offers[:0]
	if effect != nil {
		values[0] = c.players[a.seat]
		c.Call(effect, values...)
	}
	values[0] = name
	if direct {
		values = values[1:]
	}
	switch len(values) {
	case 0:
		return lua.LTrue
	case 1:
		return values[0]
	}
	return c.Results(values...)
}

// Allows runs an offer's filter on a candidate.
func (a *asking) Allows(candidate *match.Candidate) bool {
	o := &a.offers[candidate.Offer]
	if o.runFilter == nil {
		o.runFilter = a.frame.Resolve(o.filter)
	}
	next, count := a.frame.Next(nil), uint8(0)
	if o.filterTakesPlayer {
		next.Slots[0] = a.rules.players[a.seat]
		count++
	}
	for part := range o.parts {
		next.Slots[count] = o.domains[part].at(candidate.Picks[part])
		count++
	}
	if o.chosen != nil {
		next.Slots[count] = o.chosen
		count++
	}
	result := next.Run(o.runFilter, int(count))
	if truth, isBool := result.(lua.LBool); isBool {
		return bool(truth)
	}
	return sandbox.Answer(a.frame, o.filter, next.First(result))
}

// Roots passes the filters and the lists on offer, through which a filter could leave a trace.
func (a *asking) Roots(reach func(lua.LValue)) {
	for i := range a.offers {
		o := &a.offers[i]
		if o.filter != nil {
			reach(o.filter)
		}
		if o.chosen != nil {
			reach(o.chosen)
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
	const hint = "A filter runs for some options, in any order, or for all, so it may only look. " +
		"Work the value out again after the choice."
	sandbox.FailHint(L, hint, "%s was made outside this option filter, so it cannot be changed inside it", what)
}

// Value returns one value of an offer's domain.
func (a *asking) Value(offer, part, index int) table.Value {
	o := &a.offers[offer]
	d := &o.domains[part]
	if d.handle != nil {
		return d.component(index)
	}
	item := d.at(index)
	value := a.labelValue(o, item)
	if _, isTable := item.(*lua.LTable); isTable && value.Kind == table.KindText && index > 0 {
		if earlier := d.namesakes(index, value.Text); earlier > 0 { // or bots would take them for one option
			value.Text += fmt.Sprintf(" #%d", earlier+1)
		}
	}
	return value
}

// hasLabel reports whether a value surely has a label, so that labelValue need not check it.
func hasLabel(value lua.LValue) bool {
	switch value.(type) {
	case *lua.LUserData, lua.LString:
		return true
	}
	return false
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
		a.frame.Fail("Each option needs a label. Choose among "+storableKinds+", or tables that have a name.",
			"the option %q cannot be made of %s", sandbox.ToString(o.name), what)
	}
	return value
}
