package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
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

var scenarioMethods = map[string]func(t *scenario, L *lua.LState) int{
	"put": (*scenario).put, "fill": (*scenario).fill, "stack": (*scenario).stack, "empty": (*scenario).empty,
	"lay": (*scenario).lay, "set": (*scenario).set, "mark": (*scenario).mark, "dice": (*scenario).dice,
	"go_to": (*scenario).goTo,

	"choose": (*scenario).choose, "play": (*scenario).play, "skip": (*scenario).skip,

	"find": (*scenario).findForLua, "cards": (*scenario).cards, "score": (*scenario).score,
	"options": (*scenario).options, "picture": (*scenario).pictureForLua,
}

// ruleSettings are the options that name a rule set.
var ruleSettings = []string{"game", "players", "variants", "set"}

// header reads the rule set that some settings name. What they leave out is as in fallback.
func (s settings) header(fallback record.Header) record.Header {
	header := record.Header{Seed: uint64(s.whole("seed", 0, int(fallback.Seed)))}
	header.Game, header.Players = s.text("game", fallback.Game), s.whole("players", 1, fallback.Players)
	if header.Game == "" {
		sandbox.FailHint(s.L, `Name one: game = "path/or/id"`, "no game lies beside this test")
	}
	if header.Game != fallback.Game {
		fallback.Rules = record.Rules{}
	}
	header.Variants, header.Sets = s.texts("variants", fallback.Variants), fallback.Sets
	if s.has("set") {
		sets, err := ruleset.ParseSettings(s.sets("set"))
		check(s.L, err)
		header.Sets = sets
	}
	return header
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

func (f *fileRun) newScenario(L *lua.LState) int {
	t := &scenario{file: f}
	f.running(L, "scenario")
	if given := readSettings(L, L.Get(1), "scenario", append([]string{"seed", "setup", "record"}, ruleSettings...)...); given.has("record") {
		t.open(L, readSettings(L, L.Get(1), "a scenario from a record", "record").text("record", ""))
	} else {
		t.stage(L, given)
	}
	t.Rules().Lend(t.Match())
	t.scope = t.Rules().Scope()
	return push(L, object(L, t, t.field))
}

func (t *scenario) stage(L *lua.LState, given settings) {
	header := given.header(t.file.file.defaults())
	staged, err := timeline.Stage(t.file.loadRules, header)
	check(L, err)
	t.Timeline, t.file.test.scenario = staged, t
	switch setup := given.text("setup", "now"); setup {
	case "now":
		t.act(L, t.Advance)
	case "random":
		t.randomly(L, func() (bool, error) { return t.Match().Step == match.Turn, nil })
	case "later":
	default:
		sandbox.FailHint(L, fault.Choices(setup, []string{"now", "later", "random"}), "setup cannot be %q", setup)
	}
}

// open replays the text of a record, which must go as it did.
func (t *scenario) open(L *lua.LState, text string) {
	saved, err := record.Parse("the record", strings.TrimSpace(text))
	t.raise(L, err)
	opened, replay, err := timeline.Open(t.file.loadRules, saved)
	t.raise(L, err)
	t.Timeline, t.file.test.scenario = opened, t
	if t.raise(L, replay.Fault); replay.First != nil {
		sandbox.Fail(L, "today's rules diverge %s", replay.First)
	}
}

// field gives a method, a player, or any name that the game's own script has.
func (t *scenario) field(L *lua.LState, name string) lua.LValue {
	t.file.running(L, "a scenario").scenario = t
	if body := scenarioMethods[name]; body != nil {
		return method(L, t, name, func(L *lua.LState) int { return body(t, L) })
	}
	if value, found := t.components()[name]; found && value.Kind == table.KindSeat {
		return t.Rules().ToLua(value)
	}
	value := t.scope.RawGetString(name)
	if value == lua.LNil {
		sandbox.FailHint(L, fault.Choices(name, append(sortedKeys(scenarioMethods), labels(keys(t.scope))...)), "a scenario of %s has no %q", t.Game().Name(), name)
	}
	return value
}

// act keeps what the test has arranged, does something to the session, and gives the table back
// to the test.
func (t *scenario) act(L *lua.LState, action func() error) {
	if t.playing {
		sandbox.FailHint(L, "It can look at the table and the scores.", "the condition of a skip can neither play nor look ahead")
	}
	t.playing = true
	err := t.Commit()
	if err == nil {
		err = action()
	}
	t.playing = false
	t.Rules().Lend(t.Match())
	t.raise(L, err)
}

// raise fails with an error, adding the test's line to one that lies in the rules.
func (t *scenario) raise(L *lua.LState, err error) {
	var inRules *fault.Error
	if errors.As(err, &inRules) && inRules.File != "" {
		traced := *inRules
		traced.Callers = append(slices.Clone(traced.Callers), sandbox.Caller(L))
		err = &traced
	}
	check(L, err)
}

// scoreOf asks the rules on a thread of their own, as a turn may be waiting on the main one.
func (t *scenario) scoreOf(L *lua.LState, seat int) float64 {
	rule := t.scope.RawGetString("rules").(*lua.LTable).RawGetString("score")
	if rule == lua.LNil {
		return t.table().Points(seat)
	}
	var score lua.LValue
	t.raise(L, t.Rules().Visit(t.Match(), script.Inspection, func(L *lua.LState) {
		push(L, rule, t.Rules().ToLua(table.HandleValue(table.KindSeat, seat)))
		L.Call(1, 1)
		score = L.Get(-1)
	}))
	return asNumber(L, score, "what rules.score returns")
}

func (t *scenario) score(L *lua.LState) int {
	return push(L, lua.LNumber(t.scoreOf(L, t.seat(L, L.Get(1)))))
}

func (t *scenario) cards(L *lua.LState) int {
	return push(L, textList(L, t.cardNames(t.pile(L, L.Get(1)))))
}

// cardNames lists a row from the left, a stack from the top, and a hand or bag by name.
func (t *scenario) cardNames(pile table.Pile) []string {
	var names []string
	for _, card := range t.table().Cards(pile) {
		names = append(names, t.table().Layout.FaceOf(card).Name)
	}
	if shape := t.table().Spec(pile).Shape; shape == table.Stack {
		slices.Reverse(names)
	} else if !shape.Ordered() {
		slices.Sort(names)
	}
	return names
}

func (t *scenario) pictureForLua(L *lua.LState) int {
	viewer := table.Omniscient
	if L.Get(1) != lua.LNil {
		viewer = t.seat(L, L.Get(1))
	}
	text, err := t.Rules().Picture(t.Match(), viewer)
	t.raise(L, err)
	return push(L, lua.LString(text))
}

// picture shows the whole table for a failure. It is the default picture, which hides nothing.
func (t *scenario) picture() string {
	text := picture.Table(t.table(), table.Omniscient) + t.status() + "\n"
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
