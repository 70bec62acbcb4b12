package syntax

import "github.com/yuin/gopher-lua/ast"

// Walk calls visit on a node and then, if visit returns true, walks the node's parts in the order
// in which they are written.
func Walk(node Node, visit func(node Node) bool) {
	if visit(node) {
		eachPart(node, func(part Node) { Walk(part, visit) })
	}
}

// eachPart calls visit on each statement and expression directly inside a node, in written order.
func eachPart(node Node, visit func(part Node)) {
	expressions := func(parts ...ast.Expr) {
		for _, part := range parts {
			if part != nil {
				visit(part)
			}
		}
	}
	block := func(parts []ast.Stmt) {
		for _, part := range parts {
			visit(part)
		}
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		expressions(node.Lhs...)
		expressions(node.Rhs...)
	case *ast.LocalAssignStmt:
		expressions(node.Exprs...)
	case *ast.FuncCallStmt:
		expressions(node.Expr)
	case *ast.DoBlockStmt:
		block(node.Stmts)
	case *ast.WhileStmt:
		expressions(node.Condition)
		block(node.Stmts)
	case *ast.RepeatStmt:
		block(node.Stmts)
		expressions(node.Condition)
	case *ast.IfStmt:
		expressions(node.Condition)
		block(node.Then)
		block(node.Else)
	case *ast.NumberForStmt:
		expressions(node.Init, node.Limit, node.Step)
		block(node.Stmts)
	case *ast.GenericForStmt:
		expressions(node.Exprs...)
		block(node.Stmts)
	case *ast.FuncDefStmt:
		expressions(node.Name.Func, node.Name.Receiver, node.Func)
	case *ast.ReturnStmt:
		expressions(node.Exprs...)
	case *ast.AttrGetExpr:
		expressions(node.Object, node.Key)
	case *ast.TableExpr:
		for _, field := range node.Fields {
			expressions(field.Key, field.Value)
		}
	case *ast.FuncCallExpr:
		expressions(node.Func, node.Receiver)
		expressions(node.Args...)
	case *ast.LogicalOpExpr:
		expressions(node.Lhs, node.Rhs)
	case *ast.RelationalOpExpr:
		expressions(node.Lhs, node.Rhs)
	case *ast.StringConcatOpExpr:
		expressions(node.Lhs, node.Rhs)
	case *ast.ArithmeticOpExpr:
		expressions(node.Lhs, node.Rhs)
	case *ast.UnaryMinusOpExpr:
		expressions(node.Expr)
	case *ast.UnaryNotOpExpr:
		expressions(node.Expr)
	case *ast.UnaryLenOpExpr:
		expressions(node.Expr)
	case *ast.FunctionExpr:
		block(node.Stmts)
	}
}

// LastLine returns the last line on which a part of a node begins, or on which its "end" stands.
func LastLine(node Node) int {
	last := 0
	Walk(node, func(part Node) bool {
		last = max(last, part.Line(), part.LastLine())
		return true
	})
	return last
}
