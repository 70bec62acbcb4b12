package script

import (
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/syntax"
)

// RuleNamed returns a rule, or nil.
func (g *Game) RuleNamed(name string) *Rule { return g.first.rulesByName[name] }

// RuleNames lists the rules in the order defined.
func (g *Game) RuleNames() []string { return g.first.ruleNames() }

// ParamNamed returns a param, or nil.
func (g *Game) ParamNamed(name string) *Param {
	for _, param := range g.Params() {
		if param.Name == name {
			return param
		}
	}
	return nil
}

// VariantFiles is [Game.Variants] without the edits that were typed at the prompt.
func (g *Game) VariantFiles() []Variant { return g.Variants()[:len(g.name.Variants)] }

// InForce returns the versions that make up the rule: its last whole one, and the wraps since.
func (r *Rule) InForce() []RuleVersion {
	first := len(r.Changes) - 1
	for first > 0 && r.Changes[first].How == Wraps {
		first--
	}
	return r.Changes[max(first, 0):]
}

// SourceOf returns one version of a rule, with its comment.
func (g *Game) SourceOf(version RuleVersion) string {
	tree := g.Tree(version.File)
	if tree == nil {
		return ""
	}
	var lines []string
	for line := tree.DocLine(version.Line); line <= version.LastLine; line++ {
		lines = append(lines, tree.Line(line))
	}
	return strings.Join(lines, "\n")
}

// FunctionOf returns the function of one version of a rule, or nil if it is not written in Lua.
func (g *Game) FunctionOf(version RuleVersion) (*syntax.Tree, *syntax.Function) {
	tree := g.Tree(version.File)
	if tree == nil {
		return nil, nil
	}
	for _, function := range tree.Functions {
		if function.Expr.Line() == version.Line && function.Expr.LastLine() == version.LastLine {
			return tree, function
		}
	}
	return nil, nil
}

// EditOf returns the source of the typed edit that made a version of a rule, or "" if a file made it.
func (g *Game) EditOf(version RuleVersion) string {
	for index, source := range g.name.Edits {
		if ruleset.EditName(index) == version.Variant {
			return source
		}
	}
	return ""
}

// IsAddedByEdit reports whether only typed edits have a rule. That is never so of a hook, which has a default.
func (g *Game) IsAddedByEdit(rule *Rule) bool {
	return !slices.Contains(HookNames, rule.Name) && g.EditOf(rule.Changes[0]) != ""
}

// Signature returns a rule's name with those of its arguments, as in "take(player, row)".
func (g *Game) Signature(rule *Rule) string {
	var arguments []string
	whole := rule.InForce()[0]
	_, function := g.FunctionOf(whole)
	if function != nil {
		arguments = function.Expr.ParList.Names
	}
	if whole.How == Wraps && len(arguments) > 0 { // The game leaves the hook out.
		arguments = arguments[1:]
	}
	return rule.Name + "(" + strings.Join(arguments, ", ") + ")"
}

// OwnTrees lists the syntax trees of the rule set's scripts and edits, but not those of the standard library.
func (g *Game) OwnTrees() (trees []*syntax.Tree) {
	for _, file := range g.Files() {
		if file.Chunk != nil && !file.Folder.IsStdlib() {
			trees = append(trees, file.Chunk.Tree())
		}
	}
	for index := range g.name.Edits {
		trees = append(trees, g.Tree(ruleset.EditName(index)))
	}
	return trees
}
