package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestOnlyResultsThatCannotChangeAreRemembered(t *testing.T) {
	for body, remembered := range map[string]bool{
		"return math.abs(a.rank - b.rank) % 4 == 1 or a.rank * factor": true,
		"if a.rank > b.rank then return a.rank, 2 end":                 true,
		"return a.rank + b.rank + a.clock":                             true,
		"return a.rank + b.rank + a.rank + math.random(9)":             false,
		"return a.rank + b.rank + a.rank + one.clock":                  false,
		"return a == b and a.rank + b.rank + a.rank":                   false,
		"a = b return a.rank + b.rank + a.rank":                        false,
	} {
		var outputs [2]string
		for i := range outputs {
			time := 0
			w := newWorld(Options{Random: func(_ *lua.LState, n int) int { time++; return time % n }})
			clock := goFunction(func(L *lua.LState) int { time++; L.Push(lua.LNumber(time)); return 1 })
			for rank, names := range [][]string{{"one", "twin"}, {"two"}} {
				fields := library{{"rank", lua.LNumber(rank + 1)}}.table(w.L)
				fields.Metatable = library{{"__index", clock}}.table(w.L)
				face := library{{"__index", fields}}.table(w.L)
				for _, name := range names {
					w.L.SetGlobal(name, &lua.LUserData{Metatable: face})
				}
			}
			require.NoError(t, w.play(`local factor = 3 function rule(a, b) `+body+` end
				return function()
					local cards = { one, two, twin, { rank = 5, clock = 0 }, { rank = 6, clock = 0 } }
					for _, a in ipairs(cards) do for _, b in ipairs(cards) do print(rule(a, b)) end end
				end`, i == 1))
			outputs[i] = w.output.String()
			assert.Equal(t, remembered && i == 1, w.L.GetGlobal("rule").(*lua.LFunction).IsG, body)
		}
		assert.Equal(t, outputs[0], outputs[1], body)
	}
}
