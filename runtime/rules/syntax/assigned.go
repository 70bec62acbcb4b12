package syntax

import "github.com/yuin/gopher-lua/ast"

// assignments is what a script's assignment statements change, other than locals.
type assignments struct {
	// fields holds the name of each field that is assigned, in any table.
	fields map[string]bool
	// globals holds the expressions that each global is given. One is nil if a call gives several values.
	globals map[string][]ast.Expr
}

// AssignsField reports whether any statement assigns a field of some name, in any table.
func (t *Tree) AssignsField(name string) bool { return t.assignments().fields[name] }

// GlobalValue returns the expression that a global is given, or nil unless the script gives it just one.
func (t *Tree) GlobalValue(name string) ast.Expr {
	if values := t.assignments().globals[name]; len(values) == 1 {
		return values[0]
	}
	return nil
}

func (t *Tree) assignments() *assignments {
	t.findAssigned.Do(func() {
		t.assigned = assignments{fields: map[string]bool{}, globals: map[string][]ast.Expr{}}
		Walk(t.Main.Expr, func(node Node) bool {
			if statement, assigns := node.(*ast.AssignStmt); assigns {
				t.noteAssignment(statement)
			}
			return true
		})
	})
	return &t.assigned
}

func (t *Tree) noteAssignment(statement *ast.AssignStmt) {
	for i, target := range statement.Lhs {
		switch target := target.(type) {
		case *ast.AttrGetExpr:
			name, _ := Literal(target.Key)
			t.assigned.fields[name] = true
		case *ast.IdentExpr:
			var value ast.Expr
			if i < len(statement.Rhs) {
				value = statement.Rhs[i]
			}
			if t.Variable(target) == nil {
				t.assigned.globals[target.Value] = append(t.assigned.globals[target.Value], value)
			}
		}
	}
}
