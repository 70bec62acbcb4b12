package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text"
)

// Picture draws a match's table for a viewer: with rules.picture if the game has it and it
// returns something, and otherwise from the components.
func (r *Rules) Picture(m *match.Match, viewer int) (string, error) {
	var lines []string
	if hook := r.hook("picture"); hook != nil {
		err := r.Visit(m, Visit{Viewer: viewer}, func(L *lua.LState) {
			switch drawn := callWith(L, hook, r.player(viewer)).(type) {
			case *lua.LNilType:
			case lua.LString:
				lines = []string{string(drawn)}
			case *lua.LTable:
				for _, line := range pairs(drawn) {
					lines = append(lines, sandbox.ToString(line))
				}
			default:
				sandbox.Raise(L, r.blame("picture", faultf("", "rules.picture must return text or a list of lines, not %s", describe(drawn))))
			}
		})
		if err != nil {
			return "", m.Locate(err)
		}
	}
	if lines == nil {
		return picture.Table(m.Table, viewer), nil
	}
	return strings.TrimRight(text.Text(strings.Join(lines, "\n")), "\n") + "\n", nil
}

// depict is game.depict.
func depict(c call) lua.LValue {
	drawn := ""
	if c.Count() == 0 {
		drawn = picture.Table(c.table, c.viewer)
	} else if value := c.storable(1); value.Kind != table.None {
		drawn = picture.Component(c.table, c.viewer, value)
	}
	c.Charge(10 * len(drawn))
	return lua.LString(strings.TrimRight(drawn, "\n"))
}
