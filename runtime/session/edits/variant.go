package edits

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// VariantText writes a rule set's edits and settings as a new variant with some id.
func VariantText(rules *script.Rules, id, summary string) string {
	w := newVariantWriter(rules, id)
	sets := rules.Game().RuleSet().Sets
	body := append(w.statements(), settingStatements(rules, sets)...)
	var changed []string
	for _, p := range w.pieces {
		for _, name := range p.changed() {
			changed = appendNew(changed, name)
		}
	}
	for _, set := range sets {
		changed = appendNew(changed, set.Name)
	}
	summary = cmp.Or(summary, "Changes "+cmp.Or(text.List(changed), "the game")+".")
	source := strings.Join(body, "\n\n") + "\n"
	return header(rules, about{summary, w.copied()}, Of(source).Reads) + "\n" + source
}

func appendNew(words []string, word string) []string {
	if slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}

// variantWriter turns a rule set's edits into the statements of one variant.
type variantWriter struct {
	game   *script.Game
	id     string
	pieces []piece
}

func newVariantWriter(rules *script.Rules, id string) *variantWriter {
	return &variantWriter{rules.Game(), id, liveEdits(rules.Game())}
}

// statements returns the text of each piece, with its globals made locals and its constants params.
func (w *variantWriter) statements() (body []string) {
	var ahead []string
	for i, p := range w.pieces {
		source := w.asInFile(p)
		for _, name := range p.Writes {
			switch {
			case anyWrites(w.pieces[:i], name):
			case p.Constant() == name && isFixed(w.pieces, i):
				source = w.asParam(p)
			case p.canBeLocal(name) && !anyReads(w.pieces[:i], name):
				source = p.AsLocal()
			default:
				ahead = append(ahead, name)
			}
		}
		if w.hidesGlobal(i) {
			source = "do\n" + source + "\nend"
		}
		body = append(body, source)
	}
	if len(ahead) > 0 {
		body = slices.Insert(body, 0, "local "+strings.Join(ahead, ", "))
	}
	return body
}

// hidesGlobal reports whether one of a piece's own locals would, in a file, hide a name from later pieces.
func (w *variantWriter) hidesGlobal(index int) bool {
	p, later := w.pieces[index], w.pieces[index+1:]
	for _, statement := range p.tree.Statements() {
		for _, local := range p.tree.Declared(statement) {
			if isLocal(statement) && anyWrites(w.pieces, local.Name) &&
				(anyReads(later, local.Name) || anyWrites(later, local.Name)) {
				return true
			}
		}
	}
	return false
}

// canBeLocal reports whether the word "local" before a piece would declare a name and change nothing else.
func (p piece) canBeLocal(name string) bool {
	if sole, _ := p.Sole(); sole != name {
		return false
	}
	_, isDefinition := p.tree.Statements()[0].(*ast.FuncDefStmt)
	return isDefinition || p.Helper() == "" || !slices.Contains(p.Reads, name)
}

var notInNames = regexp.MustCompile(`\W+|^\d`)

// asParam declares a constant as a param. If the game has one of that name, the variant's id goes first.
func (w *variantWriter) asParam(p piece) string {
	name := p.Constant()
	param := name
	for w.game.ParamNamed(param) != nil {
		param = notInNames.ReplaceAllString(w.id, "_") + "_" + param
	}
	value := p.ValueText()
	if value != "true" && value != "false" {
		value = anyNumber(value)
	}
	declaration := fmt.Sprintf("game.params { %s = %s }\nlocal %s = params.%[1]s", param, value, name)
	return p.tree.Rewrite(syntax.Replacement{Range: p.tree.StatementRanges()[0], Text: declaration})
}

// anyNumber declares a param that takes fractions, even if its default is a whole number.
func anyNumber(value string) string { return "{ default = " + value + ", decimal = true }" }

// asInFile allows for a file being stricter than the prompt: it must add a new rule by name, and
// wrap one that an earlier variant has changed.
func (w *variantWriter) asInFile(p piece) string {
	var rewritten []syntax.Replacement
	for index, statement := range p.tree.Statements() {
		name, by := p.ruleChange(statement)
		rule := w.game.RuleNamed(name)
		if rule == nil || by != assigns && by != replaces {
			continue
		}
		at, function := p.tree.StatementRanges()[index], p.functionGivenBy(statement)
		source, isNew := p.tree.Text(at), w.introduces(p, rule)
		switch {
		case isNew && function != nil:
			source = fmt.Sprintf("variant.add_rule(%q, function(%s)", name, p.fromParams(function))
		case isNew:
			source = fmt.Sprintf("variant.add_rule(%q, function() end)\n%s", name, source)
		case function != nil && p.callsOldRule(statement, name) && w.assignedAgain(p, name):
			// A file's assignments take effect only at its end, and the next one needs this as its old rule.
			source = fmt.Sprintf("variant.replace(%q, function(%s)", name, p.fromParams(function))
		case function != nil && w.overrulesVariant(p, rule):
			base := "_"
			if len(function.ParList.Names) > 0 || function.ParList.HasVargs {
				base += ", "
			}
			source = fmt.Sprintf("variant.wrap(%q, function(%s%s)", name, base, p.fromParams(function))
		}
		rewritten = append(rewritten, syntax.Replacement{Range: at, Text: source})
	}
	return p.tree.Rewrite(rewritten...)
}

// functionGivenBy returns the function that a statement gives a rule or a name, or nil if it is not written out there.
func (o Outline) functionGivenBy(statement ast.Stmt) *ast.FunctionExpr {
	var value ast.Expr
	assigned := o.tree.AssignedBy(statement)
	_, arguments := o.call(statement)
	if len(assigned) == 1 {
		value = assigned[0].Value
	} else if len(arguments) == 2 {
		value = arguments[1]
	}
	function, _ := value.(*ast.FunctionExpr)
	return function
}

// fromParams returns the text of a function from just after its opening bracket.
func (o Outline) fromParams(function *ast.FunctionExpr) string {
	span := o.tree.Span(o.tree.Function(function))
	return strings.TrimLeft(o.tree.Source[span.Params:span.End], " ")
}

// introduces reports whether a piece is the first to mention a rule that only the edits have.
func (w *variantWriter) introduces(p piece, rule *script.Rule) bool {
	first := slices.IndexFunc(w.pieces, func(other piece) bool { return slices.Contains(other.Rules, rule.Name) })
	return w.game.IsAddedByEdit(rule) && w.pieces[first].name == p.name
}

// assignedAgain reports whether a piece after some other assigns a rule.
func (w *variantWriter) assignedAgain(p piece, rule string) bool {
	index := slices.IndexFunc(w.pieces, func(other piece) bool { return other.tree == p.tree })
	for _, later := range w.pieces[index+1:] {
		for _, statement := range later.tree.Statements() {
			changed, by := later.ruleChange(statement)
			if changed == rule && by == assigns {
				return true
			}
		}
	}
	return false
}

// overrulesVariant reports whether an edit replaces a rule that another variant's file had changed.
func (w *variantWriter) overrulesVariant(p piece, rule *script.Rule) bool {
	byPiece := func(c script.RuleVersion) bool { return c.Variant == p.name && c.How == script.Replaces }
	byOther := func(c script.RuleVersion) bool {
		return c.Variant != "" && c.Variant != w.id && c.How != script.Defines && w.game.EditOf(c) == ""
	}
	return slices.ContainsFunc(rule.Changes, byPiece) && slices.ContainsFunc(rule.Changes, byOther)
}

// replaced lists the rules that the edits replace outright.
func (w *variantWriter) replaced() (rules []*script.Rule) {
	for _, rule := range w.game.RuleList() {
		if whole := rule.InForce(); len(whole) > 0 && whole[0].How == script.Replaces && w.game.EditOf(whole[0]) != "" {
			rules = append(rules, rule)
		}
	}
	return rules
}

// copied returns the digest of the game's own version of each rule that the edits replace.
func (w *variantWriter) copied() map[string]string {
	digests := map[string]string{}
	for _, rule := range w.replaced() {
		if digest := w.game.DigestOf(rule.Changes[0]); rule.Changes[0].Variant == "" && digest != "" {
			digests[rule.Name] = digest
		}
	}
	return digests
}

// about is what a variant says of itself.
type about struct {
	summary string
	// copied holds a digest for each rule of the game that the variant replaces.
	copied map[string]string
}

// header begins a variant's file, and brings into it the game's names that it reads.
func header(rules *script.Rules, a about, reads []string) string {
	names, usesGame := imports(rules, reads)
	head := importOf(rules, "variant") + "\n"
	if usesGame {
		head = importOf(rules, "game") + "\n" + head
	}
	head += fmt.Sprintf("variant.about { of = %s, summary = %s }\n", syntax.Quote(rules.Game().Name()),
		syntax.Quote(a.summary))
	head += copiedStatement(a.copied)
	if names != "" {
		head += "\n" + names
	}
	return head
}

// copiedStatement returns the line that notes which versions of some rules were replaced, or "".
func copiedStatement(digests map[string]string) string {
	var fields []string
	for _, rule := range slices.Sorted(maps.Keys(digests)) {
		fields = append(fields, syntax.Key(rule)+" = "+syntax.Quote(digests[rule]))
	}
	if len(fields) == 0 {
		return ""
	}
	return "variant.copied " + tableLiteral(fields) + "\n"
}

// imports returns the lines by which a file gets some names, but for the modules game and variant.
func imports(rules *script.Rules, names []string) (lines string, usesGame bool) {
	for _, name := range names {
		if line := importOf(rules, name); line != "" && name != "game" && name != "variant" {
			lines += line + "\n"
		}
	}
	return lines, slices.Contains(slices.Concat(names, Of(lines).Reads), "game")
}

// importOf returns the statement by which a file gets a name that typed Lua sees, or "".
func importOf(rules *script.Rules, name string) string {
	value := rules.Import(name)
	if value == "" {
		return ""
	}
	return "local " + name + " = " + value
}
