package timeline

import (
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// Resumption puts simulated games at the decision where a timeline stood. What any seat knows stays
// as it is. Cards that no seat knows are shuffled among those that no seat can tell them from, within
// any bounds of rules.narrow_deal, and chance falls afresh. It is safe for concurrent use.
type Resumption struct {
	turn *turnSoFar
	// early groups are shuffled before the turn is played again, so that the rules' locals follow.
	// The late ones became groups during the turn, so can be shuffled only at the decision.
	early, late reshuffle
}

// reshuffle is groups of cards to shuffle, and the bounds that rules.narrow_deal sets on that.
type reshuffle struct {
	groups [][]table.Card
	bounds []bound
}

// bound keeps a card between two indexes of a pile.
type bound struct {
	card        table.Card
	pile        table.Pile
	first, last int
}

func (re *reshuffle) learnBounds(rules *script.Rules, position *match.Position) error {
	if len(re.groups) == 0 {
		return nil
	}
	m := match.New(rules)
	m.Restore(position)
	return rules.NarrowDeal(m, func(card table.Card, pile table.Pile, first, last int) {
		re.bounds = append(re.bounds, bound{card, pile, first, last})
	})
}

func (re *reshuffle) apply(t *table.Table, stream *table.Stream) {
	for _, group := range re.groups {
		for last := len(group) - 1; last > 0; last-- {
			t.Exchange(group[last], group[stream.Below(last+1)])
		}
		movable := slices.Clone(group)
		for _, b := range re.bounds {
			var partners []table.Card
			for index, card := range t.Cards(b.pile) {
				if b.first <= index && index <= b.last && slices.Contains(movable, card) {
					partners = append(partners, card)
				}
			}
			if at := slices.Index(movable, b.card); at >= 0 && len(partners) > 0 {
				t.Exchange(b.card, partners[stream.Below(len(partners))])
				movable = slices.Delete(movable, at, at+1)
			}
		}
	}
}

// Resumption describes the pending decision. With keepOrder, no card is shuffled.
func (t *Timeline) Resumption(keepOrder bool) (*Resumption, error) {
	if t.pending == nil {
		return nil, ErrNoDecision
	}
	turn, err := t.turnSoFar()
	if err != nil {
		return nil, err
	}
	res := &Resumption{turn: turn}
	for _, group := range mysteries(t.Match().Table) {
		first, _ := turn.start.Table.Mystery(group[0])
		formed := slices.ContainsFunc(group, func(card table.Card) bool {
			mystery, unknown := turn.start.Table.Mystery(card)
			return !unknown || mystery != first
		})
		switch {
		case keepOrder || len(group) == 1:
		case formed || turn.edited():
			res.late.groups = append(res.late.groups, group) // A hand edit may have picked a card by its face.
		default:
			res.early.groups = append(res.early.groups, group)
		}
	}
	var now match.Position
	t.Match().Save(&now)
	return res, errors.Join(res.early.learnBounds(t.Rules(), &turn.start), res.late.learnBounds(t.Rules(), &now))
}

func mysteries(t *table.Table) (groups [][]table.Card) {
	indexes := map[table.Digest]int{}
	for card := range table.Card(len(t.Layout.CardFaces)) {
		if mystery, unknown := t.Mystery(card); unknown {
			if _, seen := indexes[mystery]; !seen {
				indexes[mystery], groups = len(groups), append(groups, nil)
			}
			groups[indexes[mystery]] = append(groups[indexes[mystery]], card)
		}
	}
	return groups
}

// Shuffled counts the cards that change places.
func (res *Resumption) Shuffled() int {
	return len(slices.Concat(slices.Concat(res.early.groups, res.late.groups)...))
}

// Resume takes a match of the timeline's rules that has begun, with its deciders seated, to the
// start of the turn. It forces the turn's events, and then gives the match back to the deciders.
func (res *Resumption) Resume(m *match.Match, seed uint64) {
	stream := table.Stream(table.Derive(seed, table.NameKey("unseen cards")))
	deciders := slices.Clone(m.Deciders)
	m.Restore(&res.turn.start)
	res.early.apply(m.Table, &stream)
	res.turn.force(m, func(m *match.Match, decision *match.Decision, failure error) (match.Choice, error) {
		if failure != nil {
			return match.NoOption, failure
		}
		m.Table.Reseed(seed)
		res.late.apply(m.Table, &stream)
		copy(m.Deciders, deciders)
		return deciders[decision.Seat].Decide(m, decision)
	})
}
