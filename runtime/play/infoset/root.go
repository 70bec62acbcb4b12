package infoset

import (
	"math"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Narrower is rules that know bounds on where hidden cards lie, as rules.narrow_deal gives them.
type Narrower interface {
	// NarrowDeal passes each bound that holds at a match between steps.
	NarrowDeal(m *match.Match, confine func(card table.Card, pile table.Pile, first, last int)) error
}

// NewRedealer returns a redealer for some groups of a position's cards, within the rules' bounds.
func NewRedealer(rules match.Rules, position *match.Position, groups [][]table.Card) (*table.Redealer, error) {
	redealer := &table.Redealer{Groups: groups}
	narrower, narrows := rules.(Narrower)
	if !narrows || len(groups) == 0 {
		return redealer, nil
	}
	m := match.New(rules)
	m.Restore(position)
	err := narrower.NarrowDeal(m, func(card table.Card, pile table.Pile, first, last int) {
		redealer.Bounds = append(redealer.Bounds, table.Bound{Card: card, Pile: pile, First: first, Last: last})
	})
	if err != nil {
		return nil, m.Locate(err)
	}
	return redealer, nil
}

// root is the start of a history that begins from the seat's view.
type root struct {
	// logged indexes the first step of the log that the history covers.
	logged   int
	redealer *table.Redealer
	// guess is the last table that was imagined before. It supplies what the view leaves out.
	guess *table.Table
	// informed means that the guess followed the real game, rather than only a setup.
	informed bool
}

// deal writes the step that fills in the view, at which the replayer's match stands.
func (r *replayer) deal(s *step, from *root) {
	r.begin(s, dealStep)
	t, groups := r.table, from.redealer.Groups
	labels := from.redealer.Shuffle(t, r.stream)
	for number, group := range groups {
		planned, _ := r.plan.take(dealFork, uint64(number))
		if planned != nil && !planned.change.redraw {
			for i, slot := range group {
				labels[slot] = planned.cards[i]
			}
		}
	}
	from.redealer.Confine(t, labels, r.stream)
	for number, group := range groups {
		r.ordered = r.ordered[:0]
		for _, slot := range group {
			r.ordered = append(r.ordered, labels[slot])
		}
		s.add(fork{kind: dealFork, id: uint64(number), cards: r.ordered})
	}
	for _, bound := range from.redealer.Bounds {
		r.noteRead(bound.Card, readByRules)
	}
	t.Relabel(labels)
	r.diverged = true // Nobody is to observe the guesses being written.
	t.GuessHidden(r.seat, from.guess)
	for counter := range table.Counter(len(t.Layout.Counters)) {
		if _, seen := t.SeenCount(r.seat, counter); !seen {
			r.guessCounter(counter, from)
		}
	}
	s.complete = true
}

// guessCounter gives a hidden counter the value that it had in the guess. A repair may take any
// other in its range or, where that is wide, near the guess.
func (r *replayer) guessCounter(counter table.Counter, from *root) {
	const widest, doubt = 1000, 32
	spec, guess := &r.table.Layout.Counters[counter], from.guess.Count(counter)
	low, high := spec.Min, spec.Max
	narrow := high-low <= widest
	if !narrow {
		low, high = max(low, guess-doubt), min(high, guess+doubt)
	}
	below := math.Floor(guess - low)
	made := fork{kind: counterFork, id: uint64(counter), value: int(below), values: int(below+high-guess) + 1}
	planned, _ := r.plan.take(counterFork, uint64(counter))
	if planned != nil {
		r.drawHidden(&made, planned, func(table.Value) int { return -1 })
	}
	made.hidden, made.doubtful = narrow && !from.informed, true
	r.step.add(made)
	r.table.SetCount(counter, guess-below+float64(made.value))
}
