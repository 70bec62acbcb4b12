package sandbox

import (
	"flag"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	programs  = flag.Int("programs", 200, "random programs to compare with lua5.1")
	firstSeed = flag.Int("first-seed", 1, "seed of the first random program")
)

const (
	separator = "=====\n"
	failed    = "failed\n"
)

// inRealLua runs each program in lua5.1. A program returns a function, which is then called.
func inRealLua(t *testing.T, sources []string) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	var script strings.Builder
	script.WriteString(thingsInLua)
	for _, source := range sources {
		script.WriteString("if not pcall(function() assert(loadstring([=====[" + source +
			"]=====]))()() end) then io.write(" +
			strconv.Quote(failed) + ") end io.write(" + strconv.Quote(separator) + ")\n")
	}
	command := exec.CommandContext(t.Context(), path, "-")
	command.Stdin = strings.NewReader(script.String())
	output, err := command.Output()
	require.NoError(t, err)
	return strings.Split(string(output), separator)
}

// requireSameAsRealLua compares outputs, and whether each program fails, on both tiers. The tiers
// must also charge the same steps, and give the same error.
func requireSameAsRealLua(t *testing.T, sources []string) (failures int) {
	t.Helper()
	wanted := inRealLua(t, sources)
	for i, source := range sources {
		if strings.HasSuffix(wanted[i], failed) {
			failures++
		}
		output, err := playOnBothTiers(t, source)
		if err != nil {
			output += failed
		}
		require.Equal(t, wanted[i], output, "error: %v\n%s", err, source)
	}
	return failures
}

// playOnBothTiers returns what a program prints, and its error, once the tiers have agreed on them.
func playOnBothTiers(t *testing.T, source string) (string, error) {
	t.Helper()
	interpreted, compiled := worldWithThings(), worldWithThings()
	err, compiledErr := interpreted.play(source, false), compiled.play(source, true)
	require.Equal(t, interpreted.output.String(), compiled.output.String(), "%v\n%v\n%s", err, compiledErr, source)
	require.Equal(t, fmt.Sprint(err), fmt.Sprint(compiledErr), source)
	require.NotContains(t, fmt.Sprint(err), "internal error", source)
	if err == nil {
		require.Equal(t, interpreted.StepsUsed(), compiled.StepsUsed(), source)
	}
	return compiled.output.String(), err
}

func TestRandomProgramsGiveWhatLua51Gives(t *testing.T) {
	sources := make([]string, *programs)
	for i := range sources {
		sources[i] = randomProgram(uint64(*firstSeed + i))
	}
	failures := requireSameAsRealLua(t, sources)
	require.Less(t, failures, len(sources)/4, "most programs must run to their end")
}

func TestRandomLibraryCallsGiveWhatLua51Gives(t *testing.T) {
	sources := make([]string, 10**programs)
	for i := range sources {
		sources[i] = "return function() " + randomLibraryCall(uint64(*firstSeed+i)) + " end"
	}
	failures := requireSameAsRealLua(t, sources)
	require.Less(t, failures, len(sources)/2, "most calls must succeed")
}

func TestCornersGiveWhatLua51Gives(t *testing.T) {
	var sources []string
	for _, body := range []string{
		`print(1 % 0.1, -5 % 3, 5 % -3, 5.5 % 2, 2^60 % 7, "7" % "4", 2^0.5, 2^-2, (-8)^3)`,
		`print("010" + 0, "0x10" * 1, " 1e2 " - 1, -"010", "2" ^ "3", 10 .. 20, 1e100 .. "", 0.1 .. "")`,
		`print("0b1" + 0)`, `print("1_0" + 0)`, `print("" + 0)`, `print(1 < "2")`, `print({} .. "")`,
		`local t = {} t[0/0] = 1`, `local t = {} t[nil] = 1`, `print(({})[0/0], ({})[nil])`, `print({[nil] = 1})`,
		`for _, x in ipairs({0, 1, -1, 0.5, -0.5, 1e308, 1/0, -1/0, 0/0, "1", false, {}, print}) do
		 print(x == 0, x == -0, 1 == x, x ~= -1, x == 0.5, -0.5 == x, x == 1e308, x == 1e999, x == -1e999, x == math.huge, math.absent == 0) end`,
		`local zero, negative = 0, -0 print(1 / zero)`,
		`local t = {1, 2, 3, a = 1, b = 2} local n = 0 for k in pairs(t) do t[k] = nil n = n + 1 end print(n, next(t))`,
		`local t = {1, 2, 3, a = 1, b = 2} local n = 0 for k in pairs(t) do if k == 3 then t[3] = nil t[2] = nil end n = n + 1 end print(n)`,
		`local t = {[0] = 1, [-1] = 2, [1.5] = 4, 8, [6e7] = 16} local n = 0 for _, v in pairs(t) do n = n + v end print(n, #t)`,
		`local t = {} t[6e7] = 1 print(t[6e7], #t)`,
		`local t = {1} for i, v in ipairs(t) do if i < 100 then t[i + 1] = v + 1 end end print(#t, t[100])`,
		`local t = {1, false, 3, nil, 5} for i, v in ipairs(t) do print(i, v) i = 10 end`,
		`local t = {1, 2, 3, 4} for i, v in ipairs(t) do print(v) table.remove(t, i) end`,
		`for i, v in ipairs(setmetatable({1}, {__index = function() return 1 end})) do print(i, v) end`,
		`local function ipairs() return function(_, i) if not i then return 7, 8 end end end for a, b in ipairs({}) do print(a, b) end`,
		`for _, _ in ipairs({"a"}) do print(_) end for i in ipairs({"a"}) do print(i) end for i, v, w in ipairs({"a"}) do print(i, v, w) end`,
		`local function loop(n) if n == 0 then return "done" end return loop(n - 1) end print(loop(20000))`,
		`local n, t = 1, {} local function f() n = n + 1 return 7 end t[n] = f() print(t[1], t[2])`,
		`local a, i = {}, 1 a[i], i = 5, 2 i, a[i] = 3, 6 print(a[1], a[2], a[3], i)`,
		`local function f(a) local b = 5 a = (tostring(b)) a = a .. b return a, b end print(f(1))`,
		`local function f() return function() return next, {5} end end for k, v in f()() do print(k, v) end`,
		`local n = 0 while (nil and 1 or n) + 1 < 3 do n = n + 1 end print(n)`,
		`local n = 0 while false and n or n < 3 do n = n + 1 end print(n) while true do break end repeat if false then n = 0 end n = n + 1 until n > 5 print(n)`,
		`local mt = {} mt.__concat = function(a, b) return "joined" end mt.__mod = function() return "mod" end mt.__add = mt.__mod
		 local v = setmetatable({}, mt) print("a" .. v, 1 .. 2 .. v, v .. "a" .. "b", v % 2, "1" + v)`,
		`local log = {} local t = setmetatable({a = 1}, {__newindex = log}) t.a = 2 t.b = 3 print(t.a, t.b, log.b)`,
		`local t = setmetatable({}, {__call = function(_, a) return a, 2 end, __tostring = function() return "T" end}) print(t, t(1))`,
		`print(select("#"), select("#", nil, nil), select(-1, 1, 2), select(2, 1, 2, 3)) print(select(4, 1)) print(select(0))`,
		`print(tonumber("ff", 16), tonumber("0xff", 16), tonumber("z", 36), tonumber("8", 8), tonumber(nil), tonumber({}), tonumber("1e"), tonumber("."), tonumber("5."))`,
		`print(math.log10(1000), math.log10(1e15), math.fmod(-5, 3), math.modf(-2.5)) print(math.frexp(8), math.ldexp(1, 4), math.max(1, "3", 2), math.floor(-0.5))`,
		`print(#{` + strings.Repeat("1,", 26_000) + `})`,
		`local function f() return 1, 2, 3 end local t = {` + strings.Repeat("1,", 100) + `f()} print(#t, t[103])`,
		`local t = {` + numbered(`k# = #.5, "s#",`, 400) + `} print(t.k399, t[400], ("x"):rep(t.k1), t.k400 > 17.25 and "late")`,
		`local n = 0 if n == 1 then ` + numbered(`elseif n == # - 300 then print(#) `, 400) + `end print(0` + strings.Repeat("+n+1", 300) + `)`,
	} {
		sources = append(sources, "return function() "+body+" end")
	}
	requireSameAsRealLua(t, sources)
}

// numbered repeats a template with each "#" replaced by 1, 2 and so on.
func numbered(template string, count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(template, "#", strconv.Itoa(i+1)))
	}
	return text.String()
}
