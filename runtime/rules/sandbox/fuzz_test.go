package sandbox

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/limit"
)

var fuzzLimits = limit.Set{Steps: 100_000, StringBytes: 10_000, CallDepth: 100}

// requireOrderly allows any error that is located and is not a crash.
func requireOrderly(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		problem := asFault(t, err)
		require.NotContains(t, problem.Message, "runtime error")
		require.Equal(t, "game.lua", problem.File, problem.Message)
	}
}

// FuzzScript runs any text as the body of a turn. Compiling must not change what it prints.
func FuzzScript(f *testing.F) {
	for _, source := range samples(f, "*/*.lua") {
		f.Add(source)
	}
	f.Add("if a != 1 then x += “a” else if y then t = {a: [1]} end")
	f.Fuzz(func(t *testing.T, body string) {
		_, err := Compile("game.lua", []byte(body), CompileOptions{Cover: true})
		requireOrderly(t, err)
		var outputs [2]string
		for i := range outputs {
			w := newWorld(Options{Limits: fuzzLimits})
			err := w.play("local t, n = { 1, a = { b = 2 } }, 3 return function(...) "+body+"\nend", i == 1)
			if requireOrderly(t, err); err != nil && strings.Contains(err.Error(), "raises the limit") {
				return
			}
			outputs[i] = w.output.String()
		}
		require.Equal(t, outputs[0], outputs[1])
	})
}

// fuzzCall runs a script that takes its inputs as "...".
func fuzzCall(t *testing.T, source string, args ...lua.LValue) {
	t.Helper()
	w := newWorld(Options{Limits: fuzzLimits})
	function, err := w.load("return function(...) " + source + " end")
	require.NoError(t, err)
	_, err = w.call(function, args...)
	requireOrderly(t, err)
	if err != nil {
		require.NotEqual(t, "assertion failed!", asFault(t, err).Message)
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("the (big) cat", "%f[%w](%w+)%s-%b()()", "<%1>", 1)
	f.Add("a-b]", "^([^]%-]*).?%1$", "%", -2)
	f.Fuzz(func(t *testing.T, subject, pattern, replacement string, start int) {
		fuzzCall(t, `local subject, pattern, replacement, start = ...
			assert((subject:find(pattern, start) == nil) == (subject:match(pattern, start) == nil))
			assert(subject:gsub(pattern, "%0") == subject)
			for _ in subject:gmatch(pattern) do end
			subject:gsub(pattern, replacement)`,
			lua.LString(subject), lua.LString(pattern), lua.LString(replacement), lua.LNumber(start))
	})
}

func FuzzFormat(f *testing.F) {
	f.Add("%-8.3s|%+05d|%#.10g %%", "text\n\"", 1.5)
	f.Add("%q %#x %c", "\x00\r", -7.0)
	f.Fuzz(func(t *testing.T, format, text string, number float64) {
		fuzzCall(t, "local format, text, number = ... format:format(text, number, number)",
			lua.LString(format), lua.LString(text), lua.LNumber(number))

		quoted, err := newWorld(Options{}).call(builtin("string.format", stringFormat), lua.LString("return %q"),
			lua.LString(text))
		require.NoError(t, err)
		read, err := newWorld(Options{}).load(quoted.String())
		require.NoError(t, err)
		require.Equal(t, lua.LString(text), read)
	})
}
