package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

const loadedState = `total = 0 local count, seen, list = 0, { a = 1, inner = {} }, { 3, 1, 2 } ` +
	`local function counter() local n = 0 return function() n = n + 1 return n end end local tick = counter() ` +
	`local hidden = setmetatable({}, { __index = { deep = {} } }) return function() `

func TestStateKeptInLuaIsAnError(t *testing.T) {
	const (
		local = ` was declared while the game loaded, and cannot be assigned during play`
		table = `, but a table made while the game loaded cannot change during play`
	)
	for source, message := range map[string]string{
		"total = total + 1":                             `the global "total" cannot be assigned during play`,
		"fresh = 1":                                     `the global "fresh" cannot be assigned during play`,
		"function fresh() end":                          `the global "fresh" cannot be assigned during play`,
		"_G.total = 1":                                  `the global "total" cannot be assigned during play`,
		"count = count + 1":                             `"count"` + local,
		"local x; x, count = 1, 2":                      `"count"` + local,
		"local f = function() count = 1 end f()":        `"count"` + local,
		"tick()":                                        `"n"` + local,
		"seen.a = 2":                                    `attempt to change "seen.a"` + table,
		"seen.a = nil":                                  `attempt to change "seen.a"` + table,
		"seen[count] = true":                            `attempt to change "seen[count]"` + table,
		"local alias = seen.inner alias.x = 1":          `attempt to change "alias.x"` + table,
		"hidden.deep.x = 1":                             `attempt to change "hidden.deep.x"` + table,
		"getmetatable(hidden).__index = nil":            `attempt to change "getmetatable(...).__index"` + table,
		"setmetatable({}, { __newindex = seen }).b = 1": `attempt to change "setmetatable(...).b"` + table,
		"math.pi = 3":                                   `attempt to change "math.pi"` + table,
		"rawset(seen, 'a', 2)":                          `attempt to change "seen"` + table,
		"table.insert(list, 4)":                         `attempt to change "list"` + table,
		"table.remove(list)":                            `attempt to change "list"` + table,
		"table.sort(list)":                              `attempt to change "list"` + table,
		"setmetatable(seen, {})":                        `attempt to change "seen"` + table,
	} {
		t.Run(source, func(t *testing.T) {
			for _, compiled := range []bool{false, true} {
				problem := asFault(t, newWorld(Options{}).play(loadedState+source+" end", compiled))
				assert.Equal(t, message, problem.Message)
				assert.Equal(t, 1, problem.Line)
				assert.Contains(t, problem.Hint, "game.counter, game.mark, game.token or game.pile")
			}
		})
	}
}

func TestWhatATurnMakesStaysFree(t *testing.T) {
	for _, compiled := range []bool{false, true} {
		w := newWorld(Options{})
		require.NoError(t, w.play(loadedState+`
			local own, sum, copy = counter(), count, { unpack(list) }
			local function add(n) sum = sum + n end
			table.sort(copy)
			copy[4] = own() + own()
			for _, n in ipairs(copy) do add(n) end
			print(sum)
		end`, compiled))
		assert.Equal(t, "9\n", w.output.String())
	}
}

func TestFreezeTableGivesItsOwnReason(t *testing.T) {
	w := newWorld(Options{})
	params := w.L.NewTable()
	w.L.SetGlobal("params", params)
	w.FreezeTable(params, "params", "Use --set.")
	for range 2 {
		_, err := w.load("params.rows = 1")
		mistake{"params.rows = 1", 1, `attempt to change "params.rows", but params cannot be changed`, "Use --set."}.check(t, err)
		w.Freeze()
	}
}

func TestAScopeStaysWritableAndSeesTheGlobals(t *testing.T) {
	w := newWorld(Options{})
	require.NoError(t, w.play("base = 40 return print", true))
	scope := w.L.NewTable()
	enter := func(line string) (lua.LValue, error) {
		chunk, err := Compile("input", []byte(line), CompileOptions{})
		require.NoError(t, err)
		return w.call(w.LoadIn(chunk, scope))
	}
	function, err := enter("extra = 1 return function() extra = extra + 1 return base + extra end")
	require.NoError(t, err)
	w.Freeze(function)
	AttachCompiler(w.State)
	result, err := w.call(function)
	require.NoError(t, err)
	assert.Equal(t, lua.LNumber(42), result)

	_, err = enter("return extar")
	assert.Equal(t, `Did you mean "extra"?`, asFault(t, err).Hint)
	_, err = w.load("return extra")
	assert.ErrorContains(t, err, `"extra" is not defined`)
}
