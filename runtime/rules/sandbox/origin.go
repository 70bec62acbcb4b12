package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

// This file follows an expression back to where its value comes from, to tell a test that asks
// whether something is there from one that mistakes it for what it holds.

// longestDefinition bounds how far a value is followed back through variables and fields.
const longestDefinition = 16

// definition follows a variable that is never reassigned back to the expression that it was given,
// and a field that is never assigned back to its expression in a table constructor.
func definition(tree *syntax.Tree, source ast.Expr) ast.Expr {
	return definitionWithin(tree, source, longestDefinition)
}

func definitionWithin(tree *syntax.Tree, source ast.Expr, links int) ast.Expr {
	if links == 0 {
		return source
	}
	switch e := source.(type) {
	case *ast.IdentExpr:
		if variable := tree.Variable(e); variable != nil && !variable.Reassigned && variable.Value != nil {
			return definitionWithin(tree, variable.Value, links-1)
		}
	case *ast.AttrGetExpr:
		name, isNamed := syntax.Literal(e.Key)
		table, isTable := definitionWithin(tree, e.Object, links/2).(*ast.TableExpr)
		if !isNamed || !isTable || tree.AssignsField(name) {
			break
		}
		for _, field := range table.Fields {
			if key, isText := syntax.Literal(field.Key); isText && key == name {
				return definitionWithin(tree, field.Value, links/2)
			}
		}
	}
	return source
}

func (f *Frame) isNeverNil(side int) bool { return f.state.IsNeverNil(f.site().Chunk, f.operand(side)) }

func (f *Frame) isFixed(side int) bool {
	return f.operand(side) != nil && f.state.isFixed(f.site().Chunk.tree, f.operand(side))
}

// IsNeverNil reports whether a test of an expression is unlikely to ask if it is nil or false.
func (s *State) IsNeverNil(c *Chunk, source ast.Expr) bool {
	return s.isAlwaysThere(c.tree, source) || s.useOf(c.tree, source).isOnlyTestedParam
}

// isAlwaysThere reports whether an expression can give neither nil nor false.
func (s *State) isAlwaysThere(tree *syntax.Tree, source ast.Expr) bool {
	if s.isFixed(tree, source) {
		return true
	}
	walked := s.useOf(tree, source).walked
	if list, isWritten := walked.(*ast.TableExpr); isWritten {
		return !slices.ContainsFunc(list.Fields, func(item *ast.Field) bool { return !s.isFixed(tree, item.Value) })
	}
	table, isFrozen := s.frozenValue(tree, walked, longestDefinition).(*lua.LTable)
	return isFrozen && !holdsFalse(table)
}

func holdsFalse(table *lua.LTable) bool {
	for _, value := range Entries(table) {
		if value == lua.LFalse {
			return true
		}
	}
	return false
}

// variableUse is how a function uses a variable that it never reassigns.
type variableUse struct {
	// walked is x, if this is a variable of "for ... in ipairs(x)" or the like.
	walked ast.Expr
	// isOnlyTestedParam is set for a parameter that is tested, but not used, as one that may be nil would be.
	isOnlyTestedParam bool
	// isReceiver is set if a method is called on it.
	isReceiver bool
}

// useOf returns the use of the variable that an expression stands for, if it stands for one.
func (s *State) useOf(tree *syntax.Tree, source ast.Expr) variableUse {
	name, isName := definition(tree, source).(*ast.IdentExpr)
	if !isName || tree.Variable(name) == nil || tree.Variable(name).Reassigned {
		return variableUse{}
	}
	variable := tree.Variable(name)
	use, known := s.uses[variable]
	if !known {
		use = findUse(tree, variable)
		s.uses[variable] = use
	}
	return use
}

func findUse(tree *syntax.Tree, variable *syntax.Variable) (use variableUse) {
	names := func(source ast.Expr) bool {
		name, isName := source.(*ast.IdentExpr)
		return isName && tree.Variable(name) == variable
	}
	tests := 0
	syntax.Walk(variable.Function.Expr, func(node syntax.Node) bool {
		var tested ast.Expr
		switch node := node.(type) {
		case *ast.GenericForStmt:
			call, isCall := node.Exprs[0].(*ast.FuncCallExpr)
			if isCall && len(call.Args) == 1 && slices.Contains(tree.Declared(node), variable) {
				use.walked = call.Args[0]
			}
		case *ast.FuncCallExpr:
			use.isReceiver = use.isReceiver || names(node.Receiver)
		case *ast.IfStmt:
			tested = node.Condition
		case *ast.UnaryNotOpExpr:
			tested = node.Expr
		case *ast.LogicalOpExpr:
			if node.Operator == "and" {
				tested = node.Lhs
			}
		}
		if names(tested) {
			tests++
		}
		return true
	})
	use.isOnlyTestedParam = variable.Index < len(variable.Function.Params) && tests == variable.Reads
	return use
}

// isWalkedObject reports whether a side of a comparison is a loop's variable on which methods are
// called. To compare that with another object is to ask which one the loop has come to.
func (f *Frame) isWalkedObject(side int) bool {
	use := f.state.useOf(f.site().Chunk.tree, f.operand(side))
	return use.walked != nil && use.isReceiver
}

// isFoundUnderToken reports whether a side of a comparison is token:at(), which may be a thing of any kind.
func (f *Frame) isFoundUnderToken(side int) bool {
	call, isCall := definition(f.site().Chunk.tree, f.operand(side)).(*ast.FuncCallExpr)
	return isCall && call.Method == "at"
}

// mayLack is the key that [AllowLack] sets in a metatable.
const mayLack = "(may lack)"

// AllowLack says that a valid key may give nil or false in a table that has a metatable of its own.
func AllowLack(table *lua.LTable) { metatableOf(table).RawSetString(mayLack, lua.LTrue) }

// isFixed reports whether an expression names a component outright: a name of the prompt, what a
// function of the game module declared, or an item of a table in which a missing key is an error.
func (s *State) isFixed(tree *syntax.Tree, source ast.Expr) bool {
	switch e := definition(tree, source).(type) {
	case *ast.IdentExpr:
		if tree.Variable(e) != nil {
			return false
		}
		declaration, isCall := tree.GlobalValue(e.Value).(*ast.FuncCallExpr)
		return isCall && declares(tree, declaration) || s.scope != nil && !IsNil(s.scope.RawGetString(e.Value))
	case *ast.FuncCallExpr:
		return declares(tree, e)
	case *ast.AttrGetExpr:
		table := s.frozenValue(tree, e.Object, longestDefinition)
		return BindingOf(metamethod(table, "__index")) != nil && metamethod(table, mayLack) == nil
	}
	return false
}

// declares reports whether a call is of a function of the game module, which gives what it declares.
func declares(tree *syntax.Tree, call *ast.FuncCallExpr) bool {
	if call.Func == nil {
		return false
	}
	name, isOfGame := strings.CutPrefix(tree.Path(call.Func), "game.")
	return isOfGame && !strings.Contains(name, ".") && name != "secretly" // That gives what its function does.
}

// frozenValue returns the value of a global, a frozen variable or a named field of one, or Go's nil.
func (s *State) frozenValue(tree *syntax.Tree, source ast.Expr, links int) lua.LValue {
	if links == 0 {
		return nil
	}
	switch e := source.(type) {
	case *ast.IdentExpr:
		variable := tree.Variable(e)
		switch {
		case variable == nil && s.scope != nil && !IsNil(s.scope.RawGetString(e.Value)):
			return s.scope.RawGetString(e.Value)
		case variable == nil:
			return s.globals.RawGetString(e.Value)
		case s.frozenValues[variable] != nil:
			return s.frozenValues[variable]
		case !variable.Reassigned:
			return s.frozenValue(tree, variable.Value, links-1)
		}
	case *ast.AttrGetExpr:
		table, isTable := s.frozenValue(tree, e.Object, links-1).(*lua.LTable)
		if name, isNamed := syntax.Literal(e.Key); isTable && isNamed {
			return table.RawGetString(name)
		}
	}
	return nil
}
