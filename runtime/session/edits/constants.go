package edits

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

// OneAtATime returns the Lua with a statement for each name in place of one that sets several, as in
// "lo, hi = 1, 2", wherever that means the same. Each can then be restated, or saved as a param.
func (o Outline) OneAtATime() string {
	var parted []syntax.Replacement
	for index, statement := range o.tree.Statements() {
		lines := o.singleAssignments(statement)
		if len(lines) > 1 {
			at := o.tree.StatementRanges()[index]
			parted = append(parted, syntax.Replacement{Range: at, Text: strings.Join(lines, "\n")})
		}
	}
	return o.tree.Rewrite(parted...)
}

// singleAssignments returns nil unless a statement gives each of some names a literal or another name's value.
func (o Outline) singleAssignments(statement ast.Stmt) (lines []string) {
	var keyword string
	var names []string
	var values []ast.Expr
	switch statement := statement.(type) {
	case *ast.LocalAssignStmt:
		keyword, names, values = "local ", statement.Names, statement.Exprs
	case *ast.AssignStmt:
		for _, target := range statement.Lhs {
			name, isName := target.(*ast.IdentExpr)
			if !isName {
				return nil
			}
			names = append(names, name.Value)
		}
		values = statement.Rhs
	}
	if len(names) != len(values) {
		return nil
	}
	for i, name := range names {
		value := o.plainText(values[i])
		root, _, _ := strings.Cut(value, ".")
		if value == "" || slices.Contains(names, root) {
			return nil
		}
		lines = append(lines, keyword+name+" = "+value)
	}
	return lines
}

// plainText spells a literal, a global or a field of one. For anything else it returns "".
func (o Outline) plainText(value ast.Expr) string {
	switch value := value.(type) {
	case *ast.NumberExpr:
		return value.Value
	case *ast.TrueExpr:
		return "true"
	case *ast.FalseExpr:
		return "false"
	case *ast.StringExpr:
		return syntax.Quote(value.Value)
	case *ast.UnaryMinusOpExpr:
		if number, isNumber := value.Expr.(*ast.NumberExpr); isNumber {
			return "-" + number.Value
		}
	}
	return o.globalPath(value)
}

// globalPath spells a global or a field of one, as in "rules.turn". For anything else it returns "".
func (o Outline) globalPath(value ast.Expr) string {
	switch value := value.(type) {
	case *ast.IdentExpr:
		if o.tree.Variable(value) == nil {
			return value.Value
		}
	case *ast.AttrGetExpr:
		owner := o.globalPath(value.Object)
		key, _ := syntax.Literal(value.Key)
		if owner != "" && syntax.IsName(key) {
			return owner + "." + key
		}
	}
	return ""
}

// Restated returns other statements with the comments that stand before and after the Lua's own.
func (o Outline) Restated(statements string) string {
	ranges := o.tree.StatementRanges()
	all := syntax.Range{Start: ranges[0].Start, End: ranges[len(ranges)-1].End}
	return o.tree.Rewrite(syntax.Replacement{Range: all, Text: statements})
}

// FreeConstants takes the local constants out of a block, and makes each a global of the edits, so that
// it can be tuned and saved like any other. A constant stays local if its name is taken: by something
// that is not the edits', or by a global that they would still read once the block has been added.
func FreeConstants(edits []string, source string, isTaken func(name string) bool) (all []string, rest string) {
	o := Of(source)
	for index, statement := range o.tree.Statements() {
		name := o.localConstant(statement)
		if name == "" || isTaken(name) && !Defines(edits, name) {
			continue
		}
		withBlock, _ := Add(edits, source)
		if readInForce(withBlock, name) || slices.Contains(o.Writes, name) {
			continue
		}
		constant := Of(strings.TrimSpace(o.tree.Text(o.tree.WholeLines(o.tree.StatementRanges()[index]))))
		edits, _ = Add(edits, constant.madeGlobal(0))
		return FreeConstants(edits, strings.TrimSpace(o.without(index)), isTaken)
	}
	return edits, source
}

// localConstant returns the name that a statement declares as a local constant, if it is the only local of
// that name at the top level, and is read but never assigned.
func (o Outline) localConstant(statement ast.Stmt) string {
	declared := o.tree.Declared(statement)
	if !isLocal(statement) || len(declared) != 1 {
		return ""
	}
	local := declared[0]
	if !isConstant(local.Value) || local.Reassigned || local.Reads == 0 || len(o.localsNamed(local.Name)) > 1 {
		return ""
	}
	return local.Name
}

// localsNamed lists the locals of one name that the top level declares.
func (o Outline) localsNamed(name string) (locals []*syntax.Variable) {
	for _, statement := range o.tree.Statements() {
		for _, local := range o.tree.Declared(statement) {
			if isLocal(statement) && local.Name == name {
				locals = append(locals, local)
			}
		}
	}
	return locals
}

// inForce yields the statements of some edits from the last back. It leaves out changes to a rule that has
// since been replaced, and a helper that has since been defined again.
func inForce(edits []string) func(yield func(Outline, ast.Stmt) bool) {
	return func(yield func(Outline, ast.Stmt) bool) {
		replaced, redefined := map[string]bool{}, map[string]bool{}
		for _, source := range slices.Backward(edits) {
			o := Of(source)
			for _, statement := range slices.Backward(o.tree.Statements()) {
				rule, by := o.ruleChange(statement)
				subject := o.subject(statement)
				if replaced[rule] || redefined[subject.global] && !usedWhileLoading(edits, subject.global) {
					continue
				}
				if !yield(o, statement) {
					return
				}
				replaced[rule] = rule != "" && (by == assigns || by == replaces) && subject.wrapped == ""
				redefined[subject.global] = subject.global != ""
			}
		}
	}
}

// readInForce reports whether a statement that still counts reads a global.
func readInForce(edits []string, name string) bool {
	for o, statement := range inForce(edits) {
		if o.readsGlobal(statement, name) {
			return true
		}
	}
	return false
}

func (o Outline) readsGlobal(statement ast.Stmt, name string) bool {
	return slices.Contains(o.Reads, name) && slices.Contains(Of(o.textOf(statement)).Reads, name) &&
		!o.usesLocal(statement, name)
}

// usesLocal reports whether a statement mentions one of the top level's locals of some name.
func (o Outline) usesLocal(statement ast.Stmt, name string) bool {
	used := o.localsIn(statement)
	return slices.ContainsFunc(o.localsNamed(name), func(local *syntax.Variable) bool {
		return slices.Contains(used, local)
	})
}

// WithOwn sums up an edit that uses a local of its own in place of a global, or returns "". A local
// that holds the old version of a rule does not count.
func WithOwn(edits []string, name string) string {
	for o, statement := range inForce(edits) {
		if !o.usesLocal(statement, name) {
			continue
		}
		rule, _ := o.ruleChange(statement)
		held, _ := lastRuleHeld([]string{o.tree.Source}, name)
		if held == "" || held != rule {
			return o.Summary()
		}
	}
	return ""
}
