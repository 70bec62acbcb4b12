package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/sandbox"
)

func init() {
	offerClass.name = "offer"
	offerClass.setters = map[string]setter{"when": setFilter, "does": setEffect}
	offerClass.methods = []method{
		{"when", asks, 1, func(c call, h *handle) lua.LValue {
			if o := c.pendingOffer(h); o.filter != nil {
				c.Fail("Put both tests in one function.",
					"the offer %q has a filter already", sandbox.ToString(o.name))
			}
			return setFilter(h.data, c.Function(2))
		}},
		{"does", asks, 1, func(c call, h *handle) lua.LValue {
			if o := c.pendingOffer(h); o.effect != nil {
				c.Fail("Do both things in one function.",
					"the offer %q has an effect already", sandbox.ToString(o.name))
			}
			return setEffect(h.data, c.Function(2))
		}},
	}
}

// setFilter is offer:when, and setEffect is offer:does. Each returns Go's nil in place of failing.
func setFilter(data *lua.LUserData, argument lua.LValue) lua.LValue {
	filter, isFunction := argument.(*lua.LFunction)
	o := handleIn(data).openOffer()
	if !isFunction || o == nil || o.filter != nil {
		return nil
	}
	o.filter, o.filterTakesPlayer = filter, true
	return data
}

func setEffect(data *lua.LUserData, argument lua.LValue) lua.LValue {
	effect, isFunction := argument.(*lua.LFunction)
	o := handleIn(data).openOffer()
	if !isFunction || o == nil || o.effect != nil {
		return nil
	}
	o.effect = effect
	return data
}

// openOffer returns a handle's offer if the running Lua may still change it, and otherwise nil.
func (h *handle) openOffer() *offer {
	if r := h.rules; r.access.allowed&asks != 0 && int(h.id) < len(r.asking.offers) {
		return &r.asking.offers[h.id]
	}
	return nil
}

// offerMethods are the player's methods that build on offers.
var offerMethods = []method{
	{"offer", asks, many, func(c call, h *handle) lua.LValue {
		c.offer(int(h.id))
		return c.offerHandle(len(c.asking.offers) - 1)
	}},
	{"withdraw", asks, 1, withdraw},
	{"take_actions", asks, 2, takeActions},
	{"choose_several", asks, 4, func(c call, h *handle) lua.LValue {
		fewest, most := c.howMany(4)
		return c.chooseSeveral(int(h.id), fewest, most)
	}},
	{"choose_up_to", asks, 4, func(c call, h *handle) lua.LValue {
		return c.chooseSeveral(int(h.id), 0, c.limit(c.Arg(4), 4))
	}},
}

// offerHandle returns the handle of the offer at an index of the coming decision.
func (r *Rules) offerHandle(index int) lua.LValue {
	for len(r.asking.handles) <= index {
		r.asking.handles = append(r.asking.handles, r.newHandle(&offerClass, len(r.asking.handles), nil))
	}
	return r.asking.handles[index]
}

func (c call) pendingOffer(h *handle) *offer {
	if int(h.id) >= len(c.asking.offers) {
		c.Fail("Write it in one go: player:offer(...):does(...)", "this offer has been decided already, or withdrawn")
	}
	return &c.asking.offers[h.id]
}

// withdraw is player:withdraw.
func withdraw(c call, h *handle) lua.LValue {
	a, name := &c.asking, lua.LString(c.Text(2))
	if a.seat != int(h.id) {
		return lua.LFalse
	}
	c.Charge(len(a.offers))
	c.offerHandle(len(a.offers)) // Every offer must have a handle, to move with it.
	kept := 0
	for i := range a.offers {
		if a.offers[i].name != name {
			// Swapping leaves each offer a buffer of its own.
			a.offers[kept], a.offers[i] = a.offers[i], a.offers[kept]
			a.handles[kept] = a.handles[i]
			handleIn(a.handles[kept]).id = int32(kept)
			kept++
		} else {
			handleIn(a.handles[i]).id = math.MaxInt32
		}
	}
	a.handles = a.handles[:kept]
	found := kept < len(a.offers)
	a.offers = a.offers[:kept]
	return lua.LBool(found)
}

const howManyWanted = "a number of choices, or the fewest and the most as in { 1, 3 },"

// howMany reads a count, or a pair of the fewest and the most.
func (c call) howMany(index int) (fewest, most int) {
	pair, isPair := c.Arg(index).(*lua.LTable)
	if !isPair {
		count := c.limit(c.Arg(index), index)
		return count, count
	}
	fewest, most = c.limit(pair.RawGetInt(1), index), c.limit(pair.RawGetInt(2), index)
	if pair.Len() != 2 || fewest > most {
		c.Wrong(index, howManyWanted)
	}
	return fewest, most
}

// limit reads a count, which may be math.huge, that is all or part of an argument.
func (c call) limit(value lua.LValue, index int) int {
	if number, isNumber := value.(lua.LNumber); isNumber && math.IsInf(float64(number), 1) {
		return math.MaxInt32
	}
	count, isWhole := sandbox.WholeNumber(value)
	if !isWhole || count < 0 {
		c.Wrong(index, howManyWanted)
	}
	return count
}

// modeAfter returns the mode of the next of several choices.
func modeAfter(taken, fewest int) match.Mode {
	if taken < fewest {
		return match.IfAble
	}
	return match.May
}

// takeActions is player:take_actions.
func takeActions(c call, h *handle) lua.LValue {
	fewest, most := c.howMany(2)
	offerActions := c.Function(3)
	c.asking.checkNothingPending(c.Frame)
	taken := 0
	for ; taken < most; taken++ {
		c.Call(offerActions, h.data, integer(taken))
		c.asking.checkOffersAreTo(c.Frame, int(h.id))
		candidate := c.decide(int(h.id), modeAfter(taken, fewest))
		if candidate == nil {
			break
		}
		c.take(candidate, false)
	}
	return integer(taken)
}

// chooseSeveral asks for one value of a domain after another, and returns those chosen.
func (c call) chooseSeveral(seat, fewest, most int) lua.LValue {
	a := &c.asking
	a.checkNothingPending(c.Frame)
	var filter *lua.LFunction
	if c.Given(5) {
		filter = c.Function(5)
	}
	var whole domain
	c.readDomain(&whole, 3)
	left := make([]lua.LValue, whole.size())
	for i := range left {
		left[i] = whole.at(i)
	}
	chosen := c.state.NewList(min(most, len(left)))
	for chosen.Len() < most {
		c.Charge(len(left))
		o := c.addOffer(seat)
		o.parts, o.filter, o.chosen = 1, filter, chosen
		o.domains[0].handle = nil
		o.domains[0].list = listOf(c.Rules, left, func(value lua.LValue) lua.LValue { return value })
		candidate := c.decide(seat, modeAfter(chosen.Len(), fewest))
		if candidate == nil {
			break
		}
		index := candidate.Picks[0]
		chosen.Append(c.take(candidate, true))
		left = slices.Delete(left, index, index+1)
	}
	return chosen
}
