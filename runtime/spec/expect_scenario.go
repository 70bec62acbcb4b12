package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

var scenarioMatchers = map[string]matcher{
	"score":          ofScenario((*scenario).expectScore),
	"holds":          ofScenario((*scenario).expectHolds),
	"count":          ofScenario((*scenario).expectCount),
	"value":          ofScenario((*scenario).expectValue),
	"mark":           ofScenario((*scenario).expectMark),
	"turn":           ofScenario((*scenario).expectTurn),
	"asks":           ofScenario((*scenario).expectAsks),
	"offers":         ofScenario(func(t *scenario, L *lua.LState) { t.expectOffered(L, true) }),
	"does_not_offer": ofScenario(func(t *scenario, L *lua.LState) { t.expectOffered(L, false) }),
	"offers_only":    ofScenario((*scenario).expectOnly),
	"sees":           ofScenario(func(t *scenario, L *lua.LState) { t.expectSeen(L, true) }),
	"does_not_see":   ofScenario(func(t *scenario, L *lua.LState) { t.expectSeen(L, false) }),
	"ending":         ofScenario((*scenario).expectEnding),
	"winners":        ofScenario((*scenario).expectWinners),
}

func ofScenario(body func(t *scenario, L *lua.LState)) matcher {
	return func(e *expectation, L *lua.LState) {
		t, _ := ours[*scenario](e.actual)
		body(t, L)
	}
}

// agree fails unless two descriptions of something are the same.
func agree(L *lua.LState, what, wanted, actual string) {
	if wanted != actual {
		sandbox.Fail(L, "expected %s to be %s, but got %s", what, wanted, actual)
	}
}

func listed(names []string) string { return "{" + strings.Join(names, ", ") + "}" }

func (t *scenario) expectScore(L *lua.LState) {
	seat := t.seat(L, L.Get(1))
	wanted := asNumber(L, L.Get(2), "the score")
	agree(L, table.SeatLabel(seat)+"'s score", sandbox.FormatNumber(wanted), sandbox.FormatNumber(t.scoreOf(L, seat)))
}

func (t *scenario) expectHolds(L *lua.LState) {
	place, wanted := t.find(L, L.Get(1)), labels(arguments(L, 2))
	var actual []string
	if place.Kind == table.KindSpace {
		occupant := t.table().At(table.Space(place.ID()))
		if card, isCard := occupant.Card(); isCard {
			actual = []string{t.table().Layout.FaceOf(card).Name}
		} else if seat, isSeat := occupant.Seat(); isSeat {
			actual = []string{table.SeatLabel(seat)}
		}
	} else {
		pile := t.pile(L, L.Get(1))
		if actual = t.cardNames(pile); !t.table().Spec(pile).Shape.Ordered() {
			slices.Sort(wanted)
		}
	}
	agree(L, t.label(place), listed(wanted), listed(actual))
}

func (t *scenario) expectCount(L *lua.LState) {
	place, wanted := t.find(L, L.Get(1)), asWhole(L, L.Get(2), "the count", 0)
	var actual int
	if place.Kind == table.KindGrid {
		actual = len(t.table().Select(nil, table.Grid(place.ID()), table.OccupiedSpaces))
	} else {
		actual = t.table().Len(t.pile(L, L.Get(1)))
	}
	agree(L, "the count of "+t.label(place), fmt.Sprint(wanted), fmt.Sprint(actual))
}

func (t *scenario) expectValue(L *lua.LState) {
	var actual table.Value
	thing := t.find(L, L.Get(1))
	switch thing.Kind {
	case table.KindSeat:
		actual = table.NumberValue(t.table().Points(thing.ID()))
	case table.KindCounter:
		actual = table.NumberValue(t.table().Count(table.Counter(thing.ID())))
	case table.KindToken:
		actual = t.table().TokenAt(table.Token(thing.ID()))
	default:
		sandbox.Fail(L, "only a counter, a token or a player has a value, not %s", t.label(thing))
	}
	t.agreeOnValue(L, t.label(thing), L.Get(2), actual)
}

func (t *scenario) expectMark(L *lua.LState) {
	mark, on, wanted := t.markNamed(L, L.Get(1)), t.loosely(L, L.Get(2)), L.Get(3)
	if L.GetTop() < 3 {
		wanted = lua.LTrue
	}
	t.agreeOnValue(L, t.table().Layout.Marks[mark].Label()+" on "+t.label(on), wanted, t.table().MarkOn(mark, on))
}

func (t *scenario) agreeOnValue(L *lua.LState, what string, wanted lua.LValue, actual table.Value) {
	if got := t.Rules().ToLua(actual); !same(got, wanted, deepest) {
		sandbox.Fail(L, "expected %s to be %s, but got %s", what, show(wanted), show(got))
	}
}

func seatOrNobody(seat int) string {
	if seat == table.NoSeat {
		return "nobody"
	}
	return table.SeatLabel(seat)
}

func (t *scenario) expectTurn(L *lua.LState) {
	m, seat := t.Match(), t.Match().Seat
	if t.Outcome() != nil || m.Step != match.Turn {
		seat = table.NoSeat
	} else if t.Paused() {
		seat, _ = m.NextSeat()
	}
	agree(L, "the seat whose turn it is", table.SeatLabel(t.seat(L, L.Get(1))), seatOrNobody(seat))
}

func (t *scenario) expectAsks(L *lua.LState) {
	agree(L, "the next to decide", table.SeatLabel(t.seat(L, L.Get(1))), seatOrNobody(t.upcoming(L).Seat))
}

// beginsWith reports whether an option's label, with or without the offer's name, begins with some words.
func beginsWith(option match.Option, text string) bool {
	words := func(text string) string {
		return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(text, ", ", " ")), " ")) + " "
	}
	return strings.HasPrefix(words(option.Label), words(text)) || strings.HasPrefix(words(strings.TrimPrefix(option.Label, option.Name)), words(text))
}

func (t *scenario) expectOffered(L *lua.LState, wanted bool) {
	options := t.upcoming(L).Options
	for _, label := range labels(someArguments(L, 1, "option's label")) {
		switch offered := slices.ContainsFunc(options, func(option match.Option) bool { return beginsWith(option, label) }); {
		case wanted && !offered:
			sandbox.FailHint(L, fault.Suggest(label, match.Labels(options)), "expected the option %q, but got %s", label, listOptions(options))
		case offered && !wanted:
			sandbox.Fail(L, "expected no option %q, but got %s", label, listOptions(options))
		case !wanted:
			t.checkWords(L, label)
			checkOwnerIsNamed(L, options, label)
		}
	}
}

var ownerPrefix = regexp.MustCompile(`\bP\d+\.`)

// checkOwnerIsNamed refuses "row1" for an option's "P1.row1", which the prompt would accept.
func checkOwnerIsNamed(L *lua.LState, options []match.Option, label string) {
	for _, option := range options {
		if ownerless := (match.Option{Name: option.Name, Label: ownerPrefix.ReplaceAllString(option.Label, "")}); beginsWith(ownerless, label) {
			sandbox.FailHint(L, "Name a component with its owner.", "expected no option %q, but got %q", label, option.Label)
		}
	}
}

func (t *scenario) expectOnly(L *lua.LState) {
	options, wanted := t.upcoming(L).Options, labels(someArguments(L, 1, "option's label"))
	found := map[string]bool{}
	for _, label := range wanted {
		if option, err := match.Find(options, label); err == nil {
			found[option.Label] = true
		}
	}
	if len(found) != len(wanted) || len(found) != len(options) {
		sandbox.Fail(L, "expected the options to be %s, but got %s", strings.Join(wanted, "; "), listOptions(options))
	}
}

func (t *scenario) expectSeen(L *lua.LState, wanted bool) {
	seat, verb := t.seat(L, L.Get(1)), map[bool]string{true: "to see", false: "not to see"}[wanted]
	for _, name := range someArguments(L, 2, "card, pile, space or counter") {
		thing := t.find(L, name)
		if thing.Kind == table.KindCounter {
			if spec := t.table().Layout.Counters[thing.ID()]; spec.Visible.To(seat, spec.Owner) != wanted {
				sandbox.Fail(L, "expected %s %s %s", table.SeatLabel(seat), verb, spec.Label())
			}
			continue
		}
		var seen []string
		wrong := false
		for _, card := range t.cardsAt(L, thing) {
			seen = append(seen, t.table().Label(table.HandleValue(table.KindCard, card), seat))
			wrong = wrong || t.table().Knows(seat, card) != wanted
		}
		if wrong {
			sandbox.Fail(L, "expected %s %s %s, but they see %s", table.SeatLabel(seat), verb, t.label(thing), listed(seen))
		}
	}
}

// cardsAt returns a card, or those of a pile, grid or space, of which there must be some.
func (t *scenario) cardsAt(L *lua.LState, thing table.Value) []table.Card {
	cards := t.cardsWhere(func(card table.Card) bool {
		place := t.table().PlaceOf(card)
		if space, onGrid := place.Space(); onGrid && (thing == table.HandleValue(table.KindSpace, space) || thing == table.HandleValue(table.KindGrid, space.Grid())) {
			return true
		}
		return thing == table.HandleValue(table.KindCard, card) || thing.Kind == table.KindPile && place == table.InPile(table.Pile(thing.ID()))
	})
	if len(cards) == 0 {
		sandbox.Fail(L, "%s has no card to see", t.label(thing))
	}
	return cards
}

func (t *scenario) expectEnding(L *lua.LState) {
	const none = "none yet"
	wanted, actual := none, none
	if operand(L) != lua.LNil {
		wanted = asText(L, L.Get(1), "the ending")
	}
	if outcome := t.Outcome(); outcome != nil {
		if actual = "unfinished"; outcome.Finished() {
			actual = t.Match().Definition().Endings[outcome.Ending].Name
		}
	}
	agree(L, "the ending", wanted, actual)
}

func (t *scenario) expectWinners(L *lua.LState) {
	var wanted table.Seats
	for _, name := range arguments(L, 1) {
		wanted |= table.Only(t.seat(L, name))
	}
	names := func(seats table.Seats) (names []string) {
		for seat := range seats.All {
			names = append(names, table.SeatLabel(seat))
		}
		return names
	}
	if t.Outcome() == nil {
		sandbox.Fail(L, "expected the winners to be %s, but the game is not over", listed(names(wanted)))
	}
	agree(L, "the winners", listed(names(wanted)), listed(names(t.Outcome().Winners)))
}
