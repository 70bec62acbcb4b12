package timeline

import (
	"slices"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// pairing finds out, for each card of a position under one rule set, which card it is under another.
// Saved games depend on the exact result.
type pairing struct {
	position *table.Table
	from, to *script.Game
	// cards gives the new card for each old one, or NoCard.
	cards []table.Card
}

// pairCards returns the new card for each old one, or NoCard.
func pairCards(position *table.Table, from, to *script.Game) []table.Card {
	p := &pairing{position, from, to, slices.Repeat([]table.Card{table.NoCard}, len(position.Layout.CardFaces))}
	decks := map[string]table.Pile{}
	for deck := range table.Pile(to.Unplayed().PileCount()) {
		decks[to.Unplayed().PileLabel(deck)] = deck
	}
	for oldDeck := range table.Pile(from.Unplayed().PileCount()) {
		deck, exists := decks[from.Unplayed().PileLabel(oldDeck)]
		if exists && from.Unplayed().Len(oldDeck) > 0 {
			p.pairDeck(oldDeck, deck)
		}
	}
	return p.cards
}

// pairCopies pairs the copies of one card. Where fewer are left, those still in their deck go first.
func (p *pairing) pairCopies(oldDeck table.Pile, olds, news []table.Card) {
	for index, card := range olds {
		isSpare := p.position.PlaceOf(card) == table.InPile(oldDeck) && len(olds)-index > len(news)
		if len(news) > 0 && !isSpare {
			p.cards[card], news = news[0], news[1:]
		}
	}
}

// pairDeck pairs the cards that began in one deck. It goes by how they were written, so that no edit makes
// one card pass for another.
func (p *pairing) pairDeck(oldDeck, deck table.Pile) {
	olds := kindsOf(p.from, oldDeck)
	pairKinds(olds, kindsOf(p.to, deck))
	for _, old := range olds {
		if old.partner != nil {
			p.pairCopies(oldDeck, old.Cards, old.partner.Cards)
		}
	}
}

// kind is a kind of card in one of two rule sets.
type kind struct {
	script.CardKind
	// label is what its cards are called now. It is empty if it has none.
	label string
	// partner is the same kind in the other rule set, once that has been found.
	partner *kind
	// after is the new rule set's side of the nearest pair above it in its deck, or nil.
	after *kind
}

func kindsOf(game *script.Game, deck table.Pile) (kinds []*kind) {
	for _, written := range game.CardKinds(deck) {
		k := &kind{CardKind: written}
		if len(k.Cards) > 0 {
			k.label = game.Unplayed().Layout.FaceOf(k.Cards[0]).Name
		}
		kinds = append(kinds, k)
	}
	return kinds
}

// likeness is what two kinds must share to be paired. The zero value pairs nothing.
type likeness struct {
	script.Origin
	label string
	after *kind
	// isGuess pairs kinds only if both rule sets have equally many of them.
	isGuess bool
}

// likenesses lists the ways to tell that two kinds are one, from the surest on.
var likenesses = []func(k *kind) likeness{
	// It is written as it was, whatever an edit has done to it.
	func(k *kind) likeness { return likeness{Origin: k.Origin} },
	// It is called as it was, though it has been rewritten or has moved to another script.
	func(k *kind) likeness { return likeness{label: k.label} },
	// Its fields have been rewritten.
	func(k *kind) likeness {
		return likeness{Origin: script.Origin{Variant: k.Variant, Typed: k.Typed, Name: k.Name}}
	},
	// Its name has been rewritten in a file, and then its fields too.
	func(k *kind) likeness { return k.placeInFile(k.Fields) },
	func(k *kind) likeness { return k.placeInFile("") },
}

func (k *kind) placeInFile(fields string) likeness {
	if k.Typed {
		return likeness{}
	}
	return likeness{Origin: script.Origin{Variant: k.Variant, Fields: fields}, after: k.after, isGuess: true}
}

// pairKinds finds the partners among the kinds of one deck in two rule sets.
func pairKinds(olds, news []*kind) {
	for _, likenessOf := range likenesses {
		notePlaces(olds, func(k *kind) *kind { return k.partner })
		notePlaces(news, func(k *kind) *kind { return k })
		candidates := unpairedBy(news, likenessOf)
		for shared, group := range unpairedBy(olds, likenessOf) {
			others := candidates[shared]
			if shared == (likeness{}) || shared.isGuess && len(group) != len(others) {
				continue
			}
			for i := range min(len(group), len(others)) {
				group[i].partner, others[i].partner = others[i], group[i]
			}
		}
	}
}

func notePlaces(kinds []*kind, newSide func(k *kind) *kind) {
	var last *kind
	for _, k := range kinds {
		k.after = last
		if k.partner != nil {
			last = newSide(k)
		}
	}
}

func unpairedBy(kinds []*kind, likenessOf func(k *kind) likeness) map[likeness][]*kind {
	groups := map[likeness][]*kind{}
	for _, k := range kinds {
		if k.partner == nil {
			shared := likenessOf(k)
			groups[shared] = append(groups[shared], k)
		}
	}
	return groups
}

// cardsNewTo lists the cards of a rule set that stand for none in any of some others, from the bottom of each deck.
func cardsNewTo(game *script.Game, others ...*script.Game) (cards []table.Card) {
	known := map[table.Card]bool{}
	for _, other := range others {
		for _, card := range pairCards(other.Unplayed(), other, game) {
			known[card] = true
		}
	}
	for card := range table.Card(len(game.Unplayed().Layout.CardFaces)) {
		if !known[card] {
			cards = append(cards, card)
		}
	}
	return cards
}
