package syntax

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// Text is text that a script spells out: a string literal, or the name of a field or method.
type Text struct {
	Value string
	Line  int
	// IsName marks a name that follows a dot or a colon.
	IsName bool
	// Sought marks a literal that the script only looks for, and so must come from elsewhere.
	Sought bool
}

// textMakers are the functions that return text which no script need spell out.
var textMakers = []string{
	"lower", "upper", "sub", "gsub", "match", "format", "rep", "reverse", "char", "concat", "tostring", "type",
}

// Texts lists the text that the script spells out. A literal is sought if it is one side of == or
// ~=, or if it is the value in a call of one of the queries, as in pile:count("suit", "cups").
// One that is compared with computed text is left out.
func (t *Tree) Texts(queries ...string) []Text {
	var texts []Text
	handled := map[Node]bool{}
	seek := func(expression, other ast.Expr) {
		value, isLiteral := Literal(expression)
		handled[expression] = isLiteral
		if isLiteral && !t.computesText(other) {
			texts = append(texts, Text{Value: value, Line: expression.Line(), Sought: true})
		}
	}
	Walk(t.Main.Expr, func(node Node) bool {
		switch node := node.(type) {
		case *ast.AttrGetExpr:
			if key, isText := Literal(node.Key); isText {
				handled[node.Key] = true
				texts = append(texts, Text{Value: key, Line: node.Line(), IsName: true})
			}
		case *ast.RelationalOpExpr:
			if node.Operator == "==" || node.Operator == "~=" {
				seek(node.Lhs, node.Rhs)
				seek(node.Rhs, node.Lhs)
			}
		case *ast.FuncCallExpr:
			if node.Method != "" {
				texts = append(texts, Text{Value: node.Method, Line: node.Line(), IsName: true})
			}
			if value := queriedValue(node, queries); value != nil {
				seek(value, nil)
			}
		case *ast.StringExpr:
			if !handled[node] {
				texts = append(texts, Text{Value: node.Value, Line: node.Line()})
			}
		}
		return true
	})
	return texts
}

// queriedValue returns the value in a query that ends in FIELD, VALUE and perhaps a number, or nil.
func queriedValue(call *ast.FuncCallExpr, queries []string) ast.Expr {
	if !slices.Contains(queries, CalledName(call)) {
		return nil
	}
	args := call.Args
	if len(args) > 0 {
		if _, endsInNumber := args[len(args)-1].(*ast.NumberExpr); endsInNumber {
			args = args[:len(args)-1]
		}
	}
	if len(args) < 2 {
		return nil
	}
	if _, namesField := Literal(args[len(args)-2]); !namesField {
		return nil
	}
	return args[len(args)-1]
}

// computesText reports whether an expression, or the local that it names, is made text.
func (t *Tree) computesText(expression ast.Expr) bool {
	if name, isName := expression.(*ast.IdentExpr); isName && t.Variable(name) != nil {
		expression = t.Variable(name).Value
	}
	switch expression := expression.(type) {
	case *ast.StringConcatOpExpr:
		return true
	case *ast.FuncCallExpr:
		return slices.Contains(textMakers, CalledName(expression))
	}
	return false
}
