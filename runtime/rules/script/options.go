package script

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// options is a table of named options, all of whose keys are known to be valid.
type options struct {
	call
	values *lua.LTable
}

// options reads an optional table of options.
func (c call) options(index int, valid ...string) options {
	if !c.given(index) {
		return options{c, c.L.NewTable()}
	}
	return c.optionsIn(c.luaTable(index), valid...)
}

func (c call) optionsIn(values *lua.LTable, valid ...string) options {
	for key := range pairs(values) {
		if name := sandbox.ToString(key); !slices.Contains(valid, name) {
			c.fail(fault.Choices(name, valid), "%s has no option %q", c.name, name)
		}
	}
	return options{c, values}
}

func (o options) get(name string) lua.LValue { return o.values.RawGetString(name) }

func (o options) has(name string) bool { return o.get(name) != lua.LNil }

func (o options) wrong(name, wanted string) {
	o.fail("", "%s needs %s for %q, not %s", o.name, wanted, name, describe(o.get(name)))
}

// option returns an option of one Lua type, or a default.
func option[T lua.LValue](o options, name, wanted string, fallback T) T {
	if !o.has(name) {
		return fallback
	}
	value, ok := o.get(name).(T)
	if !ok {
		o.wrong(name, wanted)
	}
	return value
}

func (o options) text(name string) string {
	return string(option(o, name, "text in quotes", lua.LString("")))
}

func (o options) flag(name string, fallback bool) bool {
	return bool(option(o, name, "true or false", lua.LBool(fallback)))
}

func (o options) number(name string, fallback float64) float64 {
	value := float64(option(o, name, "a number", lua.LNumber(fallback)))
	if math.IsNaN(value) {
		o.wrong(name, "a number")
	}
	return value
}

func (o options) luaTable(name string) *lua.LTable {
	return option[*lua.LTable](o, name, "a table in braces", nil)
}

// size returns a whole number from 1 to most, or 0 if the option is absent.
func (o options) size(name string, most int) int {
	whole, isWhole := wholeNumber(o.get(name))
	if o.has(name) && (!isWhole || whole < 1 || whole > most) {
		o.wrong(name, fmt.Sprintf("a whole number from 1 to %d", most))
	}
	return whole
}

// oneOf returns the index of the option's value among some words, or a default.
func (o options) oneOf(name string, fallback int, words ...string) int {
	if !o.has(name) {
		return fallback
	}
	index := slices.Index(words, o.text(name))
	if index < 0 {
		o.fail(fault.Choices(o.text(name), words), "%s cannot have %s = %q", o.name, name, o.text(name))
	}
	return index
}

func (o options) visibility(fallback table.Visibility) table.Visibility {
	return table.Visibility(o.oneOf("visible", int(fallback), "everyone", "owner", "others", "nobody"))
}
