package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

func (r *Rules) pile(pile table.Pile) lua.LValue {
	for len(r.piles) <= int(pile) {
		r.piles = append(r.piles, nil)
	}
	if r.piles[pile] == nil {
		fields := r.state.L.CreateTable(0, 8)
		if r.access == loading { // A pile made during play may be another one in the next game.
			fields.RawSetString("name", lua.LString(r.table.Spec(pile).Name))
			if owner := r.table.OwnerOf(pile); owner != table.NoSeat {
				fields.RawSetString("owner", r.players[owner])
			}
		}
		r.piles[pile] = r.newHandle(&pileClass, int(pile), fields)
	}
	return r.piles[pile]
}

func (h *handle) pile() table.Pile { return table.Pile(h.id) }

func init() {
	pileClass.name, pileClass.kind, pileClass.fields = "pile", table.KindPile, []string{"name", "owner"}
	pileClass.methods = slices.Concat(pileMethods, queryMethods, dealMethods)
	pileClass.items = func(h *handle) *lua.LTable { return listOf(h.rules, h.listed(), h.rules.card) }
	pileClass.getters = map[string]getter{"top": plainTop, "bottom": plainBottom}
	pileClass.length = func(data *lua.LUserData) int {
		h := handleIn(data)
		if h.rules.viewer != table.Omniscient {
			h.rules.needCount(h.pile())
		}
		return h.rules.table.Len(h.pile())
	}
	pileClass.field = func(c call, h *handle, name string) lua.LValue {
		switch name {
		case "name":
			return c.words.of(c.table.Spec(h.pile()).Name).value
		case "owner":
			return c.player(c.table.OwnerOf(h.pile()))
		}
		return nil
	}

	seriesClass.name, seriesClass.methods = "series", seriesMethods
	seriesClass.items = func(h *handle) *lua.LTable { return h.rules.pilesOfSeries(h, table.AnyOwner) }
	seriesClass.length = func(data *lua.LUserData) int { return seriesClass.items(handleIn(data)).MaxN() }

	cardClass.name, cardClass.kind, cardClass.methods = "card", table.KindCard, cardMethods
	hiddenCardClass.name = "hidden card"
	hiddenCardClass.field = func(c call, _ *handle, name string) lua.LValue {
		if name != "name" {
			c.Fail(`This seat has not seen it. A hidden card's name is "?", and it has no other field.`,
				"a hidden card's %s cannot be read", name)
		}
		return lua.LString(table.HiddenLabel)
	}
}

var pileMethods = []method{
	{"add", changes, 2, func(c call, h *handle) lua.LValue {
		c.table.Move(c.cardAt(2), h.pile(), c.position(3))
		return nil
	}},
	{"draw", changes, 3, drawCards},
	{"can_draw", reads, 0, func(c call, h *handle) lua.LValue {
		refill := c.table.Spec(h.pile()).Refill
		return lua.LBool(c.table.Len(h.pile()) > 0 || refill != table.NoPile && c.table.Len(refill) > 0)
	}},
	{"reveal", changes, 0, func(c call, h *handle) lua.LValue {
		card := c.table.Next(h.pile())
		if card != table.NoCard {
			c.table.Show(card, table.AllSeats(len(c.players)))
		}
		return c.card(card)
	}},
	{"move_all", changes, 2, func(c call, h *handle) lua.LValue {
		c.chargeFor(h).pour(h.pile(), c.pileAt(2), c.position(3))
		return nil
	}},
	{"shuffle", changes, 0, func(c call, h *handle) lua.LValue { c.chargeFor(h).table.Shuffle(h.pile()); return nil }},
	{"reverse", changes, 0, func(c call, h *handle) lua.LValue { c.chargeFor(h).table.Reverse(h.pile()); return nil }},
	{"random", changes, 0, func(c call, h *handle) lua.LValue { return c.card(c.table.RandomCard(h.pile())) }},
	{"show_to", changes, 1, func(c call, h *handle) lua.LValue {
		c.chargeFor(h).table.ShowPile(h.pile(), c.seats(2))
		return nil
	}},
	{"give_to", changes, 1, func(c call, h *handle) lua.LValue {
		if !c.table.Spec(h.pile()).Series {
			c.Fail("Move its cards instead, with move_all.", "only a pile of a game.series can change hands")
		}
		c.table.Give(h.pile(), c.seat(2))
		return nil
	}},
	{"top", reads, 0, func(c call, h *handle) lua.LValue { return c.cardIn(h, c.table.Len(h.pile())) }},
	{"bottom", reads, 0, func(c call, h *handle) lua.LValue { return c.cardIn(h, 1) }},
	{"card_at", reads, 1, func(c call, h *handle) lua.LValue {
		if !c.Given(2) {
			c.Wrong(2, positions)
		}
		if position := c.position(2); position != table.Top {
			return c.cardIn(h, position+1)
		}
		return c.cardIn(h, c.table.Len(h.pile()))
	}},
	{"has", reads, 1, func(c call, h *handle) lua.LValue {
		card := c.cardAt(2)
		if c.hides(card) {
			return lua.LBool(c.surelyHas(h.pile(), card))
		}
		return lua.LBool(c.table.PlaceOf(card) == table.InPile(h.pile()))
	}},
	{"position", reads, 1, func(c call, h *handle) lua.LValue {
		card := c.cardAt(2)
		c.chargeFor(h)
		if index := slices.Index(h.listed(), card); index >= 0 && !c.hides(card) {
			return integer(index + 1)
		}
		return lua.LNil
	}},
}

// listed returns a pile's cards in the order in which the running Lua finds them.
func (h *handle) listed() []table.Card { return h.rules.jumbled(h, h.rules.cardsOf(h)) }

// drawCards is pile:draw.
func drawCards(c call, h *handle) lua.LValue {
	from, to, count, position := c.pileAt(2), h.pile(), c.Natural(3, 1), c.position(4)
	c.refuseBlank(3)
	if from == to {
		c.Fail("Name where the cards come from, as in hand:draw(deck).", "a pile cannot draw from itself")
	}
	if count <= c.table.Len(from) || c.table.Spec(from).Refill != to {
		return c.card(c.draw(from, to, count, position))
	}
	// The cards are going to the pile that refills their own, so only its earlier cards go back.
	earlier, left := slices.Clone(c.table.Cards(to)), c.table.Len(from)
	last := c.draw(from, to, left, position)
	if len(earlier) == 0 {
		return c.card(last)
	}
	c.Charge(len(earlier))
	for _, card := range earlier {
		c.table.Move(card, from, table.Top)
	}
	c.table.Shuffle(from)
	return c.card(c.draw(from, to, min(count-left, len(earlier)), position))
}

// draw moves up to some cards, one at a time. It returns the last, or NoCard.
func (c call) draw(from, to table.Pile, count, position int) table.Card {
	last := table.NoCard
	for range count {
		card := c.table.Draw(from, to, position)
		if card == table.NoCard {
			break
		}
		c.Charge(1)
		last = card
	}
	return last
}

// cardIn returns the card at a position. A closed bag has none, or it would be the same in every game.
func (c call) cardIn(h *handle, position int) lua.LValue {
	if card := h.plainCard(position - 1); card != nil {
		return card
	}
	if spec := c.table.Spec(h.pile()); spec.Shape == table.Bag && spec.Visible == table.Nobody {
		c.Fail("Draw from it, or use :random(). For a shuffled order, declare a game.deck.",
			"%s cannot be used on %s, as a bag has no order", c.Name(), h)
	}
	return h.item(position)
}

// plainTop and plainBottom give what the rules find at each end of a pile that is no bag, or Go's nil.
func plainTop(data *lua.LUserData) lua.LValue {
	h := handleIn(data)
	return h.plainCard(h.rules.table.Len(h.pile()) - 1)
}

func plainBottom(data *lua.LUserData) lua.LValue { return handleIn(data).plainCard(0) }

func (h *handle) plainCard(index int) lua.LValue {
	r, pile := h.rules, h.pile()
	switch {
	case r.viewer != table.Omniscient || r.table.Spec(pile).Shape == table.Bag:
		return nil
	case uint(index) >= uint(r.table.Len(pile)):
		return lua.LNil
	}
	return r.cards[r.table.CardAt(pile, index)]
}

// chargeFor counts a pass over a pile toward the limit on steps.
func (c call) chargeFor(h *handle) call {
	c.Charge(c.table.Len(h.pile()))
	return c
}

const positions = `"top", "bottom", "left", "right" or a position from 1`

// position reads an optional end of a pile, or a position in it, as an index.
func (c call) position(index int) int {
	switch value := c.Arg(index).(type) {
	case *lua.LNilType:
		return table.Top
	case lua.LString:
		switch value {
		case "right", "top":
			return table.Top
		case "left", "bottom":
			return 0
		}
	case lua.LNumber:
		if position, isWhole := sandbox.WholeNumber(value); isWhole && position >= 1 {
			return min(position-1, table.Top-1)
		}
	}
	c.Wrong(index, positions)
	return 0
}

var cardMethods = []method{
	{"reveal", changes, 0, func(c call, h *handle) lua.LValue {
		c.table.Show(table.Card(h.id), table.AllSeats(len(c.players)))
		return nil
	}},
	{"show_to", changes, 1, func(c call, h *handle) lua.LValue {
		c.table.Show(table.Card(h.id), c.seats(2))
		return nil
	}},
	{"location", reads, 0, func(c call, h *handle) lua.LValue {
		place := c.table.PlaceOf(table.Card(h.id))
		if c.hides(table.Card(h.id)) {
			return lua.LNil
		}
		if space, onGrid := place.Space(); onGrid {
			return c.space(space)
		}
		return c.pile(table.Pile(place))
	}},
}

var seriesMethods = []method{
	{"create", changes, 1, func(c call, h *handle) lua.LValue {
		owner := c.table.Layout.PileSpecs[h.id].Owner
		if c.Given(2) {
			owner = c.seat(2)
		}
		c.needRoomForPiles(1)
		return c.pile(c.table.CreatePile(int(h.id), owner))
	}},
	{"owned_by", reads, 1, func(c call, h *handle) lua.LValue { return c.pilesOfSeries(h, c.seat(2)) }},
}

func (r *Rules) pilesOfSeries(h *handle, owner int) *lua.LTable {
	r.pileBuffer = r.table.PilesOf(r.pileBuffer[:0], int(h.id), owner)
	if r.viewer != table.Omniscient {
		unseen := func(pile table.Pile) bool { return !r.table.SeesPile(r.viewer, pile) }
		r.pileBuffer = slices.DeleteFunc(r.pileBuffer, unseen)
	}
	r.state.Charge(r.table.PileCount() / 4)
	return listOf(r, r.pileBuffer, r.pile)
}
