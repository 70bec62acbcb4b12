package spec

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

func (t *scenario) choose(L *lua.LState) int {
	for _, label := range labels(someArguments(L, 1, "option's label")) {
		t.act(L, func() error {
			for t.Paused() {
				if err := t.Advance(); err != nil {
					return err
				}
			}
			return t.Choose(label)
		})
	}
	return 0
}

func (t *scenario) play(L *lua.LState) int {
	t.act(L, func() error {
		if !t.Paused() {
			return &fault.Error{Message: "there is nothing to play on to: " + t.status(), Hint: "Make a decision with t:choose."}
		}
		return t.Advance()
	})
	return 0
}

// skip plays at random: for some turns, until a function says so, or to the end.
func (t *scenario) skip(L *lua.LState) int {
	switch until := L.Get(1); until.Type() {
	case lua.LTNil:
		t.randomly(L, nil)
	case lua.LTFunction:
		t.skipUntil(L, until)
	default:
		last := t.Match().Turns + asWhole(L, until, "the number of turns", 0)
		t.randomly(L, func() (bool, error) { return t.Paused() && t.Match().Turns >= last, nil })
	}
	return 0
}

func (t *scenario) skipUntil(L *lua.LState, condition lua.LValue) {
	held := false
	holds := func() (bool, error) {
		defer t.Rules().Lend(t.Match())()
		err := t.file.state.Aside(func(L *lua.LState) {
			L.Push(condition)
			L.Call(0, 1)
			held = lua.LVAsBool(L.Get(-1))
		})
		return held, err
	}
	if t.randomly(L, holds); held {
		return
	}
	_, err := holds()
	if check(L, err); !held {
		sandbox.FailHint(L, "Try another seed.", "the game ended before the condition held")
	}
}

func (t *scenario) randomly(L *lua.LState, stop func() (bool, error)) {
	t.act(L, func() error {
		return t.Auto(t.file.ctx, slices.Repeat([]bot.Kind{bot.Random}, t.table().Layout.Seats), stop)
	})
}

// upcoming returns the next decision, which is empty if the game is over or will end first.
func (t *scenario) upcoming(L *lua.LState) (next timeline.Pending) {
	if t.playing && t.Pending() != nil {
		return *t.Pending()
	}
	next.Seat = table.NoSeat
	t.act(L, func() error {
		pending, err := t.Upcoming()
		if pending != nil {
			next = *pending
		}
		return err
	})
	return next
}

func (t *scenario) options(L *lua.LState) int {
	if t.playing && t.Paused() {
		return push(L, L.NewTable())
	}
	return push(L, textList(L, match.Labels(t.upcoming(L).Options)))
}
