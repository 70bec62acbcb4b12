package session

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// Bring makes the hand edit that puts a card in a pile or on a space, and also returns that
// place's label. With no place named, the card goes where those of its deck are dealt: to the deciding
// seat's hand, or to a row. Failing that, it goes on top of its deck before this turn.
func (p *Prompt) Bring(name, place string) (result Result, to string, err error) {
	s := p.s
	if s.Seats.hidden || s.Keyboard.viewer != table.Omniscient {
		return Result{}, "", refuseHidden("a hand edit")
	}
	if s.timeline.Pending() == nil {
		return Result{}, "", errGameOver()
	}
	find := cardFinder{s.timeline, s.Reference.CardNames()}
	card, err := find.cardToBring(name)
	if err != nil {
		return Result{}, "", err
	}
	deck, _ := s.Game().Unplayed().PlaceOf(card).Pile()
	target, err := find.placeNamed(place)
	if place == "" {
		target, err = find.whereDealt(deck)
	}
	if err != nil {
		return Result{}, "", err
	}
	t := s.timeline.Match().Table
	to = t.Label(target, table.Omniscient)
	onTop := target == table.HandleValue(table.KindPile, deck)
	spelled, err := find.spell(target, table.HandleValue(table.KindCard, card))
	switch {
	case err != nil:
	case onTop && s.timeline.TurnBegan() != timeline.Beginning:
		result, err = p.RunBefore(fmt.Sprintf("%s:add(%s)", spelled[0], find.findIn(spelled[0], card, deck)))
	case target.Kind == table.KindSpace:
		result, err = p.Run(fmt.Sprintf("%s:put(%s)", spelled[0], spelled[1]))
	default:
		result, err = p.Run(fmt.Sprintf("%s:add(%s)", spelled[0], spelled[1]))
	}
	result.Values = nil
	return result, to, err
}

// cardFinder finds the card and the place for [Prompt.Bring], and writes Lua for them.
type cardFinder struct {
	timeline *timeline.Timeline
	names    []string
}

// findIn returns Lua that finds a card by its name, and a copy that is in its deck if there is one.
func (f cardFinder) findIn(deckSource string, card table.Card, deck table.Pile) string {
	t := f.timeline.Match().Table
	name := syntax.Quote(t.Layout.FaceOf(card).Name)
	if t.PlaceOf(card) == table.InPile(deck) {
		const find = "%s:find(function(card) return tostring(card) == %s end) or game.card(%[2]s)"
		return fmt.Sprintf(find, deckSource, name)
	}
	return "game.card(" + name + ")"
}

// cardToBring returns a card by its name, and a copy that has not been dealt if there is one.
func (f cardFinder) cardToBring(name string) (table.Card, error) {
	t, found := f.timeline.Match().Table, table.NoCard
	for card := range table.Card(len(t.Layout.CardFaces)) {
		if !strings.EqualFold(t.Layout.FaceOf(card).Name, name) {
			continue
		}
		if t.PlaceOf(card) == f.timeline.Game().Unplayed().PlaceOf(card) {
			return card, nil
		}
		found = card
	}
	if found == table.NoCard {
		return found, fault.Hintf(fault.Suggest(name, f.names), "there is no card %q", name)
	}
	return found, nil
}

// placeNamed returns the pile or space with a label. The deciding seat's own need not say whose it is.
func (f cardFinder) placeNamed(label string) (table.Value, error) {
	t, own := f.timeline.Match().Table, table.SeatLabel(f.timeline.Pending().Seat)+"."+label
	labels, places := components(t, table.Omniscient)
	places = slices.DeleteFunc(places, func(value table.Value) bool { return value.Kind != table.KindPile })
	for grid := range table.Grid(len(t.Layout.Grids)) {
		for _, space := range t.Select(nil, grid, table.VacantSpaces) {
			places = append(places, table.HandleValue(table.KindSpace, space))
		}
	}
	for _, place := range places {
		if found := t.Label(place, table.Omniscient); strings.EqualFold(found, label) || strings.EqualFold(found, own) {
			return place, nil
		}
	}
	return table.Value{}, noSuch("pile or empty space", label, labels)
}

// whereDealt returns the hand or row to which this game has most often dealt from a deck. If there
// is none, it returns a hand of the deciding seat that holds one of the deck's cards, or else the deck.
func (f cardFinder) whereDealt(deck table.Pile) (table.Value, error) {
	label, deals := f.timeline.Match().Table.PileLabel(deck), map[string]int{}
	err := f.timeline.Retell(timeline.Beginning, match.Observer{Changed: func(m *match.Match, event table.Event) {
		from, fromPile := event.From.Pile()
		to, toPile := event.To.Pile()
		if event.Kind == table.Moved && fromPile && toPile && m.Table.PileLabel(from) == label {
			deals[m.Table.Spec(to).Name]++
		}
	}}, func() {})
	t, best := f.timeline.Match().Table, deck
	for pile := range table.Pile(t.PileCount()) {
		spec, owner := t.Spec(pile), t.OwnerOf(pile)
		holds := (spec.Shape == table.Hand || spec.Shape == table.Row) && spec.Number == 0 && !spec.Series
		if holds && (owner == table.NoSeat || owner == f.timeline.Pending().Seat) &&
			deals[spec.Name] > deals[t.Spec(best).Name] {
			best = pile
		}
	}
	if best == deck {
		best = f.handWithCardOf(deck)
	}
	return table.HandleValue(table.KindPile, best), err
}

func (f cardFinder) handWithCardOf(deck table.Pile) table.Pile {
	t, unplayed := f.timeline.Match().Table, f.timeline.Game().Unplayed()
	for _, card := range unplayed.Cards(deck) {
		pile, inPile := t.PlaceOf(card).Pile()
		if inPile && t.Spec(pile).Shape == table.Hand && t.OwnerOf(pile) == f.timeline.Pending().Seat {
			return pile
		}
	}
	return deck
}

// spell returns Lua for each of some components.
func (f cardFinder) spell(values ...table.Value) (sources []string, err error) {
	rules := f.timeline.Rules()
	visitErr := rules.Visit(f.timeline.Match(), script.Inspection, func(*lua.LState) {
		speller := rules.Speller()
		for _, value := range values {
			source, spelled := speller.Spell(rules.ToLua(value))
			if !spelled {
				err = fault.Hintf("", "%s has no name in Lua", f.timeline.Match().Table.Label(value, table.Omniscient))
			}
			sources = append(sources, source)
		}
	})
	if visitErr != nil {
		return nil, visitErr
	}
	return sources, err
}
