package edits

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// Alias gives a global the value of another or of a field, as in "old = rules.turn".
type Alias struct{ Name, Path string }

// Aliases lists those of the Lua's top level.
func (o Outline) Aliases() (aliases []Alias) {
	for _, statement := range o.tree.Statements() {
		alias := o.alias(statement)
		if alias.Path != "" {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

// alias returns the zero value for any other statement.
func (o Outline) alias(statement ast.Stmt) Alias {
	assigned := o.tree.AssignedBy(statement)
	if len(assigned) != 1 || !syntax.IsName(assigned[0].Path) || o.globalPath(assigned[0].Value) == "" {
		return Alias{}
	}
	return Alias{assigned[0].Path, o.globalPath(assigned[0].Value)}
}

// heldRule returns the variable in which a statement puts a rule, and that rule. Otherwise the rule is "".
func (o Outline) heldRule(statement ast.Stmt) (name, rule string) {
	if declared := o.tree.Declared(statement); isLocal(statement) && len(declared) == 1 {
		return declared[0].Name, syntax.RuleName(o.tree.Path(declared[0].Value))
	}
	alias := o.alias(statement)
	return alias.Name, syntax.RuleName(alias.Path)
}

// WithOldRules prepares Lua that changes a rule and calls it through a global, as after "old = rules.turn".
// Only through a local does a rule reach the version that it replaces, so the Lua gets one. If it sets the
// global itself, that becomes an edit of its own, for the next time. It fails if the version that the global was
// given has been replaced since, as nothing then leads to it.
func WithOldRules(edits []string, source string) (all []string, prepared string, err error) {
	o := Of(source)
	for index, statement := range o.tree.Statements() {
		name, rule := o.heldRule(statement)
		if !isLocal(statement) && slices.Contains(o.Rules, rule) && slices.Contains(o.Reads, name) {
			edits, _ = Add(edits, o.textOf(statement))
			return WithOldRules(edits, strings.TrimSpace(o.without(index)))
		}
	}
	for _, name := range o.Reads {
		rule, replacedSince := lastRuleHeld(edits, name)
		if !slices.Contains(o.Rules, rule) || slices.Contains(o.Writes, name) {
			continue
		}
		if replacedSince {
			hint := fmt.Sprintf("To get it back, type :revert %s. "+
				"To build on the present version, type %s = rules.%[1]s.", rule, name)
			return nil, "", fault.Hintf(hint, "%s was a version of rules.%s that has been replaced since", name, rule)
		}
		source = "local " + name + " = rules." + rule + "\n" + source
	}
	return edits, source, nil
}

// lastRuleHeld returns the rule that some edits last put in a variable of some name, or "", and whether
// they have then replaced it outright.
func lastRuleHeld(edits []string, name string) (rule string, replacedSince bool) {
	replaced := map[string]bool{}
	for _, source := range slices.Backward(edits) {
		o := Of(source)
		for _, statement := range slices.Backward(o.tree.Statements()) {
			holder, held := o.heldRule(statement)
			subject := o.subject(statement)
			if subject == valueOf(name) || holder == name && held != "" && !Defines(edits, name) {
				return held, replaced[held]
			}
			changed, _ := o.ruleChange(statement)
			replaced[changed] = replaced[changed] || subject.wrapped == ""
		}
	}
	return "", false
}

// WithHelpersCopied turns each alias of a helper into a copy of it, since a helper that is typed again takes
// the old one's place. If the helper calls that very alias, the copy would call itself for ever. The user is
// then typing the pair again, so the alias is left out, and is listed in kept.
func WithHelpersCopied(edits []string, source string) (prepared string, kept []Alias) {
	o := Of(source)
	var changes []syntax.Replacement
	for index, statement := range o.tree.Statements() {
		alias, at := o.alias(statement), o.tree.StatementRanges()[index]
		if alias.Path == "" {
			continue
		}
		switch helper := copyOfHelper(edits, alias); {
		case slices.Contains(Of(helper).Reads, alias.Name):
			changes, kept = append(changes, syntax.Replacement{Range: at}), append(kept, alias)
		case helper != "":
			changes = append(changes, syntax.Replacement{Range: at, Text: helper})
		}
	}
	return o.tree.Rewrite(changes...), kept
}

// copyOfHelper returns Lua that defines an alias as the helper that it names is defined, or "".
func copyOfHelper(edits []string, alias Alias) string {
	edit, index := lastWith(edits, valueOf(alias.Path))
	if edit < 0 {
		return ""
	}
	o := Of(edits[edit])
	function := o.functionGivenBy(o.tree.Statements()[index])
	if function == nil {
		return ""
	}
	return o.setupFor(index) + "function " + alias.Name + "(" + o.fromParams(function)
}
