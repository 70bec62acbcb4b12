package sandbox

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

const mostCallers = 8

// FailHint raises a *fault.Error at the innermost line of the user's own, with a hint on what to
// write instead.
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
	var known *fault.Error
	if errors.As(err, &known) {
		if known.File != "" {
			L.Error(raised{err: known}, 0)
		}
		located.Message, located.Hint, located.During = known.Message, known.Hint, known.During
	}
	raise(L, located, 0)
}

// Caller returns the innermost running line of the user's own, or the zero Place.
func Caller(L *lua.LState) fault.Location {
	for site := range stateOf(L).sites() {
		if !site.Chunk.options.Engine {
			return site.place()
		}
	}
	return fault.Location{}
}

// raised carries a finished error through gopher-lua, which closes open upvalues on the way.
type raised struct {
	hidden
	err *fault.Error
}

// raise locates an error, leaving out the innermost skip calls, and raises it.
func raise(L *lua.LState, err *fault.Error, skip int) {
	s := stateOf(L)
	if hint := callStyleHint(s.top); hint != "" {
		err.Hint = hint
	}
	s.locate(err, skip)
	L.Error(raised{err: err}, 0)
}

// throw is every thread's Panic function. It runs while the failing calls are still on the stack.
func throw(L *lua.LState) {
	thrown := L.Get(-1)
	L.Pop(1)
	own, isOwn := thrown.(raised)
	if !isOwn {
		s := stateOf(L)
		own.err = s.reword(ToString(thrown))
		s.locate(own.err, 0)
	}
	panic(&lua.ApiError{Object: lua.LNil, StackTrace: noTrace, Cause: own.err})
}

// reword turns one of gopher-lua's own messages into an error.
func (s *State) reword(message string) *fault.Error {
	if strings.HasSuffix(message, "stack overflow") || strings.HasSuffix(message, "registry overflow") {
		return s.tooDeep()
	}
	if site := s.top.site(); site != nil {
		// gopher-lua begins with the file, and with a site's number as if it were a line.
		if rest, hasPlace := strings.CutPrefix(message, site.Chunk.Name()+":"); hasPlace {
			_, message, _ = strings.Cut(rest, ":")
		}
	}
	return &fault.Error{Message: strings.TrimSpace(message)}
}

// locate fills in an error's place, text and callers. It shows an engine's line only when
// no line of the user's is running.
func (s *State) locate(err *fault.Error, skip int) {
	var last fault.Location
	for site := range s.sites() {
		skip--
		if skip >= 0 || site.Chunk.options.Engine || site.place() == last {
			continue
		}
		last = site.place()
		if err.File == "" {
			err.Location, err.Text = last, site.Chunk.tree.ShortLine(last.Line)
			continue
		}
		err.Callers = append(err.Callers, last)
		if len(err.Callers) == mostCallers {
			return
		}
	}
	if site := s.top.site(); site != nil && err.File == "" {
		err.Location, err.Text = site.place(), site.Chunk.tree.ShortLine(site.Node.Line())
	}
}
