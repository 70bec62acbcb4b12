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
	Identity: table.Identity{Name: "(put away)", Owner: table.NoSeat},
	Shape:    table.Stack, Visible: table.Nobody, Refill: table.NoPile,
}

// box returns the pile for the cards that a test takes out of the game. No rule knows of it.
func (t *scenario) box() table.Pile {
	tab := t.table()
	spec := slices.IndexFunc(tab.Layout.PileSpecs, func(spec table.PileSpec) bool {
		return spec.Identity == boxSpec.Identity
	})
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

// costOfTaking ranks how much it would disturb a position to take a card from where it lies.
func (t *scenario) costOfTaking(card table.Card) int {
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
func (t *scenario) pick(c *sandbox.Frame, names []lua.LValue) (cards []table.Card) {
	for _, name := range names {
		copies := t.copies(c, name)
		count := len(copies)
		copies = slices.DeleteFunc(copies, func(card table.Card) bool { return slices.Contains(cards, card) })
		if len(copies) == 0 {
			c.Fail("", "the game has only %d of %s", count, show(name))
		}
		cards = append(cards, slices.MinFunc(copies, func(a, b table.Card) int {
			return t.costOfTaking(a) - t.costOfTaking(b)
		}))
	}
	return cards
}

// place moves cards where a test wants them, unseen. A hand that was dealt one of them gets
// another of its kind, so that its size does not depend on the seed.
func (t *scenario) place(c *sandbox.Frame, cards []table.Card, move func(card table.Card)) lua.LValue {
	tab := t.table()
	dealtTo := make([]table.Pile, len(cards))
	for i, card := range cards {
		from, inPile := tab.PlaceOf(card).Pile()
		dealt := inPile && tab.Spec(from).Shape == table.Hand && !slices.Contains(t.arranged, card)
		move(card)
		dealtTo[i] = table.NoPile
		if dealt && tab.PlaceOf(card) != table.InPile(from) {
			dealtTo[i] = from
		}
		t.arranged = append(slices.DeleteFunc(t.arranged, func(other table.Card) bool { return other == card }), card)
	}
	placed := make([]lua.LValue, len(cards))
	for i, card := range cards {
		tab.Hide(card)
		if dealtTo[i] != table.NoPile {
			t.replace(card, dealtTo[i])
		}
		placed[i] = t.Rules().ToLua(table.HandleValue(table.KindCard, card))
	}
	return c.Results(placed...)
}

// replace gives a hand a spare card that began the game in the same pile as one that it lost.
func (t *scenario) replace(lost table.Card, hand table.Pile) {
	tab, unplayed := t.table(), t.Rules().Unplayed()
	home := unplayed.PlaceOf(lost)
	spares := t.cardsWhere(func(card table.Card) bool {
		isSpare := t.costOfTaking(card) == 0 || t.costOfTaking(card) == 1 && tab.PlaceOf(card) == home
		return isSpare && unplayed.PlaceOf(card) == home
	})
	if len(spares) > 0 {
		spare := slices.MinFunc(spares, func(a, b table.Card) int { return t.costOfTaking(a) - t.costOfTaking(b) })
		tab.Move(spare, hand, table.Top)
		tab.Hide(spare)
	}
}

func (t *scenario) putAway(card table.Card) {
	t.table().Move(card, t.box(), table.Top)
	t.arranged = slices.DeleteFunc(t.arranged, func(other table.Card) bool { return other == card })
}

func (t *scenario) put(c *sandbox.Frame) lua.LValue {
	pile := t.pile(c, c.Arg(1))
	return t.place(c, t.pick(c, someArguments(c, 2, "card")), func(card table.Card) {
		t.table().Move(card, pile, table.Top)
	})
}

func (t *scenario) stack(c *sandbox.Frame) lua.LValue {
	pile, placed := t.pile(c, c.Arg(1)), 0
	if !t.table().Spec(pile).Shape.Ordered() {
		c.Fail("Use t:fill to say all that it holds.",
			"%s has no top: cards are drawn from it at random", t.table().PileLabel(pile))
	}
	return t.place(c, t.pick(c, someArguments(c, 2, "card")), func(card table.Card) {
		t.table().Move(card, pile, table.Top)
		placed++
		t.table().Move(card, pile, t.table().Len(pile)-placed)
	})
}

func (t *scenario) fill(c *sandbox.Frame) lua.LValue {
	pile := t.pile(c, c.Arg(1))
	t.clear(pile)
	if c.Count() > 1 && t.table().Spec(pile).Shape == table.Stack {
		return t.stack(c)
	}
	return t.put(c)
}

func (t *scenario) clear(pile table.Pile) {
	for _, card := range slices.Clone(t.table().Cards(pile)) {
		t.putAway(card)
	}
}

func (t *scenario) empty(c *sandbox.Frame) lua.LValue {
	for _, name := range someArguments(c, 1, "pile, grid or space") {
		switch value := t.find(c, name); value.Kind {
		case table.KindSpace:
			t.vacate(table.Space(value.ID()))
		case table.KindGrid:
			for _, space := range t.table().Select(nil, table.Grid(value.ID()), table.OccupiedSpaces) {
				t.vacate(space)
			}
		default:
			t.clear(t.pile(c, name))
		}
	}
	return nil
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
func (t *scenario) lay(c *sandbox.Frame) lua.LValue {
	tab, space := t.table(), table.Space(t.findKind(c, c.Arg(1), table.KindSpace, "a space"))
	old, hadCard := tab.At(space).Card()
	if piece := t.find(c, c.Arg(2)); piece.Kind == table.KindSeat {
		t.vacate(space)
		tab.Occupy(space, piece.ID())
		return nil
	}
	t.vacate(space)
	return t.place(c, t.pick(c, []lua.LValue{c.Arg(2)}), func(card table.Card) {
		from, onGrid := tab.PlaceOf(card).Space()
		tab.Lay(card, space)
		if onGrid && hadCard {
			tab.Lay(old, from)
		}
	})
}

func (t *scenario) set(c *sandbox.Frame) lua.LValue {
	thing := t.find(c, c.Arg(1))
	switch thing.Kind {
	case table.KindSeat:
		t.table().SetPoints(thing.ID(), c.Number(2))
	case table.KindCounter:
		count, spec := c.Number(2), t.table().Layout.Counters[thing.ID()]
		if count < spec.Min || count > spec.Max {
			c.Fail("", "%s runs from %g to %g, so it cannot be %g", spec.Label(), spec.Min, spec.Max, count)
		}
		t.table().SetCount(table.Counter(thing.ID()), count)
	case table.KindToken:
		t.table().PutToken(table.Token(thing.ID()), t.findOrValue(c, c.Arg(2)))
	default:
		c.Fail("", "only a counter, a token or a player's points can be set, not %s", t.label(thing))
	}
	return nil
}

func (t *scenario) mark(c *sandbox.Frame) lua.LValue {
	value := table.BoolValue(true)
	if c.Count() >= 3 {
		value = t.findOrValue(c, c.Arg(3))
	}
	t.table().SetMark(t.markNamed(c, c.Arg(1)), t.findOrValue(c, c.Arg(2)), value)
	return nil
}

func (t *scenario) dice(c *sandbox.Frame) lua.LValue {
	die, faces := sandbox.ToString(c.Arg(1)), labels(someArguments(c, 2, "face"))
	t.act(c, func() error { return t.FixDie(die, faces...) })
	return nil
}

func (t *scenario) goTo(c *sandbox.Frame) lua.LValue {
	given, m := c.Named(1, "seat", "turn", "round", "phase"), t.Match()
	if !t.Paused() || m.Step != match.Turn {
		c.Fail(`Finish the turn first, or setup with setup = "random".`,
			"go_to works only between turns, but %s", t.status())
	}
	if given.Has("seat") {
		m.GiveTurn(t.seat(c, given.Get("seat")))
	}
	m.Turns = wholeOption(given, "turn", 1, m.Turns+1) - 1
	m.Round = wholeOption(given, "round", 1, m.Round)
	if phases := m.Definition().Phases; given.Has("phase") {
		phase := given.Text("phase")
		if !slices.Contains(phases, phase) {
			c.Fail(fault.Choices(phase, phases), "there is no phase %q", phase)
		}
		m.Phase = slices.Index(phases, phase)
	}
	return nil
}
