package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// scenario is one game that a test arranges, plays and inspects.
type scenario struct {
	*timeline.Timeline
	file  *fileRun
	scope *lua.LTable
	// arranged holds the cards that the test has placed, oldest first.
	arranged []table.Card
	// playing is set while the session runs, which is when the condition of a skip is asked.
	playing bool
}

func (*scenario) String() string   { return "a scenario" }
func (*scenario) TypeName() string { return "scenario" }

func (t *scenario) table() *table.Table { return t.Match().Table }

var scenarioMethods = map[string]func(t *scenario, c *sandbox.Frame) lua.LValue{
	"put": (*scenario).put, "fill": (*scenario).fill, "stack": (*scenario).stack, "empty": (*scenario).empty,
	"lay": (*scenario).lay, "set": (*scenario).set, "mark": (*scenario).mark, "dice": (*scenario).dice,
	"go_to": (*scenario).goTo,

	"choose": (*scenario).choose, "play": (*scenario).play, "skip": (*scenario).skip,

	"find": (*scenario).findForLua, "cards": (*scenario).cards, "score": (*scenario).score,
	"options": (*scenario).options, "picture": (*scenario).pictureForLua,
}

// defaults returns the game and variant that a file lies beside.
func (f file) defaults() record.Header {
	header := record.Header{Seed: 1}
	header.Game = f.gameID
	if f.variantID != "" {
		header.Variants = []string{f.variantID}
	}
	return header
}

func (f *fileRun) newScenario(c *sandbox.Frame) lua.LValue {
	t := &scenario{file: f}
	f.running(c, "scenario")
	given := readOptions(c, "seed", "setup", "record")
	if given.Has("record") {
		t.open(c, c.NamedIn("a scenario from a record", c.Table(1), "record").Text("record"))
	} else {
		t.stage(c, given)
	}
	t.Rules().BindMatch(t.Match())
	t.scope = t.Rules().Scope()
	return object(c, t, t.field)
}

func (t *scenario) stage(c *sandbox.Frame, given sandbox.Named) {
	header := readHeader(c, given, t.file.file.defaults())
	staged, err := timeline.Stage(t.file.loadRules, header)
	c.Check(err)
	t.Timeline, t.file.test.scenario = staged, t
	switch setup := cmp.Or(given.Text("setup"), "now"); setup {
	case "now":
		t.act(c, t.Advance)
	case "random":
		t.randomly(c, func() (bool, error) { return t.Match().Step == match.Turn, nil })
	case "later":
	default:
		c.Fail(fault.Choices(setup, []string{"now", "later", "random"}), "setup cannot be %q", setup)
	}
}

// open replays the text of a record, which must go as it did.
func (t *scenario) open(c *sandbox.Frame, played string) {
	saved, err := record.Parse("the record", strings.TrimSpace(played))
	t.raise(c, err)
	opened, replay, err := timeline.Open(t.file.loadRules, saved)
	t.raise(c, err)
	t.Timeline, t.file.test.scenario = opened, t
	t.raise(c, replay.Fault)
	if replay.First != nil {
		hint := fmt.Sprintf("If that is intended, open the game with %s, and type :test save! %s",
			text.Shell("houserules", "repl", t.file.File), t.file.File)
		c.Fail(hint, "today's rules diverge %s", replay.First)
	}
}

// field gives a method, a player, or any name that the game's own script has.
func (t *scenario) field(c *sandbox.Frame, name string) lua.LValue {
	t.file.running(c, "a scenario").scenario = t
	if body := scenarioMethods[name]; body != nil {
		return method(t, name, func(c *sandbox.Frame) lua.LValue { return body(t, c) })
	}
	if value, found := t.components()[name]; found && value.Kind == table.KindSeat {
		return t.Rules().ToLua(value)
	}
	value := t.scope.RawGetString(name)
	if value == lua.LNil {
		c.Fail(fault.Choices(name, append(sortedKeys(scenarioMethods), labels(keys(t.scope))...)),
			"a scenario of %s has no %q", t.Game().Name(), name)
	}
	return value
}

// act keeps what the test has arranged, does something to the session, and gives the table back
// to the test.
func (t *scenario) act(c *sandbox.Frame, action func() error) {
	if t.playing {
		c.Fail("It can look at the table and the scores.", "the condition of a skip can neither play nor look ahead")
	}
	t.playing = true
	err := t.Commit()
	if err == nil {
		err = action()
	}
	t.playing = false
	t.Rules().BindMatch(t.Match())
	t.raise(c, err)
}

// raise fails with an error, adding the test's line to one that lies in the rules.
func (t *scenario) raise(c *sandbox.Frame, err error) {
	var inRules *fault.Error
	if errors.As(err, &inRules) && inRules.File != "" {
		traced := *inRules
		traced.Callers = append(slices.Clone(traced.Callers), sandbox.Caller(c.Thread()))
		err = &traced
	}
	c.Check(err)
}

// scoreOf asks the rules on a thread of their own, as a turn may be waiting on the main one.
func (t *scenario) scoreOf(c *sandbox.Frame, seat int) float64 {
	rule := t.scope.RawGetString("rules").(*lua.LTable).RawGetString("score")
	if rule == lua.LNil {
		return t.table().Points(seat)
	}
	var score lua.LValue
	t.raise(c, t.Rules().Visit(t.Match(), script.Inspection, func(thread *lua.LState) {
		score = sandbox.FrameOf(thread).Call(rule, t.Rules().ToLua(table.HandleValue(table.KindSeat, seat)))
	}))
	return asNumber(c, score, "what rules.score returns")
}

func (t *scenario) score(c *sandbox.Frame) lua.LValue {
	return lua.LNumber(t.scoreOf(c, t.seat(c, c.Arg(1))))
}

func (t *scenario) cards(c *sandbox.Frame) lua.LValue {
	return textList(c, t.cardNames(t.pile(c, c.Arg(1)), shortName))
}

func fullName(face *table.Face) string  { return face.Name }
func shortName(face *table.Face) string { return face.ShortName }

// cardNames lists a row from the left, a stack from the top, and a hand or bag by name.
func (t *scenario) cardNames(pile table.Pile, nameOf func(*table.Face) string) []string {
	var names []string
	for _, card := range t.table().Cards(pile) {
		names = append(names, nameOf(t.table().Layout.FaceOf(card)))
	}
	if shape := t.table().Spec(pile).Shape; shape == table.Stack {
		slices.Reverse(names)
	} else if !shape.Ordered() {
		slices.Sort(names)
	}
	return names
}

func (t *scenario) pictureForLua(c *sandbox.Frame) lua.LValue {
	viewer := table.Omniscient
	if c.Arg(1) != lua.LNil {
		viewer = t.seat(c, c.Arg(1))
	}
	text, err := t.Rules().Picture(t.Match(), viewer)
	t.raise(c, err)
	return lua.LString(text)
}

// picture shows the whole table for a failure. It is the default picture, which hides nothing.
func (t *scenario) picture() string {
	text := textview.Table(t.table(), table.Omniscient) + t.status() + "\n"
	if pending := t.Pending(); pending != nil {
		text += "  " + strings.Join(firstLabels(pending.Options), "\n  ") + "\n"
	}
	return text
}

func (t *scenario) status() string {
	m, pending := t.Match(), t.Pending()
	switch {
	case t.Outcome() != nil:
		return "the game is over: " + record.Outcome(m.Definition(), t.Outcome())
	case pending != nil:
		return fmt.Sprintf("%s: %s must decide (%s)", m.When(), table.SeatLabel(pending.Seat), pending.Name)
	case m.Step == match.Setup:
		return "setup is next"
	}
	seat, _ := m.NextSeat()
	return fmt.Sprintf("turn %d is next, for %s", m.Turns+1, table.SeatLabel(seat))
}

func firstLabels(options []match.Option) []string {
	const most = 30
	labels := match.Labels(options)
	if len(labels) > most {
		return append(labels[:most], fmt.Sprintf("and %d more", len(labels)-most))
	}
	return labels
}

func listOptions(options []match.Option) string {
	return cmp.Or(strings.Join(firstLabels(options), "; "), "nothing")
}
