package repl

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
)

func shell(words ...string) string { return text.Shell(append([]string{"houserules"}, words...)...) }

func (r *repl) saveVariant(a args) error {
	spec, words := r.session.Spec(), quotedWords(a.text)
	if len(spec.Edits)+len(spec.Sets) == 0 {
		return faultf("Change a rule or :set a param first. Changes to files are in those files.", "there are no edits to save")
	}
	name := pathIn(words[0])
	path := strings.TrimSuffix(name, ".lua") + ".lua"
	if path != name && !strings.ContainsAny(name, `/\`) {
		path = filepath.Join(files.VariantHome(r.game().Script()), path)
	}
	absolute, _ := filepath.Abs(path)
	if slices.ContainsFunc(usersFiles(r.game()), func(file *script.File) bool { return file.Path() == absolute }) {
		return faultf("Choose another name, or change that file with :edit.", "%s is part of the rules in force, and your edits alone would replace it", path)
	}
	if err := r.write(a, path, r.variantText(strings.Join(words[1:], " "))); err != nil {
		return err
	}
	stacked := record.Rules{Variants: slices.Concat(spec.Variants, []string{path})}
	failure, err := r.checkPlaysAlike(stacked)
	if err != nil {
		return advised(err, wrap(fmt.Sprintf("%s was written, but needs mending. :save keeps the session as it is.", path)))
	}
	r.markSaved(r.rulesKey())
	r.variantFiles[r.rulesKey()] = path
	command := []string{"compare", r.game().Request().Game}
	for _, variant := range spec.Variants {
		command = append(command, "-v", variant)
	}
	r.say("Wrote %s. To measure it:", path)
	r.block(normal, "  "+shell(append(command, name, "-p", fmt.Sprint(r.players()))...))
	if r.filesChanged() {
		r.note("What you changed in files stays in those files.")
	}
	if failure != nil {
		return advised(failure, "A random game failed like this, under the file and the session alike.")
	}
	return nil
}

func (r *repl) filesChanged() bool {
	return slices.ContainsFunc(usersFiles(r.baseline), func(old *script.File) bool {
		return slices.ContainsFunc(r.game().Files(), func(now *script.File) bool { return now.Path() == old.Path() && string(now.Data) != string(old.Data) })
	})
}

// checkPlaysAlike makes sure, by a few random games, that other rules are the rules in force.
// It also returns the fault of the first of those games that fails.
func (r *repl) checkPlaysAlike(spec record.Rules) (failure, err error) {
	const games = 5
	request := timeline.Under(r.game().Pinned(), spec)
	request.Print = nil
	other, err := script.Load(request)
	if err != nil {
		return nil, err
	}
	var digests [2]table.Digest
	for i, game := range []*script.Game{r.game(), other} {
		seated, err := (&sim.Arm{Game: game}).Seat()
		if err != nil {
			return nil, err
		}
		for seed := range uint64(games) {
			seated.Begin(seed, 0)
			outcome, err := seated.Match.Play()
			if failure = cmp.Or(failure, err); err == nil {
				digests[i].AddText(record.Outcome(game.Definition(), outcome))
			}
			digests[i].Add(uint64(seated.Match.Table.Digest()))
		}
	}
	if digests[0] != digests[1] {
		return nil, errors.New("the file does not play as the session's rules do")
	}
	return failure, nil
}

// piece is one edit on its way into a file.
type piece struct {
	outline
	name, text string
}

// variantText writes the session's edits and settings as a variant.
func (r *repl) variantText(summary string) string {
	pieces := r.livePieces()
	var reads, ahead, changes, body []string
	for i, p := range pieces {
		text := r.asVariantText(p)
		for _, name := range p.writes {
			earlier := slices.ContainsFunc(pieces[:i], func(p piece) bool { return slices.Contains(slices.Concat(p.reads, p.writes), name) })
			if sole, isFunction := p.sole(); sole == name && !earlier && !strings.HasPrefix(text, "--") && (!isFunction || strings.HasPrefix(text, "function") || !slices.Contains(p.reads, name)) {
				text = "local " + text
			} else if !slices.ContainsFunc(pieces[:i], func(p piece) bool { return slices.Contains(p.writes, name) }) {
				ahead = append(ahead, name)
			}
		}
		reads, body = append(reads, outlineOf(text).reads...), append(body, text)
		for _, rule := range p.rules {
			if !slices.Contains(changes, "rules."+rule) {
				changes = append(changes, "rules."+rule)
			}
		}
	}
	reads = slices.DeleteFunc(reads, func(name string) bool {
		return slices.ContainsFunc(pieces, func(p piece) bool { return slices.Contains(p.writes, name) })
	})
	if len(ahead) > 0 {
		body = slices.Insert(body, 0, "local "+strings.Join(ahead, ", "))
	}
	for _, set := range r.session.Spec().Sets {
		changes = append(changes, setName(set))
	}
	if sets := r.setStatements(); sets != "" {
		body = append(body, sets)
	}
	summary = cmp.Or(summary, "Changes "+cmp.Or(text.List(changes), "the game")+".")
	return r.variantHeader(summary, reads) + "\n" + strings.Join(body, "\n\n") + "\n"
}

// variantHeader begins a variant's file, and brings into it the game's names that it reads.
func (r *repl) variantHeader(summary string, reads []string) string {
	var imports []string
	for _, name := range reads {
		value := r.session.Rules().Import(name)
		if line := "local " + name + " = " + value + "\n"; value != "" && name != "game" && name != "variant" && !slices.Contains(imports, line) {
			imports = append(imports, line)
		}
	}
	header, names := "local variant = require(\"variant\")\n", strings.Join(imports, "")
	if slices.Contains(reads, "game") || strings.Contains(names, "= game.") {
		header = "local game = require(\"game\")\n" + header
	}
	header += fmt.Sprintf("variant.about { of = %s, summary = %s }\n", script.Quote(r.game().Name()), script.Quote(summary))
	if names != "" {
		header += "\n" + names
	}
	return header
}

// livePieces returns the edits, less those that later ones have made pointless.
func (r *repl) livePieces() (pieces []piece) {
	for _, edit := range r.game().Request().Edits {
		if p := (piece{outlineOf(edit.Source), edit.Name, strings.TrimSpace(edit.Source)}); !p.onlyChangesRules() || r.stillCounts(p) {
			pieces = append(pieces, p)
		}
	}
	for i := len(pieces) - 1; i >= 0; i-- {
		if isUnused(pieces, i) {
			pieces = slices.Delete(pieces, i, i+1)
			i = len(pieces)
		}
	}
	return constantsFirst(pieces)
}

// constantsFirst moves to the top each name that is assigned once, from nothing else.
func constantsFirst(pieces []piece) []piece {
	var constants, others []piece
	for i, p := range pieces {
		name, _ := p.sole()
		reassigned := slices.ContainsFunc(slices.Concat(pieces[:i], pieces[i+1:]), func(other piece) bool { return slices.Contains(other.writes, name) })
		if isName(name) && len(p.reads) == 0 && !reassigned {
			constants = append(constants, p)
		} else {
			others = append(others, p)
		}
	}
	return append(constants, others...)
}

// stillCounts reports whether any of an edit's rules is as it left it, perhaps under wraps.
func (r *repl) stillCounts(p piece) bool {
	return slices.ContainsFunc(p.rules, func(name string) bool {
		rule := ruleNamed(r.game(), name)
		return rule == nil || slices.ContainsFunc(inForce(rule), func(change script.Change) bool { return change.Variant == p.name })
	})
}

// isUnused reports whether a piece only defines a name whose value nothing ever reads.
func isUnused(pieces []piece, index int) bool {
	name, _ := pieces[index].sole()
	if !isName(name) || pieces[index].declares {
		return false
	}
	readLater := false
	for i, p := range pieces {
		sole, isFunction := p.sole()
		reads := i != index && slices.Contains(p.reads, name)
		if reads && i > index && !isFunction {
			return false
		} else if i > index && sole == name {
			return true
		}
		readLater = readLater || reads
	}
	return !readLater
}

var ruleFunction = regexp.MustCompile(`(?ms)^function\s+(?:game\.)?rules\.\w+\s*(\(.*\bend\b)`)

// asVariantText allows for a file being stricter than the prompt: it must add a new rule by name,
// and wrap one that an earlier variant has changed.
func (r *repl) asVariantText(p piece) string {
	text := p.text
	for _, name := range p.rules {
		rule := ruleNamed(r.game(), name)
		if at := ruleFunction.FindStringSubmatchIndex(text); at != nil && len(p.statements) == 1 && r.overrulesVariant(rule, p) {
			function := strings.TrimLeft(text[at[2]+1:at[3]], " ")
			if !strings.HasPrefix(function, ")") {
				function = ", " + function
			}
			return fmt.Sprintf("%svariant.wrap(%q, function(_%s)%s", text[:at[0]], name, function, text[at[1]:])
		}
		if rule == nil || slices.Contains(script.HookNames, name) || r.editNamed(rule.Changes[0].Variant) == "" || strings.Contains(text, "add_rule") {
			continue
		}
		first := slices.IndexFunc(r.livePieces(), func(p piece) bool { return slices.Contains(p.rules, name) })
		if r.livePieces()[first].name != p.name {
			continue
		}
		if at := ruleFunction.FindStringSubmatchIndex(text); at != nil && len(p.statements) == 1 {
			text = fmt.Sprintf("%svariant.add_rule(%q, function%s)%s", text[:at[0]], name, text[at[2]:at[3]], text[at[1]:])
		} else {
			text = fmt.Sprintf("variant.add_rule(%q, function() end)\n%s", name, text)
		}
	}
	return text
}

// overrulesVariant reports whether an edit replaces a rule that a variant's file had changed.
func (r *repl) overrulesVariant(rule *script.Rule, p piece) bool {
	return rule != nil &&
		slices.ContainsFunc(rule.Changes, func(c script.Change) bool { return c.Variant == p.name && c.How == "replaces" }) &&
		slices.ContainsFunc(rule.Changes, func(c script.Change) bool { return slices.Contains(r.variantIDs(), c.Variant) && c.How != "defines" })
}

func (r *repl) setStatements() string {
	var settings, statements []string
	for _, param := range r.game().Params() {
		if slices.ContainsFunc(r.session.Spec().Sets, func(set string) bool { return setName(set) == param.Name }) {
			settings = append(settings, param.Name+" = "+paramLiteral(param.Value))
		}
	}
	if len(settings) > 0 {
		statements = append(statements, "variant.set "+braced(settings, 2))
	}
	for _, set := range r.session.Spec().Sets {
		if target, isCard := strings.CutPrefix(setName(set), "card."); isCard {
			dot := strings.LastIndex(target, ".")
			card, field := target[:dot], strings.ToLower(target[dot+1:])
			value := r.fieldLiteral(card, field, strings.TrimSpace(set[strings.Index(set, "=")+1:]))
			if !isName(field) {
				field = "[" + script.Quote(field) + "]"
			}
			statements = append(statements, fmt.Sprintf("variant.change_card(%s, { %s = %s })", script.Quote(card), field, value))
		}
	}
	return strings.Join(statements, "\n")
}

func paramLiteral(value any) string {
	switch value := value.(type) {
	case string:
		return script.Quote(value)
	case []float64:
		return "{ " + strings.ReplaceAll(script.FormatParam(value), "/", ", ") + " }"
	}
	return script.FormatParam(value)
}

// fieldLiteral gives a card's field as the game read it. A quantity is on no card, and is a number.
func (r *repl) fieldLiteral(card, field, typed string) string {
	t := r.game().Unplayed()
	index, named := slices.Index(t.Layout.Fields, field), slices.Index(t.Layout.Fields, "name")
	for _, face := range t.Layout.Faces {
		if index >= 0 && (strings.EqualFold(face.Name, card) || named >= 0 && strings.EqualFold(face.Field(named).Text, card)) {
			if value := face.Field(index); value.Kind != table.KindText {
				return sandbox.ToString(r.session.Rules().ToLua(value))
			}
		}
	}
	if index < 0 {
		return typed
	}
	return script.Quote(typed)
}
