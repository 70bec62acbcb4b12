package sandbox

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// author writes random Lua. A name's first letter gives its type, so that most programs
// run to their end: n is a number, v any value, t a table and f a function.
type author struct {
	*rand.Rand
	names []string
	// frozen counts the leading names that were declared at load.
	frozen  int
	depth   int
	inLoop  bool
	varargs bool
}

func newAuthor(seed uint64) *author { return &author{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

const programPrelude = `
local function text(v)
  if type(v) == "table" or type(v) == "function" then return type(v) end
  if v ~= v then return "nan" elseif v == 0 then return "0" end
  return tostring(v)
end
local function show(...)
  local parts = {...}
  for i = 1, select("#", ...) do parts[i] = text(parts[i]) end
  print(table.concat(parts, " "))
  return ...
end
local function dump(t) show(t[1], t[2], t[3], t[50], t[51], t[52], t.x, t.y) end
local fixed = setmetatable({n = 3, no = false, inner = {n = 4, s = "deep"}}, {__index = {inherited = 5}})
function fixed:twice(v) return v, self.n end
function fixed.first(v) return v end
limit = 2
local n0, v0, t0 = 7, nil, {1, 2, x = 3}
local function f0(...) return ... end
local one, two = thing(1), thing(2)
local worth = {[one] = 10, [two] = 20, one = 30}
local function adder(n) return function(v) return n + #text(v), v end end
local add3, add4 = adder(3), adder(4)
`

// randomProgram returns a script that defines some functions, and returns one that uses them.
func randomProgram(seed uint64) string {
	a := newAuthor(seed)
	a.names = []string{"n0", "v0", "t0", "f0"}
	text := programPrelude
	for i := range 2 {
		a.frozen = len(a.names)
		name := fmt.Sprint("f", i+7)
		text += "local function " + name + a.function() + "\n"
		a.names = append(a.names, name)
	}
	a.frozen = len(a.names)
	a.names = append(a.names, "n1", "v1", "v2", "t1", "t2")
	a.varargs = true
	return text + "return function(...)\nlocal n1, v1, v2, t1, t2 = 1, 2, false, {}, {4, 5, 6}\n" + a.block(12, false) +
		"dump(t1) dump(t2) end"
}

func (a *author) name(kinds string, writable bool) string {
	var found []string
	for i, name := range a.names {
		if strings.Contains(kinds, name[:1]) && (!writable || i >= a.frozen) {
			found = append(found, name)
		}
	}
	return a.pick(found...)
}

func (a *author) declare(kind string) string {
	name := fmt.Sprint(kind, 1+a.IntN(5))
	a.names = append(a.names, name)
	return name
}

// expand fills a template: N is a number, V any value, L a list of values, T a table, F a
// function and B a block.
func (a *author) expand(templates ...string) string {
	a.depth++
	defer func() { a.depth-- }()
	var text strings.Builder
	for _, c := range a.pick(templates...) {
		switch c {
		case 'N':
			text.WriteString(a.number())
		case 'V':
			text.WriteString(a.value())
		case 'L':
			text.WriteString(a.expand("V", "V", "V, V", "V, V, V"))
		case 'T':
			text.WriteString(a.name("t", false))
		case 'F':
			text.WriteString(a.name("f", false))
		case 'B':
			text.WriteString(a.block(3, true))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func (a *author) shallow() bool { return a.IntN(7) < a.depth-1 }

func (a *author) number() string {
	if a.shallow() {
		return a.pick(a.name("n", false), a.name("n", false), "1", "2", "0.5", "010", "limit", "fixed.n",
			"fixed.inner.n", "fixed.inherited",
			"one.rank", "#two", "worth[two]")
	}
	return a.expand("N + N", "N - N", "N * N", "(N) % 3", "N / 4", "- N", "(N)", "(V and N or N)", "math.abs(N)",
		"math.max(N, N)",
		`select("#", L)`, "#text(V)", `("12" + N)`, "(N) ^ 2 % 5", "(show(N, V))", "fixed.first(N)",
		"(add3(V))", "(add4(L))", "worth[V and one or two]", "(V and one or two).rank", "#(V and one or two)", "thing(2)[1]")
}

func (a *author) value() string {
	if a.shallow() {
		leaf := a.pick(a.name("v", false), a.name("v", false), a.name("nvt", false), "nil", "true", "false", `"s"`, "1", "fixed.no", "fixed.absent", "fixed.inner.s", "...")
		if leaf == "..." && !a.varargs {
			return "nil"
		}
		return leaf
	}
	return a.expand("N", "V and V", "V or V", "V and V or V", "(V or V) and V", "not V", "(V)", "N < N", "N >= N", "(V) == (V)", "(V) ~= (V)", "(V) == 1", "-1 ~= (V)", "(V) == limit", "fixed.n ~= (V)",
		"T.x", "T[1]", "T[N]", "F(L)", "(F(L))", "F()", "show(L)", "fixed:twice(L)", `("ab"):rep(2)`, `text(V) .. "-" .. text(V)`, "({L})[2]", "({x = V}).x",
		"one:echo(L)", "two:each(F)", "(V and one or two)", "(V) == one", "two.name", "two.blank", "add3(V)", "({[one] = V})[thing(1)]")
}

func (a *author) constructor() string {
	padding := strings.Repeat("0, ", []int{0, 0, 0, 47, 48, 49, 50, 100}[a.IntN(8)])
	return "{" + padding + a.expand("", "L", "L, x = V", "x = V, L", "y = V, x = V", "V, [-1] = V, V", "L, F(L)") + "}"
}

func (a *author) function() string {
	outer := *a
	outer.names = slices.Clone(a.names)
	a.names = append(a.names, "v1", "v2", "n1", "t1")
	a.inLoop, a.varargs = false, a.IntN(2) == 0
	a.depth++
	header := "(v1, v2)"
	if a.varargs {
		header = "(v1, v2, ...)"
	}
	text := header + " local n1, t1 = 2, {}\n" + a.block(3, false) + a.expand("return L", "return F(L)", "return", "") +
		" end"
	*a = outer
	return text
}

// block writes statements, then shows the variables in scope.
func (a *author) block(most int, mayLeave bool) string {
	count := len(a.names)
	var text strings.Builder
	for range 1 + a.IntN(most) {
		text.WriteString(a.statement() + ";\n")
	}
	fmt.Fprintf(&text, "show(%s, %s, %s);\n", a.name("nv", false), a.name("nv", true), a.name("nv", true))
	if mayLeave && a.inLoop && a.IntN(3) == 0 {
		text.WriteString("break\n")
	}
	a.names = a.names[:count]
	return text.String()
}

func (a *author) target() string {
	table := a.name("t", true)
	return a.pick(a.name("v", true), a.name("v", true), table+".x", table+".y", table+"[1]", table+"[limit]")
}

func (a *author) statement() string {
	kinds := 16
	if a.depth > 2 {
		kinds = 9
	}
	switch a.IntN(kinds) {
	case 0, 1:
		return a.target() + a.expand(" = V")
	case 2:
		return a.target() + ", " + a.target() + a.pick("", ", "+a.target()) + a.expand(" = L")
	case 3:
		return a.name("n", true) + a.expand(" = (N) % 100")
	case 4:
		values := a.expand(" = L", " = L", "")
		return "local " + a.declare("v") + a.pick("", ", v9") + values
	case 5:
		value := a.number()
		return "local " + a.declare("n") + " = " + value
	case 6:
		value := a.constructor()
		name := a.declare("t")
		return "local " + name + " = " + value + "; dump(" + name + ")"
	case 7:
		return a.expand("show(L)", "F(L)", "dump(T)")
	case 8:
		// The closure outlives its block, and is called after later statements reuse the registers.
		table, captured := a.name("t", true), a.name("nv", true)
		return fmt.Sprintf("if %[1]s.f then show(%[1]s.f()) end %[1]s.f = function() return %[2]s end", table, captured)
	case 9, 10:
		body := a.function()
		return "local " + a.declare("f") + " = function" + body
	case 11, 12:
		return a.expand("if V then B end", "if V then B else B end", "if V then B elseif V then B else B end",
			"do B end", "if false then B end")
	}
	return a.loop()
}

func (a *author) loop() string {
	outer, count := a.inLoop, len(a.names)
	defer func() { a.inLoop, a.names = outer, a.names[:count] }()
	var head, tail string
	switch a.IntN(5) {
	case 0:
		head = a.expand(" = 1, 2", " = 3, 1, -2", " = (N) % 2, limit")
		head, tail = "for "+a.declare("n")+head+" do ", "end"
	case 1:
		head = a.expand(" in ipairs({L})", " in ipairs({1, false, V})", " in next, {1, 2}", " in pairs({x = V})")
		head, tail = "for _, "+a.declare("v")+head+" do ", "end"
	case 2:
		head, tail = "for "+a.declare("v")+` in ("ab"):gmatch(".") do `, "end"
	case 3:
		head, tail = a.expand("do local i = 0 while (V) and i < 2 do i = i + 1 ",
			"do local i = 0 while i < 2 do i = i + 1 "), "end end"
	default:
		head, tail = "do local i = 0 repeat i = i + 1 local done = i > 1 ", "until done end"
	}
	a.inLoop = true
	return head + a.expand("B") + tail
}

func (a *author) joined(most int, pieces ...string) string {
	var text strings.Builder
	for range a.IntN(most + 1) {
		text.WriteString(a.pick(pieces...))
	}
	return text.String()
}

// randomLibraryCall returns a statement that prints the results of the string or table library.
func randomLibraryCall(seed uint64) string {
	a := newAuthor(seed)
	subject := `"` + a.joined(8, "a", "a", "b", "B", " ", "1", "(", ")", "-", "]", ".", "%", `\200`, `\n`) + `"`
	pattern := `"` + a.joined(5, "a", "b", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%l", "%x", "%c", "[ab]", "[^a]", "[a-c]", "[%w-]", "[]a]", "[a-]", "[", "]",
		"*", "+", "-", "?", "*", "(.)", "(a*)", "(", ")", "()", "^", "$", "%1", "%b()", "%f[%w]", "%", "%.") + `"`
	place := func() string { return a.pick("nil", "0", "1", "2", "3", "-1", "-2", "20", "-20", "1.5", `"2"`) }
	number := a.pick("0", "1", "-1", "65", "1.5", "-2.5", "1/3", "1e5", "123456789", "1e-5", "0.0001234", "1e15", "99.99999", `"12"`)
	list := a.pick("{}", "{3}", "{3, 1, 2}", `{"b", "a", "C", "ab"}`, "{5, 4, 4, 1, 9, 2.5}")
	switch a.IntN(10) {
	case 0, 1:
		return fmt.Sprintf("print(string.%s(%s, %s, %s, %s))", a.pick("find", "match"), subject, pattern, place(),
			a.pick("nil", "nil", "true"))
	case 2:
		return fmt.Sprintf("for a, b in string.gmatch(%s, %s) do print(a, b) end", subject, pattern)
	case 3, 4:
		replacement := a.pick(`"x"`, `"%0%0"`, `"<%1>"`, `"%2"`, `"%%"`, `""`, "7", "{a = 1, b = false}", "string.upper", "function(a, b) return b end")
		return fmt.Sprintf("print(string.gsub(%s, %s, %s, %s))", subject, pattern, replacement,
			a.pick("nil", "nil", "0", "1", "2"))
	case 5, 6:
		format := "%" + a.joined(2, "-", "+", " ", "#", "0") + a.pick("", "", "1", "8", "100") +
			a.pick("", "", ".", ".0", ".3", ".12")
		if a.IntN(4) == 0 {
			return fmt.Sprintf(`print(string.format("<%s%s>%%%%", %s))`, format, a.pick("s", "q"), a.pick(subject, number, "nil", "{}"))
		}
		return fmt.Sprintf(`print(string.format("<%s%s>", %s))`, format, a.pick("d", "i", "u", "o", "x", "X", "e", "E", "f", "g", "G", "y"), number)
	case 7:
		return fmt.Sprintf("print(string.%s(%s, %s, %s))",
			a.pick("sub", "byte", "rep", "upper", "lower", "reverse", "len"), subject, place(), place())
	case 8:
		return fmt.Sprintf("print(%s%s, %s))", a.pick("unpack("+list+", ", "table.concat("+list+`, "-", `), place(), place())
	}
	change := a.pick("table.sort(t)", "table.sort(t, function(a, b) return a > b end)", "table.insert(t, 7)",
		"table.insert(t, 1, 7)",
		"table.insert(t, #t + 1, 7)", "table.remove(t)", "table.remove(t, "+place()+")", "table.maxn(t)")
	return fmt.Sprintf("local t = %s %s print(%s) print(#t, unpack(t))", list, a.pick("", "t[#t] = nil"), change)
}
