package spec

import (
	"errors"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// expectation is what expect returns: a value that waits to be told what it should be.
type expectation struct {
	file   *fileRun
	actual lua.LValue
}

func (*expectation) String() string   { return "an expectation" }
func (*expectation) TypeName() string { return "expectation" }

// matcher fails the test unless the expectation holds. Its arguments begin at 1.
type matcher func(e *expectation, L *lua.LState)

func unfinishedExpect(place fault.Place) error {
	return &fault.Error{Place: place, Message: "this expect checks nothing", Hint: "Say what the value should be: expect(value):is(8)"}
}

func (f *fileRun) expect(L *lua.LState) int {
	running := f.running(L, "expect")
	if running.unfinished != nil {
		sandbox.Raise(L, unfinishedExpect(*running.unfinished))
	}
	e, place := &expectation{file: f, actual: L.Get(1)}, sandbox.Caller(L)
	running.unfinished = &place
	matchers := valueMatchers
	if t, isScenario := ours[*scenario](e.actual); isScenario {
		matchers, running.scenario = scenarioMatchers, t
	} else if _, isFigure := ours[*figures](e.actual); isFigure {
		matchers = figureMatchers
	}
	var self *lua.LUserData
	self = object(L, e, func(L *lua.LState, name string) lua.LValue {
		if matchers[name] == nil {
			sandbox.FailHint(L, fault.Choices(name, sortedKeys(matchers)), "there is no expectation %q for %s", name, sandbox.TypeName(e.actual))
		}
		running.unfinished = nil
		return method(L, e, name, func(L *lua.LState) int {
			if most, bounded := mostArguments[name]; bounded && L.GetTop() > most {
				sandbox.FailHint(L, "Write another expectation for it. They chain.", "%s would ignore %s", name, show(L.Get(most+1)))
			}
			running.expectations++
			matchers[name](e, L)
			return push(L, self)
		})
	})
	return push(L, self)
}

// mostArguments bounds the matchers that read a fixed number.
var mostArguments = map[string]int{
	"is_above": 1, "is_below": 1, "is_near": 2, "fails": 1,
	"score": 2, "count": 2, "value": 2, "mark": 3, "turn": 1, "asks": 1,
}

var valueMatchers = map[string]matcher{
	"is": func(e *expectation, L *lua.LState) {
		if wanted := operand(L); !same(e.actual, wanted, deepest) {
			sandbox.Fail(L, "expected %s, but got %s", show(wanted), showContents(e.actual, wanted))
		}
	},
	"is_not": func(e *expectation, L *lua.LState) {
		unwanted := operand(L)
		if hinter, hints := ours[sandbox.NumberHinter](e.actual); hints && hinter.NumberHint() != "" && unwanted.Type() == lua.LTNumber {
			sandbox.FailHint(L, hinter.NumberHint(), "%s is never a number, so this could never fail", sandbox.TypeName(e.actual))
		}
		if e.actual.Type() == lua.LTTable && unwanted.Type() == lua.LTNumber {
			sandbox.FailHint(L, "Count a list with #.", "a table is never a number, so this could never fail")
		}
		if same(e.actual, unwanted, deepest) || kindOf(e.actual) == table.KindCard && slices.Contains(e.cardsNamed(L, unwanted), e.actual) {
			sandbox.Fail(L, "expected anything but %s, but got %s", show(unwanted), show(e.actual))
		}
	},
	"is_above": func(e *expectation, L *lua.LState) {
		if e.number(L) <= asNumber(L, L.Get(1), "the bound") {
			sandbox.Fail(L, "expected more than %s, but got %s", show(L.Get(1)), show(e.actual))
		}
	},
	"is_below": func(e *expectation, L *lua.LState) {
		if e.number(L) >= asNumber(L, L.Get(1), "the bound") {
			sandbox.Fail(L, "expected less than %s, but got %s", show(L.Get(1)), show(e.actual))
		}
	},
	"is_near": func(e *expectation, L *lua.LState) {
		if math.Abs(e.number(L)-asNumber(L, L.Get(1), "the target")) > asNumber(L, L.Get(2), "the margin") {
			sandbox.Fail(L, "expected within %s of %s, but got %s", show(L.Get(2)), show(L.Get(1)), show(e.actual))
		}
	},
	"has": func(e *expectation, L *lua.LState) {
		for _, item := range someArguments(L, 1, "item") {
			if !e.contains(L, item) {
				sandbox.Fail(L, "expected %s among %s", show(item), showContents(e.actual, L.NewTable()))
			}
		}
	},
	"lacks": func(e *expectation, L *lua.LState) {
		for _, item := range someArguments(L, 1, "item") {
			if e.contains(L, item) {
				sandbox.Fail(L, "expected no %s among %s", show(item), showContents(e.actual, L.NewTable()))
			}
		}
	},
	"fails": (*expectation).fails,
}

// operand returns a matcher's one argument, which may be nil but may not be left out.
func operand(L *lua.LState) lua.LValue {
	if L.GetTop() != 1 {
		sandbox.FailHint(L, "Put several in braces, as a list.", "this needs one value to compare with, not %d", L.GetTop())
	}
	return L.Get(1)
}

// showContents shows a pile by its cards, if it is being compared with a list.
func showContents(actual, wanted lua.LValue) string {
	if lister, isLister := ours[sandbox.Lister](actual); isLister && wanted.Type() == lua.LTTable {
		return show(lister.List())
	}
	return show(actual)
}

func (e *expectation) number(L *lua.LState) float64 { return asNumber(L, e.actual, "the value") }

func (e *expectation) contains(L *lua.LState, item lua.LValue) bool {
	if text, isText := e.actual.(lua.LString); isText {
		return strings.Contains(string(text), sandbox.ToString(item))
	}
	items, isList := asList(e.actual)
	if list, isTable := e.actual.(*lua.LTable); !isList || isTable && len(keys(list)) > len(items) {
		sandbox.Fail(L, "expected a list, a pile or text, but got %s", show(e.actual))
	}
	sought := []lua.LValue{item}
	if e.holdsCards(L, items) {
		sought = append(sought, e.cardsNamed(L, item)...)
	}
	return slices.ContainsFunc(items, func(held lua.LValue) bool {
		return slices.ContainsFunc(sought, func(wanted lua.LValue) bool { return same(held, wanted, deepest) })
	})
}

// holdsCards reports whether the actual value is a pile, or a list of cards or of their names.
func (e *expectation) holdsCards(L *lua.LState, items []lua.LValue) bool {
	if kindOf(e.actual) == table.KindPile {
		return true
	}
	t := e.file.running(L, "expect").scenario
	if t == nil || len(items) == 0 {
		return false
	}
	faces := t.faceNames()
	return !slices.ContainsFunc(labels(items), func(name string) bool { return !slices.Contains(faces, name) })
}

// cardsNamed returns the cards that a name or a table of fields stands for. Naming no card is an
// error, as it could never be found.
func (e *expectation) cardsNamed(L *lua.LState, name lua.LValue) (cards []lua.LValue) {
	t := e.file.running(L, "expect").scenario
	if t == nil || name.Type() != lua.LTTable && name.Type() != lua.LTString {
		return nil
	}
	for _, card := range t.copies(L, name) {
		cards = append(cards, t.Rules().ToLua(table.HandleValue(table.KindCard, card)))
	}
	return cards
}

func kindOf(value lua.LValue) table.Kind {
	held, _ := script.FromLua(value)
	return held.Kind
}

func (e *expectation) fails(L *lua.LState) {
	wanted := asText(L, L.Get(1), "the message")
	if e.actual.Type() != lua.LTFunction {
		sandbox.FailHint(L, `Write: expect(function() ... end):fails("part of the message")`, "fails needs a function, not %s", show(e.actual))
	}
	err := e.file.state.Aside(func(L *lua.LState) {
		L.Push(e.actual)
		L.Call(0, 0)
	})
	var raised *fault.Error
	switch {
	case errors.Is(err, errLeftOut):
		sandbox.Raise(L, err)
	case !errors.As(err, &raised):
		sandbox.Fail(L, "expected an error that says %q, but there was none", wanted)
	case !strings.Contains(raised.Message+" "+raised.Hint, wanted):
		sandbox.Fail(L, "expected an error that says %q, but got: %s", wanted, raised.Message)
	}
}
