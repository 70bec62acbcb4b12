package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = library{
	{"byte", builtin("string.byte", stringByte)},
	{"char", builtin("string.char", stringChar)},
	{"find", builtin("string.find", stringFind)},
	{"format", builtin("string.format", stringFormat)},
	{"gmatch", builtin("string.gmatch", stringGmatch)},
	{"gsub", builtin("string.gsub", stringGsub)},
	{"len", builtin("string.len", func(a arguments) int { return a.results(numberValue(float64(len(a.text(1))))) })},
	{"lower", transform("lower", func(text []byte) { shiftLetters(text, 'A', 'a') })},
	{"match", builtin("string.match", stringMatch)},
	{"rep", builtin("string.rep", stringRep)},
	{"reverse", transform("reverse", slices.Reverse[[]byte])},
	{"sub", builtin("string.sub", func(a arguments) int {
		return a.results(lua.LString(slice(a.text(1), a.integer(2), a.integerOr(3, -1))))
	})},
	{"upper", transform("upper", func(text []byte) { shiftLetters(text, 'a', 'A') })},
}

// scannedBytesPerStep prices looking at each byte of a string.
const scannedBytesPerStep = 4

func transform(name string, change func([]byte)) *lua.LFunction {
	return builtin("string."+name, func(a arguments) int {
		text := []byte(a.text(1))
		Charge(a.L, len(text)/scannedBytesPerStep)
		change(text)
		return a.results(lua.LString(text))
	})
}

// shiftLetters changes the case of ASCII letters only, as Lua 5.1 does.
func shiftLetters(text []byte, from, to byte) {
	for i, c := range text {
		if c-from < 26 {
			text[i] = c - from + to
		}
	}
}

// absolute turns a place counted from the end into one counted from 1.
func absolute(place, length int) int {
	if place < 0 {
		return max(length+place+1, 0)
	}
	return place
}

func slice(text string, first, last int) string {
	first, last = max(absolute(first, len(text)), 1), min(absolute(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringByte(a arguments) int {
	first := a.integerOr(2, 1)
	text := slice(a.text(1), first, a.integerOr(3, first))
	a.reserveResults(len(text))
	for i := range len(text) {
		a.L.Push(smallNumbers[text[i]])
	}
	return len(text)
}

func stringChar(a arguments) int {
	text := make([]byte, a.L.GetTop())
	for i := range text {
		code := a.integer(i + 1)
		if code < 0 || code > 255 {
			a.fail(i+1, "a code from 0 to 255")
		}
		text[i] = byte(code)
	}
	return a.results(lua.LString(text))
}

func stringRep(a arguments) int {
	s, text := stateOf(a.L), a.text(1)
	count := max(min(a.integer(2), s.limits.StringBytes/max(len(text), 1)+1), 0)
	s.reserveString(a.L, len(text)*count)
	return a.results(lua.LString(strings.Repeat(text, count)))
}

// start returns the offset at which find and match begin.
func (a arguments) start(subject string) int {
	return min(max(absolute(a.integerOr(3, 1), len(subject))-1, 0), len(subject))
}

func stringFind(a arguments) int {
	subject, pattern := a.text(1), a.text(2)
	start := a.start(subject)
	Charge(a.L, len(pattern)/scannedBytesPerStep)
	if lua.LVAsBool(a.L.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-") {
		offset := strings.Index(subject[start:], pattern)
		if offset < 0 {
			Charge(a.L, (len(subject)-start)/scannedBytesPerStep)
			return a.results(lua.LNil)
		}
		Charge(a.L, offset/scannedBytesPerStep)
		return a.results(numberValue(float64(start+offset+1)), numberValue(float64(start+offset+len(pattern))))
	}
	m := newMatcher(a.L, subject, pattern)
	if !m.search(start) {
		return a.results(lua.LNil)
	}
	a.results(numberValue(float64(m.start+1)), numberValue(float64(m.end)))
	if len(m.captures) == 0 {
		return 2
	}
	return 2 + a.results(m.values()...)
}

func stringMatch(a arguments) int {
	m := newMatcher(a.L, a.text(1), a.text(2))
	if !m.search(a.start(m.subject)) {
		return a.results(lua.LNil)
	}
	return a.results(m.values()...)
}

func stringGmatch(a arguments) int {
	m, start := &matcher{subject: a.text(1), pattern: a.text(2)}, 0
	var next *lua.LFunction
	next = builtin(a.name, func(a arguments) int {
		if s := stateOf(a.L); s.loaded[next] {
			FailHint(a.L, stateHint, "this gmatch began while the game loaded, and cannot go on during play")
		} else if s.guard.guarded != nil && s.isGuarded(a.L, lua.LValue(next)) {
			s.guard.guarded.Refuse(a.L, "this gmatch")
		}
		if m.L = a.L; !m.search(start) {
			return 0
		}
		start = max(m.end, m.start+1)
		return a.results(m.values()...)
	})
	return a.results(next)
}

func stringGsub(a arguments) int {
	m := newMatcher(a.L, a.text(1), a.text(2))
	replacement, most := a.L.Get(3), a.integerOr(4, len(m.subject)+1)
	if !is[*lua.LTable](replacement) && !is[*lua.LFunction](replacement) {
		replacement = lua.LString(a.text(3))
	}
	out := &stringBuilder{L: a.L}
	copied, count := 0, 0
	for start := 0; count < most && m.search(start); start = max(m.end, m.start+1) {
		count++
		out.write(m.subject[copied:m.start])
		m.replace(out, replacement)
		if copied = m.end; m.anchored {
			break
		}
	}
	out.write(m.subject[copied:])
	return a.results(lua.LString(out.text.String()), numberValue(float64(count)))
}

// replace writes what gsub puts in place of the current match.
func (m *matcher) replace(out *stringBuilder, replacement lua.LValue) {
	var value lua.LValue
	switch replacement := replacement.(type) {
	case lua.LString:
		m.expand(out, string(replacement))
		return
	case *lua.LTable:
		value = m.L.GetTable(replacement, m.value(0))
	default:
		value = call(m.L, replacement, m.values()...)
	}
	text, ok := joinable(value)
	if lua.LVIsFalse(value) {
		text = m.subject[m.start:m.end]
	} else if !ok {
		Fail(m.L, "string.gsub needs a string or a number to put in place of a match, but got %s", TypeName(value))
	}
	out.write(text)
}

func (m *matcher) expand(out *stringBuilder, template string) {
	for {
		plain, rest, found := strings.Cut(template, "%")
		out.write(plain)
		switch {
		case !found:
			return
		case rest == "":
			FailHint(m.L, percentHint, `the replacement ends with "%%"`)
		case rest[0] == '0':
			out.write(m.subject[m.start:m.end])
		case isDigit(rest[0]):
			out.write(ToString(m.value(int(rest[0] - '1'))))
		default:
			out.write(rest[:1])
		}
		template = rest[1:]
	}
}

const percentHint = `Write "%%" for a percent sign.`

// stringBuilder builds a string within the limits.
type stringBuilder struct {
	L    *lua.LState
	text strings.Builder
}

func (b *stringBuilder) write(text string) {
	s := stateOf(b.L)
	s.checkStringSize(b.L, b.text.Len()+len(text))
	s.charge(b.L, 1+len(text)/bytesPerStep)
	b.text.WriteString(text)
}
