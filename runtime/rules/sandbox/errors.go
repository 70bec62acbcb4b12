package sandbox

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/text/fault"
)

const mostCallers = 8

// Fail raises a *fault.Error at the innermost line of the user's own.
func Fail(L *lua.LState, format string, args ...any) { FailHint(L, "", format, args...) }

// FailHint is [Fail] with a hint on what to write instead.
func FailHint(L *lua.LState, hint, format string, args ...any) {
	raise(L, &fault.Error{Message: fmt.Sprintf(format, args...), Hint: hint}, 0)
}

// Raise raises a Go error. A *fault.Error that names a file passes through unchanged, as
// does [ErrUnwound]. Any other gets the user's line, and becomes the Cause.
func Raise(L *lua.LState, err error) {
	if errors.Is(err, ErrUnwound) {
		Unwind()
	}
	located := &fault.Error{Message: err.Error(), Cause: err}
	if known := (*fault.Error)(nil); errors.As(err, &known) {
		if known.File != "" {
			L.Error(raised{err: known}, 0)
		}
		located.Message, located.Hint, located.During = known.Message, known.Hint, known.During
	}
	raise(L, located, 0)
}

// Caller returns the innermost running line of the user's own, or the zero Place.
func Caller(L *lua.LState) fault.Place {
	for call := range frames(L) {
		if !call.chunk.engine {
			return call.place()
		}
	}
	return fault.Place{}
}

func (f frame) place() fault.Place { return fault.Place{File: f.chunk.name, Line: f.site().line} }

// currentNode returns the source of the instruction that is running, or nil.
func currentNode(L *lua.LState) ast.PositionHolder {
	if call, ok := innermost(L); ok {
		return call.site().node
	}
	return nil
}

// raised carries a finished error through gopher-lua, which closes open upvalues on the way.
type raised struct {
	hidden
	err *fault.Error
}

// raise locates an error, leaving out the innermost skip calls, and raises it.
func raise(L *lua.LState, err *fault.Error, skip int) {
	locate(L, err, skip)
	L.Error(raised{err: err}, 0)
}

// throw is every thread's Panic function. It runs while the failing calls are still on the stack.
func throw(L *lua.LState) {
	var err *fault.Error
	if own, ok := L.Get(-1).(raised); ok {
		err = own.err
	} else {
		err = explain(L, strings.TrimSpace(strings.TrimPrefix(ToString(L.Get(-1)), position(L))))
		locate(L, err, 0)
	}
	panic(&lua.ApiError{Object: lua.LNil, StackTrace: noTrace, Cause: err})
}

// position returns the "file:line:" that gopher-lua puts before its own messages.
func position(L *lua.LState) string {
	if call, ok := innermost(L); ok {
		return fmt.Sprintf("%s:%d:", call.chunk.name, call.site().line)
	}
	return ""
}

// locate fills in an error's place, text and callers. It shows an engine's line only when
// no line of the user's is running.
func locate(L *lua.LState, err *fault.Error, skip int) {
	if hint := callStyleHint(L); hint != "" {
		err.Hint = hint
	}
	var last fault.Place
	for call := range frames(L) {
		if skip--; skip >= 0 || call.chunk.engine || call.place() == last {
			continue
		}
		last = call.place()
		if err.File == "" {
			err.Place, err.Text = last, call.chunk.tree.ShortLine(last.Line)
		} else if err.Callers = append(err.Callers, last); len(err.Callers) == mostCallers {
			return
		}
	}
	if call, ok := innermost(L); ok && err.File == "" {
		err.Place, err.Text = call.place(), call.chunk.tree.ShortLine(call.site().line)
	}
}
