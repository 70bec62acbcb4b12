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
	taken := map[Measure]bool{}
	for _, take := range new(TakeCounter).Append(nil, m, decision, choice) {
		taken[take.Measure] = take.Taken
	}
	return taken
}

// Take is a kind of option that one decision offered.
type Take struct {
	// Measure is a [Taken], [CardTaken] or [WordTaken].
	Measure Measure
	// Options counts the decision's options of this kind, and Taken reports that one was chosen.
	Options int
	Taken   bool
}

// TakeCounter lists takes as a simulation counts them. It serves one rule set and one goroutine.
type TakeCounter struct{ takes }

// Append appends what a decision offered. One with a single option offered nothing.
func (c *TakeCounter) Append(into []Take, m *match.Match, decision *match.Decision, choice match.Choice) []Take {
	for _, kind := range c.list(m, decision, choice) {
		into = append(into, Take{kind.measure, kind.options, c.took(kind)})
	}
	return into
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
	// options counts its options in the last decision that offered it, of which lastOption is the last.
	options    int
	lastOption match.Choice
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
	var partKinds [match.MaxParts]*optionKind
	for _, option := range options {
		if option == match.Pass {
			t.note(&t.named(match.PassLabel).optionKind, option, choice)
			continue
		}
		candidate := *decision.Candidate(option)
		isNew := offer == nil || candidate.Offer != previous.Offer
		if isNew {
			offer = t.named(decision.Offers[candidate.Offer].Name)
		}
		t.note(&offer.optionKind, option, choice)
		for part, pick := range candidate.Picks[:decision.Offers[candidate.Offer].Parts] {
			if isNew || pick != previous.Picks[part] {
				partKinds[part] = offer.kindOf(m.Table, decision, decision.Source.Value(candidate.Offer, part, pick))
			}
			t.note(partKinds[part], option, choice)
		}
		previous = candidate
	}
	return t.offered
}

// kindOf returns the kind of the offer's options that have a value. A card counts only if the seat
// can tell which option it is: a blind pick from a hand is no choice of a card.
func (o *offerKinds) kindOf(t *table.Table, decision *match.Decision, value table.Value) *optionKind {
	card := table.Card(value.ID())
	switch {
	case value.Kind == table.KindCard && t.RecognisesOption(decision.Seat, card):
		return o.withCard(t.Layout, card)
	case value.Kind == table.KindText && len(decision.Options()) <= mostWordOptions && isWord(value.Text):
		return o.with(o.words, WordTaken, value.Text)
	}
	return &o.optionKind
}

func isWord(text string) bool { return !strings.ContainsFunc(text, unicode.IsDigit) }

func (t *takes) took(kind *optionKind) bool { return kind.takenIn == t.decision }

func (t *takes) note(kind *optionKind, option, choice match.Choice) {
	if kind.offeredIn != t.decision {
		kind.offeredIn, kind.options, kind.lastOption = t.decision, 0, match.NoOption
		t.offered = append(t.offered, kind)
	}
	if kind.lastOption != option {
		kind.options++
		kind.lastOption = option
	}
	if option == choice {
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

func (o *offerKinds) with(
	kinds map[string]*optionKind, measure func(offer, text string) Measure, text string,
) *optionKind {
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
