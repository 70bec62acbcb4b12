package script

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// NeedsWorld reports whether a decision offers Lua tables. Those of the real game belong to another
// Lua state, and may hold secrets.
func (a *Adviser) NeedsWorld(d *match.Decision) bool {
	source, isScript := d.Source.(*asking)
	if !isScript {
		return false
	}
	for index, offer := range d.Offers {
		for part, size := range offer.Sizes[:offer.Parts] {
			list := source.offers[index].domains[part].list
			for item := 1; list != nil && item <= size; item++ {
				if list.RawGetInt(item).Type() == lua.LTTable {
					return true
				}
			}
		}
	}
	return false
}

// Advise asks the bot which of some choices to take, through the eyes of the deciding seat.
// Its math.random draws from the stream.
func (a *Adviser) Advise(m *match.Match, d *match.Decision, choices []match.Choice, stream *table.Stream) (int, error) {
	labelled := d.Label(listingOrder(m.Table, d, choices))
	see := a.view.SeeRenumbered
	if d.Source == &a.asking {
		see = a.view.See // The world's own tables may hold its cards.
	}
	within := contextOf(m, looking)
	within.viewer, within.table = d.Seat, see(m.Table, d.Seat)
	within.chance, within.advising = stream, true
	taken := -1
	err := a.runAside(within, func(L *lua.LState) {
		options := make([]lua.LValue, len(labelled))
		for i, option := range labelled {
			options[i] = a.optionTable(m.Table, d, option)
		}
		list := listOf(a.Rules, options, func(option lua.LValue) lua.LValue { return option })
		result := sandbox.FrameOf(L).Call(a.decide, a.players[d.Seat], list)
		taken = slices.Index(options, result)
		if taken < 0 {
			sandbox.Raise(L, a.bot.sources.ErrorAt(changeBy(nil, "", a.decide).Location,
				"For any one of them, return options[math.random(#options)].",
				"a bot must return one of its options, not %s", describe(result)))
		}
	})
	if err != nil {
		return 0, err
	}
	return slices.Index(choices, labelled[taken].Choice), nil
}

// listingOrder puts choices in the order of the decision, with a pass last. If that order would
// betray the order of a hidden hand, it leaves them as they are.
func listingOrder(t *table.Table, d *match.Decision, choices []match.Choice) []match.Choice {
	fromHiddenHand := func(choice match.Choice) bool {
		if choice < 0 {
			return false
		}
		for part := range d.Offers[d.Candidate(choice).Offer].Parts {
			if card := d.CardIn(choice, part); card != table.NoCard {
				if pile, inPile := t.PlaceOf(card).Pile(); inPile && t.HidesOrder(d.Seat, pile) {
					return true
				}
			}
		}
		return false
	}
	keepOrder := slices.ContainsFunc(choices, fromHiddenHand)
	sorted := slices.Clone(choices)
	slices.SortStableFunc(sorted, func(a, b match.Choice) int {
		if keepOrder && a >= 0 && b >= 0 {
			return 0
		}
		return cmp.Compare(uint(a), uint(b))
	})
	return sorted
}

// optionTable returns { value, ..., name = ..., label = ... } for an option of a decision at a table.
func (a *Adviser) optionTable(t *table.Table, d *match.Decision, option match.Option) *lua.LTable {
	described := a.optionShape.New(a.words.of(option.Name).value, lua.LString(option.Label))
	for part := range option.Parts {
		described.RawSetInt(part+1, a.optionPart(t, d, *d.Candidate(option.Choice), part))
	}
	return described
}

func (a *Adviser) optionPart(t *table.Table, d *match.Decision, candidate match.Candidate, part int) lua.LValue {
	item := lua.LNil
	if source, isScript := d.Source.(*asking); isScript {
		item = source.offers[candidate.Offer].domains[part].at(candidate.Picks[part])
	}
	value := d.Source.Value(candidate.Offer, part, candidate.Picks[part])
	card := table.Card(value.ID())
	switch {
	case item.Type() == lua.LTTable && d.Source == &a.asking:
		return item
	case item.Type() == lua.LTTable:
		standIn := a.state.L.CreateTable(0, 1)
		standIn.RawSetString("name", lua.LString(d.PartLabel(value)))
		return standIn
	case value.Kind != table.KindCard:
		return a.ToLua(value)
	case t.Knows(d.Seat, card) && !t.RecognisesOption(d.Seat, card):
		return a.hiddenCard
	}
	return a.card(a.view.CardFor(card))
}
