package session

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/stale"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
)

// Change says what a change of rules was, and what it did to the game.
type Change struct {
	// Summary names what changed, as in "rules.turn" or "added the variant duel".
	Summary string
	Effect  Effect
	// Remarks hold whatever else its maker should know.
	Remarks []Remark
}

// Headline says what changed, and what became of the position.
func (c Change) Headline() string { return c.Summary + ". " + effectSentences[c.Effect] }

// Has reports whether there is a remark of some kind.
func (c Change) Has(kind RemarkKind) bool {
	return slices.ContainsFunc(c.Remarks, func(remark Remark) bool { return remark.Kind == kind })
}

func (c *Change) remark(kind RemarkKind, subject, format string, args ...any) {
	c.Remarks = append(c.Remarks, Remark{kind, subject, fmt.Sprintf(format, args...)})
}

// remarkOnEdit adds the earlier edits whose place an edit took, and its likely slips.
func (c *Change) remarkOnEdit(replaced, slips []string) {
	if len(replaced) > 0 {
		sentence := "It replaces your earlier " + text.List(replaced) + "."
		c.Remarks = slices.Insert(c.Remarks, 0, Remark{Kind: Replaced, Text: sentence})
	}
	for _, slip := range slips {
		c.remark(Slip, "", "%s", slip)
	}
}

// Remark is a sentence about a change of rules. A front end may add its own commands to it, by its kind.
type Remark struct {
	Kind RemarkKind
	// Subject names the first of the new cards, or the rule that is overruled.
	Subject string
	Text    string
}

// RemarkKind is what a remark is about.
type RemarkKind uint8

// The kinds of remark. Those from Doubt on are warnings, whose text follows a word such as "note:".
const (
	// Replaced: it took the place of earlier edits.
	Replaced RemarkKind = iota
	// Stacked: a typed wrap goes on top of another.
	Stacked
	// NewCards: cards have joined the game in progress.
	NewCards
	// MissedSetup: it affects setup, which is over.
	MissedSetup
	// Doubt: the rule set as a whole may not be what was meant.
	Doubt
	// Differs: the game was played again from its start, and went another way.
	Differs
	// Stopped: the replay could go no further. The later moves are kept.
	Stopped
	// Overruled: a rule has changed in its file, but an edit still replaces it.
	Overruled
	// Slip: typed Lua may not be what was meant.
	Slip
)

// IsWarning reports whether a remark of this kind points out something that may be wrong.
func (k RemarkKind) IsWarning() bool { return k >= Doubt }

// Effect is what a change of rules did to the position.
type Effect uint8

// The effects.
const (
	// Kept: the position is as it was.
	Kept Effect = iota
	// Replayed: the current turn was played again, and went differently.
	Replayed
	// Restarted: the components are different, so the game was played again from its start.
	Restarted
	// Returned: the game is as it was before the change that was taken back.
	Returned
)

var effectSentences = map[Effect]string{
	Kept:      "The position is kept.",
	Replayed:  "This turn was played again under the new rules, and went differently.",
	Restarted: "The components are different, so the game was played again from its start.",
	Returned:  "The game is as it was before.",
}

func (r *RuleEditor) describeChange(summary string, old *script.Game, swapped timeline.Swapped) Change {
	game, change := r.s.Game(), Change{Summary: summary}
	switch {
	case swapped.Restarted:
		change.Effect = Restarted
	case swapped.TableChanged || swapped.Stopped != nil:
		change.Effect = Replayed
	}
	for _, wrap := range newItems(stackedWraps(old), stackedWraps(game)) {
		change.remark(Stacked, "", "Your wrap of rules.%s goes on top of the one in %s, so both apply.",
			wrap.rule, wrap.variant)
	}
	for _, rule := range game.RuleList() {
		if typedWraps(game, rule) > max(typedWraps(old, old.RuleNamed(rule.Name)), 1) {
			change.remark(Stacked, "", "Your wrap of rules.%s goes on top of your earlier one, so both apply.",
				rule.Name)
		}
	}
	if !swapped.Restarted && r.s.timeline.TurnBegan() != timeline.Beginning {
		change.remarkOnNewCards(game.Unplayed(), swapped.NewCards)
		if changesSetup(old, game) {
			change.remark(MissedSetup, "", "Setup is over, so this shows only in a new deal.")
		}
	}
	for _, doubt := range newDoubts(old, game) {
		change.remark(Doubt, "", "%s", doubt)
	}
	if swapped.Restarted && swapped.First != nil && (swapped.Stopped == nil || *swapped.First != *swapped.Stopped) {
		change.remark(Differs, "", "the game first goes differently %s.", r.s.describe(swapped.First))
	}
	if swapped.Stopped != nil {
		change.remark(Stopped, "", "the replay stops %s.", r.s.describe(swapped.Stopped))
	}
	return change
}

func newItems[T comparable](before, after []T) []T {
	return slices.DeleteFunc(after, func(item T) bool { return slices.Contains(before, item) })
}

func newDoubts(old, game *script.Game) []string {
	doubts := newItems(old.Doubts(), game.Doubts())
	if !maps.EqualFunc(old.Snapshot().Files, game.Snapshot().Files, bytes.Equal) {
		doubts = append(doubts, stale.Copies(game)...)
	}
	return doubts
}

// stackedWrap is a variant's wrap of a rule, which a typed wrap calls as its base.
type stackedWrap struct{ rule, variant string }

func stackedWraps(game *script.Game) (stacked []stackedWrap) {
	for _, rule := range game.RuleList() {
		if game.EditOf(rule.Latest()) == "" {
			continue
		}
		for _, version := range rule.InForce() {
			if version.How == script.Wraps && game.EditOf(version) == "" {
				stacked = append(stacked, stackedWrap{rule.Name, version.Variant})
			}
		}
	}
	return slices.Compact(stacked)
}

// typedWraps counts the wraps that edits have put on a rule, which may be nil.
func typedWraps(game *script.Game, rule *script.Rule) (count int) {
	if rule == nil {
		return 0
	}
	for _, version := range rule.InForce() {
		if version.How == script.Wraps && game.EditOf(version) != "" {
			count++
		}
	}
	return count
}

// remarkOnNewCards names some cards of an unplayed table, each name once, with their decks.
func (c *Change) remarkOnNewCards(unplayed *table.Table, cards []table.Card) {
	const mostNamed = 3
	if len(cards) == 0 {
		return
	}
	var places []string
	listed := map[string]bool{}
	for _, card := range cards {
		place := unplayed.Layout.FaceOf(card).Name + " in " + unplayed.PlaceLabel(unplayed.PlaceOf(card))
		if !listed[place] {
			places, listed[place] = append(places, place), true
		}
	}
	first := unplayed.Layout.FaceOf(cards[0]).Name
	c.remark(NewCards, first, "New, at the bottom: %s.", text.ListSome(places, mostNamed))
}

// changesSetup reports whether rules.setup differs between two rule sets, or a param that it reads does.
func changesSetup(old, game *script.Game) bool {
	before, setup := old.RuleNamed("setup"), game.RuleNamed("setup")
	if setup == nil {
		return false
	}
	if before == nil || old.DigestOf(before.Latest()) != game.DigestOf(setup.Latest()) {
		return true
	}
	for _, param := range game.Params() {
		was := old.ParamNamed(param.Name)
		if was != nil && script.FormatParam(was.Value) == script.FormatParam(param.Value) {
			continue
		}
		for _, version := range setup.InForce() {
			if readsParam(game, version, param.Name) {
				return true
			}
		}
	}
	return false
}

// readsParam reports whether a version of a rule reads a field of some name, other than a rule.
func readsParam(game *script.Game, version script.RuleVersion, name string) (reads bool) {
	tree, function := game.FunctionOf(version)
	if function == nil {
		return false
	}
	syntax.Walk(function.Expr, func(node syntax.Node) bool {
		if field, isField := node.(*ast.AttrGetExpr); isField {
			key, _ := syntax.Literal(field.Key)
			reads = reads || key == name && syntax.RuleName(tree.Path(field)) == ""
		}
		return !reads
	})
	return reads
}

// overruled lists the rules that differ between the files of two rule sets, but that an edit replaces.
func overruled(old, game *script.Game) (names []string) {
	for _, rule := range game.RuleList() {
		before, whole := old.RuleNamed(rule.Name), rule.InForce()[0]
		if before != nil && whole.How == script.Replaces && game.EditOf(whole) != "" &&
			old.DigestOf(before.Changes[0]) != game.DigestOf(rule.Changes[0]) {
			names = append(names, rule.Name)
		}
	}
	return names
}
