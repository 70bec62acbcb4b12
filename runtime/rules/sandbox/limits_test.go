package sandbox

import (
	"runtime/metrics"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/limit"
)

// Each file in testdata/runaways names on its last line the error that must stop it.
func TestRunawaysEndInAnErrorThatNamesTheLimit(t *testing.T) {
	for name, source := range samples(t, "runaways/*.lua") {
		t.Run(name, func(t *testing.T) {
			body, want, _ := strings.Cut(strings.TrimSpace(source), "\n-- stopped by: ")
			for _, compiled := range []bool{false, true} {
				w := newWorld(Options{Limits: limit.Set{Steps: 1_000_000}})
				err := w.play("return function() "+body+"\nend", compiled)
				assert.ErrorContains(t, err, want)
				assert.Positive(t, asFault(t, err).Line)

				result, err := w.load("return 1 + 1")
				require.NoError(t, err, "the state must stay usable")
				assert.Equal(t, lua.LNumber(2), result)
			}
		})
	}
}

func TestWorkOnLargeValuesIsChargedInFull(t *testing.T) {
	for name, source := range map[string]string{
		"huge strings": "local a, b = ('x'):rep(16e6), ('x'):rep(16e6) while true do local less = a < b end",
		"huge keys":    "local t, key = {}, ('x'):rep(16e6) t[key] = 1 while true do local found = t[key] end",
		"many values":  "local function f(...) while true do local function g() end g(...) end end f(unpack({}, 1, 8000))",
	} {
		t.Run(name, func(t *testing.T) {
			for _, compiled := range []bool{false, true} {
				err := newWorld(Options{Limits: limit.Set{Steps: 1_000_000}}).play("return function() "+source+" end",
					compiled)
				assert.ErrorContains(t, err, "--max-steps")
			}
		})
	}
}

func TestCompiledRecursionIsCounted(t *testing.T) {
	each := NewFunction("each", func(f *Frame) lua.LValue { return f.Forward(f.Arg(2), f.Arg(3)) })
	const branch = "function(t, n) return n > 0 and (t[n - 1] or t[n - 1]) end"
	for name, source := range map[string]string{
		"directly":   "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end return function() f(90) end",
		"mutually":   "local t = {} function t.f(n) if n > 0 then t.g(n) t.g(n) end end function t.g(n) t.f(n - 1) end return function() t.f(90) end",
		"by value":   "local function f(g, n) if n > 0 then g(g, n - 1) g(g, n - 1) end end return function() f(f, 90) end",
		"by Go":      "local function f(n) if n > 0 then each(nil, f, n - 1) each(nil, f, n - 1) end end return function() f(90) end",
		"by method":  "local function f(n) if n > 0 then pile:each(f, n - 1) pile:each(f, n - 1) end end return function() f(90) end",
		"by index":   "local t = setmetatable({}, { __index = " + branch + " }) return function() return t[90] end",
		"by new one": "local f = " + branch + " return function() return setmetatable({}, { __index = f })[90] end",
		"in a chain": "local f = function() end for i = 1, 90 do local g = f f = function() g() g() end end return f",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(Options{Limits: limit.Set{Steps: 100_000}})
			w.L.SetGlobal("each", each)
			w.L.SetGlobal("pile", library{{"each", each}}.table())
			assert.ErrorContains(t, w.play(source, true), "--max-steps")
		})
	}
}

func TestTheMemoryLimitIsSharedByAllStates(t *testing.T) {
	const most = 64 << 20
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			w := newWorld(Options{Limits: limit.Set{MemoryBytes: most}})
			w.L.SetGlobal("measure", w.L.NewFunction(func(*lua.LState) int {
				sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
				metrics.Read(sample)
				assert.Less(t, sample[0].Value.Uint64(), uint64(most))
				return 0
			}))
			_, err := w.load("local chain\nwhile true do chain = { ('x'):rep(20000), chain } measure() end")
			assert.ErrorContains(t, err, "game.lua:2: the script needs more memory than the limit of 67108864 bytes")
		})
	}
	group.Wait()
}

func TestGarbageDoesNotCountAsMemory(t *testing.T) {
	_, err := newWorld(Options{Limits: limit.Set{MemoryBytes: 64 << 20}}).load("for i = 1, 200 do local text = ('x'):rep(1e6) end")
	assert.NoError(t, err)
}

func TestOversizedSourceIsRefused(t *testing.T) {
	const deep = 100_000
	for name, c := range map[string]struct{ source, want string }{
		"long":      {strings.Repeat(" ", 1<<20+1), "--max-script-bytes"},
		"brackets":  {"x = " + strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep), "--max-nesting"},
		"tables":    {"x = " + strings.Repeat("{", deep) + strings.Repeat("}", deep), "--max-nesting"},
		"blocks":    {strings.Repeat("do ", deep) + strings.Repeat("end ", deep), "--max-nesting"},
		"nots":      {"x = " + strings.Repeat("not ", deep) + "1", "--max-nesting"},
		"sums":      {"x = 1" + strings.Repeat("+1", deep), "--max-nesting"},
		"fields":    {"x = t" + strings.Repeat(".a", deep), "--max-nesting"},
		"targets":   {"function t" + strings.Repeat(".a", deep) + "() end", "--max-nesting"},
		"elseifs":   {"if x then " + strings.Repeat("elseif x then ", deep/10) + "end", "--max-nesting"},
		"joins":     {"x = y" + strings.Repeat("..y", deep), "too large"},
		"arguments": {"f(1" + strings.Repeat(",1", 300) + ")", "too large"},
		"locals":    {strings.Repeat("local a ", 201), "at most 200 local variables"},
		"functions": {"x = {" + strings.Repeat("function()end,", 11_000) + "}", "--max-script-bytes"},
	} {
		_, err := Compile("game.lua", []byte(c.source), CompileOptions{})
		assert.ErrorContains(t, err, c.want, name)
	}
}

func TestRaisedLimitsAllowMore(t *testing.T) {
	for source, limits := range map[string]limit.Set{
		"local function f(n) if n > 0 then f(n - 1) end end f(5000)":             {CallDepth: 6000},
		"local text = ('x'):rep(17e6)":                                           {StringBytes: 18e6},
		"for i = 1, 6 do local t = { [1e6] = 1 } end":                            {Steps: 30e6},
		"local t = " + strings.Repeat("(", 300) + "1" + strings.Repeat(")", 300): {Nesting: 400},
	} {
		_, err := run(source)
		assert.ErrorContains(t, err, "raises the limit")
		_, err = newWorld(Options{Limits: limits}).load(source)
		assert.NoError(t, err)
	}
}

func TestAListStopsAtItsLongest(t *testing.T) {
	_, err := run("local t = {} t[2^20] = 1 table.insert(t, 1)")
	assert.ErrorContains(t, err, "a list grew past the limit of 1048576 items")
}
