package script

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/syntax"
)

// About is what a game says of itself. Variants may change the player range.
type About struct {
	Title, Designer, Summary string
	MinPlayers, MaxPlayers   int
}

// About returns the game's title, credit and player range.
func (g *Game) About() About { return g.first.about }

// Params lists the params in the order declared, with their values in this rule set.
func (g *Game) Params() []*Param { return g.first.params }

// RuleList lists the rules in the order defined.
func (g *Game) RuleList() []*Rule { return g.first.ruleList }

// HasRule reports whether the game or a variant defines a rule.
func (g *Game) HasRule(name string) bool { return g.first.rulesByName[name] != nil }

// Variant describes one variant of the stack.
type Variant struct {
	files.Script
	Summary string
	// Changes says in words what it does to players, params and cards, and what it declares.
	// [Rule.Changes] has the rest.
	Changes []string
}

// Variants describes the stack in order, the edits typed at the prompt last.
func (g *Game) Variants() []Variant {
	described := make([]Variant, len(g.variants))
	for i, v := range g.variants {
		var changes []string
		if v.players != [2]int{} {
			changes = append(changes, "is for "+About{MinPlayers: v.players[0], MaxPlayers: v.players[1]}.Players())
		}
		for _, thing := range g.first.additions[i] {
			changes = append(changes, "adds "+thing)
		}
		for _, setting := range v.settings {
			changes = append(changes, fmt.Sprintf("sets %s to %s", setting.name, FormatParam(setting.value)))
		}
		for _, edit := range v.cardEdits {
			changes = append(changes, edit.summary)
		}
		described[i] = Variant{Script: v.script, Summary: v.summary, Changes: changes}
	}
	return described
}

// Notes lists what any user of the rule set should know.
func (g *Game) Notes() []string { return slices.Concat(g.HidingNotes(), g.Doubts()) }

// HidingNotes names each file that hides a built-in one.
func (g *Game) HidingNotes() []string {
	notes := []string{g.base.HidingNote()}
	for _, v := range g.variants {
		notes = append(notes, v.script.HidingNote())
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

// Doubts lists what loads, but may not be what was meant: a doubtful sheet, an edit that does
// nothing, a copy of a rule that is out of date, or text that looks misspelt.
func (g *Game) Doubts() []string {
	return slices.Concat(g.first.doubts, g.first.idleEdits(), g.staleCopies(), g.misspellings())
}

// Tree returns the syntax tree of a script or rule edit, named as in a [fault.Location], or nil.
func (g *Game) Tree(file string) *syntax.Tree { return g.sources.Tree(file) }

// Doc returns the comment above one version of a rule, as a paragraph, or "".
func (g *Game) Doc(change RuleVersion) string {
	tree := g.Tree(change.File)
	if tree == nil {
		return ""
	}
	if statement := tree.StatementAt(change.Line); statement != nil {
		return tree.Doc(statement.Line())
	}
	return ""
}

// Fingerprint changes whenever a script, sheet or setting does. It ignores where the files lie,
// their line endings, and the number of players.
func (g *Game) Fingerprint() string {
	hash := sha256.New()
	add := func(text string) { _, _ = fmt.Fprintf(hash, "%d:%s", len(text), text) }
	for _, file := range g.Files() {
		add(strings.ReplaceAll(string(file.Data), "\r\n", "\n"))
	}
	for _, edit := range g.name.Edits {
		add(edit)
	}
	for _, param := range g.Params() {
		add(param.Name + "=" + FormatParam(param.Value))
	}
	for _, edit := range g.cardSets {
		add(edit.summary)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
