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

func (t *scenario) choose(c *sandbox.Frame) lua.LValue {
	for _, label := range labels(someArguments(c, 1, "option's label")) {
		t.act(c, func() error {
			for t.Paused() {
				if err := t.Advance(); err != nil {
					return err
				}
			}
			return t.Choose(label)
		})
	}
	return nil
}

func (t *scenario) play(c *sandbox.Frame) lua.LValue {
	t.act(c, func() error {
		if !t.Paused() {
			return &fault.Error{
				Message: "there is nothing to play on to: " + t.status(),
				Hint:    "Make a decision with t:choose.",
			}
		}
		return t.Advance()
	})
	return nil
}

// skip plays at random: for some turns, until a function says so, or to the end.
func (t *scenario) skip(c *sandbox.Frame) lua.LValue {
	switch until := c.Arg(1); until.Type() {
	case lua.LTNil:
		t.randomly(c, nil)
	case lua.LTFunction:
		t.skipUntil(c, until)
	default:
		last := t.Match().Turns + c.Natural(1, 0)
		t.randomly(c, func() (bool, error) { return t.Paused() && t.Match().Turns >= last, nil })
	}
	return nil
}

func (t *scenario) skipUntil(c *sandbox.Frame, condition lua.LValue) {
	held := false
	holds := func() (bool, error) {
		defer t.Rules().BindMatch(t.Match())()
		result, err := t.file.callAside(condition)
		held = err == nil && lua.LVAsBool(result)
		return held, err
	}
	t.randomly(c, holds)
	if held {
		return
	}
	_, err := holds()
	c.Check(err)
	if !held {
		c.Fail("Try another seed.", "the game ended before the condition held")
	}
}

func (t *scenario) randomly(c *sandbox.Frame, stop func() (bool, error)) {
	t.act(c, func() error {
		return t.Auto(t.file.ctx, slices.Repeat([]bot.Kind{bot.Random}, t.table().Layout.Seats), stop)
	})
}

// upcoming returns the next decision, which is empty if the game is over or will end first.
func (t *scenario) upcoming(c *sandbox.Frame) (next timeline.Pending) {
	if t.playing && t.Pending() != nil {
		return *t.Pending()
	}
	next.Seat = table.NoSeat
	t.act(c, func() error {
		pending, err := t.Upcoming()
		if pending != nil {
			next = *pending
		}
		return err
	})
	return next
}

func (t *scenario) options(c *sandbox.Frame) lua.LValue {
	if t.playing && t.Paused() {
		return c.Thread().NewTable()
	}
	return textList(c, match.Labels(t.upcoming(c).Options))
}
