package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

// DefinedAt returns the line at which a function was written, or nothing for one that is written in Go.
func DefinedAt(function *lua.LFunction) fault.Location {
	if !function.IsG {
		return fault.Location{File: function.Proto.SourceName, Line: function.Proto.LineDefined}
	}
	callable := tagOf(function)
	if callable == nil || callable.Site == nil {
		return fault.Location{}
	}
	return callable.Site.place()
}
