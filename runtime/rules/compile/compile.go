// Package compile turns frozen Lua functions into Go closures.
//
// A function is compiled when Go first calls it, in two passes. The lower*.go files turn its syntax
// tree into a tree of nodes. All that the function has captured is frozen, so that pass can replace
// rules, params and components by constants, drop dead branches, and put the bodies of small
// functions in place of their calls. Then each node makes the closure that does its work.
//
// The closures work on gopher-lua's own values, and keep their locals in a [sandbox.Frame]. They
// handle only the plain cases themselves, and hand all others to the operators of package sandbox,
// which the interpreter uses too. So the two tiers give the same results, errors and counts of steps.
//
// Lua runs while a turn waits for a decision, so a closure keeps nothing from one run to the next
// but facts that cannot change.
package compile

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
)

type frame = sandbox.Frame

// Compiler compiles the frozen functions of one state.
type Compiler struct {
	state *sandbox.State
	// names holds each field name in the code. nameCount and serialCount are how many names and
	// objects have been given a place in the caches.
	names                  map[string]*fieldName
	nameCount, serialCount int
	// sizes remembers how many nodes each function has.
	sizes map[*syntax.Function]int
	// tail is the call that a function has just handed back to be made in its place.
	tail tailCall
}

// Attach makes a state run its frozen functions as Go.
func Attach(state *sandbox.State) {
	state.UseCompiler(&Compiler{state: state, names: map[string]*fieldName{}, sizes: map[*syntax.Function]int{}})
}

// Compile returns nil only for a function whose locals and captured variables outnumber a frame's slots.
func (c *Compiler) Compile(source *sandbox.Source) *sandbox.Code {
	for _, inlining := range []int{inliningBudget, 0} {
		l := &lowerer{scope: newScope(source), Compiler: c, unit: &unit{}, budget: &inlining}
		code := l.function(nil)
		if !l.overflowed {
			return code
		}
	}
	return nil
}

// fieldName is a name that follows a dot.
type fieldName struct {
	text  string
	value lua.LValue
	// index is the name's place in each [sandbox.Cache]. It is out of range until one needs it.
	index int
}

func (c *Compiler) fieldName(text string) *fieldName {
	if c.names[text] == nil {
		c.names[text] = &fieldName{text: text, value: lua.LString(text), index: math.MaxInt}
	}
	return c.names[text]
}

// longestCache bounds the room that the caches of one table or object take.
const longestCache = 512

// remember puts a value in a cache, if it has room at that index.
func remember(cache *[]lua.LValue, index int, value lua.LValue) {
	if index >= longestCache {
		return
	}
	if index >= len(*cache) {
		*cache = append(*cache, make([]lua.LValue, index+1-len(*cache))...)
	}
	(*cache)[index] = value
}
