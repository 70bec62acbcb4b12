package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/text/fault"
)

const (
	noCatching = "Errors cannot be caught: check for the case first, with \"if\"."
	noOutside  = "Scripts cannot reach files, programs or the clock. Use print for output, and a card sheet for data."
	noLoading  = "Scripts cannot load code from strings or paths. Use require for a file in the same folder."
	noInsides  = "Scripts cannot reach the workings of Lua itself."
)

// absentNames explains names that authors bring from standard Lua or other languages.
var absentNames = map[string]string{
	"pcall": noCatching, "xpcall": noCatching,
	"io": noOutside, "os": noOutside,
	"load": noLoading, "loadstring": noLoading, "loadfile": noLoading, "dofile": noLoading, "package": noLoading, "module": noLoading,
	"debug": noInsides, "getfenv": noInsides, "setfenv": noInsides, "newproxy": noInsides, "collectgarbage": noInsides,
	"coroutine": "Scripts have no coroutines. A turn is plain code that waits at each decision.",
	"null":      `Lua calls it "nil".`, "None": `Lua calls it "nil".`,
	"True": `Write "true".`, "False": `Write "false".`,
	"len":          `The length of a list or string is "#list".`,
	"table.unpack": `Lua 5.1 calls it "unpack".`,
	"math.round":   `Write "math.floor(x + 0.5)".`,
}

// undefinedGlobal is the __index of the globals.
func undefinedGlobal(L *lua.LState) int {
	name := ToString(L.Get(2))
	if name == placeholder {
		failFrozenLocal(L)
	}
	if hint, ok := absentNames[name]; ok {
		FailHint(L, hint, "%q is not available", name)
	}
	var known []string
	if call, ok := innermost(L); ok {
		for local := call.site().scope; local != nil; local = local.outer {
			known = append(known, local.name)
		}
		known = append(known, fieldNames(L, call.function.Env)...)
	}
	hint := fault.Suggest(name, known)
	if modules := stateOf(L).options.Modules; modules != nil && slices.Contains(modules(), name) {
		hint = fmt.Sprintf("Put this line at the top of the file: local %s = require(%q)", name, name)
	} else if hint == "" {
		hint = `Declare it with "local" above the first line that uses it. If it is meant as text, put it in quotes.`
	}
	FailHint(L, hint, "%q is not defined", name)
	return 0
}

// fieldNames lists the string keys of a value and of the tables behind its __index.
func fieldNames(L *lua.LState, value lua.LValue) []string {
	var names []string
	for range lua.MaxTableGetLoop {
		if table, ok := value.(*lua.LTable); ok {
			for key := range entries(table) {
				if name, ok := key.(lua.LString); ok {
					names = append(names, string(name))
				}
			}
		}
		if value = L.GetMetaField(value, "__index"); !is[*lua.LTable](value) {
			break
		}
	}
	return names
}

// valueOf finds again the value of a variable, or of a chain of named fields, without
// running any code. It returns nil where it cannot.
func (f frame) valueOf(source ast.Expr) lua.LValue {
	for pc := f.pc - 1; pc >= 0; pc-- {
		if f.sites[pc].node != source {
			continue
		}
		switch code := f.code(pc); code.op() {
		case lua.OP_LOADK:
			return f.function.Proto.Constants[code.bx()]
		case lua.OP_MOVE, lua.OP_MOVEN:
			return f.operand(code.b())
		case lua.OP_GETUPVAL:
			return f.function.Upvalues[code.b()].Value()
		case lua.OP_GETGLOBAL:
			return f.function.Env.RawGet(f.function.Proto.Constants[code.bx()])
		case lua.OP_GETTABLEKS:
			if table, ok := f.ownerOf(source).(*lua.LTable); ok && code.c()&constantBit != 0 {
				return table.RawGet(f.operand(code.c()))
			}
		}
		break
	}
	return lua.LNil
}

// ownerOf is valueOf for the "a" of a field "a.b".
func (f frame) ownerOf(source ast.Expr) lua.LValue {
	field, ok := source.(*ast.AttrGetExpr)
	if !ok || !is[*ast.StringExpr](field.Key) {
		return lua.LNil
	}
	for pc := f.pc - 1; pc > 0; pc-- {
		code := f.code(pc)
		if f.sites[pc].node != source || code.op() != lua.OP_GETTABLEKS {
			continue
		}
		if is[*ast.IdentExpr](field.Object) && f.sites[pc-1].node != field.Object {
			return f.operand(code.b()) // A local is read in place, by no instruction of its own.
		}
		break
	}
	return f.valueOf(field.Object)
}

// misspelling offers the nearest name to a field that its table lacks.
func (f frame) misspelling(source ast.Expr) string {
	if hint, ok := absentNames[spell(source)]; ok && is[*ast.AttrGetExpr](source) {
		return hint
	}
	names := fieldNames(f.L, f.ownerOf(source))
	if len(names) == 0 {
		return ""
	}
	name := source.(*ast.AttrGetExpr).Key.(*ast.StringExpr).Value
	if slices.Contains(names, name) {
		return ""
	}
	return fault.Suggest(name, names)
}

// callStyleHint explains the failure of a Go function that was called with "." for ":", or the reverse.
func callStyleHint(L *lua.LState) string {
	f, ok := innermost(L)
	if !ok || runningGo(L) == nil || f.code(f.pc).op() != lua.OP_CALL {
		return ""
	}
	call, ok := f.site().node.(*ast.FuncCallExpr)
	if !ok || f.site().internal {
		return ""
	}
	callee, first := spellCallee(call), L.Get(1)
	if call.Func == nil {
		if table, ok := first.(*lua.LTable); ok && table.RawGetString(call.Method) == lua.LValue(runningGo(L)) {
			return fmt.Sprintf(`Write %q, with a dot.`, replaceLast(callee, ":", ".")+"(...)")
		}
		return ""
	}
	if owner := f.ownerOf(call.Func); (is[*lua.LUserData](owner) || is[lua.LString](owner)) && owner != first {
		return fmt.Sprintf(`Write %q, with a colon.`, replaceLast(callee, ".", ":")+"(...)")
	}
	return ""
}

func replaceLast(text, old, replacement string) string {
	at := strings.LastIndex(text, old)
	if at < 0 {
		return text
	}
	return text[:at] + replacement + text[at+len(old):]
}
