package sandbox

import (
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestScriptsSeeOnlyTheAllowedGlobals(t *testing.T) {
	output, err := run(`local names = {} for name in pairs(_G) do names[#names + 1] = name end print(table.concat(names, " "), string.dump)`)
	require.NoError(t, err)
	assert.Equal(t, "_VERSION assert error getmetatable ipairs next pairs print rawequal rawget rawset require select "+
		"setmetatable tonumber tostring type unpack _G math string table\tnil\n", output)
}

func TestScriptsCannotReachSharedState(t *testing.T) {
	for _, source := range []string{
		`getmetatable("")`, `setmetatable("", {})`, `getmetatable(print)`, `setmetatable(_G, nil)`,
		`getmetatable(_G).__index = nil`, `ipairs = pairs`, `rawset(_G, "(constant)", 1)`, `math.randomseed(1)`,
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
	w.L.SetGlobal("leave", goFunction(func(*lua.LState) int { Unwind(); return 0 }))
	turn, err := w.load("return function(early) for i = 1, 3 do if early then leave() end end return 7 end")
	require.NoError(t, err)
	for _, early := range []lua.LValue{lua.LTrue, lua.LFalse} {
		body := func() { call(w.L, turn, early) }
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
	w := newWorld(Options{Limits: Limits{Steps: 10_000}})
	w.L.SetGlobal("try", goFunction(func(L *lua.LState) int {
		function := L.Get(1)
		err := w.Aside(func(L *lua.LState) { call(L, function) })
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
			w.Specialise()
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

// deck is a handle with two items, a method and assignable keys.
type deck struct{ marks []string }

func (*deck) String() string     { return "the deck" }
func (*deck) TypeName() string   { return "pile" }
func (*deck) NumberHint() string { return "Write #pile." }

func (*deck) List() *lua.LTable {
	list := &lua.LTable{Metatable: lua.LNil}
	list.Append(lua.LString("ace"))
	list.Append(lua.LString("two"))
	return list
}

func worldWithDeck(value *deck) *world {
	apply := builtin("apply", func(a arguments) int {
		if !is[*lua.LUserData](a.L.Get(1)) {
			a.fail(1, "a pile")
		}
		return a.results(call(a.L, a.L.Get(2), lua.LNumber(3)))
	})
	mark := builtin("mark", func(a arguments) int {
		value.marks = append(value.marks, a.text(2)+"="+a.text(3))
		return 0
	})
	length := builtin("length", func(a arguments) int { return a.results(lua.LNumber(a.list().Len())) })
	w := newWorld(Options{
		Method: func(name string) *lua.LFunction { return map[string]*lua.LFunction{"apply": apply}[name] },
		Fixed:  func(*lua.LUserData) bool { return true },
	})
	fields := library{{"apply", apply}, {"name", lua.LString("deck")}}.table(w.L)
	metatable := library{{"__index", fields}, {"__newindex", mark}, {"__len", length}}.table(w.L)
	w.L.SetGlobal("deck", &lua.LUserData{Value: value, Metatable: metatable})
	return w
}

func TestHandlesPrintLoopAndTakeAssignments(t *testing.T) {
	for _, specialise := range []bool{false, true} {
		value := &deck{}
		w := worldWithDeck(value)
		err := w.play(`local own, factor = { apply = function(_, n) return -n end }, 2
			return function()
				print(deck, "in " .. deck, ("%s"):format(deck), table.concat({ deck, 1 }, "+"), unpack(deck))
				for i, card in ipairs(deck) do deck[card] = i end
				for i, card in pairs(deck) do deck[card] = -i end
				local held, extra = { deck }, 1
				print(deck:apply(function(n) return n * factor end), held[1]:apply(function(n) return n + extra end), own:apply(5))
				extra = #deck
				print(extra, 1 + #deck * #held, deck.name, #deck.name, deck.absent)
				deck.apply(print)
			end`, specialise)
		assert.Equal(t, "the deck\tin the deck\tthe deck\tthe deck+1\tace\ttwo\n6\t4\t-5\n2\t3\tdeck\t4\tnil\n", w.output.String())
		assert.Equal(t, []string{"ace=1", "two=2", "ace=-1", "two=-2"}, value.marks)
		assert.Equal(t, `Write "deck:apply(...)", with a colon.`, asFault(t, err).Hint)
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
		err := worldWithDeck(&deck{}).play("local piles, params = { deck }, { n = 3 } return function() local n = 1 return "+source+" end", true)
		assert.Equal(t, message, asFault(t, err).Message)
		assert.Equal(t, "Write #pile.", asFault(t, err).Hint)
	}
}

func TestSpecialiseLeavesNoLookupsCountsOrNeedlessClosures(t *testing.T) {
	w := worldWithDeck(&deck{})
	turn, err := w.load(`local rules, params = {}, { bonus = 2 }
		function rules.gain(n) return math.abs(n) + params.bonus end
		return function() return deck:apply(function(n) return rules.gain(n) end) end`)
	require.NoError(t, err)
	w.Freeze(turn)
	w.Specialise()
	var operations []int
	for _, code := range instructions(turn.(*lua.LFunction).Proto) {
		operations = append(operations, code.op())
	}
	assert.Equal(t, []int{lua.OP_LOADK, lua.OP_LOADK, lua.OP_LOADK, lua.OP_CALL, lua.OP_RETURN, lua.OP_RETURN}, operations)
	result, err := w.call(turn)
	require.NoError(t, err)
	assert.Equal(t, lua.LNumber(5), result)
}

func TestNumbersReadAndPrint(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, " 0x1F\r": 31, "-.5e1": -5, "5.": 5, "1e999": math.Inf(1)} {
		number, ok := ParseNumber(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, number, text)
	}
	for _, text := range []string{"", "1_0", "0b1", "0x", "1e", "inf", "nan", "1 2", "face"} {
		_, ok := ParseNumber(text)
		assert.False(t, ok, text)
	}
	for number, want := range map[float64]string{99999999999999: "99999999999999", 1e14: "1e+14", 1e-5: "1e-05", math.Copysign(0, -1): "0"} {
		assert.Equal(t, want, FormatNumber(number))
	}
}

func TestAClosureOfSpecialisedCodeSurvivesASecondSpecialise(t *testing.T) {
	w := newWorld(Options{})
	maker, err := w.load("return function(n) return function(a) local b = a + n return n == 2 and a * b end end")
	require.NoError(t, err)
	w.Freeze(maker)
	w.Specialise()
	closure, err := w.call(maker, lua.LNumber(2))
	require.NoError(t, err)
	w.Freeze(closure)
	w.Specialise()
	result, err := w.call(closure, lua.LNumber(5))
	require.NoError(t, err)
	assert.Equal(t, lua.LNumber(35), result)
}
