package sim

import (
	"strings"
	"unicode"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// mostWordOptions bounds the decisions that [WordTaken] counts.
const mostWordOptions = 100

// Takes returns each [Taken], [CardTaken] and [WordTaken] that a decision counts for, and whether
// the choice took it.
func Takes(m *match.Match, decision *match.Decision, choice match.Choice) map[Measure]bool {
	var t takes
	taken := map[Measure]bool{}
	for _, kind := range t.list(m, decision, choice) {
		taken[kind.measure] = t.took(kind)
	}
	return taken
}

// takes finds what the decisions of one rule set offer, and what is taken.
type takes struct {
	offers map[string]*offerKinds
	// decision numbers the present decision, from 1.
	decision int
	offered  []*optionKind
}

// optionKind is an offer, with one of its cards, one of its words, or neither.
type optionKind struct {
	counted
	// offeredIn and takenIn are the last decisions in which it was.
	offeredIn, takenIn int
}

// offerKinds holds the kinds of the offers that have one name.
type offerKinds struct {
	optionKind
	name         string
	cards, words map[string]*optionKind
	byFace       []*optionKind
}

// list returns what a decision offered, good until the next call. One with a single option offered nothing.
func (t *takes) list(m *match.Match, decision *match.Decision, choice match.Choice) []*optionKind {
	t.decision++
	t.offered = t.offered[:0]
	options := decision.Options()
	if len(options) < 2 {
		return nil
	}
	var offer *offerKinds
	var previous match.Candidate
	for _, option := range options {
		taken := option == choice
		if option == match.Pass {
			t.note(&t.named(match.PassLabel).optionKind, taken)
			continue
		}
		candidate := *decision.Candidate(option)
		isNew := offer == nil || candidate.Offer != previous.Offer
		if isNew {
			offer = t.named(decision.Offers[candidate.Offer].Name)
		}
		t.note(&offer.optionKind, taken)
		for part, pick := range candidate.Picks[:decision.Offers[candidate.Offer].Parts] {
			if !isNew && !taken && pick == previous.Picks[part] {
				continue
			}
			value := decision.Source.Value(candidate.Offer, part, pick)
			switch card := table.Card(value.ID()); {
			case value.Kind == table.KindCard && m.Table.Knows(decision.Seat, card):
				t.note(offer.withCard(m.Table.Layout, card), taken)
			case value.Kind == table.KindText && len(options) <= mostWordOptions && isWord(value.Text):
				t.note(offer.with(offer.words, WordTaken, value.Text), taken)
			}
		}
		previous = candidate
	}
	return t.offered
}

func isWord(text string) bool { return !strings.ContainsFunc(text, unicode.IsDigit) }

func (t *takes) took(kind *optionKind) bool { return kind.takenIn == t.decision }

func (t *takes) note(kind *optionKind, taken bool) {
	if kind.offeredIn != t.decision {
		kind.offeredIn, t.offered = t.decision, append(t.offered, kind)
	}
	if taken {
		kind.takenIn = t.decision
	}
}

func (t *takes) named(name string) *offerKinds {
	offer := t.offers[name]
	if offer == nil {
		offer = &offerKinds{name: name, cards: map[string]*optionKind{}, words: map[string]*optionKind{}}
		offer.measure = Taken(name)
		if t.offers == nil {
			t.offers = map[string]*offerKinds{}
		}
		t.offers[name] = offer
	}
	return offer
}

func (o *offerKinds) withCard(layout *table.Layout, card table.Card) *optionKind {
	if o.byFace == nil {
		o.byFace = make([]*optionKind, len(layout.Faces))
	}
	face := layout.CardFaces[card]
	if o.byFace[face] == nil {
		o.byFace[face] = o.with(o.cards, CardTaken, layout.Faces[face].Name)
	}
	return o.byFace[face]
}

func (o *offerKinds) with(kinds map[string]*optionKind, measure func(offer, text string) Measure, text string) *optionKind {
	if text == "" {
		return &o.optionKind
	}
	kind := kinds[text]
	if kind == nil {
		kind = &optionKind{counted: counted{measure: measure(o.name, text)}}
		kinds[text] = kind
	}
	return kind
}
