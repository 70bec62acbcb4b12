package edits

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

// UpdatedText returns the file of a variant in force, with the rule set's edits and settings worked
// into it. Values that the file gives are changed where they stand, its versions of rules that have
// been replaced are taken out, and the rest is added at its end. An empty summary keeps the old one.
func UpdatedText(rules *script.Rules, variant script.Variant, summary string) string {
	w := newVariantWriter(rules, variant.ID)
	u := &updater{Outline: OfTree(w.game.Tree(variant.Show()))}
	u.ranges = u.tree.StatementRanges()
	if summary != "" {
		u.setField("variant.about", "summary", syntax.Quote(summary))
	}
	var unplaced []ruleset.Setting
	for _, set := range w.game.RuleSet().Sets {
		if !u.setParam(w.game, set.Name) {
			unplaced = append(unplaced, set)
		}
	}
	for _, rule := range w.replaced() {
		u.dropChanges(rule.Name)
	}
	copied := w.copied()
	for rule, digest := range copied {
		if u.setField("variant.copied", rule, syntax.Quote(digest)) {
			delete(copied, rule)
		}
	}

	added := strings.Join(append(w.statements(), settingStatements(rules, unplaced)...), "\n\n")
	added = u.dropCorrected(w, added)
	updated := u.tree.Rewrite(u.replacements...)
	if added == "" {
		return updated
	}
	added = u.missingImports(rules, Of(added).Reads) + copiedStatement(copied) + added + "\n"
	if strings.Contains(updated, "\r\n") {
		return strings.TrimRight(updated, "\r\n") + "\r\n\r\n" + strings.ReplaceAll(added, "\n", "\r\n")
	}
	return strings.TrimRight(updated, "\n") + "\n\n" + added
}

// updater gathers changes to the text of a variant.
type updater struct {
	Outline
	ranges       []syntax.Range
	replacements []syntax.Replacement
}

// setParam writes a param's present value where the file sets it, or else declares it.
func (u *updater) setParam(game *script.Game, name string) (placed bool) {
	param := game.ParamNamed(name)
	if param == nil {
		return false
	}
	value := ParamLiteral(param.Value)
	if u.setField("variant.set", name, value) {
		return true
	}
	at, declaration := u.field("game.params", name)
	if declaration == nil {
		return false
	}
	_, isTable := declaration.(*ast.TableExpr)
	if isTable {
		var hasDefault bool
		at, hasDefault = u.tree.FieldValue(at, "default")
		if !hasDefault {
			return false
		}
	}
	// A param that takes fractions only because its default is one must go on taking them.
	if param.Type == script.DecimalParam && !isTable {
		value = anyNumber(value)
	} else if param.Type == script.DecimalParam && u.tree.Field(declaration, "decimal") == nil {
		value += ", decimal = true"
	}
	u.replacements = append(u.replacements, syntax.Replacement{Range: at, Text: value})
	return true
}

// field finds the last value that the file's top level gives a field, in a call of some function.
// The value is nil if there is none.
func (u *updater) field(function, name string) (at syntax.Range, value ast.Expr) {
	for index, statement := range slices.Backward(u.tree.Statements()) {
		calls := u.tree.Calls(statement)
		if len(calls) == 0 || calls[0].Path != function || len(calls[0].Expr.Args) == 0 {
			continue
		}
		at, found := u.tree.FieldValue(u.ranges[index], name)
		if found {
			return at, u.tree.Field(calls[0].Expr.Args[0], name)
		}
	}
	return syntax.Range{}, nil
}

func (u *updater) setField(function, name, value string) bool {
	at, old := u.field(function, name)
	if old != nil {
		u.replacements = append(u.replacements, syntax.Replacement{Range: at, Text: value})
	}
	return old != nil
}

// dropChanges takes out the statements that wrap or replace a rule.
func (u *updater) dropChanges(rule string) {
	for index, statement := range u.tree.Statements() {
		if changed, by := u.ruleChange(statement); changed == rule && by != adds {
			u.replacements = append(u.replacements, syntax.Replacement{Range: u.tree.WholeLines(u.ranges[index])})
		}
	}
}

// missingImports returns the lines that bring in those of some names that the file does not have.
func (u *updater) missingImports(rules *script.Rules, names []string) string {
	declared := func(name string) bool {
		return slices.ContainsFunc(u.tree.Statements(), func(statement ast.Stmt) bool {
			local, isLocal := statement.(*ast.LocalAssignStmt)
			return isLocal && slices.Contains(local.Names, name)
		})
	}
	lines, usesGame := imports(rules, slices.DeleteFunc(slices.Clone(names), declared))
	if usesGame && !declared("game") {
		lines = importOf(rules, "game") + "\n" + lines
	}
	if !declared("variant") {
		lines = importOf(rules, "variant") + "\n" + lines
	}
	if lines != "" {
		lines += "\n"
	}
	return lines
}

// TextWithout returns a script whose top level no longer wraps or replaces a rule. If it adds the
// rule, that does nothing, since a card or another rule may call it.
func TextWithout(tree *syntax.Tree, rule string) string {
	o, ranges := OfTree(tree), tree.StatementRanges()
	var cuts []syntax.Replacement
	for index, statement := range tree.Statements() {
		changed, by := o.ruleChange(statement)
		if changed != rule {
			continue
		}
		cut := syntax.Replacement{Range: ranges[index]}
		if by == adds {
			cut.Text = tree.Text(tree.Callee(cut.Range)) + emptyRuleArguments(rule)
		}
		cuts = append(cuts, cut)
	}
	return tree.Rewrite(cuts...)
}

// Emptying returns an edit that makes a rule do nothing.
func Emptying(rule string) string { return string(replaces) + emptyRuleArguments(rule) }

func emptyRuleArguments(rule string) string { return "(" + syntax.Quote(rule) + ", function() end)" }
