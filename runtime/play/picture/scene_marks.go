package picture

import (
	"cmp"
	"slices"

	"houserules/runtime/play/table"
)

// maxDice is the most dice that are drawn showing one face. A larger count is given as a number.
const maxDice = 100

func (b *builder) addTokenBadges() {
	for token, identity := range b.Layout.Tokens {
		on := b.SeenToken(b.viewer, table.Token(token))
		if on.Kind == table.None || b.style.Hides(identity.Name) {
			continue
		}
		badge := b.style.OwnedBadge(identity)
		badge.ID = lastingID(table.HandleValue(table.KindToken, token))
		b.badges[on] = append(b.badges[on], badge)
	}
}

// addMarkBadges sorts the marks, since the order in which they were written may be a secret.
func (b *builder) addMarkBadges() {
	markings := slices.Collect(b.SeenMarkings(b.viewer))
	slices.SortFunc(markings, func(x, y table.Marking) int {
		return cmp.Or(cmp.Compare(x.Mark, y.Mark), cmp.Compare(x.On.Kind, y.On.Kind),
			cmp.Compare(x.On.Number, y.On.Number), cmp.Compare(x.On.Text, y.On.Text))
	})
	for _, marking := range markings {
		spec := b.Layout.Marks[marking.Mark]
		if b.style.Hides(spec.Name) {
			continue
		}
		switch marking.On.Kind {
		case table.None, table.KindText, table.KindNumber, table.KindBool, table.KindDie:
			b.loose[marking.Mark] = append(b.loose[marking.Mark], marking)
		default:
			badge := b.style.valueBadge(spec.Label(), marking.Value, b.label(marking.Value), true)
			b.badges[marking.On] = append(b.badges[marking.On], badge)
		}
	}
}

// markItem shows a mark on things that are not drawn, in its owner's area.
func (b *builder) markItem(mark table.Mark) Item {
	name, markings := b.Layout.Marks[mark].Name, b.loose[mark]
	item := Item{Kind: MarkItem, Label: b.style.Name(name)}
	if b.style.countsDice(name) && !slices.ContainsFunc(markings, isNoCountOfDice) {
		item.Kind = DiceItem
	}
	for _, marking := range markings {
		badge := b.style.Badge(b.label(marking.On))
		if item.Kind == DiceItem {
			item.Dice = append(item.Dice, slices.Repeat([]Badge{badge}, marking.Value.ID())...)
		} else {
			words := badge.Text + " " + b.label(marking.Value)
			item.Badges = append(item.Badges, Badge{Text: words, Colour: badge.Colour})
		}
	}
	return item
}

func isNoCountOfDice(marking table.Marking) bool {
	count := marking.Value
	return count != table.NumberValue(float64(count.ID())) || count.Number < 0 || count.Number > maxDice
}
