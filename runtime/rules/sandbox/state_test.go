package sandbox

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/limit"
)

func TestScriptsSeeOnlyTheAllowedGlobals(t *testing.T) {
	output, err := run(`local names = {} for name in pairs(_G) do names[#names + 1] = name end print(table.concat(names, " "), string.dump)`)
	require.NoError(t, err)
	assert.Equal(t, "_VERSION assert error getmetatable ipairs next pairs print rawequal rawget rawset require select "+
		"setmetatable tonumber tostring type unpack _G math string table\tnil\n", output)
}

func TestScriptsCannotReachSharedState(t *testing.T) {
	for _, source := range []string{
		`getmetatable("").__index = nil`, `setmetatable("", {})`, `setmetatable(print, {})`, `setmetatable(_G, nil)`,
		`getmetatable(_G).__index = nil`, `math.randomseed(1)`,
	} {
		_, err := run(source)
		assert.Equal(t, 1, asFault(t, err).Line, source)
	}
	_, err := run("string.upper, math.floor = nil, nil")
	require.NoError(t, err)
	output, err := run(`print(("a"):upper(), math.floor(1.5))`)
	require.NoError(t, err)
	assert.Equal(t, "A\t1\n", output)
}

func TestOutputIsTheSameOnEveryRun(t *testing.T) {
	output, err := run(`
		local t = { z = 1, "first", y = 2, [0.5] = 3 }
		t.a = 4
		for key in pairs(t) do print(key) end
		local ties = { "bb", "c", "aa", "d" }
		table.sort(ties, function(a, b) return #a < #b end)
		print({}, print, 0 / 0, unpack(ties))`)
	require.NoError(t, err)
	assert.Equal(t, "1\nz\ny\n0.5\na\ntable\tfunction\tnan\tc\td\tbb\taa\n", output)
}

func TestRandomDrawsFromTheHost(t *testing.T) {
	w := newWorld(Options{Random: func(_ *lua.LState, n int) int { return n / 2 }})
	_, err := w.load("print(math.random(), math.random(6), math.random(-2, 2)) math.random(0)")
	assert.ErrorContains(t, err, "no whole number to choose from 1 to 0")
	assert.Equal(t, "0.5\t4\t0\n", w.output.String())
}

func TestUnwindLeavesTheStateUsableAndAllocatesNothing(t *testing.T) {
	w := newWorld(Options{})
	w.L.SetGlobal("leave", w.L.NewFunction(func(*lua.LState) int { Unwind(); return 0 }))
	turn, err := w.load("return function(early) for i = 1, 3 do if early then leave() end end return 7 end")
	require.NoError(t, err)
	for _, early := range []lua.LValue{lua.LTrue, lua.LFalse} {
		body := func() { w.top.Call(turn, early) }
		assert.Zero(t, testing.AllocsPerRun(100, func() { err = w.Protect(body) }))
		assert.Equal(t, early == lua.LTrue, err != nil)
	}
	_, err = w.call(turn, lua.LTrue)
	assert.Same(t, ErrUnwound, err)
	result, err := w.call(turn, lua.LFalse)
	require.NoError(t, err)
	assert.Equal(t, lua.LNumber(7), result)
}

func TestAsideFailsWithoutHarmingTheWaitingTurn(t *testing.T) {
	w := newWorld(Options{Limits: limit.Set{Steps: 10_000}})
	w.L.SetGlobal("try", w.L.NewFunction(func(L *lua.LState) int {
		function := L.Get(1)
		err := w.OnSpareThread(func(L *lua.LState) { FrameOf(L).Call(function) })
		L.Push(lua.LBool(err == nil))
		return 1
	}))
	_, err := w.load(`
		local n = 1
		local function get() return n end
		print(try(function() print(try(function() while true do end end)) n = n + 1 error("no") end))
		n = n + 1
		print(get(), try(get))`)
	require.NoError(t, err)
	assert.Equal(t, "false\nfalse\n3\ttrue\n", w.output.String())
}

func TestAChunkRunsInManyStatesAtOnce(t *testing.T) {
	chunk, err := Compile("game.lua", []byte(sampleRules), CompileOptions{})
	require.NoError(t, err)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			w := newWorld(Options{})
			turn, _ := w.call(w.Load(chunk))
			w.Freeze(turn)
			AttachCompiler(w.State)
			score, err := w.call(turn)
			assert.NoError(t, err)
			assert.Equal(t, lua.LNumber(16), score)
		})
	}
	group.Wait()
}

func TestCoverReportsTheStatementsThatRun(t *testing.T) {
	source := "local n = 1\n\nif n > 1 then\n  n = 0\nelseif n > 0 then\n  n = 2\nend\n-- the end"
	chunk, err := Compile("game.lua", []byte(source), CompileOptions{Cover: true})
	require.NoError(t, err)
	var covered []int
	w := newWorld(Options{Cover: func(file string, line int) {
		assert.Equal(t, chunk.Name(), file)
		covered = append(covered, line)
	}})
	_, err = w.call(w.Load(chunk))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 3, 4, 5, 6}, chunk.Lines())
	assert.Equal(t, []int{1, 3, 5, 6}, covered)
	assert.Equal(t, source, chunk.Source())
}

func TestHandlesPrintLoopAndTakeAssignments(t *testing.T) {
	for _, compiled := range []bool{false, true} {
		w := worldWithThings()
		err := w.play(`local own, factor = { each = function(_, n) return -n end }, 2
			return function()
				print(deck, "in " .. deck, ("%s"):format(deck), table.concat({ deck, 1 }, "+"), unpack(deck))
				for i, card in ipairs(deck) do deck[card] = i end
				for i, card in pairs(deck) do deck[card] = -i end
				local held, extra = { deck }, 1
				print(deck:each(function(n) return n * factor end), held[1]:each(function(n) return n + extra end), own:each(5))
				extra = #deck
				print(extra, 1 + #deck * #held, deck.name, #deck.name, deck.blank)
				deck.each(print)
			end`, compiled)
		assert.Equal(t, "the deck\tin the deck\tthe deck\tthe deck+1\tace\ttwo\n6\t4\t-5\n2\t3\tdeck\t4\tnil\n",
			w.output.String())
		assert.Equal(t, []string{"ace=1", "two=2", "ace=-1", "two=-2"},
			w.L.GetGlobal("deck").(*lua.LUserData).Value.(*thing).marks)
		assert.Equal(t, `Write "deck:each(...)", with a colon.`, asFault(t, err).Hint)
		assert.Equal(t, "a pile", TypeName(w.L.GetGlobal("deck")))
	}
}

func TestAHandleIsNeverTakenForANumber(t *testing.T) {
	for source, message := range map[string]string{
		"deck == 0":            `attempt to compare a number with "deck", which is a pile`,
		"-1 ~= piles[n]":       `attempt to compare a number with "piles[n]", which is a pile`,
		"piles[n] == params.n": `attempt to compare a number with "piles[n]", which is a pile`,
		"params.n == deck":     `attempt to compare a number with "deck", which is a pile`,
		"n < deck":             `attempt to compare "n", which is a number, with "deck", which is a pile`,
		"deck + 1":             `attempt to do arithmetic on "deck", which is a pile`,
		"math.max(deck, 1)":    `math.max needs a number as argument 1, but got "deck", which is a pile`,
	} {
		_, err := playOnBothTiers(t,
			"local piles, params = { deck }, { n = 2 } return function() local n = 1 return "+source+" end")
		assert.Equal(t, message, asFault(t, err).Message)
		assert.Equal(t, "Write #pile.", asFault(t, err).Hint)
	}
}

func TestAClosureThatCompiledCodeMadeCanBeFrozen(t *testing.T) {
	w := newWorld(Options{})
	maker, err := w.load("return function(n) return function(a) local b = a + n return n == 2 and a * b end end")
	require.NoError(t, err)
	w.Freeze(maker)
	AttachCompiler(w.State)
	var closure lua.LValue
	require.NoError(t, w.Protect(func() { closure = w.top.Call(maker, lua.LNumber(2)) }))
	w.Freeze(closure)
	AttachCompiler(w.State)
	result, err := w.call(closure, lua.LNumber(5))
	require.NoError(t, err)
	assert.Equal(t, lua.LNumber(35), result)
}
