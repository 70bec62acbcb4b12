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
	{"len", builtin("string.len", func(a arguments) lua.LValue { return Integer(len(a.text(1))) })},
	{"lower", transform("lower", func(text []byte) { shiftLetters(text, 'A', 'a') })},
	{"match", builtin("string.match", stringMatch)},
	{"rep", builtin("string.rep", stringRep)},
	{"reverse", transform("reverse", slices.Reverse[[]byte])},
	{"sub", builtin("string.sub", func(a arguments) lua.LValue {
		return lua.LString(slice(a.text(1), a.integer(2), a.integerOr(3, -1)))
	})},
	{"upper", transform("upper", func(text []byte) { shiftLetters(text, 'a', 'A') })},
}

func transform(name string, change func([]byte)) *lua.LFunction {
	return builtin("string."+name, func(a arguments) lua.LValue {
		text := []byte(a.text(1))
		a.Charge(len(text) / scannedBytesPerStep)
		change(text)
		return lua.LString(text)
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

func stringByte(a arguments) lua.LValue {
	first := a.integerOr(2, 1)
	text := slice(a.text(1), first, a.integerOr(3, first))
	a.reserveResults(len(text))
	codes := make([]lua.LValue, len(text))
	for i := range codes {
		codes[i] = Integer(int(text[i]))
	}
	return a.Results(codes...)
}

func stringChar(a arguments) lua.LValue {
	text := make([]byte, a.Count())
	for i := range text {
		code := a.integer(i + 1)
		if code < 0 || code > 255 {
			a.fail(i+1, "a code from 0 to 255")
		}
		text[i] = byte(code)
	}
	return lua.LString(text)
}

func stringRep(a arguments) lua.LValue {
	s, text := a.state, a.text(1)
	count := max(min(a.integer(2), s.limits.StringBytes/max(len(text), 1)+1), 0)
	s.reserveString(len(text) * count)
	return lua.LString(strings.Repeat(text, count))
}

// start returns the offset at which find and match begin.
func (a arguments) start(subject string) int {
	return min(max(absolute(a.integerOr(3, 1), len(subject))-1, 0), len(subject))
}

func stringFind(a arguments) lua.LValue {
	subject, pattern := a.text(1), a.text(2)
	start := a.start(subject)
	a.Charge(len(pattern) / scannedBytesPerStep)
	if lua.LVAsBool(a.Arg(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-") {
		offset := strings.Index(subject[start:], pattern)
		if offset < 0 {
			a.Charge((len(subject) - start) / scannedBytesPerStep)
			return lua.LNil
		}
		a.Charge(offset / scannedBytesPerStep)
		return a.Results(Integer(start+offset+1), Integer(start+offset+len(pattern)))
	}
	m := newMatcher(a.Frame, subject, pattern)
	if !m.search(start) {
		return lua.LNil
	}
	results := []lua.LValue{Integer(m.start + 1), Integer(m.end)}
	if len(m.captures) > 0 {
		results = append(results, m.values()...)
	}
	return a.Results(results...)
}

func stringMatch(a arguments) lua.LValue {
	m := newMatcher(a.Frame, a.text(1), a.text(2))
	if !m.search(a.start(m.subject)) {
		return lua.LNil
	}
	return a.Results(m.values()...)
}

func stringGmatch(a arguments) lua.LValue {
	// The place at which to go on is in a cell, so that it can be frozen and guarded as a local is.
	m, start := &matcher{subject: a.text(1), pattern: a.text(2)}, &Cell{Value: Integer(0)}
	next := newCallable(&Code{Name: a.Name(), Run: func(f *Frame) lua.LValue {
		if start.frozen {
			f.Fail(stateHint, "this gmatch began while the game loaded, and cannot go on during play")
		}
		if isGuarded(f, start) {
			f.state.guard.guarded.Refuse(f.thread, "this gmatch")
		}
		m.Frame = f
		if !m.search(int(start.Value.(lua.LNumber))) {
			return nil
		}
		start.Value = Integer(max(m.end, m.start+1))
		return f.Results(m.values()...)
	}})
	next.Captured = []lua.LValue{start}
	return next.Value()
}

func stringGsub(a arguments) lua.LValue {
	m := newMatcher(a.Frame, a.text(1), a.text(2))
	replacement, most := a.Arg(3), a.integerOr(4, len(m.subject)+1)
	if !is[*lua.LTable](replacement) && !is[*lua.LFunction](replacement) {
		replacement = lua.LString(a.text(3))
	}
	out := &stringBuilder{frame: a.Frame}
	copied, count := 0, 0
	for start := 0; count < most && m.search(start); start = max(m.end, m.start+1) {
		count++
		out.write(m.subject[copied:m.start])
		m.replace(out, replacement)
		copied = m.end
		if m.anchored {
			break
		}
	}
	out.write(m.subject[copied:])
	return a.Results(lua.LString(out.text.String()), Integer(count))
}

// replace writes what gsub puts in place of the current match.
func (m *matcher) replace(out *stringBuilder, replacement lua.LValue) {
	var value lua.LValue
	switch replacement := replacement.(type) {
	case lua.LString:
		m.expand(out, string(replacement))
		return
	case *lua.LTable:
		value = Index(m.Frame, replacement, m.value(0))
	default:
		value = m.Call(replacement, m.values()...)
	}
	text, ok := joinable(value)
	if lua.LVIsFalse(value) {
		text = m.subject[m.start:m.end]
	} else if !ok {
		m.Fail("", "string.gsub needs a string or a number to put in place of a match, but got %s", TypeName(value))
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
			m.Fail(percentHint, `the replacement ends with "%%"`)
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
	frame *Frame
	text  strings.Builder
}

func (b *stringBuilder) write(text string) {
	b.frame.state.checkStringSize(b.text.Len() + len(text))
	b.frame.Charge(1 + len(text)/copiedBytesPerStep)
	b.text.WriteString(text)
}
