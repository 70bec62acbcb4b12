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
type matcher func(e *expectation, c *sandbox.Frame)

func unfinishedExpect(place fault.Location) error {
	return &fault.Error{
		Location: place, Message: "this expect checks nothing",
		Hint: "Say what the value should be: expect(value):is(8)",
	}
}

func (f *fileRun) expect(c *sandbox.Frame) lua.LValue {
	running := f.running(c, "expect")
	if running.unfinished != nil {
		c.Check(unfinishedExpect(*running.unfinished))
	}
	e, place := &expectation{file: f, actual: c.Arg(1)}, sandbox.Caller(c.Thread())
	running.unfinished = &place
	matchers := valueMatchers
	if t, isScenario := goValue[*scenario](e.actual); isScenario {
		matchers, running.scenario = scenarioMatchers, t
	} else if _, isFigure := goValue[*figures](e.actual); isFigure {
		matchers = figureMatchers
	}
	var self lua.LValue
	self = object(c, e, func(c *sandbox.Frame, name string) lua.LValue {
		if matchers[name] == nil {
			c.Fail(fault.Choices(name, sortedKeys(matchers)),
				"there is no expectation %q for %s", name, sandbox.TypeName(e.actual))
		}
		running.unfinished = nil
		return method(e, name, func(c *sandbox.Frame) lua.LValue {
			if most, bounded := mostArguments[name]; bounded && c.Count() > most {
				c.Fail("Write another expectation for it. They chain.", "%s would ignore %s", name, show(c.Arg(most+1)))
			}
			running.expectations++
			matchers[name](e, c)
			return self
		})
	})
	return self
}

// mostArguments bounds the matchers that read a fixed number.
var mostArguments = map[string]int{
	"is_above": 1, "is_below": 1, "is_near": 2, "fails": 1,
	"score": 2, "count": 2, "value": 2, "mark": 3, "turn": 1, "asks": 1,
}

var valueMatchers = map[string]matcher{
	"is": func(e *expectation, c *sandbox.Frame) {
		if wanted := operand(c); !same(e.actual, wanted, mostDepth) {
			c.Fail("", "expected %s, but got %s", show(wanted), showContents(e.actual, wanted))
		}
	},
	"is_not": func(e *expectation, c *sandbox.Frame) {
		unwanted := operand(c)
		hinter, hints := goValue[sandbox.NumberHinter](e.actual)
		if hints && hinter.NumberHint() != "" && unwanted.Type() == lua.LTNumber {
			c.Fail(hinter.NumberHint(), "%s is never a number, so this could never fail", sandbox.TypeName(e.actual))
		}
		if e.actual.Type() == lua.LTTable && unwanted.Type() == lua.LTNumber {
			c.Fail("Count a list with #.", "a table is never a number, so this could never fail")
		}
		isCard := kindOf(e.actual) == table.KindCard
		if same(e.actual, unwanted, mostDepth) || isCard && slices.Contains(e.cardsNamed(c, unwanted), e.actual) {
			c.Fail("", "expected anything but %s, but got %s", show(unwanted), show(e.actual))
		}
	},
	"is_above": func(e *expectation, c *sandbox.Frame) {
		if e.number(c) <= c.Number(1) {
			c.Fail("", "expected more than %s, but got %s", show(c.Arg(1)), show(e.actual))
		}
	},
	"is_below": func(e *expectation, c *sandbox.Frame) {
		if e.number(c) >= c.Number(1) {
			c.Fail("", "expected less than %s, but got %s", show(c.Arg(1)), show(e.actual))
		}
	},
	"is_near": func(e *expectation, c *sandbox.Frame) {
		if math.Abs(e.number(c)-c.Number(1)) > c.Number(2) {
			c.Fail("", "expected within %s of %s, but got %s", show(c.Arg(2)), show(c.Arg(1)), show(e.actual))
		}
	},
	"has": func(e *expectation, c *sandbox.Frame) {
		for _, item := range someArguments(c, 1, "item") {
			if !e.contains(c, item) {
				c.Fail("", "expected %s among %s", show(item), showContents(e.actual, c.Thread().NewTable()))
			}
		}
	},
	"lacks": func(e *expectation, c *sandbox.Frame) {
		for _, item := range someArguments(c, 1, "item") {
			if e.contains(c, item) {
				c.Fail("", "expected no %s among %s", show(item), showContents(e.actual, c.Thread().NewTable()))
			}
		}
	},
	"fails": (*expectation).fails,
}

// operand returns a matcher's one argument, which may be nil but may not be left out.
func operand(c *sandbox.Frame) lua.LValue {
	if c.Count() != 1 {
		c.Fail("Put several in braces, as a list.", "this needs one value to compare with, not %d", c.Count())
	}
	return c.Arg(1)
}

// showContents shows a pile by its cards, if it is being compared with a list.
func showContents(actual, wanted lua.LValue) string {
	if held := sandbox.ItemsOf(actual); held != nil && wanted.Type() == lua.LTTable {
		return show(held)
	}
	return show(actual)
}

func (e *expectation) number(c *sandbox.Frame) float64 { return asNumber(c, e.actual, "the value") }

func (e *expectation) contains(c *sandbox.Frame, item lua.LValue) bool {
	if text, isText := e.actual.(lua.LString); isText {
		return strings.Contains(string(text), sandbox.ToString(item))
	}
	items, isList := asList(e.actual)
	if list, isTable := e.actual.(*lua.LTable); !isList || isTable && len(keys(list)) > len(items) {
		c.Fail("", "expected a list, a pile or text, but got %s", show(e.actual))
	}
	sought := []lua.LValue{item}
	if e.holdsCards(c, items) {
		sought = append(sought, e.cardsNamed(c, item)...)
	}
	return slices.ContainsFunc(items, func(held lua.LValue) bool {
		return slices.ContainsFunc(sought, func(wanted lua.LValue) bool { return same(held, wanted, mostDepth) })
	})
}

// holdsCards reports whether the actual value is a pile, or a list of cards or of their names.
func (e *expectation) holdsCards(c *sandbox.Frame, items []lua.LValue) bool {
	if kindOf(e.actual) == table.KindPile {
		return true
	}
	t := e.file.running(c, "expect").scenario
	if t == nil || len(items) == 0 {
		return false
	}
	faces := t.faceNames()
	return !slices.ContainsFunc(labels(items), func(name string) bool { return !slices.Contains(faces, name) })
}

// cardsNamed returns the cards that a name or a table of fields stands for. Naming no card is an
// error, as it could never be found.
func (e *expectation) cardsNamed(c *sandbox.Frame, name lua.LValue) (cards []lua.LValue) {
	t := e.file.running(c, "expect").scenario
	if t == nil || name.Type() != lua.LTTable && name.Type() != lua.LTString {
		return nil
	}
	for _, card := range t.copies(c, name) {
		cards = append(cards, t.Rules().ToLua(table.HandleValue(table.KindCard, card)))
	}
	return cards
}

func kindOf(value lua.LValue) table.Kind {
	held, _ := script.FromLua(value)
	return held.Kind
}

func (e *expectation) fails(c *sandbox.Frame) {
	wanted := c.Text(1)
	if e.actual.Type() != lua.LTFunction {
		c.Fail(`Write: expect(function() ... end):fails("part of the message")`,
			"fails needs a function, not %s", show(e.actual))
	}
	_, err := e.file.callAside(e.actual)
	var raised *fault.Error
	switch {
	case errors.Is(err, errLeftOut):
		c.Check(err)
	case !errors.As(err, &raised):
		c.Fail("", "expected an error that says %q, but there was none", wanted)
	case !strings.Contains(raised.Message+" "+raised.Hint, wanted):
		c.Fail("", "expected an error that says %q, but got: %s", wanted, raised.Message)
	}
}
