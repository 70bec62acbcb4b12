package timeline

import (
	"slices"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Resumption puts simulated games at the decision where a timeline stood. What any seat knows stays
// as it is. Cards that no seat knows are shuffled among those that no seat can tell them from, within
// any bounds of rules.narrow_deal, and chance falls afresh. It is safe for concurrent use.
type Resumption struct {
	turn *partialTurn
	// early groups are shuffled before the turn is played again, so that the rules' locals follow.
	// The late ones became groups during the turn, so can be shuffled only at the decision.
	early, late *table.Redealer
}

// Resumption describes the pending decision. With keepOrder, no card is shuffled.
func (t *Timeline) Resumption(keepOrder bool) (*Resumption, error) {
	if t.pending == nil {
		return nil, ErrNoDecision
	}
	turn, err := t.partialTurn()
	if err != nil {
		return nil, err
	}
	var early, late [][]table.Card
	if !keepOrder {
		early, late = splitGroups(turn.start.Table, t.Match().Table.UnknownGroups())
	}
	if turn.edited() { // A hand edit may have picked a card by its face.
		early, late = nil, slices.Concat(early, late)
	}
	var now match.Position
	t.Match().Save(&now)
	res := &Resumption{turn: turn}
	res.early, err = infoset.NewRedealer(t.Rules(), &turn.start, early)
	if err != nil {
		return nil, err
	}
	res.late, err = infoset.NewRedealer(t.Rules(), &now, late)
	return res, err
}

// splitGroups parts the groups that were already within one group at an earlier table from the rest.
func splitGroups(earlier *table.Table, groups [][]table.Card) (early, late [][]table.Card) {
	groupOf := map[table.Card]int{}
	for index, group := range earlier.UnknownGroups() {
		for _, card := range group {
			groupOf[card] = index + 1
		}
	}
	for _, group := range groups {
		apart := func(card table.Card) bool { return groupOf[card] == 0 || groupOf[card] != groupOf[group[0]] }
		if slices.ContainsFunc(group, apart) {
			late = append(late, group)
		} else {
			early = append(early, group)
		}
	}
	return early, late
}

// Shuffled counts the cards that change places.
func (res *Resumption) Shuffled() int {
	return len(slices.Concat(slices.Concat(res.early.Groups, res.late.Groups)...))
}

// Resume takes a match of the timeline's rules that has begun, with its deciders seated, to the
// start of the turn. It forces the turn's events, and then gives the match back to the deciders.
func (res *Resumption) Resume(m *match.Match, seed uint64) {
	stream := table.Stream(table.Derive(seed, table.NameKey("unseen cards")))
	deciders := slices.Clone(m.Deciders)
	m.Restore(&res.turn.start)
	m.Table.Rearrange(res.early.Shuffle(m.Table, &stream))
	res.turn.force(m, func(m *match.Match, decision *match.Decision, failure error) (match.Choice, error) {
		if failure != nil {
			return match.NoOption, failure
		}
		m.Table.Reseed(seed)
		m.Table.Rearrange(res.late.Shuffle(m.Table, &stream))
		copy(m.Deciders, deciders)
		return deciders[decision.Seat].Decide(m, decision)
	})
}
