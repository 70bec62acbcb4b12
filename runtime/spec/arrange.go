package spec

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

var boxSpec = table.PileSpec{
	Identity: table.Identity{Name: "(put away)", Owner: table.NoSeat}, Shape: table.Stack, Visible: table.Nobody, Refill: table.NoPile,
}

// box returns the pile for the cards that a test takes out of the game. No rule knows of it.
func (t *scenario) box() table.Pile {
	tab := t.table()
	spec := slices.IndexFunc(tab.Layout.PileSpecs, func(spec table.PileSpec) bool { return spec.Identity == boxSpec.Identity })
	if spec < 0 {
		spec = tab.AddPileSpec(boxSpec)
	}
	for pile := range table.Pile(tab.PileCount()) {
		if tab.SpecIndex(pile) == spec {
			return pile
		}
	}
	return tab.CreatePile(spec, table.NoSeat)
}

// dearness ranks how much it would disturb a position to take a card from where it lies.
func (t *scenario) dearness(card table.Card) int {
	pile, inPile := t.table().PlaceOf(card).Pile()
	switch {
	case inPile && t.table().Spec(pile).Identity == boxSpec.Identity:
		return 0
	case slices.Contains(t.arranged, card):
		return 4 + slices.Index(t.arranged, card)
	case !inPile || t.table().Spec(pile).Shape == table.Row:
		return 3
	case t.table().Spec(pile).Shape == table.Hand:
		return 2
	}
	return 1
}

// pick chooses a different card for each name, sparing those that the test has placed.
func (t *scenario) pick(L *lua.LState, names []lua.LValue) (cards []table.Card) {
	for _, name := range names {
		copies := t.copies(L, name)
		count := len(copies)
		if copies = slices.DeleteFunc(copies, func(card table.Card) bool { return slices.Contains(cards, card) }); len(copies) == 0 {
			sandbox.Fail(L, "the game has only %d of %s", count, show(name))
		}
		cards = append(cards, slices.MinFunc(copies, func(a, b table.Card) int { return t.dearness(a) - t.dearness(b) }))
	}
	return cards
}

// place moves cards where a test wants them, unseen. A hand that was dealt one of them gets
// another of its kind, so that its size does not depend on the seed.
func (t *scenario) place(L *lua.LState, cards []table.Card, move func(card table.Card)) int {
	tab := t.table()
	robbed := make([]table.Pile, len(cards))
	for i, card := range cards {
		from, inPile := tab.PlaceOf(card).Pile()
		dealt := inPile && tab.Spec(from).Shape == table.Hand && !slices.Contains(t.arranged, card)
		move(card)
		if robbed[i] = table.NoPile; dealt && tab.PlaceOf(card) != table.InPile(from) {
			robbed[i] = from
		}
		t.arranged = append(slices.DeleteFunc(t.arranged, func(other table.Card) bool { return other == card }), card)
	}
	for i, card := range cards {
		tab.Hide(card)
		if robbed[i] != table.NoPile {
			t.replace(card, robbed[i])
		}
		L.Push(t.Rules().ToLua(table.HandleValue(table.KindCard, card)))
	}
	return len(cards)
}

// replace gives a hand a spare card that began the game in the same pile as one that it lost.
func (t *scenario) replace(lost table.Card, hand table.Pile) {
	tab, unplayed := t.table(), t.Rules().Unplayed()
	home := unplayed.PlaceOf(lost)
	spares := t.cardsWhere(func(card table.Card) bool {
		return unplayed.PlaceOf(card) == home && (t.dearness(card) == 0 || t.dearness(card) == 1 && tab.PlaceOf(card) == home)
	})
	if len(spares) > 0 {
		spare := slices.MinFunc(spares, func(a, b table.Card) int { return t.dearness(a) - t.dearness(b) })
		tab.Move(spare, hand, table.Top)
		tab.Hide(spare)
	}
}

func (t *scenario) putAway(card table.Card) {
	t.table().Move(card, t.box(), table.Top)
	t.arranged = slices.DeleteFunc(t.arranged, func(other table.Card) bool { return other == card })
}

func (t *scenario) put(L *lua.LState) int {
	pile := t.pile(L, L.Get(1))
	return t.place(L, t.pick(L, someArguments(L, 2, "card")), func(card table.Card) { t.table().Move(card, pile, table.Top) })
}

func (t *scenario) stack(L *lua.LState) int {
	pile, placed := t.pile(L, L.Get(1)), 0
	if !t.table().Spec(pile).Shape.Ordered() {
		sandbox.FailHint(L, "Use t:fill to say all that it holds.", "%s has no top: cards are drawn from it at random", t.table().PileLabel(pile))
	}
	return t.place(L, t.pick(L, someArguments(L, 2, "card")), func(card table.Card) {
		t.table().Move(card, pile, table.Top)
		placed++
		t.table().Move(card, pile, t.table().Len(pile)-placed)
	})
}

func (t *scenario) fill(L *lua.LState) int {
	pile := t.pile(L, L.Get(1))
	t.clear(pile)
	if L.GetTop() > 1 && t.table().Spec(pile).Shape == table.Stack {
		return t.stack(L)
	}
	return t.put(L)
}

func (t *scenario) clear(pile table.Pile) {
	for _, card := range slices.Clone(t.table().Cards(pile)) {
		t.putAway(card)
	}
}

func (t *scenario) empty(L *lua.LState) int {
	for _, name := range someArguments(L, 1, "pile, grid or space") {
		switch value := t.find(L, name); value.Kind {
		case table.KindSpace:
			t.vacate(table.Space(value.ID()))
		case table.KindGrid:
			for _, space := range t.table().Select(nil, table.Grid(value.ID()), table.OccupiedSpaces) {
				t.vacate(space)
			}
		default:
			t.clear(t.pile(L, name))
		}
	}
	return 0
}

func (t *scenario) vacate(space table.Space) {
	if card, isCard := t.table().At(space).Card(); isCard {
		t.putAway(card)
	} else {
		t.table().Occupy(space, table.NoSeat)
	}
}

// lay puts a card or a seat's piece on a space. A card that was there changes places with one that
// comes from another space, and is otherwise put away.
func (t *scenario) lay(L *lua.LState) int {
	tab, space := t.table(), table.Space(t.findKind(L, L.Get(1), table.KindSpace, "a space"))
	old, hadCard := tab.At(space).Card()
	if piece := t.find(L, L.Get(2)); piece.Kind == table.KindSeat {
		t.vacate(space)
		tab.Occupy(space, piece.ID())
		return 0
	}
	t.vacate(space)
	return t.place(L, t.pick(L, []lua.LValue{L.Get(2)}), func(card table.Card) {
		from, onGrid := tab.PlaceOf(card).Space()
		if tab.Lay(card, space); onGrid && hadCard {
			tab.Lay(old, from)
		}
	})
}

func (t *scenario) set(L *lua.LState) int {
	switch thing, to := t.find(L, L.Get(1)), L.Get(2); thing.Kind {
	case table.KindSeat:
		t.table().SetPoints(thing.ID(), asNumber(L, to, "the points"))
	case table.KindCounter:
		count, spec := asNumber(L, to, "the count"), t.table().Layout.Counters[thing.ID()]
		if count < spec.Min || count > spec.Max {
			sandbox.Fail(L, "%s runs from %g to %g, so it cannot be %g", spec.Label(), spec.Min, spec.Max, count)
		}
		t.table().SetCount(table.Counter(thing.ID()), count)
	case table.KindToken:
		t.table().PutToken(table.Token(thing.ID()), t.loosely(L, to))
	default:
		sandbox.Fail(L, "only a counter, a token or a player's points can be set, not %s", t.label(thing))
	}
	return 0
}

func (t *scenario) mark(L *lua.LState) int {
	value := table.BoolValue(true)
	if L.GetTop() >= 3 {
		value = t.loosely(L, L.Get(3))
	}
	t.table().SetMark(t.markNamed(L, L.Get(1)), t.loosely(L, L.Get(2)), value)
	return 0
}

func (t *scenario) dice(L *lua.LState) int {
	die, faces := sandbox.ToString(L.Get(1)), labels(someArguments(L, 2, "face"))
	t.act(L, func() error { return t.FixDie(die, faces...) })
	return 0
}

func (t *scenario) goTo(L *lua.LState) int {
	given, m := readSettings(L, L.Get(1), "go_to", "seat", "turn", "round", "phase"), t.Match()
	if !t.Paused() || m.Step != match.Turn {
		sandbox.FailHint(L, `Finish the turn first, or setup with setup = "random".`, "go_to works only between turns, but %s", t.status())
	}
	if given.has("seat") {
		m.GiveTurn(t.seat(L, given.get("seat")))
	}
	m.Turns, m.Round = given.whole("turn", 1, m.Turns+1)-1, given.whole("round", 1, m.Round)
	if phases := m.Definition().Phases; given.has("phase") {
		phase := given.text("phase", "")
		if !slices.Contains(phases, phase) {
			sandbox.FailHint(L, fault.Choices(phase, phases), "there is no phase %q", phase)
		}
		m.Phase = slices.Index(phases, phase)
	}
	return 0
}
