package sandbox

import (
	"iter"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// Site is the source of an operation.
type Site struct {
	Chunk *Chunk
	Node  syntax.Node
	// Caller is the call that a [Compiler] has replaced by the body in which this site lies, or nil.
	Caller *Site
	// Returns marks a call in compiled Lua after which the running function returns at once.
	Returns bool

	// literal is the value of a literal that gopher-lua was not given.
	literal lua.LValue
}

func (s *Site) place() fault.Location {
	return fault.Location{File: s.Chunk.Name(), Line: s.Node.Line()}
}

// sites yields where each running Lua function stands, innermost first. Calls alternate between
// gopher-lua's stack and the chain of frames.
func (s *State) sites() iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		stack := &interpreterStack{thread: s.top.thread}
		if !stack.yieldToFrame(yield) {
			return
		}
		for f := s.top; f != nil; f = f.caller {
			if f.from == fromInterpreter {
				if !stack.yieldToFrame(yield) {
					return
				}
				continue
			}
			for site := f.from; site != nil; site = site.Caller {
				if !yield(site) {
					return
				}
			}
		}
	}
}

// interpreterStack walks gopher-lua's stack from the innermost call outward.
type interpreterStack struct {
	thread *lua.LState
	level  int
}

// deepestLevel ends a walk early, since gopher-lua counts a level for every tail call ever made.
const deepestLevel = 5000

// yieldToFrame yields the sites of Lua functions, up to and past the next call of a Callable.
func (i *interpreterStack) yieldToFrame(yield func(*Site) bool) bool {
	for i.level < deepestLevel {
		debug, found := i.thread.GetStack(i.level)
		if !found {
			break
		}
		i.level++
		function := functionOf(i.thread, debug)
		if function.IsG && tagOf(function) != nil {
			break
		}
		site := originOf(function)
		if site != nil && debug.CurrentLine > 0 { // It is 0 before the function's first instruction.
			site = site.Chunk.site(debug.CurrentLine)
		}
		if site != nil && !yield(site) {
			return false
		}
	}
	return true
}

// functionOf returns the function of a call, and fills in its CurrentLine.
func functionOf(L *lua.LState, call *lua.Debug) *lua.LFunction {
	function, _ := L.GetInfo("fl", call, lua.LNil)
	return function.(*lua.LFunction)
}

// site returns the innermost of [State.sites], or nil.
func (f *Frame) site() *Site {
	for site := range f.state.sites() {
		return site
	}
	return nil
}

// node returns the source of the operation that is running, or nil.
func (f *Frame) node() syntax.Node {
	if site := f.site(); site != nil {
		return site.Node
	}
	return nil
}

// operand returns the left (0) or right (1) side of the comparison that is running, or nil if the
// comparison is not one that the script wrote.
func (f *Frame) operand(side int) ast.Expr {
	comparison, isComparison := f.node().(*ast.RelationalOpExpr)
	switch {
	case !isComparison:
		return nil
	case side == 0:
		return comparison.Lhs
	}
	return comparison.Rhs
}
