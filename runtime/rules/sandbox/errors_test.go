package sandbox

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// mistake is a script, the line blamed, the whole message and a part of the hint.
type mistake struct {
	source        string
	line          int
	message, hint string
}

func (m mistake) check(t *testing.T, err error) {
	t.Helper()
	problem := asFault(t, err)
	assert.Equal(t, fault.Location{File: "game.lua", Line: m.line}, problem.Location)
	assert.Equal(t, m.message, problem.Message)
	assert.Contains(t, problem.Hint, m.hint)
	assert.Contains(t, problem.Text, strings.Split(m.source, "\n")[m.line-1])
}

func TestSyntaxErrorsTeach(t *testing.T) {
	for _, m := range []mistake{
		{"function f()\n  if x then\n    print(1)\nend\n\nfunction g()\nend", 2, `this "if" is missing its "end"`, "needs an"},
		{"for i = 1, 3 do\n  print(i)", 1, `this "for" is missing its "end"`, "needs an"},
		{"if a then\nelse if b then\nend", 1, `this "if" is missing its "end"`, `Write "elseif"`},
		{"f(function()\n  print(1)\n)", 1, `this "function" is missing its "end"`, ""},
		{"do end\nend", 2, `unexpected "end"`, "one too many"},
		{"if a = 1 then end", 1, `unexpected "="`, `write "=="`},
		{"x == 1", 1, `unexpected "=="`, `a single "="`},
		{"if a != 1 then end", 1, `"!=" is not Lua`, `"~="`},
		{"if a && b then end", 1, `"&&" is not Lua`, `"and"`},
		{"score += 1", 1, `"+=" is not Lua`, "x = x + 1"},
		{"x = a // b", 1, `"//" is not Lua`, "math.floor"},
		{"x = 1\n# note", 2, `unexpected "#"`, `"--"`},
		{"if not a\n  print(1)\nend", 2, `unexpected "print"`, `Expected "then" to finish the "if" on line 1`},
		{"for i = 1, 3\n  print(i)\nend", 2, `unexpected "print"`, `Expected "do"`},
		{"print(“hi”)", 1, "“ is a curly quote", "straight quotes"},
		{"x = 'abc\ny = 1", 1, "a string is missing its closing quote", "own line"},
		{"\n--[[ note\ny = 1", 2, "a long string or comment is never closed", "]]"},
		{"local\u00a0x = 1", 1, "there is a non-breaking or invisible space (U+00A0) at column 6", "ordinary space"},
		{"t = { a = 1\n b = 2 }", 2, `unexpected "b"`, `Expected "," or the "}" that closes the "{" on line 1`},
		{"t = { a: 1 }", 1, `unexpected "1"`, "name = value"},
		{"t = [1, 2]", 1, `unexpected "["`, "braces"},
		{"for i = 1, 2 do continue end", 1, `expected an assignment or a call after "continue"`, `no "continue"`},
		{"fucntion f() end", 1, `expected an assignment or a call after "fucntion"`, `"function"`},
		{"return 1\nprint(2)", 2, `unexpected "print"`, "must come last"},
		{"x = deck:size + 1", 1, `unexpected "+"`, "must be called"},
		{"x = rules.end", 1, `unexpected "end"`, "cannot be a name"},
		{"x = 3e+", 1, `"3e+" is not a number`, ""},
		{"local 2nd = 1", 1, `"2nd" is not a number`, "start with a digit"},
		{"goto done", 1, `"goto" and labels are not part of Lua 5.1`, "break"},
		{"break", 1, `"break" is not inside a loop`, "return"},
		{"function f(...) return arg end", 1, `"arg" is not available in a function that takes "..."`, "{ ... }"},
	} {
		t.Run(m.source, func(t *testing.T) {
			_, err := run(m.source)
			m.check(t, err)
		})
	}
}

func TestOnlyUnfinishedInputIsIncomplete(t *testing.T) {
	for source, want := range map[string]bool{
		"if x then": true, "x = 1 +": true, "f(1,": true, "x = {": true, "x = [[text": true, "repeat": true, "local": true,
		"x = 'text": false, "x = = 1": false, "end": false, "x": false,
	} {
		_, err := Compile("input", []byte(source), CompileOptions{})
		require.Error(t, err, source)
		assert.Equal(t, want, errors.Is(err, syntax.ErrIncomplete), source)
	}
}

func TestPreamblesAndLineEndingsKeepLineNumbers(t *testing.T) {
	for _, source := range []string{"\uFEFFx = 1\r\n\r\nf()\r\n", "#!/usr/bin/env houserules\n\nf()", "x = 1\r\rf()"} {
		_, err := run(source)
		assert.Equal(t, 3, asFault(t, err).Line)
		assert.Equal(t, "f()", asFault(t, err).Text)
	}
}

func TestRuntimeErrorsNameTheCulprit(t *testing.T) {
	const prelude = "local rules, score = { fits = print }, 1 return function() local card, none = { name = 'Ace' } "
	for _, m := range []mistake{
		{"print(none.rank)", 1, `attempt to index "none", which is nil`, `its "rank"`},
		{"print(1,\n  card.nmae.first)", 2, `attempt to index "card.nmae", which is nil`, `Did you mean "name"?`},
		{"none:rep()", 1, `attempt to index "none", which is nil`, ""},
		{"card.cost.gold = 1", 1, `attempt to set "gold" in "card.cost", which is nil`, ""},
		{"rules.fitz(card)", 1, `attempt to call "rules.fitz", which is nil`, `Did you mean "fits"?`},
		{"return math.flor(1)", 1, `attempt to call "math.flor", which is nil`, `Did you mean "floor"?`},
		{"table.unpack(card)", 1, `attempt to call "table.unpack", which is nil`, `calls it "unpack"`},
		{"math.log(8, 2)", 1, "math.log takes no base", "math.log(base)"},
		{"card.name:uper()", 1, `attempt to call "card.name:uper", which is nil`, `Did you mean "upper"?`},
		{"print(card.name.owner.seat)", 1, `attempt to index "card.name.owner", which is nil`, `"card.name" is text, which has no fields.`},
		{"card.name.upper()", 1, "string.upper needs a string as argument 1, but got nothing", `Write "card.name:upper(...)", with a colon.`},
		{"math:floor(1.5)", 1, "math.floor needs a number as argument 1, but got a table", `Write "math.floor(...)", with a dot.`},
		{"function card:title() return self.name end card.title()", 1, `attempt to index "self", which is nil`, `called with ":"`},
		{"print(scroe)", 1, `"scroe" is not defined`, `Did you mean "score"?`},
		{"print(hearts)", 1, `"hearts" is not defined`, "quotes"},
		{"pcall(print)", 1, `"pcall" is not available`, "cannot be caught"},
		{"os.exit()", 1, `"os" is not available`, "cannot reach files"},
		{"print(score + card.cost)", 1, `attempt to do arithmetic on "card.cost", which is nil`, "(card.cost or 0)"},
		{"print(card % 2)", 1, `attempt to do arithmetic on "card", which is a table`, ""},
		{"print(-none)", 1, `attempt to do arithmetic on "none", which is nil`, ""},
		{"print(card.name + '!')", 1, `attempt to do arithmetic on "card.name", which is the string "Ace"`, `".."`},
		{"print(card.cost > score)", 1, `attempt to compare "card.cost", which is nil, with "score", which is a number`, ""},
		{"print(0 < score < 3)", 1, "attempt to compare a boolean with a number", "do not chain"},
		{"print('a' .. card.suit .. 'b')", 1, `attempt to join "card.suit", which is nil, with ".."`, "tostring"},
		{"print(#card.tags)", 1, `attempt to get the length of "card.tags", which is nil`, ""},
		{"for _, x in card do end", 1, `attempt to loop over "card", which is a table`, "ipairs"},
		{"for _, x in ipairs(card.tags) do end", 1, `ipairs needs a table as argument 1, but got "card.tags", which is nil`, ""},
		{"for i = 1, card.count do end", 1, `the end of a "for" loop must be a number, not "card.count", which is nil`, ""},
		{"card[none] = 1", 1, `attempt to use "none", which is nil, as a key`, ""},
		{"print(('50% off'):format())", 1, `string.format has no value for "% o"`, `"%%"`},
		{"card.name:find('[a')", 1, `the pattern "[a" is missing a "]"`, `put "%" before it`},
		{"table.sort({ card, card })", 1, "table.sort cannot put a table and a table in order", "a function"},
		{"assert(none, 'no card')", 1, "no card", ""},
		{"local function check() error('bad card', 2) end\ncheck()", 2, "bad card", ""},
	} {
		t.Run(m.source, func(t *testing.T) {
			for _, compiled := range []bool{false, true} {
				m.check(t, newWorld(Options{}).play(prelude+m.source+" end", compiled))
			}
		})
	}
}

func TestEngineFramesAreHidden(t *testing.T) {
	engine, err := Compile("engine.lua", []byte("function best(list)\n  return list.first.rank\nend"),
		CompileOptions{Engine: true})
	require.NoError(t, err)
	w := newWorld(Options{})
	_, err = w.call(w.Load(engine))
	require.NoError(t, err)

	_, err = w.load("local helpers = { best = best }\nlocal function pick()\n  return helpers.best({})\nend\npick()")
	assert.EqualError(t, err, `game.lua:3: attempt to index "list.first", which is nil
  3 | return helpers.best({})
  Check that it has a value before using its "rank".
  called from game.lua:5`)
}

func TestGoFunctionsFailAtTheUsersLine(t *testing.T) {
	cause := errors.New("the pile is empty")
	located := &fault.Error{Location: fault.Location{File: "cards.csv", Line: 4}, Message: "bad cell"}
	attempt := func(body func(*lua.LState)) error {
		w := newWorld(Options{})
		w.L.SetGlobal("f", w.L.NewFunction(func(L *lua.LState) int { body(L); return 0 }))
		_, err := w.load("\nf()")
		return err
	}

	assert.EqualError(t, attempt(func(L *lua.LState) { FailHint(L, "Try less.", "%d%% is too much", 100) }),
		"game.lua:2: 100% is too much\n  2 | f()\n  Try less.")
	assert.EqualError(t, attempt(func(L *lua.LState) { L.RaiseError("plain") }), "game.lua:2: plain\n  2 | f()")
	assert.Same(t, located, attempt(func(L *lua.LState) { Raise(L, located) }))
	err := attempt(func(L *lua.LState) { Raise(L, cause) })
	assert.ErrorIs(t, err, cause)
	assert.Equal(t, 2, asFault(t, err).Line)
	assert.NoError(t, attempt(func(L *lua.LState) { assert.Equal(t, "game.lua:2", Caller(L).String()) }))
	assert.Equal(t, "internal error: oops", asFault(t, attempt(func(*lua.LState) { panic("oops") })).Message)
}
