package edits

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// Add returns a session's edits with one more. A statement that restates an earlier one takes its
// place: a wrap of the same rule, or the same new rule, cards, params, component, helper or value. Add
// also says, in words such as "wrap of rules.turn", what was replaced. Any edits that the new one
// needs go just before it.
func Add(edits []string, source string, needed ...string) (all, replaced []string) {
	all, typed, replaced := unifyHelpers(edits, Of(source))
	statements := typed.tree.Statements()
	var moved []syntax.Replacement
	var stayed []string
	for place, statement := range statements {
		subject := typed.subject(statement)
		edit, index := lastWith(all, subject)
		if edit < 0 {
			all, replaced = typed.dropSameCards(statement, all, replaced)
			continue
		}
		if subject.global == "" {
			replaced = append(replaced, subject.words)
		}
		old, setup := Of(all[edit]), typed.setupFor(place)
		readsAtOnce := readWhileLoading(setup + typed.textOf(statement))
		hasNeeds := len(setup)+len(readsAtOnce) > 0 || slices.Contains(stayed, subject.global)
		users := append(slices.Clone(all[edit:]), typed.tree.Source)
		switch {
		case subject.global != "" && hasNeeds && !usedWhileLoading(users, subject.global):
			stayed = append(stayed, subject.global) // It must come after what it needs.
		case subject.global != "" || subject.wrapped == "" && len(statements) == 1:
			// Later edits may use what it declares as they load, so it takes the old one's place.
			at := typed.tree.WholeLines(typed.tree.StatementRanges()[place])
			if slices.Contains(readsAtOnce, subject.global) {
				setup = old.textOf(old.tree.Statements()[index]) + "\n" + setup // It builds on the old value.
			}
			all[edit] = old.replacing(index, setup+strings.TrimSpace(typed.tree.Text(at)))
			all = slices.Insert(all, edit, needed...)
			needed, moved = nil, append(moved, syntax.Replacement{Range: at})
		case onlyLocals(old.without(index)):
			all = slices.Delete(all, edit, edit+1)
		default:
			all[edit] = withoutUnusedLocals(old.without(index))
		}
	}
	if len(moved) == 0 {
		return slices.Concat(all, needed, []string{typed.tree.Source}), replaced
	}
	if rest := typed.tree.Rewrite(moved...); !onlyLocals(rest) {
		all = append(all, withoutUnusedLocals(rest))
	}
	return all, replaced
}

// replacing returns the Lua with other text in place of a statement. The old comment stays unless the
// text has one.
func (o Outline) replacing(index int, source string) string {
	replacement := syntax.Replacement{Range: o.tree.StatementRanges()[index], Text: source}
	given := Of(source).tree
	if given.Text(given.StatementRanges()[0]) != source {
		replacement = syntax.Replacement{Range: o.tree.WholeLines(replacement.Range), Text: source + "\n"}
	}
	return strings.TrimRight(withoutUnusedLocals(o.tree.Rewrite(replacement)), "\n")
}

func onlyLocals(source string) bool {
	return !slices.ContainsFunc(Of(source).tree.Statements(), func(s ast.Stmt) bool { return !isLocal(s) })
}

// subject is what a statement states. Of two statements with one subject, only the later is meant.
type subject struct {
	words string
	// wrapped names the rule if the statement is a wrap, and global the name to which it gives a value.
	wrapped, global string
}

func (o Outline) textOf(statement ast.Stmt) string {
	return o.tree.Text(o.tree.StatementRanges()[slices.Index(o.tree.Statements(), statement)])
}

// subject returns the zero value for a statement that can only add to earlier ones.
func (o Outline) subject(statement ast.Stmt) subject {
	switch rule, by := o.ruleChange(statement); {
	case rule != "" && (by == wraps || by != adds && o.callsOldRule(statement, rule)):
		return wrapOf(rule)
	case rule != "" && by == adds:
		return subject{words: "definition of rules." + rule}
	}
	switch path, arguments := o.call(statement); {
	case path == "game.params" && len(arguments) == 1:
		return listed("declaration of ", fieldNames(arguments[0]))
	case path == "variant.add_cards" && len(arguments) > 1:
		return listed("addition of ", cardNames(arguments[1]))
	}
	if assigned := o.tree.AssignedBy(statement); len(assigned) == 1 && syntax.IsName(assigned[0].Path) {
		one, name := Of(o.textOf(statement)), assigned[0].Path
		if one.Declares && one.Helper() == "" {
			return subject{words: "declaration of " + name}
		}
		return valueOf(name)
	}
	return subject{}
}

// callsOldRule reports whether a statement uses a local that holds a rule, and so wraps the rule by replacing it.
func (o Outline) callsOldRule(statement ast.Stmt, rule string) bool {
	return slices.ContainsFunc(o.localsIn(statement), func(local *syntax.Variable) bool {
		return local.Function == o.tree.Main && local.Value != nil && syntax.RuleName(o.tree.Path(local.Value)) == rule
	})
}

func valueOf(global string) subject { return subject{words: "value of " + global, global: global} }

func wrapOf(rule string) subject { return subject{words: "wrap of rules." + rule, wrapped: rule} }

func listed(prefix string, names []string) subject {
	if len(names) == 0 {
		return subject{}
	}
	return subject{words: prefix + text.List(slices.Sorted(slices.Values(names)))}
}

func fieldsOf(expression ast.Expr) []*ast.Field {
	if table, isTable := expression.(*ast.TableExpr); isTable {
		return table.Fields
	}
	return nil
}

func fieldNames(table ast.Expr) (names []string) {
	for _, field := range fieldsOf(table) {
		if name, isText := syntax.Literal(field.Key); isText {
			names = append(names, name)
		}
	}
	return names
}

// lastWith finds the last statement with a subject that still counts: its edit, or -1, and its
// index there. A wrap no longer counts once its rule has been replaced, nor a value once its name
// has been given another.
func lastWith(edits []string, wanted subject) (edit, index int) {
	if wanted == (subject{}) {
		return -1, 0
	}
	for edit, source := range slices.Backward(edits) {
		o := Of(source)
		for index, statement := range slices.Backward(o.tree.Statements()) {
			if o.subject(statement) == wanted {
				return edit, index
			}
			if rule, _ := o.ruleChange(statement); rule != "" && rule == wanted.wrapped {
				return -1, 0
			}
		}
		if slices.Contains(o.Writes, wanted.global) {
			break
		}
	}
	return -1, 0
}

// Repeated names a wrap or new cards that some edits and a variant's file both hold, or returns "".
// If the file was saved from earlier versions of the edits, their text need not be the same.
func Repeated(file *syntax.Tree, edits []string, savedFromThem bool) string {
	inFile := OfTree(file)
	stacks := func(call syntax.Call) bool { return call.Path == string(wraps) || call.Path == "variant.add_cards" }
	for _, source := range edits {
		o := Of(source)
		for _, statement := range o.tree.Statements() {
			if !slices.ContainsFunc(o.tree.Calls(statement), stacks) {
				continue
			}
			own, subject := o.textOf(statement), o.subject(statement)
			for index, at := range file.StatementRanges() {
				restated := savedFromThem && subject.words != "" && subject == inFile.subject(file.Statements()[index])
				if restated || file.Spells(at, own) {
					return Of(own).Summary()
				}
			}
		}
	}
	return ""
}

// CountWraps counts the wraps of a rule at the top level of some edits.
func CountWraps(edits []string, rule string) (count int) {
	for _, source := range edits {
		o := Of(source)
		for _, statement := range o.tree.Statements() {
			if changed, by := o.ruleChange(statement); changed == rule && by == wraps {
				count++
			}
		}
	}
	return count
}
