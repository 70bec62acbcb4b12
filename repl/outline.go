package repl

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"houserules/runtime/rules/script"
)

var (
	isName    = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`).MatchString
	gameCalls = regexp.MustCompile(`\bgame\.(\w+)\s*(?:[{"']|\(\s*[^\s)])`)
)

// outline is what some Lua does, as far as its text tells.
type outline struct {
	// reads and writes list the globals that it uses.
	reads, writes []string
	statements    []ast.Stmt
	// rules lists the rules that its top level assigns, wraps or replaces.
	rules []string
	// declares reports that it needs a game that is loading.
	declares bool
}

// outlineOf takes Lua that the sandbox has compiled, so that its size and depth are bounded.
func outlineOf(source string) outline {
	var o outline
	o.statements, _ = parse.Parse(strings.NewReader(source), "")
	for _, statement := range o.statements {
		if rule := ruleChangedBy(statement); rule != "" {
			o.rules = append(o.rules, rule)
		}
	}
	if proto, err := lua.Compile(o.statements, ""); err == nil {
		o.findGlobals(proto)
	}
	o.declares = slices.Contains(o.reads, "variant") || slices.Contains(o.reads, "require")
	for _, call := range gameCalls.FindAllStringSubmatch(source, -1) {
		o.declares = o.declares || script.Declares(call[1])
	}
	return o
}

func (o *outline) findGlobals(proto *lua.FunctionProto) {
	const opcodeShift, constantMask = 26, 1<<18 - 1
	for _, instruction := range proto.Code {
		names := map[int]*[]string{lua.OP_GETGLOBAL: &o.reads, lua.OP_SETGLOBAL: &o.writes}[int(instruction>>opcodeShift)]
		if names != nil {
			if name := proto.Constants[instruction&constantMask].String(); !slices.Contains(*names, name) {
				*names = append(*names, name)
			}
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		o.findGlobals(inner)
	}
}

// dotted spells a chain of names such as game.rules.turn, or gives "".
func dotted(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.IdentExpr:
		return expression.Value
	case *ast.AttrGetExpr:
		if key, isText := expression.Key.(*ast.StringExpr); isText && dotted(expression.Object) != "" {
			return dotted(expression.Object) + "." + key.Value
		}
	}
	return ""
}

// assignment returns the one name that a statement assigns, and the value that it gets.
func assignment(statement ast.Stmt) (name string, value ast.Expr) {
	switch statement := statement.(type) {
	case *ast.FuncDefStmt:
		return dotted(statement.Name.Func), statement.Func
	case *ast.AssignStmt:
		if len(statement.Lhs) == 1 && len(statement.Rhs) == 1 {
			return dotted(statement.Lhs[0]), statement.Rhs[0]
		}
	}
	return "", nil
}

// field returns NAME from module.NAME or game.module.NAME, or "".
func field(module, name string) string {
	if rest, found := strings.CutPrefix(strings.TrimPrefix(name, "game."), module+"."); found {
		return rest
	}
	return ""
}

func ruleChangedBy(statement ast.Stmt) string {
	if name, _ := assignment(statement); name != "" {
		return field("rules", name)
	}
	if statement, isCall := statement.(*ast.FuncCallStmt); isCall {
		call, _ := statement.Expr.(*ast.FuncCallExpr)
		if call != nil && len(call.Args) > 0 && slices.Contains([]string{"wrap", "replace", "add_rule"}, field("variant", dotted(call.Func))) {
			if rule, isText := call.Args[0].(*ast.StringExpr); isText {
				return rule.Value
			}
		}
	}
	return ""
}

// sole returns what the Lua assigns, if that is all that it does.
func (o outline) sole() (name string, isFunction bool) {
	if len(o.statements) != 1 {
		return "", false
	}
	name, value := assignment(o.statements[0])
	_, isFunction = value.(*ast.FunctionExpr)
	return name, isFunction
}

// onlyChangesRules reports whether nothing would be left of the Lua without its rules.
func (o outline) onlyChangesRules() bool {
	return len(o.rules) > 0 && len(o.writes) == 0 && !slices.ContainsFunc(o.statements, func(statement ast.Stmt) bool {
		_, isLocal := statement.(*ast.LocalAssignStmt)
		return !isLocal && ruleChangedBy(statement) == ""
	})
}

// withoutLocal makes a lone "local" statement global, since it would end with its line.
func withoutLocal(source string) string {
	if statements := outlineOf(source).statements; len(statements) == 1 {
		if local, isLocal := statements[0].(*ast.LocalAssignStmt); isLocal && len(local.Exprs) > 0 {
			return strings.TrimSpace(strings.TrimPrefix(source, "local"))
		}
	}
	return source
}
