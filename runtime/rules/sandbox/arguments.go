package sandbox

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

// These methods read a function's arguments, so that every wrong one is reported in one shape.
// Arguments count from 1, and a method's first is the value before its colon.

// Name returns the running function's name.
func (f *Frame) Name() string { return f.code.Name }

// Count returns the number of arguments, those that are nil included.
func (f *Frame) Count() int { return f.count }

// Args returns the arguments. The caller must not change or keep the slice.
func (f *Frame) Args() []lua.LValue {
	if f.count > FrameSlots {
		return f.spill
	}
	return f.Slots[:f.count]
}

// Arg returns an argument, or Lua's nil if there are fewer.
func (f *Frame) Arg(index int) lua.LValue {
	switch {
	case index > f.count:
		return lua.LNil
	case index > FrameSlots:
		return f.spill[index-1]
	}
	return f.Slots[index-1]
}

// Given reports whether an argument is there and is not nil.
func (f *Frame) Given(index int) bool { return !IsNil(f.Arg(index)) }

// Ordinal counts arguments as a script does, without the value before a method's colon.
func (f *Frame) Ordinal(index int) int { return index - strings.Count(f.Name(), ":") }

// Wrong fails for an argument that is not what the function needs, such as "a card".
func (f *Frame) Wrong(index int, wanted string) {
	hint := ""
	if f.code.Hint != nil {
		hint = f.code.Hint(f, index, wanted)
	}
	f.Fail(hint, "%s needs %s as argument %d, not %s", f.Name(), wanted, f.Ordinal(index), Describe(f.Arg(index)))
}

// AtMost fails if an argument after the last that the function reads is not nil.
func (f *Frame) AtMost(last int) {
	for index := last + 1; index <= f.count; index++ {
		if f.Given(index) {
			f.refuseExtra(last, index)
		}
	}
}

func (f *Frame) refuseExtra(last, index int) {
	takes := fmt.Sprintf("only %d arguments", f.Ordinal(last))
	hint := "Where it takes several things, put them in braces. " +
		"To pass on only the first result of a call, put the call in brackets."
	switch f.Ordinal(last) {
	case 0:
		takes, hint = "no arguments", ""
	case 1:
		takes = "only one argument"
	}
	f.Fail(hint, "%s takes %s, and would ignore %s", f.Name(), takes, Describe(f.Arg(index)))
}

// Number reads a finite number.
func (f *Frame) Number(index int) float64 {
	number, isNumber := f.Arg(index).(lua.LNumber)
	if !isNumber || !(math.Abs(float64(number)) <= math.MaxFloat64) {
		f.Wrong(index, "a number")
	}
	return float64(number)
}

// Integer reads a whole number.
func (f *Frame) Integer(index int) int {
	whole, isWhole := WholeNumber(f.Arg(index))
	if !isWhole {
		f.Wrong(index, "a whole number")
	}
	return whole
}

// Natural reads an optional whole number that is not negative.
func (f *Frame) Natural(index, fallback int) int {
	if !f.Given(index) {
		return fallback
	}
	whole, isWhole := WholeNumber(f.Arg(index))
	if !isWhole || whole < 0 {
		f.Wrong(index, "a whole number, 0 or more,")
	}
	return whole
}

// Text reads a string.
func (f *Frame) Text(index int) string {
	text, isText := f.Arg(index).(lua.LString)
	if !isText {
		f.Wrong(index, "text in quotes")
	}
	f.ChargeForText(string(text))
	return string(text)
}

// Function reads a function.
func (f *Frame) Function(index int) *lua.LFunction {
	function, isFunction := f.Arg(index).(*lua.LFunction)
	if !isFunction {
		f.Wrong(index, "a function")
	}
	return function
}

// Table reads a table.
func (f *Frame) Table(index int) *lua.LTable {
	table, isTable := f.Arg(index).(*lua.LTable)
	if !isTable {
		f.Wrong(index, "a table in braces")
	}
	return table
}

// Named is a table of named options, all of whose keys are valid.
type Named struct {
	frame *Frame
	// Owner is what messages say that the options belong to.
	Owner  string
	values *lua.LTable
}

// Named reads an optional table of options, which may have only the valid keys.
func (f *Frame) Named(index int, valid ...string) Named {
	if !f.Given(index) {
		return f.NamedIn(f.Name(), &lua.LTable{Metatable: lua.LNil})
	}
	return f.NamedIn(f.Name(), f.Table(index), valid...)
}

// NamedIn is [Frame.Named] for a table that need not be an argument.
func (f *Frame) NamedIn(owner string, values *lua.LTable, valid ...string) Named {
	for key := range Entries(values) {
		name := ToString(key)
		if !slices.Contains(valid, name) {
			f.Fail(fault.Choices(name, valid), "%s has no option %q", owner, name)
		}
	}
	return Named{f, owner, values}
}

// Get returns an option as it is, or Lua's nil.
func (n Named) Get(name string) lua.LValue { return n.values.RawGetString(name) }

// Has reports whether an option is given.
func (n Named) Has(name string) bool { return !IsNil(n.Get(name)) }

// Wrong fails for an option that is not what the function needs.
func (n Named) Wrong(name, wanted string) {
	n.frame.Fail("", "%s needs %s for %q, not %s", n.Owner, wanted, name, Describe(n.Get(name)))
}

// option returns an option of one Lua type, or a default.
func option[T lua.LValue](n Named, name, wanted string, fallback T) T {
	if !n.Has(name) {
		return fallback
	}
	value, fits := n.Get(name).(T)
	if !fits {
		n.Wrong(name, wanted)
	}
	return value
}

// Text returns a string, or "" if the option is absent.
func (n Named) Text(name string) string {
	return string(option(n, name, "text in quotes", lua.LString("")))
}

// Flag returns true or false.
func (n Named) Flag(name string, fallback bool) bool {
	return bool(option(n, name, "true or false", lua.LBool(fallback)))
}

// Number returns a number, which may be infinite.
func (n Named) Number(name string, fallback float64) float64 {
	number := float64(option(n, name, "a number", lua.LNumber(fallback)))
	if math.IsNaN(number) {
		n.Wrong(name, "a number")
	}
	return number
}

// Table returns a table, or nil if the option is absent.
func (n Named) Table(name string) *lua.LTable {
	return option[*lua.LTable](n, name, "a table in braces", nil)
}

// Function returns a function, or nil if the option is absent.
func (n Named) Function(name string) *lua.LFunction {
	return option[*lua.LFunction](n, name, "a function", nil)
}

// Size returns a whole number from 1 to most, or 0 if the option is absent.
func (n Named) Size(name string, most int) int {
	whole, isWhole := WholeNumber(n.Get(name))
	if n.Has(name) && (!isWhole || whole < 1 || whole > most) {
		n.Wrong(name, fmt.Sprintf("a whole number from 1 to %d", most))
	}
	return whole
}

// OneOf returns the index of the option's value among some words.
func (n Named) OneOf(name string, fallback int, words ...string) int {
	if !n.Has(name) {
		return fallback
	}
	word := n.Text(name)
	index := slices.Index(words, word)
	if index < 0 {
		n.frame.Fail(fault.Choices(word, words), "%s cannot have %s = %q", n.Owner, name, word)
	}
	return index
}
