package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// finish ends the game by a named ending, with the winners if they are not nil.
func (r *Rules) finish(ending, winners lua.LValue) error {
	name, isText := ending.(lua.LString)
	if !isText {
		return fault.Hintf(`Return a name from game.endings: if #deck == 0 then return "deck_empty" end`,
			"an ending must be a name, not %s", describe(ending))
	}
	index := slices.IndexFunc(r.definition.Endings, func(e match.Ending) bool { return e.Name == string(name) })
	if index < 0 {
		hint := fault.Suggest(string(name), r.endingNames())
		if hint == "" {
			hint = "Declare it at the top of the file: game.endings { " + string(name) + ` = "What it means." }`
		}
		return fault.Hintf(hint, "there is no ending named %q", string(name))
	}
	if winners != lua.LNil {
		seats, ok := seatsOf(winners)
		if !ok {
			return fault.Hintf("", "the winners must be a player or a list of players, not %s", describe(winners))
		}
		r.match.NameWinners(seats)
	}
	r.match.Finish(index)
	return nil
}

var playFunctions = []function{
	{"finish", changes, 2, func(c call) lua.LValue {
		c.Check(c.finish(c.Arg(1), c.Arg(2)))
		c.asking.offers = c.asking.offers[:0]
		return c.Leave()
	}},
	{"end_round", changes, 0, func(c call) lua.LValue { c.match.EndRound(); return nil }},
	{"end_phase", changes, 0, func(c call) lua.LValue { c.match.EndPhase(); return nil }},
	{"is_round_over", follows, 0, func(c call) lua.LValue { return lua.LBool(c.match.RoundEnding()) }},
	{"reverse_order", changes, 0, func(c call) lua.LValue { c.match.ReverseOrder(); return nil }},
	{"round", follows, 0, func(c call) lua.LValue { return integer(c.match.Round) }},
	{"turn", follows, 0, func(c call) lua.LValue { return integer(c.match.Turns) }},
	{"phase", follows, 0, func(c call) lua.LValue { return c.phase() }},
	{"current_player", follows, 0, func(c call) lua.LValue { return c.player(c.match.Seat) }},
	{"starting_player", follows, 0, func(c call) lua.LValue { return c.player(c.match.Starter) }},
	{"in_play", follows, 0, func(c call) lua.LValue {
		if c.match.Out == 0 {
			return c.everyone
		}
		return c.playerList(c.match.InPlay())
	}},
	{"simultaneous", asks, 2, simultaneous},
	{"secretly", asks, 1, secretly},
	{"random", changes, many, func(c call) lua.LValue {
		if c.Count() > 1 {
			c.Fail("For a number between two others, use math.random(first, last).",
				"game.random takes only the highest number")
		}
		if c.Integer(1) < 1 {
			c.Wrong(1, "a whole number, 1 or more,")
		}
		return integer(c.table.Random(c.Integer(1)) + 1)
	}},
	{"range", reads, 2, numberRange},
	{"card", reads, 1, findCard},
	{"option", reads, 1, checkOption},
	{"marked", reads, 2, listMarked},
	{"unmark", changes, 1, unmark},
	{"track", changes, 2, func(c call) lua.LValue { return c.track(1, table.NoSeat) }},
	{"announce", changes, many, announce},
	{"depict", reads, 1, depict},
}

func numberRange(c call) lua.LValue {
	bounds := [2]int{c.Integer(1), c.Integer(2)}
	recent := &c.recentRanges[uint(bounds[0]*17+bounds[1])%uint(len(c.recentRanges))]
	if recent.list == nil || recent.bounds != bounds {
		recent.list, recent.bounds = c.rangeOf(bounds), bounds
	}
	return recent.list
}

// recentRange spares a look-up in the map of ranges.
type recentRange struct {
	bounds [2]int
	list   *lua.LTable
}

func (c call) rangeOf(bounds [2]int) *lua.LTable {
	if list := c.ranges[bounds]; list != nil {
		return list
	}
	size, limit := max(bounds[1]-bounds[0]+1, 0), c.definition.MaxCandidates
	if size > limit {
		c.Fail("Raise the limit with --max-candidates.", "this range is longer than the limit of %d candidates", limit)
	}
	c.Charge(size)
	list := c.state.L.CreateTable(size, 0)
	for i := range size {
		list.RawSetInt(i+1, integer(bounds[0]+i))
	}
	// A search plays a decision again for each of its options, so even a long range must be kept.
	const mostKept, longestKept = 512, 1 << 20
	if len(c.ranges) == mostKept || len(c.ranges)*size > longestKept {
		clear(c.ranges)
		clear(c.recentRanges[:])
	}
	c.ranges[bounds] = c.shared(list)
	return list
}

func findCard(c call) lua.LValue {
	name, layout := c.Text(1), c.table.Layout
	c.Charge(len(layout.CardFaces))
	for card := range table.Card(len(layout.CardFaces)) {
		if face := layout.FaceOf(card); face.Name == name || face.Field(c.fields["name"]).Text == name {
			return c.cards[card]
		}
	}
	hint := fault.Choices(name, c.cardNames())
	if slices.Contains(c.cardNames(), name) {
		hint = "Its qty is 0, or the deck's only or a variant has left it out. Look for it with pile:find instead."
	}
	c.Fail(hint, "there is no card named %q", name)
	return nil
}

// track reads a metric's name and value, from an argument on.
func (c call) track(index, seat int) lua.LValue {
	const mostMetrics = 1000
	value := table.NumberValue(1)
	switch given := c.Arg(index + 1).(type) {
	case *lua.LNilType:
		c.refuseBlank(index + 1)
	case lua.LNumber:
		value.Number = c.Number(index + 1)
	case lua.LBool:
		value.Number = table.BoolValue(bool(given)).Number
	case lua.LString:
		value = table.TextValue(string(given))
	case *lua.LUserData:
		if h := handleOf(given); h != nil && h.object.Class.HoldsValue && !h.isPicked() {
			c.Fail("Track counter:get() or token:at().",
				"%s would track the name of %s, not what it holds", c.Name(), h)
		}
		value = table.TextValue(sandbox.ToString(given))
	default:
		c.Wrong(index+1, "a number, text, true or false")
	}
	c.table.Track(c.Text(index), seat, value)
	if len(c.table.Metrics()) > mostMetrics {
		c.Fail("Give each metric a fixed name.", "the game tracks more than the limit of %d metrics", mostMetrics)
	}
	return nil
}

func announce(c call) lua.LValue {
	format := c.Text(1)
	if slots, given := strings.Count(format, "%s"), c.Count()-1; slots != given {
		c.Fail("", "game.announce needs one value for each %%s: it has %d, and was given %d", slots, given)
	}
	c.valueBuffer = c.valueBuffer[:0]
	for index := 2; index <= c.Count(); index++ {
		c.valueBuffer = append(c.valueBuffer, c.storable(index))
	}
	c.match.Announce(format, c.valueBuffer)
	return nil
}
