package sandbox

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

// To Lua, a counter is not its number, a card is not its name and a function is not its result. A
// script that mixes them up would get "false" or "nil" with no error. The checks here run on the
// values themselves. They fail when reading the thing as its value would give another answer.

// checkUnequal fails if value, which is the left (0) or right (1) side of an == that is about to
// be false, may have been meant as what it holds or gives.
func checkUnequal(f *Frame, value, other lua.LValue, side int) {
	hint := ""
	switch value := value.(type) {
	case *lua.LUserData:
		hint = objectMistake(f, value, other, side)
	case *lua.LFunction:
		if !IsNil(other) && !is[*lua.LFunction](other) {
			hint = cmp.Or(uncalledHint(f.site(), f.operand(side), value), uncalledMethodHint(f.operand(side), value))
		}
	case *lua.LTable:
		found, hasInfo := value.Metatable.(*tableInfo)
		if hasInfo && found.seal != nil && found.seal != madeAtLoad && is[lua.LNumber](other) {
			hint = "Count a list with #, or pick one item from it, as in coins[player]."
		}
	}
	if hint != "" {
		what := TypeName(other)
		if is[lua.LString](other) {
			what = Describe(other)
		}
		f.Fail(hint, "attempt to compare %s with %s", what, culprit(f.operand(side), value))
	}
}

func objectMistake(f *Frame, data *lua.LUserData, other lua.LValue, side int) string {
	_, object := ObjectOf(data)
	if object == nil || object.Class.Mistaken == nil {
		return ""
	}
	class := object.Class
	otherData, otherObject := ObjectOf(other)
	alike := otherObject != nil && otherObject.Class == class
	if (alike || IsNil(other)) && !class.HoldsValue {
		return ""
	}
	hint := class.Mistaken(data, other)
	switch {
	case hint == "" && is[lua.LNumber](other) && isNumberLiteral(f.operand(1-side)):
		return numberHint(data)
	case hint == "":
	case IsNil(other) && is[*ast.NilExpr](f.operand(1-side)) && !f.isNeverNil(side):
		return "" // It asks whether there is an object at all.
	case alike && (class.Picked(data) || class.Picked(otherData)) && (!f.isFixed(0) || !f.isFixed(1)):
		return "" // It asks which object was picked.
	case alike && (f.isWalkedObject(0) || f.isWalkedObject(1)):
		return ""
	case otherObject != nil && !class.HoldsValue && f.isFoundUnderToken(side):
		return ""
	}
	return hint
}

func isNumberLiteral(source ast.Expr) bool {
	if negated, isNegated := source.(*ast.UnaryMinusOpExpr); isNegated {
		source = negated.Expr
	}
	return is[*ast.NumberExpr](source)
}

// uncalledHint says what to write if a function is surely one that was meant to be called: one of
// the host's API, a rule, or a local function under its own name. Otherwise it returns "".
func uncalledHint(site *Site, source ast.Expr, function *lua.LFunction) string {
	binding := BindingOf(function)
	if binding != nil && binding.Hint != nil {
		name := binding.Name
		if field, isField := source.(*ast.AttrGetExpr); isField && spell(source) != "" {
			name = spell(source)
			if strings.Contains(binding.Name, ":") {
				name = spell(field.Object) + binding.Name[strings.Index(binding.Name, ":"):]
			}
		}
		return fmt.Sprintf("To get its result, call it: %s()", name)
	}
	if source == nil {
		return ""
	}
	if site.Chunk.NamesRule(source) || is[*ast.FunctionExpr](definition(site.Chunk.tree, source)) {
		return fmt.Sprintf("To get its result, call it: %s(...)", spell(source))
	}
	return ""
}

// uncalledMethodHint says what to write if a field is a method written in Lua, or returns "".
func uncalledMethodHint(source ast.Expr, function *lua.LFunction) string {
	field, isField := source.(*ast.AttrGetExpr)
	site := definitionOf(function)
	if !isField || site == nil {
		return ""
	}
	name, isNamed := syntax.Literal(field.Key)
	params := site.Chunk.tree.Function(site.Node.(*ast.FunctionExpr)).Params
	if !isNamed || len(params) == 0 || params[0].Name != "self" {
		return ""
	}
	return fmt.Sprintf("To get its result, call it: %s:%s()", spell(field.Object), name)
}

// definitionOf returns where a function was written, in either tier, or nil if it is written in Go.
func definitionOf(function *lua.LFunction) *Site {
	if callable := tagOf(function); function.IsG && callable != nil {
		return callable.Site
	}
	return originOf(function)
}

// IsKeyedByObjects reports whether a table has no list, and its first key is an object of the host's.
func IsKeyedByObjects(table *lua.LTable) bool {
	if table.MaxN() > 0 {
		return false
	}
	first, _ := table.Next(lua.LNil)
	_, object := ObjectOf(first)
	return object != nil
}

// checkMissingValue fails if a table whose keys are all objects lacks a number or a text, which
// one of those objects holds or is called.
func checkMissingValue(f *Frame, table *lua.LTable, key lua.LValue) {
	var meant *lua.LUserData
	for other := range Entries(table) {
		f.Charge(1)
		data, object := ObjectOf(other)
		if object == nil {
			return
		}
		if meant == nil && object.Class.Meaning != nil && object.Class.Meaning(data) == key {
			meant = data
		}
	}
	if meant == nil {
		return
	}
	_, object := ObjectOf(meant)
	f.Fail(object.Class.Mistaken(meant, key), "attempt to use %s as a key in a table where the key is %s",
		Describe(key), TypeName(meant))
}

// checkMissingKey fails if a table lacks an object as a key, but has what the object holds or is
// called. A table that has other objects of the class as keys is taken to be meant for them.
func checkMissingKey(f *Frame, table *lua.LTable, key lua.LValue) {
	if (is[lua.LNumber](key) || is[lua.LString](key)) && IsKeyedByObjects(table) {
		checkMissingValue(f, table, key)
	}
	if binding := BindingOf(key); binding != nil && binding.Hint != nil && table.MaxN() > 0 {
		_, source := operands(f.node())
		f.Fail(uncalledHint(f.site(), source, key.(*lua.LFunction)), "attempt to use %s, as a key",
			culprit(source, key))
	}
	data, object := ObjectOf(key)
	if object == nil || object.Class.Meaning == nil {
		return
	}
	meaning := object.Class.Meaning(data)
	if meaning == nil || IsNil(table.RawGet(meaning)) {
		return
	}
	for other := range Entries(table) {
		f.Charge(1)
		if _, otherObject := ObjectOf(other); otherObject != nil && otherObject.Class == object.Class {
			return
		}
	}
	_, source := operands(f.node())
	f.Fail(object.Class.Mistaken(data, meaning), "attempt to use %s, as a key in a table whose keys are such as %s",
		culprit(source, key), Describe(meaning))
}

// Tested returns a variable or field whose truth is about to be tested. It fails if that is sure to
// be true, being an object or function that is always there, where the script may mean otherwise.
func Tested(f *Frame, value lua.LValue) lua.LValue {
	if IsDoubtful(value) {
		site := f.site()
		checkTruth(f, site, site.Node.(ast.Expr), value)
	}
	return value
}

// IsDoubtful reports whether [Tested] or [Answer] has anything to check in a value.
func IsDoubtful(value lua.LValue) bool {
	data, object := ObjectOf(value)
	if object != nil {
		return object.Class.Blank != nil && object.Class.Blank(data) != ""
	}
	return is[*lua.LFunction](value)
}

// Answer returns the truth of what a function, such as a filter, gave as its yes or no.
func Answer(f *Frame, function *lua.LFunction, result lua.LValue) bool {
	if truth, isBool := result.(lua.LBool); isBool {
		return bool(truth)
	}
	if IsDoubtful(result) {
		checkAnswer(f, function, result)
	}
	return !IsNil(result)
}

// checkAnswer checks the truth of a result, if the function has only one way to give it.
func checkAnswer(f *Frame, function *lua.LFunction, result lua.LValue) {
	site := definitionOf(function)
	if site == nil {
		return
	}
	var sources []ast.Expr
	syntax.Walk(site.Node, func(node syntax.Node) bool {
		if statement, isReturn := node.(*ast.ReturnStmt); isReturn && len(statement.Exprs) > 0 {
			source := statement.Exprs[0]
			for is[*ast.LogicalOpExpr](source) && source.(*ast.LogicalOpExpr).Operator == "and" {
				source = source.(*ast.LogicalOpExpr).Rhs
			}
			if !is[ast.ConstExpr](source) && !is[*ast.RelationalOpExpr](source) {
				sources = append(sources, source)
			}
		}
		return node == site.Node || !is[*ast.FunctionExpr](node)
	})
	if len(sources) == 1 {
		checkTruth(f, site, sources[0], result)
	}
}

func checkTruth(f *Frame, site *Site, source ast.Expr, value lua.LValue) {
	hint := ""
	if function, isFunction := value.(*lua.LFunction); isFunction {
		if site.Chunk.namesFunction(source, function) {
			hint = uncalledHint(site, source, function)
		}
	} else if f.state.IsNeverNil(site.Chunk, source) {
		data, object := ObjectOf(value)
		isUnpickedHolder := object.Class.HoldsValue && !object.Class.Picked(data)
		if isUnpickedHolder || f.state.isAlwaysThere(site.Chunk.tree, source) {
			hint = object.Class.Blank(data)
		}
	}
	if hint != "" {
		f.Fail(hint, "attempt to test %s, and so always counts as true", culprit(source, value))
	}
}

// namesFunction reports whether an expression is a rule, or a function of the API under its own name.
func (c *Chunk) namesFunction(source ast.Expr, function *lua.LFunction) bool {
	name := c.FieldName(source)
	if binding := BindingOf(function); binding != nil && name != "" {
		return strings.HasSuffix(binding.Name, "."+name) || strings.HasSuffix(binding.Name, ":"+name)
	}
	return c.NamesRule(source)
}

// FieldName returns the name of the field that an expression reads, or stands for, or "".
func (c *Chunk) FieldName(source ast.Expr) string {
	field, isField := definition(c.tree, source).(*ast.AttrGetExpr)
	if !isField {
		return ""
	}
	name, _ := syntax.Literal(field.Key)
	return name
}

// NamesRule reports whether an expression is, or stands for, rules.NAME.
func (c *Chunk) NamesRule(source ast.Expr) bool {
	return syntax.RuleName(c.tree.Path(definition(c.tree, source))) != ""
}
