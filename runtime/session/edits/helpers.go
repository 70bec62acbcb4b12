package edits

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

// unifyHelpers makes two definitions of one name the same global, so that the later can replace the earlier:
// an earlier block's local helper or constant that is now assigned, and an earlier global helper that is
// now typed as a local function. It names the latter, as [Add] does. Two blocks' own locals stay apart.
func unifyHelpers(edits []string, typed Outline) (all []string, unified Outline, replaced []string) {
	all = slices.Clone(edits)
	for _, name := range typed.Writes {
		edit := lastWithLocalHelper(all, name)
		if edit >= 0 && (!Defines(all, name) || !readInForce(all, name)) {
			earlier := Of(all[edit])
			all[edit] = earlier.madeGlobal(earlier.localHelper(name))
		}
	}
	for _, source := range edits {
		earlier := Of(source)
		for _, name := range earlier.Writes {
			index := typed.localHelper(name)
			if index >= 0 && earlier.definesHelper(name) && Of(typed.madeGlobal(index)).definesHelper(name) {
				typed, replaced = Of(typed.madeGlobal(index)), append(replaced, "function "+name)
			}
		}
	}
	return all, typed, replaced
}

// Declares reports whether any of some edits assigns a global, or has a local helper or constant, of some name.
func Declares(edits []string, name string) bool {
	return Defines(edits, name) || lastWithLocalHelper(edits, name) >= 0
}

// Reads reports whether any of some edits reads a global.
func Reads(edits []string, name string) bool {
	return slices.ContainsFunc(edits, func(source string) bool { return slices.Contains(Of(source).Reads, name) })
}

func lastWithLocalHelper(edits []string, name string) int {
	for edit, source := range slices.Backward(edits) {
		if Of(source).localHelper(name) >= 0 {
			return edit
		}
	}
	return -1
}

// OnlyDefinesHelpers reports whether the Lua defines a global function, and neither looks at nor changes the table.
func (o Outline) OnlyDefinesHelpers() bool {
	return slices.ContainsFunc(o.Writes, o.definesHelper) && len(readWhileLoading(o.tree.Source)) == 0
}

// ComputesValues reports whether all that the Lua can do for the rules is to set variables, to values that
// are not written out in it.
func (o Outline) ComputesValues() bool {
	isWrittenOut := func(statement ast.Stmt) bool {
		assigned := o.tree.AssignedBy(statement)
		if len(assigned) != 1 {
			return false
		}
		_, isTable := assigned[0].Value.(*ast.TableExpr)
		return isConstant(assigned[0].Value) || isTable && len(Of(o.textOf(statement)).Reads) == 0
	}
	return len(o.Rules) == 0 && !o.Declares && !slices.ContainsFunc(o.Writes, o.definesHelper) &&
		slices.ContainsFunc(o.tree.Statements(), func(statement ast.Stmt) bool { return !isWrittenOut(statement) })
}

// definesHelper reports whether the top level makes a global a function.
func (o Outline) definesHelper(global string) bool {
	return slices.ContainsFunc(o.tree.Statements(), func(statement ast.Stmt) bool {
		return Of(o.textOf(statement)).Helper() == global
	})
}

// localHelper returns the index of the statement that declares a local function or constant, or -1.
func (o Outline) localHelper(name string) int {
	return slices.IndexFunc(o.tree.Statements(), func(statement ast.Stmt) bool {
		local, isLocal := statement.(*ast.LocalAssignStmt)
		if !isLocal || !slices.Equal(local.Names, []string{name}) || len(local.Exprs) != 1 {
			return false
		}
		_, isFunction := local.Exprs[0].(*ast.FunctionExpr)
		return isFunction || isConstant(local.Exprs[0])
	})
}

// usedWhileLoading reports whether some edits may use a global as they load, themselves or through a
// helper. They then keep the value that it had, whereas a rule looks it up each time that it runs.
func usedWhileLoading(edits []string, global string) bool {
	for _, source := range edits {
		for _, name := range readWhileLoading(source) {
			throughHelper := func(other string) bool {
				return Of(other).definesHelper(name) && slices.Contains(Of(other).Reads, global)
			}
			if name == global || slices.ContainsFunc(edits, throughHelper) {
				return true
			}
		}
	}
	return false
}

// readWhileLoading lists the globals that some Lua reads outside its functions.
func readWhileLoading(source string) (globals []string) {
	tree := Of(source).tree
	var visit func(node syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *ast.FunctionExpr, *ast.FuncDefStmt:
			return false
		case *ast.AssignStmt:
			for _, value := range node.Rhs {
				syntax.Walk(value, visit)
			}
			return false
		case *ast.IdentExpr:
			if tree.Variable(node) == nil {
				globals = append(globals, node.Value)
			}
		}
		return true
	}
	for _, statement := range tree.Statements() {
		syntax.Walk(statement, visit)
	}
	return globals
}

// setupFor returns the text of the earlier statements that declare or fill the locals which a statement uses.
func (o Outline) setupFor(index int) (setup string) {
	statements := o.tree.Statements()
	needed := o.localsIn(statements[index])
	isNeeded := func(local *syntax.Variable) bool { return slices.Contains(needed, local) }
	for _, statement := range slices.Backward(statements[:index]) {
		touched, alone := o.tree.Declared(statement), Of(o.textOf(statement))
		if !isLocal(statement) && !alone.Declares && len(alone.Rules) == 0 && alone.Helper() == "" {
			touched = o.localsIn(statement)
		}
		if slices.ContainsFunc(touched, isNeeded) {
			needed = append(needed, o.localsIn(statement)...)
			setup = o.textOf(statement) + "\n" + setup
		}
	}
	return setup
}

// localsIn lists the locals that a statement mentions.
func (o Outline) localsIn(statement ast.Stmt) (locals []*syntax.Variable) {
	syntax.Walk(statement, func(node syntax.Node) bool {
		name, isName := node.(*ast.IdentExpr)
		if isName && o.tree.Variable(name) != nil {
			locals = append(locals, o.tree.Variable(name))
		}
		return true
	})
	return locals
}

// withoutUnusedLocals takes out the locals that only replaced statements used.
func withoutUnusedLocals(source string) string {
	o := Of(source)
	isUsed := func(local *syntax.Variable) bool { return local.Reads > 0 || local.Reassigned }
	for index, statement := range o.tree.Statements() {
		if isLocal(statement) && !slices.ContainsFunc(o.tree.Declared(statement), isUsed) &&
			!Of(o.textOf(statement)).Declares {
			return withoutUnusedLocals(o.without(index))
		}
	}
	return source
}

// Helpers returns Lua that defines, as locals, the helpers and constants of some edits that other
// Lua reads. With them it can be run again after those edits have been taken back.
func Helpers(edits []string, reads []string) (statements []string) {
	var names, definitions []string
	for queue := slices.Clone(reads); len(queue) > 0; queue = queue[1:] {
		for _, source := range slices.Backward(edits) {
			o := Of(source)
			if !slices.Contains(o.Writes, queue[0]) {
				continue
			}
			if name, _ := o.Sole(); name == queue[0] && !o.Declares && !slices.Contains(names, name) &&
				(o.Helper() != "" || len(o.Reads) == 0) {
				names, definitions, queue = append(names, name), append(definitions, source), append(queue, o.Reads...)
			}
			break
		}
	}
	if len(names) == 0 {
		return nil
	}
	return append([]string{"local " + strings.Join(names, ", ")}, definitions...)
}
