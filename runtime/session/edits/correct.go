package edits

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

// Correcting marks each wrap in typed Lua that corrects one in the user's variant, so that it takes that
// one's place. The user's variant is the last in force that is not built in. Correcting also says, as
// [Add] does, what is replaced for the first time.
func Correcting(game *script.Game, source string) (marked string, replaced []string) {
	typed, edits := Of(source), game.RuleSet().Edits
	var marks []syntax.Replacement
	for index, statement := range typed.tree.Statements() {
		subject, at := typed.subject(statement), typed.tree.StatementRanges()[index]
		path, arguments := typed.call(statement)
		if how(path) != wraps || subject.wrapped == "" || len(arguments) != 2 {
			continue
		}
		variant := ""
		edit, place := lastWith(edits, subject)
		if edit >= 0 {
			earlier := Of(edits[edit])
			variant = earlier.corrects(earlier.tree.Statements()[place])
		} else if len(withoutRule(edits, subject.wrapped)) == len(edits) {
			variant = ownVariantWrapping(game, subject.wrapped)
		}
		if variant == "" {
			continue
		}
		if edit < 0 {
			replaced = append(replaced, subject.words+" in "+variant)
		}
		end := at.Start + strings.LastIndex(typed.tree.Text(at), ")")
		marks = append(marks, syntax.Replacement{Range: syntax.Range{Start: end, End: end},
			Text: correctionOf(variant)})
	}
	return typed.tree.Rewrite(marks...), replaced
}

// correctionOf returns the last argument of a wrap that corrects a variant's.
func correctionOf(variant string) string { return ", { replacing = " + syntax.Quote(variant) + " }" }

// corrects returns the variant whose wrap a statement replaces, or "".
func (o Outline) corrects(statement ast.Stmt) (variant string) {
	path, arguments := o.call(statement)
	if how(path) == wraps && len(arguments) == 3 {
		variant, _ = syntax.Literal(o.tree.Field(arguments[2], "replacing"))
	}
	return variant
}

// ownVariantWrapping returns the id of the user's variant if its last change to a rule is a wrap, or "".
func ownVariantWrapping(game *script.Game, rule string) string {
	for _, variant := range slices.Backward(game.VariantFiles()) {
		if variant.Folder.BuiltIn() {
			continue
		}
		file := OfTree(game.Tree(variant.Show()))
		edit, index := lastWith([]string{file.tree.Source}, wrapOf(rule))
		if edit < 0 {
			break
		}
		if _, by := file.ruleChange(file.tree.Statements()[index]); by != wraps {
			break // Only a variant.wrap can be replaced.
		}
		return variant.ID
	}
	return ""
}

// dropCorrected takes out the wraps that a writer's edits correct. It returns the edits' text without
// the marks that say so.
func (u *updater) dropCorrected(w *variantWriter, added string) string {
	for _, p := range w.pieces {
		for _, statement := range p.tree.Statements() {
			subject := p.subject(statement)
			isReplaced := slices.Contains(w.replaced(), w.game.RuleNamed(subject.wrapped))
			if isReplaced || !strings.Contains(p.textOf(statement), correctionOf(w.id)) {
				continue
			}
			edit, index := lastWith([]string{u.tree.Source}, subject)
			if edit >= 0 {
				u.replacements = append(u.replacements, syntax.Replacement{Range: u.tree.WholeLines(u.ranges[index])})
			}
			mark := "" // The new wrap corrects whatever the old one did.
			if edit >= 0 && u.corrects(u.tree.Statements()[index]) != "" {
				mark = correctionOf(u.corrects(u.tree.Statements()[index]))
			}
			added = strings.Replace(added, correctionOf(w.id), mark, 1)
		}
	}
	return added
}
