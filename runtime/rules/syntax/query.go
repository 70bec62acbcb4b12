package syntax

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// longestPath bounds the links that Path follows, so that a long chain takes linear time.
const longestPath = 32

// Path spells an expression as a chain of names from a global or a module, or returns "". It sees
// through locals that are never reassigned, so these all give "game.rules.turn":
//
//	game.rules.turn
//	require("game").rules["turn"]
//	local rules = game.rules ... rules.turn
//
// A call adds "()", as in "game.params().rows", and a method adds a colon, as in "deck:top()".
func (t *Tree) Path(expression ast.Expr) string { return t.path(expression, longestPath) }

func (t *Tree) path(expression ast.Expr, links int) string {
	if links == 0 {
		return ""
	}
	switch expression := expression.(type) {
	case *ast.IdentExpr:
		variable := t.Variable(expression)
		if variable == nil {
			return expression.Value
		}
		if !variable.Reassigned {
			return t.path(variable.Value, links-1)
		}
	case *ast.AttrGetExpr:
		if key, isText := Literal(expression.Key); isText {
			return extend(t.path(expression.Object, links-1), "."+key)
		}
	case *ast.FuncCallExpr:
		callee := t.callee(expression, links-1)
		if callee == "require" && len(expression.Args) == 1 {
			module, _ := Literal(expression.Args[0])
			return module
		}
		return extend(callee, "()")
	}
	return ""
}

func (t *Tree) callee(call *ast.FuncCallExpr, links int) string {
	if call.Receiver != nil {
		return extend(t.path(call.Receiver, links), ":"+call.Method)
	}
	return t.path(call.Func, links)
}

func extend(path, link string) string {
	if path == "" {
		return ""
	}
	return path + link
}

// Literal returns the text of a string literal.
func Literal(expression ast.Expr) (text string, isLiteral bool) {
	if literal, isLiteral := expression.(*ast.StringExpr); isLiteral {
		return literal.Value, true
	}
	return "", false
}

// Field returns what a table constructor gives to a named field, or nil. It sees through locals that
// are never reassigned, both for the table and for the value.
func (t *Tree) Field(table ast.Expr, name string) ast.Expr {
	constructor, isTable := t.valueOf(table).(*ast.TableExpr)
	if !isTable {
		return nil
	}
	for _, field := range constructor.Fields {
		if key, _ := Literal(field.Key); key == name {
			return t.valueOf(field.Value)
		}
	}
	return nil
}

func (t *Tree) valueOf(expression ast.Expr) ast.Expr {
	if name, isName := expression.(*ast.IdentExpr); isName && t.Variable(name) != nil && !t.Variable(name).Reassigned {
		return t.Variable(name).Value
	}
	return expression
}

// Assignment gives a value to a global or to a field, by "=" or by a function statement.
type Assignment struct {
	// Path is as by [Tree.Path]. "function rules:turn()" gives "rules.turn", and sets IsMethod.
	Path     string
	IsMethod bool
	// Value is nil if no expression is written for this target alone.
	Value     ast.Expr
	Statement ast.Stmt
}

// Assignments lists the assignments inside a node, in order. Pass t.Main.Expr for all of them.
func (t *Tree) Assignments(within Node) []Assignment {
	var all []Assignment
	Walk(within, func(node Node) bool {
		if statement, isStatement := node.(ast.Stmt); isStatement {
			all = append(all, t.AssignedBy(statement)...)
		}
		return true
	})
	return all
}

// AssignedBy lists the assignments that a statement makes itself. It leaves out those to locals,
// and to targets that have no path.
func (t *Tree) AssignedBy(statement ast.Stmt) []Assignment {
	var all []Assignment
	add := func(path string, isMethod bool, value ast.Expr) {
		if path != "" {
			all = append(all, Assignment{Path: path, IsMethod: isMethod, Value: value, Statement: statement})
		}
	}
	switch statement := statement.(type) {
	case *ast.FuncDefStmt:
		if name := statement.Name; name.Func != nil {
			add(t.Path(name.Func), false, statement.Func)
		} else {
			add(extend(t.Path(name.Receiver), "."+name.Method), true, statement.Func)
		}
	case *ast.AssignStmt:
		for i, target := range statement.Lhs {
			var value ast.Expr
			if i < len(statement.Rhs) {
				value = statement.Rhs[i]
			}
			add(t.Path(target), false, value)
		}
	}
	return all
}

// Call is a call of a function or a method.
type Call struct {
	// Path is that of the function, as in "variant.wrap" or "deck:draw", or "" if it has none.
	Path string
	Expr *ast.FuncCallExpr
}

// Calls lists the calls inside a node, in order. Pass t.Main.Expr for all of them.
func (t *Tree) Calls(within Node) []Call {
	var all []Call
	Walk(within, func(node Node) bool {
		if call, isCall := node.(*ast.FuncCallExpr); isCall {
			all = append(all, Call{Path: t.callee(call, longestPath), Expr: call})
		}
		return true
	})
	return all
}

// CalledName returns the last name before a call's arguments, as "draw" in deck:draw(), or "".
func CalledName(call *ast.FuncCallExpr) string {
	switch callee := call.Func.(type) {
	case *ast.IdentExpr:
		return callee.Value
	case *ast.AttrGetExpr:
		name, _ := Literal(callee.Key)
		return name
	}
	return call.Method
}

// RuleName returns NAME from a path that ends in rules.NAME, or "".
func RuleName(path string) string {
	links := strings.Split(path, ".")
	if last := len(links) - 1; last > 0 && links[last-1] == "rules" {
		return links[last]
	}
	return ""
}

// Reads reports whether a node reads a field or calls a method of some name, or spells the name
// out as text. To assign the field is not to read it.
func Reads(within Node, name string) bool {
	found := false
	targets := map[Node]bool{}
	addTarget := func(target ast.Expr) {
		if field, isField := target.(*ast.AttrGetExpr); isField {
			targets[field.Key] = true
		}
	}
	Walk(within, func(node Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				addTarget(target)
			}
		case *ast.FuncDefStmt:
			addTarget(node.Name.Func)
		case *ast.FuncCallExpr:
			found = found || node.Method == name
		case *ast.StringExpr:
			found = found || node.Value == name && !targets[node]
		}
		return !found
	})
	return found
}

// StatementAt returns the innermost statement that covers a line, or nil. Of several that begin on
// the line, it returns the first, which holds or precedes the others.
func (t *Tree) StatementAt(line int) ast.Stmt {
	var before, found ast.Stmt
	Walk(t.Main.Expr, func(node Node) bool {
		statement, isStatement := node.(ast.Stmt)
		if found != nil || !isStatement {
			return found == nil
		}
		if statement.Line() == line {
			found = statement
		}
		covers := statement.Line() < line && line <= LastLine(statement)
		if covers {
			before = statement
		}
		return covers
	})
	if found != nil {
		return found
	}
	return before
}
