package session

import (
	"bytes"
	"maps"
	"slices"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/stale"
	"houserules/runtime/session/timeline"
)

// Change says what a change of rules was, and what it did to the game.
type Change struct {
	// Summary names what changed, as in "rules.turn" or "added the variant duel".
	Summary string
	Effect  Effect
	// Stopped says where the replay could go no further, or is empty. The later moves are kept.
	Stopped string
	// Differs says where a game that was played again from its start first went another way, or is empty.
	Differs string
	// Replaced names the earlier edits whose place it took, as in "wrap of rules.turn".
	Replaced []string
	// Stacked lists the variants' wraps that a typed wrap now goes on top of.
	Stacked []Stacked
	// NewCards lists the cards that have joined the game in progress.
	NewCards []NewCard
	// MissedSetup reports that it affects setup, which is over.
	MissedSetup bool
	// Overruled lists the rules that have changed in their files, but that an edit still replaces.
	Overruled []string
	// Notes point out likely slips in typed Lua, and Doubts those in the rule set as a whole.
	Notes, Doubts []string
}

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

// NewCard is a card that has joined a deck, at the bottom.
type NewCard struct{ Name, Deck string }

// Stacked is a variant's wrap of a rule, which a typed wrap calls as its base.
type Stacked struct{ Rule, Variant string }

func stackedWraps(game *script.Game) (stacked []Stacked) {
	for _, rule := range game.RuleList() {
		if game.EditOf(rule.Latest()) == "" {
			continue
		}
		for _, change := range rule.InForce() {
			if change.How == script.Wraps && game.EditOf(change) == "" {
				stacked = append(stacked, Stacked{rule.Name, change.Variant})
			}
		}
	}
	return slices.Compact(stacked)
}

func (r *RuleEditor) describeChange(summary string, old *script.Game, swapped timeline.Swapped) Change {
	s := r.s
	change := Change{Summary: summary, Stopped: s.describe(swapped.Stopped)}
	switch {
	case swapped.Restarted:
		change.Effect = Restarted
		if swapped.First != nil && (swapped.Stopped == nil || *swapped.First != *swapped.Stopped) {
			change.Differs = s.describe(swapped.First)
		}
	case swapped.TableChanged || swapped.Stopped != nil:
		change.Effect = Replayed
	}
	if !swapped.Restarted && s.timeline.TurnBegan() != timeline.Beginning {
		change.NewCards = newCards(old.Unplayed(), s.Game().Unplayed())
		change.MissedSetup = changesSetup(old, s.Game())
	}
	change.Stacked = slices.DeleteFunc(stackedWraps(s.Game()), func(stacked Stacked) bool {
		return slices.Contains(stackedWraps(old), stacked)
	})
	known := old.Doubts()
	change.Doubts = slices.DeleteFunc(s.Game().Doubts(), func(doubt string) bool {
		return slices.Contains(known, doubt)
	})
	if !maps.EqualFunc(old.Snapshot().Files, s.Game().Snapshot().Files, bytes.Equal) {
		change.Doubts = append(change.Doubts, stale.Copies(s.Game())...)
	}
	return change
}

// newCards lists, once each, the cards that a deck that has grown holds more of than before.
func newCards(before, after *table.Table) (cards []NewCard) {
	copies, sizes := map[NewCard]int{}, map[string]int{}
	for pile := range table.Pile(before.PileCount()) {
		sizes[before.PileLabel(pile)] = before.Len(pile)
		for _, card := range before.Cards(pile) {
			copies[NewCard{before.Layout.FaceOf(card).Name, before.PileLabel(pile)}]++
		}
	}
	for pile := range table.Pile(after.PileCount()) {
		deck := after.PileLabel(pile)
		for _, card := range after.Cards(pile) {
			named := NewCard{after.Layout.FaceOf(card).Name, deck}
			copies[named]--
			if copies[named] == -1 && after.Len(pile) != sizes[deck] {
				cards = append(cards, named)
			}
		}
	}
	return cards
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
	values := map[string]string{}
	for _, param := range old.Params() {
		values[param.Name] = script.FormatParam(param.Value)
	}
	for _, change := range setup.InForce() {
		_, function := game.FunctionOf(change)
		for _, param := range game.Params() {
			if function != nil && values[param.Name] != script.FormatParam(param.Value) &&
				syntax.Reads(function.Expr, param.Name) {
				return true
			}
		}
	}
	return false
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
