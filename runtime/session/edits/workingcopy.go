package edits

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

const workingCopyNotice = "-- A working copy. Each save takes effect at once, as an edit of the session."

// Restatement returns Lua that, run as one more edit, leaves a rule as it is. If the rule is a
// wrap that was typed, it returns that edit, which it must then replace.
func Restatement(game *script.Game, rule *script.Rule) (source string, isTypedWrap bool) {
	latest := rule.Latest()
	source = game.SourceOf(latest)
	typed := game.EditOf(latest)
	if o := Of(typed); o.OnlyChangesRules() && len(o.Rules) == 1 {
		if latest.How == script.Wraps {
			return typed, true
		}
		source = typed
	}
	if o := Of(source); latest.How != script.Wraps && slices.Equal(o.Rules, []string{rule.Name}) {
		return o.replacingInsteadOfAdding(), false
	}
	comment := "-- base is the rule as it stands:\n"
	for _, change := range rule.InForce() {
		comment += "--   " + strings.ReplaceAll(game.SourceOf(change), "\n", "\n--   ") + "\n"
	}
	const wrap = "%svariant.wrap(%s, function(base, ...)\n  return base(...)\nend)"
	return fmt.Sprintf(wrap, comment, syntax.Quote(rule.Name)), false
}

func (o Outline) replacingInsteadOfAdding() string {
	for index, statement := range o.tree.Statements() {
		_, by := o.ruleChange(statement)
		if by == adds {
			callee := o.tree.Callee(o.tree.StatementRanges()[index])
			return o.tree.Rewrite(syntax.Replacement{Range: callee, Text: string(replaces)})
		}
	}
	return o.tree.Source
}

// WorkingCopy returns a variant's file that holds an edit, and the line on which the edit begins.
func WorkingCopy(rules *script.Rules, edit string) (text string, line int) {
	head := workingCopyNotice + "\n" + header(rules, about{summary: "A working copy."}, Of(edit).Reads) + "\n"
	if functions := Of(edit).tree.Functions; len(functions) > 0 {
		line = functions[0].Expr.Line() - 1
	}
	return head + edit + "\n", strings.Count(head, "\n") + 1 + line
}

// FromWorkingCopy returns the edit in a working copy. It blanks the lines that only a file needs,
// so that the others keep their numbers. Text that does not parse is left for loading to refuse.
func FromWorkingCopy(rules *script.Rules, text string) string {
	text = strings.ReplaceAll(strings.Replace(text, workingCopyNotice, "", 1), "\r\n", "\n")
	tree, err := syntax.Parse("", []byte(text), rules.Game().Options().Limits.Nesting)
	if err != nil {
		return text
	}
	o := OfTree(tree)
	var blanks []syntax.Replacement
	for index, at := range tree.StatementRanges() {
		statement := tree.Statements()[index]
		path, _ := o.call(statement)
		local, isLocal := statement.(*ast.LocalAssignStmt)
		imports := isLocal && len(local.Names) == 1 && tree.Spells(at, importOf(rules, local.Names[0]))
		if imports || path == "variant.about" {
			blanks = append(blanks,
				syntax.Replacement{Range: at, Text: strings.Repeat("\n", strings.Count(tree.Text(at), "\n"))})
		}
	}
	return strings.TrimRight(tree.Rewrite(blanks...), "\n")
}
