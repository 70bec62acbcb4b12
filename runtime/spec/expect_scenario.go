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
	"houserules/runtime/text"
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
	"offers":         ofScenario(func(t *scenario, c *sandbox.Frame) { t.expectOffered(c, true) }),
	"does_not_offer": ofScenario(func(t *scenario, c *sandbox.Frame) { t.expectOffered(c, false) }),
	"offers_only":    ofScenario((*scenario).expectOnly),
	"sees":           ofScenario(func(t *scenario, c *sandbox.Frame) { t.expectSeen(c, true) }),
	"does_not_see":   ofScenario(func(t *scenario, c *sandbox.Frame) { t.expectSeen(c, false) }),
	"ending":         ofScenario((*scenario).expectEnding),
	"winners":        ofScenario((*scenario).expectWinners),
}

func ofScenario(body func(t *scenario, c *sandbox.Frame)) matcher {
	return func(e *expectation, c *sandbox.Frame) {
		t, _ := goValue[*scenario](e.actual)
		body(t, c)
	}
}

// expectEqual fails unless two descriptions of something are the same.
func expectEqual(c *sandbox.Frame, what, wanted, actual string) {
	if wanted != actual {
		c.Fail("", "expected %s to be %s, but got %s", what, wanted, actual)
	}
}

func listed(names []string) string { return "{" + strings.Join(names, ", ") + "}" }

func (t *scenario) expectScore(c *sandbox.Frame) {
	seat := t.seat(c, c.Arg(1))
	wanted := c.Number(2)
	expectEqual(c, table.SeatLabel(seat)+"'s score", text.Number(wanted), text.Number(t.scoreOf(c, seat)))
}

// expectHolds accepts the cards' labels, or their names without what tells namesakes apart.
func (t *scenario) expectHolds(c *sandbox.Frame) {
	place, wanted := t.find(c, c.Arg(1)), labels(arguments(c, 2))
	if place.Kind != table.KindSpace && !t.table().Spec(t.pile(c, c.Arg(1))).Shape.Ordered() {
		slices.Sort(wanted)
	}
	if !slices.Equal(wanted, t.contents(place, shortName)) {
		expectEqual(c, t.label(place), listed(wanted), listed(t.contents(place, fullName)))
	}
}

// contents names what is in a pile or on a space.
func (t *scenario) contents(place table.Value, nameOf func(*table.Face) string) []string {
	if place.Kind == table.KindPile {
		return t.cardNames(table.Pile(place.ID()), nameOf)
	}
	occupant := t.table().At(table.Space(place.ID()))
	if card, isCard := occupant.Card(); isCard {
		return []string{nameOf(t.table().Layout.FaceOf(card))}
	}
	if seat, isSeat := occupant.Seat(); isSeat {
		return []string{table.SeatLabel(seat)}
	}
	return nil
}

func (t *scenario) expectCount(c *sandbox.Frame) {
	place, wanted := t.find(c, c.Arg(1)), c.Integer(2)
	var actual int
	if place.Kind == table.KindGrid {
		actual = len(t.table().Select(nil, table.Grid(place.ID()), table.OccupiedSpaces))
	} else {
		actual = t.table().Len(t.pile(c, c.Arg(1)))
	}
	expectEqual(c, "the count of "+t.label(place), fmt.Sprint(wanted), fmt.Sprint(actual))
}

func (t *scenario) expectValue(c *sandbox.Frame) {
	var actual table.Value
	thing := t.find(c, c.Arg(1))
	switch thing.Kind {
	case table.KindSeat:
		actual = table.NumberValue(t.table().Points(thing.ID()))
	case table.KindCounter:
		actual = table.NumberValue(t.table().Count(table.Counter(thing.ID())))
	case table.KindToken:
		actual = t.table().TokenAt(table.Token(thing.ID()))
	default:
		c.Fail("", "only a counter, a token or a player has a value, not %s", t.label(thing))
	}
	t.expectEqualValue(c, t.label(thing), c.Arg(2), actual)
}

func (t *scenario) expectMark(c *sandbox.Frame) {
	mark, on, wanted := t.markNamed(c, c.Arg(1)), t.findOrValue(c, c.Arg(2)), c.Arg(3)
	if c.Count() < 3 {
		wanted = lua.LTrue
	}
	t.expectEqualValue(c, t.table().Layout.Marks[mark].Label()+" on "+t.label(on), wanted, t.table().MarkOn(mark, on))
}

func (t *scenario) expectEqualValue(c *sandbox.Frame, what string, wanted lua.LValue, actual table.Value) {
	if got := t.Rules().ToLua(actual); !same(got, wanted, mostDepth) {
		c.Fail("", "expected %s to be %s, but got %s", what, show(wanted), show(got))
	}
}

func seatOrNobody(seat int) string {
	if seat == table.NoSeat {
		return "nobody"
	}
	return table.SeatLabel(seat)
}

func (t *scenario) expectTurn(c *sandbox.Frame) {
	m, seat := t.Match(), t.Match().Seat
	if t.Outcome() != nil || m.Step != match.Turn {
		seat = table.NoSeat
	} else if t.Paused() {
		seat, _ = m.NextSeat()
	}
	expectEqual(c, "the seat whose turn it is", table.SeatLabel(t.seat(c, c.Arg(1))), seatOrNobody(seat))
}

func (t *scenario) expectAsks(c *sandbox.Frame) {
	expectEqual(c, "the next to decide", table.SeatLabel(t.seat(c, c.Arg(1))), seatOrNobody(t.upcoming(c).Seat))
}

// beginsWith reports whether an option's label, with or without the offer's name, begins with some words.
func beginsWith(option match.Option, text string) bool {
	words := func(text string) string {
		return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(text, ", ", " ")), " ")) + " "
	}
	withoutName := strings.TrimPrefix(option.Label, option.Name)
	return strings.HasPrefix(words(option.Label), words(text)) || strings.HasPrefix(words(withoutName), words(text))
}

func (t *scenario) expectOffered(c *sandbox.Frame, wanted bool) {
	options := t.upcoming(c).Options
	for _, label := range labels(someArguments(c, 1, "option's label")) {
		offered := slices.ContainsFunc(options, func(option match.Option) bool { return beginsWith(option, label) })
		switch {
		case wanted && !offered:
			c.Fail(fault.Suggest(label, match.Labels(options)),
				"expected the option %q, but got %s", label, listOptions(options))
		case offered && !wanted:
			c.Fail("", "expected no option %q, but got %s", label, listOptions(options))
		case !wanted:
			t.checkWords(c, label)
			checkOwnerIsNamed(c, options, label)
		}
	}
}

var ownerPrefix = regexp.MustCompile(`\bP\d+\.`)

// checkOwnerIsNamed refuses "row1" for an option's "P1.row1", which the prompt would accept.
func checkOwnerIsNamed(c *sandbox.Frame, options []match.Option, label string) {
	for _, option := range options {
		ownerless := match.Option{Name: option.Name, Label: ownerPrefix.ReplaceAllString(option.Label, "")}
		if beginsWith(ownerless, label) {
			c.Fail("Name a component with its owner.", "expected no option %q, but got %q", label, option.Label)
		}
	}
}

func (t *scenario) expectOnly(c *sandbox.Frame) {
	options, wanted := t.upcoming(c).Options, labels(someArguments(c, 1, "option's label"))
	found := map[string]bool{}
	for _, label := range wanted {
		if option, err := match.Find(options, label); err == nil {
			found[option.Label] = true
		}
	}
	if len(found) != len(wanted) || len(found) != len(options) {
		c.Fail("", "expected the options to be %s, but got %s", strings.Join(wanted, "; "), listOptions(options))
	}
}

func (t *scenario) expectSeen(c *sandbox.Frame, wanted bool) {
	seat, verb := t.seat(c, c.Arg(1)), map[bool]string{true: "to see", false: "not to see"}[wanted]
	for _, name := range someArguments(c, 2, "card, pile, space or counter") {
		thing := t.find(c, name)
		if thing.Kind == table.KindCounter {
			if spec := t.table().Layout.Counters[thing.ID()]; spec.Visible.To(seat, spec.Owner) != wanted {
				c.Fail("", "expected %s %s %s", table.SeatLabel(seat), verb, spec.Label())
			}
			continue
		}
		var seen []string
		wrong := false
		for _, card := range t.cardsAt(c, thing) {
			seen = append(seen, t.table().Label(table.HandleValue(table.KindCard, card), seat))
			wrong = wrong || t.table().Knows(seat, card) != wanted
		}
		if wrong {
			c.Fail("", "expected %s %s %s, but they see %s", table.SeatLabel(seat), verb, t.label(thing), listed(seen))
		}
	}
}

// cardsAt returns a card, or those of a pile, grid or space, of which there must be some.
func (t *scenario) cardsAt(c *sandbox.Frame, thing table.Value) []table.Card {
	cards := t.cardsWhere(func(card table.Card) bool {
		place := t.table().PlaceOf(card)
		space, onGrid := place.Space()
		holders := []table.Value{
			table.HandleValue(table.KindSpace, space), table.HandleValue(table.KindGrid, space.Grid()),
		}
		if onGrid && slices.Contains(holders, thing) {
			return true
		}
		inPile := thing.Kind == table.KindPile && place == table.InPile(table.Pile(thing.ID()))
		return inPile || thing == table.HandleValue(table.KindCard, card)
	})
	if len(cards) == 0 {
		c.Fail("", "%s has no card to see", t.label(thing))
	}
	return cards
}

func (t *scenario) expectEnding(c *sandbox.Frame) {
	const none = "none yet"
	wanted, actual := none, none
	if operand(c) != lua.LNil {
		wanted = c.Text(1)
	}
	if outcome := t.Outcome(); outcome != nil {
		actual = "unfinished"
		if outcome.Finished() {
			actual = t.Match().Definition().Endings[outcome.Ending].Name
		}
	}
	expectEqual(c, "the ending", wanted, actual)
}

func (t *scenario) expectWinners(c *sandbox.Frame) {
	var wanted table.Seats
	for _, name := range arguments(c, 1) {
		wanted |= table.Only(t.seat(c, name))
	}
	names := func(seats table.Seats) (names []string) {
		for seat := range seats.All {
			names = append(names, table.SeatLabel(seat))
		}
		return names
	}
	if t.Outcome() == nil {
		c.Fail("", "expected the winners to be %s, but the game is not over", listed(names(wanted)))
	}
	expectEqual(c, "the winners", listed(names(wanted)), listed(names(t.Outcome().Winners)))
}
