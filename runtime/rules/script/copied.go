package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// FunctionOf returns the function of one version of a rule, or nil if it is not written in Lua.
func (g *Game) FunctionOf(change RuleVersion) (*syntax.Tree, *syntax.Function) {
	tree := g.Tree(change.File)
	if tree == nil {
		return nil, nil
	}
	for _, function := range tree.Functions {
		if function.Expr.Line() == change.Line && function.Expr.LastLine() == change.LastLine {
			return tree, function
		}
	}
	return nil, nil
}

// DigestOf identifies one version of a rule, whatever its comments and spacing. It may be "".
func (g *Game) DigestOf(change RuleVersion) string {
	tree, function := g.FunctionOf(change)
	if function == nil {
		return ""
	}
	return tree.Digest(function)
}

// copyNote says which version of a game's rule a variant was written to replace.
type copyNote struct {
	rule, digest string
	place        fault.Location
}

// variantCopied is variant.copied.
func variantCopied(c call) lua.LValue {
	digests := c.luaTable(1)
	if c.game.settled {
		return nil
	}
	for rule, digest := range pairs(digests) {
		note := copyNote{sandbox.ToString(rule), sandbox.ToString(digest), sandbox.Caller(c.Thread())}
		others := slices.DeleteFunc(c.running.copied, func(old copyNote) bool { return old.rule == note.rule })
		c.running.copied = append(others, note)
	}
	return nil
}

// staleCopies points out each variant that replaces a rule which the game has changed since it was copied.
func (g *Game) staleCopies() (notes []string) {
	for _, v := range g.variants {
		for _, copied := range v.copied {
			rule := g.first.rulesByName[copied.rule]
			if rule == nil ||
				!slices.ContainsFunc(rule.Changes, func(c RuleVersion) bool { return c.Variant == v.script.ID }) {
				continue
			}
			original := rule.Changes[0]
			if now := g.DigestOf(original); original.Variant == "" && now != copied.digest {
				notes = append(notes, fmt.Sprintf("%s Once it is up to date, write %s = %q at %s",
					StaleCopy(v.script.ID, rule), syntax.Key(rule.Name), now, copied.place))
			}
		}
	}
	return notes
}

// StaleCopy says that a variant's copy of a rule is out of date.
func StaleCopy(variant string, rule *Rule) string {
	return fmt.Sprintf("%s replaces rules.%s, which has changed in the game (%s) since it was copied.",
		variant, rule.Name, rule.Changes[0].Location)
}

// NotesCopy reports whether a variant says, by variant.copied, which version of a rule it replaces.
func (g *Game) NotesCopy(id, rule string) bool {
	return slices.ContainsFunc(g.variants, func(v *variant) bool {
		return v.script.ID == id && slices.ContainsFunc(v.copied, func(note copyNote) bool { return note.rule == rule })
	})
}
