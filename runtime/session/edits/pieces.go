package edits

import (
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

// piece is one edit on its way into a file.
type piece struct {
	Outline
	// name is the edit's, as in [script.Change].
	name string
}

// liveEdits returns a rule set's edits, less those that later ones have made pointless.
func liveEdits(game *script.Game) (pieces []piece) {
	for index, source := range game.RuleSet().Edits {
		for _, part := range withConstantsApart(Of(source).OneAtATime()) {
			p := piece{Of(strings.TrimSpace(part)), ruleset.EditName(index)}
			if !p.OnlyChangesRules() || p.isInForce(game) {
				pieces = append(pieces, p)
			}
		}
	}
	for i := len(pieces) - 1; i >= 0; i-- {
		if isUnused(pieces, i) {
			pieces = slices.Delete(pieces, i, i+1)
			i = len(pieces)
		}
	}
	var fixed, others []piece
	for i, p := range pieces {
		if isFixed(pieces, i) {
			fixed = append(fixed, p)
		} else {
			others = append(others, p)
		}
	}
	return append(fixed, others...)
}

// withConstantsApart parts a block into each constant that it defines, which can then be a param, and the rest.
func withConstantsApart(source string) []string {
	o := Of(source)
	statements := o.tree.Statements()
	for index, statement := range statements {
		name := o.subject(statement).global
		if len(statements) > 1 && name != "" && Of(o.textOf(statement)).Constant() == name {
			constant := o.tree.Text(o.tree.WholeLines(o.tree.StatementRanges()[index]))
			return append([]string{constant}, withConstantsApart(o.without(index))...)
		}
	}
	return []string{source}
}

// isFixed reports whether a piece only assigns a name, from nothing else, that no other assigns.
func isFixed(pieces []piece, index int) bool {
	name, _ := pieces[index].Sole()
	others := slices.Concat(pieces[:index], pieces[index+1:])
	return syntax.IsName(name) && len(pieces[index].Reads) == 0 && !anyWrites(others, name)
}

func anyWrites(pieces []piece, name string) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return slices.Contains(p.Writes, name) })
}

func anyReads(pieces []piece, name string) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return slices.Contains(p.Reads, name) })
}

// isInForce reports whether any of an edit's rules is as it left it, perhaps under wraps.
func (p piece) isInForce(game *script.Game) bool {
	return slices.ContainsFunc(p.Rules, func(name string) bool {
		rule := game.RuleNamed(name)
		return rule == nil || slices.ContainsFunc(rule.InForce(), func(c script.RuleVersion) bool {
			return c.Variant == p.name
		})
	})
}

// isUnused reports whether a piece only defines a name whose value nothing ever reads.
func isUnused(pieces []piece, index int) bool {
	name, _ := pieces[index].Sole()
	if !syntax.IsName(name) || pieces[index].Declares {
		return false
	}
	read := false
	for i, p := range pieces {
		sole, _ := p.Sole()
		reads := i != index && slices.Contains(p.Reads, name)
		if reads && i > index && p.soleFunction() == nil {
			return false
		} else if i > index && sole == name {
			return true
		}
		read = read || reads
	}
	return !read
}

// soleFunction returns the function that the Lua assigns, if that is all that it does.
func (o Outline) soleFunction() *syntax.Function {
	if _, value := o.Sole(); len(o.tree.Functions) > 0 && value == o.tree.Functions[0].Expr {
		return o.tree.Functions[0]
	}
	return nil
}
