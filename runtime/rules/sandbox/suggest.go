package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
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
	"load": noLoading, "loadstring": noLoading, "loadfile": noLoading, "dofile": noLoading,
	"package": noLoading, "module": noLoading,
	"debug": noInsides, "getfenv": noInsides, "setfenv": noInsides,
	"newproxy": noInsides, "collectgarbage": noInsides,
	"coroutine": "Scripts have no coroutines. A turn is plain code that waits at each decision.",
	"null":      `Lua calls it "nil".`, "None": `Lua calls it "nil".`,
	"True": `Write "true".`, "False": `Write "false".`,
	"len":          `The length of a list or string is "#list".`,
	"table.unpack": `Lua 5.1 calls it "unpack".`,
	"math.round":   `Write "math.floor(x + 0.5)".`,
}

// undefinedGlobal is the __index of the globals.
func undefinedGlobal(f *Frame) lua.LValue {
	name := ToString(f.Arg(2))
	if hint, isAbsent := absentNames[name]; isAbsent {
		f.Fail(hint, "%q is not available", name)
	}
	var known []string
	if site := f.site(); site != nil {
		known = visibleNames(site.Chunk.tree, site.Node)
	}
	if globals := f.state.miss.table; globals != nil {
		known = append(known, fieldNames(f, globals)...)
	}
	hint := fault.Suggest(name, known)
	if modules := f.state.options.Modules; modules != nil && slices.Contains(modules(), name) {
		hint = fmt.Sprintf("Put this line at the top of the file: local %s = require(%q)", name, name)
	} else if hint == "" {
		hint = `Declare it with "local" above the first line that uses it. If it is meant as text, put it in quotes.`
	}
	f.Fail(hint, "%q is not defined", name)
	return nil
}

// visibleNames lists the locals that are in scope at a node, innermost first.
func visibleNames(tree *syntax.Tree, at syntax.Node) (found []string) {
	var search func(node syntax.Node, names []string)
	search = func(node syntax.Node, names []string) {
		add := func(variables []*syntax.Variable) {
			for _, variable := range variables {
				names = append(names, variable.Name)
			}
		}
		if node == at {
			found = slices.Clone(names)
		}
		switch node := node.(type) {
		case *ast.FunctionExpr:
			add(tree.Function(node).Params)
		case *ast.NumberForStmt, *ast.GenericForStmt:
			add(tree.Declared(node.(ast.Stmt)))
		}
		syntax.Walk(node, func(part syntax.Node) bool {
			if part != node {
				search(part, names)
			}
			if local, isLocal := part.(*ast.LocalAssignStmt); isLocal && part != node {
				add(tree.Declared(local))
			}
			return part == node
		})
	}
	search(tree.Main.Expr, nil)
	slices.Reverse(found)
	return found
}

// fieldNames lists the string keys of a value and of the tables behind its __index.
func fieldNames(f *Frame, value lua.LValue) []string {
	if is[lua.LString](value) {
		value = f.state.strings
	}
	var names []string
	for range lua.MaxTableGetLoop {
		if table, isTable := value.(*lua.LTable); isTable {
			for key := range Entries(table) {
				if name, isName := key.(lua.LString); isName {
					names = append(names, string(name))
				}
			}
		}
		value = metamethod(value, "__index")
		if !is[*lua.LTable](value) {
			break
		}
	}
	return names
}

// misspelling offers the nearest name to a field that has just been found to be nil.
func misspelling(f *Frame, source ast.Expr, value lua.LValue) string {
	field, isField := source.(*ast.AttrGetExpr)
	if !isField || !IsNil(value) {
		return ""
	}
	if hint, isAbsent := absentNames[spell(source)]; isAbsent {
		return hint
	}
	name, isNamed := syntax.Literal(field.Key)
	last := f.state.miss
	switch {
	case !isNamed || last.table == nil || string(last.name) != name:
		return ""
	case last.ofText && spell(field.Object) != "":
		return fmt.Sprintf("%q is text, which has no fields.", spell(field.Object))
	}
	return fault.Suggest(name, fieldNames(f, last.table))
}

// callStyleHint explains the failure of a binding that was called with "." for ":", or the reverse.
func callStyleHint(f *Frame) string {
	call, isCall := f.node().(*ast.FuncCallExpr)
	if !isCall || f.code == nil || f.from == nil {
		return ""
	}
	callee := spellCallee(call)
	if call.Func == nil {
		table, isTable := f.Arg(1).(*lua.LTable)
		if isTable && BindingOf(table.RawGetString(call.Method)) == f.code {
			return fmt.Sprintf(`Write %q, with a dot.`, replaceLast(callee, ":", ".")+"(...)")
		}
		return ""
	}
	field, isField := call.Func.(*ast.AttrGetExpr)
	if !isField || len(call.Args) > 0 && spell(call.Args[0]) == spell(field.Object) {
		return ""
	}
	name, _ := syntax.Literal(field.Key)
	onString := f.code.Name == "string."+name && f.site().Chunk.tree.Path(field.Object) != "string"
	if onString || strings.HasSuffix(f.code.Name, ":"+name) {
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
