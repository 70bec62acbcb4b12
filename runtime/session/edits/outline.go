// Package edits reads and writes the Lua of rule edits.
//
// An [Outline] says what some typed Lua does, from its syntax tree. [Add] puts it among a session's
// edits, in place of any that it restates. [VariantText] and [UpdatedText] turn the edits into a
// variant's file, and [WorkingCopy] turns a rule into a file whose text is an edit. constants.go and
// aliases.go prepare an edit's variables, and mistakes.go finds what in it is likely a slip.
package edits

import (
	"math"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// Outline is what some Lua does, as far as its syntax tree tells.
type Outline struct {
	// Reads and Writes list the globals that it uses.
	Reads, Writes []string
	// Rules lists the rules that its top level assigns, wraps, replaces or adds.
	Rules []string
	// Declares reports that it needs a game that is loading.
	Declares bool

	tree *syntax.Tree
}

// Of outlines Lua that has been compiled, so that its size and depth are bounded.
func Of(source string) Outline {
	tree, err := syntax.Parse("", []byte(source), math.MaxInt)
	if err != nil {
		tree, _ = syntax.Parse("", nil, math.MaxInt)
	}
	return OfTree(tree)
}

// OfTree outlines a parsed script.
func OfTree(tree *syntax.Tree) Outline {
	o := Outline{Reads: tree.GlobalReads, Writes: tree.GlobalWrites, tree: tree}
	for _, statement := range tree.Statements() {
		if rule, _ := o.ruleChange(statement); rule != "" {
			o.Rules = append(o.Rules, rule)
		}
	}
	o.Declares = slices.Contains(o.Reads, "variant") || slices.Contains(o.Reads, "require")
	for _, call := range tree.Calls(tree.Main.Expr) {
		function, ofGame := strings.CutPrefix(call.Path, "game.")
		o.Declares = o.Declares || ofGame && len(call.Expr.Args) > 0 && script.Declares(function)
	}
	return o
}

// how is a way in which a statement changes a rule. All but assign are functions of the variant module.
type how string

const (
	assigns  how = "assign"
	wraps    how = "variant.wrap"
	replaces how = "variant.replace"
	adds     how = "variant.add_rule"
)

// ruleChange returns the rule that a statement changes, or "".
func (o Outline) ruleChange(statement ast.Stmt) (rule string, by how) {
	if assigned := o.tree.AssignedBy(statement); len(assigned) == 1 {
		return syntax.RuleName(assigned[0].Path), assigns
	}
	path, arguments := o.call(statement)
	by = how(path)
	if len(arguments) > 0 && (by == wraps || by == replaces || by == adds) {
		rule, _ = syntax.Literal(arguments[0])
	}
	return rule, by
}

// call returns the path and the arguments of the function that a statement calls, if that is all it does.
func (o Outline) call(statement ast.Stmt) (path string, arguments []ast.Expr) {
	if _, isCall := statement.(*ast.FuncCallStmt); !isCall {
		return "", nil
	}
	outermost := o.tree.Calls(statement)[0]
	return outermost.Path, outermost.Expr.Args
}

// Sole returns the path of what the Lua assigns, and its value, if that is all that it does.
func (o Outline) Sole() (path string, value ast.Expr) {
	if statements := o.tree.Statements(); len(statements) == 1 {
		if assigned := o.tree.AssignedBy(statements[0]); len(assigned) == 1 {
			return assigned[0].Path, assigned[0].Value
		}
	}
	return "", nil
}

// Targets returns the paths to which the Lua gives values after "=", if it is that one statement.
func (o Outline) Targets() (paths []string) {
	if len(o.tree.Statements()) != 1 {
		return nil
	}
	assignment, assigns := o.tree.Statements()[0].(*ast.AssignStmt)
	if !assigns {
		return nil
	}
	for _, target := range assignment.Lhs {
		paths = append(paths, o.tree.Path(target))
	}
	return paths
}

// Helper returns the name of the global function that the Lua defines, if that is all that it does.
func (o Outline) Helper() string {
	name, value := o.Sole()
	if _, isFunction := value.(*ast.FunctionExpr); isFunction && syntax.IsName(name) {
		return name
	}
	return ""
}

// Constant returns the name of the global to which the Lua gives a number, true or false, if that
// is all that it does.
func (o Outline) Constant() string {
	name, value := o.Sole()
	if isConstant(value) && syntax.IsName(name) {
		return name
	}
	return ""
}

func isConstant(value ast.Expr) bool {
	if negated, isNegated := value.(*ast.UnaryMinusOpExpr); isNegated {
		value = negated.Expr
	}
	switch value.(type) {
	case *ast.NumberExpr, *ast.TrueExpr, *ast.FalseExpr:
		return true
	}
	return false
}

// ValueText returns what follows "=" in the Lua's first statement, if that is an assignment.
func (o Outline) ValueText() string {
	if _, isAssignment := o.tree.Statements()[0].(*ast.AssignStmt); !isAssignment {
		return ""
	}
	return o.tree.Text(o.tree.AfterEquals(o.tree.StatementRanges()[0]))
}

// OnlyChangesRules reports whether nothing would be left of the Lua without its rules.
func (o Outline) OnlyChangesRules() bool {
	return len(o.Rules) > 0 && len(o.Writes) == 0 && !slices.ContainsFunc(o.tree.Statements(), func(s ast.Stmt) bool {
		rule, _ := o.ruleChange(s)
		return rule == "" && !isLocal(s)
	})
}

func isLocal(statement ast.Stmt) bool {
	_, declares := statement.(*ast.LocalAssignStmt)
	return declares
}

// Summary names what the Lua changes, in a few words.
func (o Outline) Summary() string {
	const longestSummary = 50
	names := append(o.changed(), o.Writes...)
	if len(names) == 0 {
		return text.Clip(strings.Join(strings.Fields(o.tree.Source), " "), longestSummary)
	}
	return text.List(names)
}

// changed names the rules, cards and params that the Lua changes.
func (o Outline) changed() (names []string) {
	for _, rule := range o.Rules {
		names = append(names, "rules."+rule)
	}
	for _, statement := range o.tree.Statements() {
		switch path, arguments := o.call(statement); {
		case path == "variant.add_cards" && len(arguments) > 1:
			names = append(names, cardNames(arguments[1])...)
		case (path == "variant.set" || path == "game.params") && len(arguments) == 1:
			names = append(names, fieldNames(arguments[0])...)
		case (path == "variant.change_card" || path == "variant.remove_card") && len(arguments) > 0:
			if card, isText := syntax.Literal(arguments[0]); isText {
				names = append(names, card)
			}
		}
	}
	return names
}

// AsTyped returns Lua as the prompt means it. A lone "local" statement is made global, since it would end
// with its line. A lone "do" block is unwrapped, since it only serves to type several statements at once.
func (o Outline) AsTyped() string {
	if len(o.tree.Statements()) != 1 {
		return o.tree.Source
	}
	switch statement := o.tree.Statements()[0].(type) {
	case *ast.LocalAssignStmt:
		if len(statement.Exprs) > 0 {
			return o.madeGlobal(0)
		}
	case *ast.DoBlockStmt:
		at := o.tree.StatementRanges()[0]
		block := strings.TrimRight(o.tree.Text(at), "; \t\n")
		body := strings.TrimSpace(block[len("do") : len(block)-len("end")])
		return o.tree.Rewrite(syntax.Replacement{Range: at, Text: body})
	}
	return o.tree.Source
}

// madeGlobal returns the Lua without the word "local" that begins one of its statements.
func (o Outline) madeGlobal(index int) string {
	start := o.tree.StatementRanges()[index].Start
	return o.tree.Source[:start] + strings.TrimLeft(o.tree.Source[start+len("local"):], " \t")
}

// without returns the Lua less one of its statements, and the comment on that.
func (o Outline) without(index int) string {
	return o.tree.Rewrite(syntax.Replacement{Range: o.tree.WholeLines(o.tree.StatementRanges()[index])})
}

// AsLocal makes a local of the one global that the Lua assigns.
func (o Outline) AsLocal() string {
	start := o.tree.StatementRanges()[0].Start
	return o.tree.Source[:start] + "local " + o.tree.Source[start:]
}

// Defines reports whether any of some edits assigns a global.
func Defines(edits []string, name string) bool {
	return slices.ContainsFunc(edits, func(source string) bool { return slices.Contains(Of(source).Writes, name) })
}

// Tree returns the syntax tree that was outlined.
func (o Outline) Tree() *syntax.Tree { return o.tree }
