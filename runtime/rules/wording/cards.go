package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// mostNamed is the most cards that one sentence names.
const mostNamed = 12

// cardChanges compares the decks of two rule sets.
func cardChanges(base, game *script.Game) []string {
	before := map[string][]script.DeckCard{}
	baseDecks := cardDecks(base)
	for _, deck := range baseDecks {
		before[deck.Name] = deck.Cards
	}
	var changes []string
	for _, deck := range cardDecks(game) {
		changes = append(changes, deckChanges(deck.Name, before[deck.Name], deck.Cards)...)
		delete(before, deck.Name)
	}
	for _, deck := range baseDecks {
		changes = append(changes, deckChanges(deck.Name, before[deck.Name], nil)...)
	}
	players := base.Definition().Players
	if len(changes) > 0 && players != game.Definition().Players {
		heading := fmt.Sprintf("The cards are compared with those for %s.", text.Counted(players, "player"))
		changes = slices.Insert(changes, 0, heading)
	}
	return changes
}

// cardDecks leaves out the sheets that decks are made from, whose changes are told with those decks.
func cardDecks(game *script.Game) []script.Deck {
	return slices.DeleteFunc(game.Decks(), func(deck script.Deck) bool { return deck.Copied })
}

// pairCards returns the index in before of each card of after, or -1 for a new one. Cards that are
// alike in every field are paired first, and then those of one name, in order.
func pairCards(before, after []script.DeckCard) []int {
	pairs, paired := slices.Repeat([]int{-1}, len(after)), make([]bool, len(before))
	byFields := func(card script.DeckCard) string { return card.Fields.Key() }
	for _, keyOf := range []func(script.DeckCard) string{byFields, script.DeckCard.Name} {
		waiting := map[string][]int{}
		for i, card := range before {
			if !paired[i] {
				key := keyOf(card)
				waiting[key] = append(waiting[key], i)
			}
		}
		for i, card := range after {
			key := keyOf(card)
			if pairs[i] < 0 && len(waiting[key]) > 0 {
				pairs[i], waiting[key] = waiting[key][0], waiting[key][1:]
				paired[pairs[i]] = true
			}
		}
	}
	return pairs
}

func deckChanges(deck string, before, after []script.DeckCard) []string {
	var added, removed cardTally
	var edits editList
	kept := make([]int, len(before))
	for i, index := range pairCards(before, after) {
		card := after[i]
		if index < 0 {
			added.add(card.Face.Name, card.Copies)
			continue
		}
		was := before[index]
		kept[index] = card.Copies
		added.add(card.Face.Name, card.Copies-was.Copies)
		edits.add(was.Face.Name, fieldChanges(was.Fields, card.Fields, card.Face.Text))
	}
	for i, card := range before {
		removed.add(card.Face.Name, card.Copies-kept[i])
	}
	return slices.Concat(added.sentences("Add %s to %s: %s.", deck),
		removed.sentences("Take %s out of %s: %s.", deck), edits.sentences())
}

// cardTally counts some cards, and keeps their names.
type cardTally struct {
	count int
	names []string
}

func (t *cardTally) add(name string, copies int) {
	if copies <= 0 {
		return
	}
	if copies > 1 {
		name += fmt.Sprintf(" (%d)", copies)
	}
	t.count += copies
	t.names = append(t.names, name)
}

func (t *cardTally) sentences(format, deck string) []string {
	if t.count == 0 {
		return nil
	}
	return []string{fmt.Sprintf(format, text.Counted(t.count, "card"), deck, text.ListSome(t.names, mostNamed))}
}

// editList gathers the cards that have had the same edit.
type editList struct {
	edits []string
	cards map[string][]string
}

func (l *editList) add(card, edit string) {
	if edit == "" {
		return
	}
	if l.cards == nil {
		l.cards = map[string][]string{}
	}
	if l.cards[edit] == nil {
		l.edits = append(l.edits, edit)
	}
	l.cards[edit] = append(l.cards[edit], card)
}

func (l *editList) sentences() []string {
	var sentences []string
	for _, edit := range l.edits {
		sentences = append(sentences, fmt.Sprintf("On %s, %s.", text.ListSome(l.cards[edit], mostNamed), edit))
	}
	return sentences
}

func fieldChanges(before, after picture.Fields, cardText string) string {
	var changes, seen []string
	for _, name := range slices.Concat(after.Names, before.Names) {
		was, now := before.Get(name), after.Get(name)
		if was == now || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		if name == "text" {
			changes = append(changes, fmt.Sprintf("the text is %q", cardText))
			continue
		}
		changes = append(changes, fmt.Sprintf("%s is %s, not %s",
			name, cmp.Or(picture.FieldText(now), "blank"), cmp.Or(picture.FieldText(was), "blank")))
	}
	return strings.Join(changes, "; ")
}
