package infoset

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Positions holds the parts of offers whose numbers stand for positions in a hand that the chooser
// cannot see. A hand keeps its cards in the order of their arrival, so a player with a habit could
// profit from such a number. It is safe for concurrent use.
type Positions map[offerPart]bool

type offerPart struct {
	offer string
	part  int
}

// Blind returns a choice with each position in it replaced by a random legal one.
func (p Positions) Blind(d *match.Decision, choice match.Choice, stream *table.Stream) match.Choice {
	if len(p) == 0 || choice < 0 {
		return choice
	}
	chosen := p.withoutPositions(d, choice)
	var alike []match.Choice
	for _, other := range d.Options() {
		if other >= 0 && p.withoutPositions(d, other) == chosen {
			alike = append(alike, other)
		}
	}
	if len(alike) < 2 {
		return choice
	}
	return alike[stream.Below(len(alike))]
}

func (p Positions) withoutPositions(d *match.Decision, choice match.Choice) match.Candidate {
	candidate := *d.Candidate(choice)
	offer := &d.Offers[candidate.Offer]
	for part := range match.MaxParts {
		if part >= offer.Parts || p[offerPart{offer.Name, part}] {
			candidate.Picks[part] = 0
		}
	}
	return candidate
}

// FindPositions plays some random games, the same ones each time. A number is a position if, nearly
// whenever it is chosen, the rules next take hold of that card of a hidden hand.
func FindPositions(rules match.Rules) Positions {
	const mostGames, mostDecisions, leastTries = 64, 1000, 8
	isHiddenHand := func(spec table.PileSpec) bool { return spec.Shape == table.Hand && spec.Visible != table.Everyone }
	if !slices.ContainsFunc(rules.Unplayed().Layout.PileSpecs, isHiddenHand) {
		return nil
	}
	m := match.New(rules)
	f := &positionFinder{table: m.Table, left: mostDecisions, tries: map[offerPart]int{}, hits: map[offerPart]int{}}
	m.Quiet, m.Table.Reader = true, f
	m.SeatAll(f)
	m.Observe(match.Observer{Changed: f.changed, StepEnded: func(*match.Match) { f.settle() }})
	for seed := uint64(0); seed < mostGames && f.left > 0; seed++ {
		m.Begin(seed, table.Only(0))
		_, _ = m.Play() // The real games report any fault.
		f.settle()
	}
	found := Positions{}
	for part, tries := range f.tries {
		if tries >= leastTries && 4*f.hits[part] >= 3*tries {
			found[part] = true
		}
	}
	return found
}

// positionFinder is the decider and the reader of the games that FindPositions plays.
type positionFinder struct {
	table  *table.Table
	stream table.Stream
	// left counts the decisions that may still be made.
	left        int
	tries, hits map[offerPart]int

	// numbers holds those of the last choice, and hands the hands that its seat could not see.
	numbers map[offerPart]int
	hands   [][]table.Card
	// read holds the cards that the rules have read since, and picked those that chance gave them.
	read, picked []table.Card
}

func (f *positionFinder) Decide(_ *match.Match, d *match.Decision) (match.Choice, error) {
	t := f.table
	defer t.NoteReads(t.NoteReads(false))
	f.settle()
	f.left--
	if f.left < 0 {
		return match.NoOption, match.ErrStopped
	}
	choice := d.Draw(&f.stream)
	if choice < 0 {
		return choice, nil
	}
	name, values := d.Values(nil, choice)
	for part, value := range values {
		// The rules often read a hand's first card for reasons of their own.
		if value.Kind == table.KindNumber && value.Number >= 2 {
			if f.numbers == nil {
				f.numbers = map[offerPart]int{}
			}
			f.numbers[offerPart{name, part}] = int(min(value.Number, table.Top))
		}
	}
	for pile := range table.Pile(t.PileCount()) {
		if f.numbers != nil && t.Spec(pile).Shape == table.Hand && t.HidesOrder(d.Seat, pile) {
			f.hands = append(f.hands, slices.Clone(t.Cards(pile)))
		}
	}
	return choice, nil
}

// settle judges the last choice by what the rules have read since.
func (f *positionFinder) settle() {
	for part, position := range f.numbers {
		f.tries[part]++
		if slices.ContainsFunc(f.hands, func(hand []table.Card) bool { return f.readFirst(hand, position) }) {
			f.hits[part]++
		}
	}
	f.numbers, f.hands, f.read, f.picked = nil, f.hands[:0], f.read[:0], f.picked[:0]
}

// readFirst reports whether the first card of a hand that the rules read lay at a position.
func (f *positionFinder) readFirst(hand []table.Card, position int) bool {
	first := slices.IndexFunc(f.read, func(card table.Card) bool { return slices.Contains(hand, card) })
	return first >= 0 && slices.Index(hand, f.read[first]) == position-1 && !slices.Contains(f.picked, f.read[first])
}

func (f *positionFinder) changed(_ *match.Match, event table.Event) {
	if event.Kind == table.Picked {
		f.picked = append(f.picked, table.Card(event.Subject.ID()))
	}
}

func (f *positionFinder) ReadPile(table.Pile) {}

func (f *positionFinder) ReadCard(card table.Card) {
	if f.numbers != nil {
		f.read = append(f.read, card)
	}
}
