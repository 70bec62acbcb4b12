package table

import "slices"

// Redealer shuffles the cards that no watched seat knows. It serves wherever play must start from
// a position rather than from the game's beginning. It is safe for concurrent use.
type Redealer struct {
	// Groups holds sets of cards that no watched seat can tell apart.
	Groups [][]Card
	Bounds []Bound
}

// Bound keeps a card between two indexes of a pile.
type Bound struct {
	Card        Card
	Pile        Pile
	First, Last int
}

// UnknownGroups returns the sets of two or more cards that every watched seat has in one class.
// It leaves out a card that some seat could follow by a mark or a token.
func (t *Table) UnknownGroups() [][]Card {
	marked := make([]bool, len(t.places))
	for card := range t.MarkedCards {
		marked[card] = true
	}
	var cards []Card
	for card := range Card(len(t.places)) {
		if !marked[card] {
			cards = append(cards, card)
		}
	}
	return slices.DeleteFunc(t.groupByClass(cards), func(group []Card) bool { return len(group) < 2 })
}

// Classes returns every set of cards that the watched seats cannot tell apart.
func (t *Table) Classes() [][]Card { return t.groupByClass(IdentityLabels(nil, len(t.places))) }

// groupByClass groups those of some cards that no watched seat knows, keeping their order.
func (t *Table) groupByClass(cards []Card) (groups [][]Card) {
	indexes := map[Digest]int{}
	last, index := Digest(0), -1
	for _, card := range cards {
		key, unknown := t.classKey(card)
		if !unknown {
			continue
		}
		if key != last || index < 0 {
			if _, met := indexes[key]; !met {
				indexes[key], groups = len(groups), append(groups, nil)
			}
			last, index = key, indexes[key]
		}
		groups[index] = append(groups[index], card)
	}
	return groups
}

// classKey sums up a card's class for each watched seat, if none of them knows the card.
func (t *Table) classKey(card Card) (key Digest, unknown bool) {
	classes := t.knowledge.classes
	for index := int(card); index < len(classes); index += len(t.places) {
		if classes[index] == known {
			return 0, false
		}
		key.Add(uint64(classes[index]))
	}
	return key, t.Watched()
}

// Shuffle returns labels for [Table.Relabel] that shuffle each group of a table, within the bounds.
func (r *Redealer) Shuffle(t *Table, stream *Stream) []Card {
	labels := IdentityLabels(nil, len(t.places))
	for _, group := range r.Groups {
		for last := len(group) - 1; last > 0; last-- {
			a, b := group[last], group[stream.Below(last+1)]
			labels[a], labels[b] = labels[b], labels[a]
		}
	}
	r.Confine(t, labels, stream)
	return labels
}

// Confine corrects labels so that they keep the bounds, as far as the groups allow.
func (r *Redealer) Confine(t *Table, labels []Card, stream *Stream) {
	settled := map[Card]bool{}
	for _, bound := range r.Bounds {
		slot := Card(slices.Index(labels, bound.Card))
		group := slices.IndexFunc(r.Groups, func(group []Card) bool { return slices.Contains(group, slot) })
		if group < 0 || settled[slot] || int(bound.Pile) >= len(t.piles) {
			continue
		}
		var allowed []Card
		for index, other := range t.cards(bound.Pile) {
			within := bound.First <= index && index <= bound.Last
			if within && !settled[other] && slices.Contains(r.Groups[group], other) {
				allowed = append(allowed, other)
			}
		}
		if len(allowed) > 0 && !slices.Contains(allowed, slot) {
			target := allowed[stream.Below(len(allowed))]
			labels[slot], labels[target] = labels[target], labels[slot]
			slot = target
		}
		settled[slot] = true
	}
}
