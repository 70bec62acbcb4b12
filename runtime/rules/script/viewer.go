package script

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// Lua that looks through a seat's eyes runs on that seat's view of the table, which holds no secret.
// What is in this file keeps it from taking the view's stand-ins for facts.

// viewing is what a Lua state needs to look through a seat's eyes.
type viewing struct {
	view table.Redactor
	// faceDown holds a handle for each spot at which a face-down card has been seen. Its id is the
	// spot's index in spots plus 1. The id 0 is a hidden card that the viewer cannot point to.
	faceDown map[spot]*lua.LUserData
	spots    []spot
}

// spot is a space, or an index of a pile.
type spot struct {
	place table.Place
	index int
}

// drawing is the access of rules.picture, to which a hidden card is blank, rather than an error.
var drawing = &access{looking.allowed, looking.where, looking.hint}

// seenBy returns the context of Lua that looks at a match as a viewer sees it.
func (r *Rules) seenBy(viewer int, m *match.Match, access *access) context {
	within := contextOf(m, access)
	if viewer != table.Omniscient {
		within.viewer, within.table = viewer, r.view.See(m.Table, viewer)
	}
	return within
}

// unknownCard returns what stands for a card whose face the viewer does not know.
func (r *Rules) unknownCard(card table.Card) lua.LValue {
	if !r.table.SeesBack(r.viewer, card) {
		return r.hiddenCard
	}
	at := spot{place: r.table.PlaceOf(card)}
	if pile, inPile := at.place.Pile(); inPile {
		at.index = r.table.Position(pile, card)
	}
	if r.faceDown == nil {
		r.faceDown = map[spot]*lua.LUserData{}
	}
	if r.faceDown[at] == nil {
		r.spots = append(r.spots, at)
		r.faceDown[at] = r.newHandle(&hiddenCardClass, len(r.spots), nil)
	}
	return r.faceDown[at]
}

// cardUnder returns the card that now lies at the spot of a hidden card's handle, or NoCard.
func (r *Rules) cardUnder(h *handle) table.Card {
	if h.id == 0 {
		return table.NoCard
	}
	at := r.spots[h.id-1]
	if space, onGrid := at.place.Space(); onGrid {
		if card, isCard := r.table.At(space).Card(); isCard {
			return card
		}
	} else if pile := table.Pile(at.place); int(pile) < r.table.PileCount() && at.index < r.table.Len(pile) {
		return r.table.CardAt(pile, at.index)
	}
	return table.NoCard
}

// seenMark is mark[key] for a viewer. A secret mark is nil, and a card that cannot be pointed to
// shows no mark.
func (c call) seenMark(h *handle, key lua.LValue) lua.LValue {
	mark, spec := table.Mark(h.id), &c.table.Layout.Marks[h.id]
	var on table.Value
	switch thing := handleOf(key); {
	case isA(key, &hiddenCardClass):
		card := c.cardUnder(thing)
		if card == table.NoCard {
			return c.ToLua(spec.Default)
		}
		on = table.HandleValue(table.KindCard, card)
	case isA(key, &cardClass) && c.hides(table.Card(thing.id)):
		if c.access == querying {
			c.refuseUnseen("the mark " + spec.Name)
		}
		return c.ToLua(spec.Default)
	default:
		on = c.markKey(h, key)
	}
	if spec.Visible == table.Everyone {
		return c.ToLua(c.table.MarkOn(mark, on)) // A view holds only the marks that its seat sees.
	}
	value, _ := c.table.SeenMark(c.viewer, mark, on)
	return c.ToLua(value)
}

// refuseUnseen fails for a query that the viewer cannot answer, unless a picture is being drawn.
func (c call) refuseUnseen(what string) {
	if c.access != drawing {
		c.Fail(`Go through its cards with ipairs, and leave out those whose name is "?".`,
			"%s would read cards that this seat has not seen", what)
	}
}

// needCount fails if secret moves have hidden a pile's size from the viewer.
func (r *Rules) needCount(pile table.Pile) {
	if _, seen := r.table.SeenLen(r.viewer, pile); !seen {
		sandbox.FailHint(r.state.L, "Cards were moved there in secret.",
			"this seat does not know how many cards %s holds", r.table.SeenPlaceLabel(r.viewer, table.InPile(pile)))
	}
}

// knownContents lets a query read a pile's unknown cards, if the viewer knows which faces those
// are. It then returns them in the order of their faces, which says nothing of where each lies.
func (c call) knownContents(pile table.Pile, cards []table.Card, keys []*key) []table.Card {
	byFaceAlone := func(k *key) bool {
		return k.mark == nil && (k.function == nil || c.table.Spec(pile).Shape != table.Row)
	}
	if len(keys) == 0 || keys[0].unused || !slices.ContainsFunc(cards, c.hides) {
		return cards
	}
	if _, complete := c.table.KnownContents(nil, c.viewer, pile); !complete {
		return cards
	}
	for _, k := range keys {
		if !byFaceAlone(k) {
			return cards
		}
	}
	for _, k := range keys {
		k.readsUnknown = true
	}
	faces := c.table.Layout.CardFaces
	byFace := func(a, b table.Card) int { return cmp.Compare(faces[a], faces[b]) }
	return slices.SortedStableFunc(slices.Values(cards), byFace)
}

// found returns a card that a query has picked by a key.
func (c call) found(card table.Card, k *key) lua.LValue {
	if k.readsUnknown && card != table.NoCard {
		return c.cards[card]
	}
	return c.card(card)
}

// seenValue is [call.valueOf] for a mark, or for a card that the viewer does not know.
func (c call) seenValue(card table.Card, k *key) table.Value {
	if k.mark != nil {
		value, seen := c.table.SeenMark(c.viewer, table.Mark(k.mark.id), table.HandleValue(table.KindCard, card))
		if !seen {
			c.refuseUnseen(c.Name())
		}
		return value
	}
	if k.function == nil {
		if values := c.possibleValues(card, k); len(values) == 1 {
			return values[0]
		}
	}
	c.refuseUnseen(c.Name())
	return table.Value{}
}

// seenPass is [call.passes] for a test that compares a card which the viewer does not know.
func (c call) seenPass(card table.Card, t *test) bool {
	if t.mark == nil && t.function == nil && !slices.Contains(c.possibleValues(card, &t.key), t.wanted) {
		return false
	}
	value := c.seenValue(card, &t.key)
	return value == t.wanted && (value.Kind != table.None || c.access != drawing)
}

// possibleValues returns the values that a field of an unknown card could have, for all that the
// viewer knows. It keeps those of the last class in the key.
func (c call) possibleValues(card table.Card, k *key) []table.Value {
	class := c.table.Unknown(c.viewer)[card]
	if k.class == class {
		return k.possible
	}
	k.class, k.possible = class, nil
	for _, other := range c.table.Indistinguishable(nil, c.viewer, card) {
		k.possible = append(k.possible, c.table.Field(other, k.field))
	}
	c.Charge(len(k.possible))
	slices.SortFunc(k.possible, compareValues)
	k.possible = slices.Compact(k.possible)
	return k.possible
}

// surelyHas is pile:has for a card that the viewer does not know.
func (c call) surelyHas(pile table.Pile, card table.Card) bool {
	c.needCount(pile)
	alike, inside := c.table.Indistinguishable(nil, c.viewer, card), 0
	for _, other := range alike {
		if c.table.PlaceOf(other) == table.InPile(pile) {
			inside++
		}
	}
	if inside > 0 && inside < len(alike) {
		c.refuseUnseen(c.Name())
	}
	return inside == len(alike)
}
