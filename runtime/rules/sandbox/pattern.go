package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/syntax"
)

const (
	mostCaptures = 32
	// deepestMatch bounds the recursion of a match, which grows with the pattern's length.
	deepestMatch = 5000
	noMatch      = -1

	// These stand in a capture's end.
	stillOpen    = -1
	positionOnly = -2
)

type capture struct{ start, end int }

// matcher matches a Lua 5.1 pattern by backtracking, and pays for each attempt in steps.
// Throughout, s is an offset in the subject and p an offset in the pattern.
type matcher struct {
	*Frame
	subject, pattern string
	anchored         bool

	// start, end and captures describe the last match.
	start, end int
	captures   []capture
	depth      int
}

func newMatcher(f *Frame, subject, pattern string) *matcher {
	pattern, anchored := strings.CutPrefix(pattern, "^")
	return &matcher{Frame: f, subject: subject, pattern: pattern, anchored: anchored}
}

func (m *matcher) fail(problem string) {
	m.Fail(`To match one of ^ $ ( ) % . [ ] * + - ? itself, put "%" before it.`,
		"the pattern %q %s", syntax.Shorten(m.pattern, longestShownValue), problem)
}

// search finds the first match at or after an offset.
func (m *matcher) search(offset int) bool {
	for m.start = offset; m.start <= len(m.subject); m.start++ {
		m.captures, m.depth = m.captures[:0], 0
		m.end = m.match(m.start, 0)
		if m.end != noMatch || m.anchored {
			return m.end != noMatch
		}
	}
	return false
}

// value returns a capture. A pattern that has none captures the whole match.
func (m *matcher) value(index int) lua.LValue {
	if index == 0 && len(m.captures) == 0 {
		return lua.LString(m.subject[m.start:m.end])
	}
	if index >= len(m.captures) {
		m.fail("has fewer captures than the replacement uses")
	}
	found := m.captures[index]
	switch found.end {
	case stillOpen:
		m.fail(`is missing a ")"`)
	case positionOnly:
		return Integer(found.start + 1)
	}
	return lua.LString(m.subject[found.start:found.end])
}

func (m *matcher) values() []lua.LValue {
	values := make([]lua.LValue, max(len(m.captures), 1))
	m.Charge(callSteps * len(values))
	for i := range values {
		values[i] = m.value(i)
	}
	return values
}

// match returns where the rest of the pattern ends if it matches at s, or noMatch.
func (m *matcher) match(s, p int) int {
	m.depth++
	if m.depth > deepestMatch {
		m.fail("is too long")
	}
	for s != noMatch && p < len(m.pattern) {
		m.Charge(2)
		s, p = m.step(s, p)
	}
	m.depth--
	return s
}

// step matches the item at p. An item that may need to backtrack matches all the rest too.
func (m *matcher) step(s, p int) (nextS, nextP int) {
	rest, done := m.pattern[p:], len(m.pattern)
	switch {
	case strings.HasPrefix(rest, "()"):
		return m.open(s, p+2, positionOnly), done
	case rest[0] == '(':
		return m.open(s, p+1, stillOpen), done
	case rest[0] == ')':
		return m.close(s, p+1), done
	case rest == "$":
		return keepIf(s == len(m.subject), s), done
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(s, rest[2:]), p + 4
	case strings.HasPrefix(rest, "%f"):
		return m.frontier(s, p+2)
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.again(s, int(rest[1])-'1'), p + 2
	}
	return m.repetition(s, p)
}

func keepIf(matches bool, s int) int {
	if matches {
		return s
	}
	return noMatch
}

func (m *matcher) open(s, p, end int) int {
	if len(m.captures) == mostCaptures {
		m.fail("has too many captures")
	}
	m.captures = append(m.captures, capture{s, end})
	result := m.match(s, p)
	if result == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return result
}

func (m *matcher) close(s, p int) int {
	index := len(m.captures) - 1
	for index >= 0 && m.captures[index].end != stillOpen {
		index--
	}
	if index < 0 {
		m.fail(`has a ")" with no "("`)
	}
	m.captures[index].end = s
	result := m.match(s, p)
	if result == noMatch {
		m.captures[index].end = stillOpen
	}
	return result
}

// balanced matches "%bxy", given what follows the "%b".
func (m *matcher) balanced(s int, brackets string) int {
	if len(brackets) < 2 {
		m.fail(`needs two characters after "%b"`)
	}
	if s >= len(m.subject) || m.subject[s] != brackets[0] {
		return noMatch
	}
	for depth := 1; s+1 < len(m.subject); s++ {
		m.Charge(1)
		switch m.subject[s+1] {
		case brackets[1]:
			depth--
			if depth == 0 {
				return s + 2
			}
		case brackets[0]:
			depth++
		}
	}
	return noMatch
}

func (m *matcher) frontier(s, p int) (nextS, nextP int) {
	if !strings.HasPrefix(m.pattern[p:], "[") {
		m.fail(`needs a "[" after "%f"`)
	}
	class := m.class(p)
	var before, after byte
	if s > 0 {
		before = m.subject[s-1]
	}
	if s < len(m.subject) {
		after = m.subject[s]
	}
	return keepIf(!inClass(before, class) && inClass(after, class), s), p + len(class)
}

// again matches "%1": the text of an earlier capture.
func (m *matcher) again(s, index int) int {
	if index < 0 || index >= len(m.captures) || m.captures[index].end == stillOpen {
		m.fail("refers to a capture that it has not made")
	}
	earlier := m.captures[index]
	if earlier.end == positionOnly {
		return noMatch
	}
	text := m.subject[earlier.start:earlier.end]
	m.Charge(len(text) / copiedBytesPerStep)
	return keepIf(strings.HasPrefix(m.subject[s:], text), s+len(text))
}

// repetition matches a class of characters and the "?", "*", "+" or "-" after it, if any.
func (m *matcher) repetition(s, p int) (nextS, nextP int) {
	class := m.class(p)
	p += len(class)
	var suffix byte
	if p < len(m.pattern) {
		suffix = m.pattern[p]
	}
	switch suffix {
	case '?':
		if m.accepts(s, class) {
			if end := m.match(s+1, p+1); end != noMatch {
				return end, len(m.pattern)
			}
		}
		return s, p + 1
	case '*':
		return m.longest(s, s, class, p+1), len(m.pattern)
	case '+':
		return m.longest(s, s+1, class, p+1), len(m.pattern)
	case '-':
		return m.shortest(s, class, p+1), len(m.pattern)
	}
	return keepIf(m.accepts(s, class), s+1), p
}

// longest repeats a class as often as the rest of the pattern allows, at least up to least.
func (m *matcher) longest(s, least int, class string, p int) int {
	for m.accepts(s, class) {
		s++
	}
	for ; s >= least; s-- {
		if end := m.match(s, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) shortest(s int, class string, p int) int {
	for ; ; s++ {
		if end := m.match(s, p); end != noMatch || !m.accepts(s, class) {
			return end
		}
	}
}

func (m *matcher) accepts(s int, class string) bool {
	m.Charge(1 + len(class)/scannedBytesPerStep)
	return s < len(m.subject) && inClass(m.subject[s], class)
}

// class returns the class of characters at p: "x", ".", "%a" or "[...]".
func (m *matcher) class(p int) string {
	rest := m.pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) < 2 {
			m.fail(`ends with "%"`)
		}
		return rest[:2]
	case '[':
		first := len(rest) - len(strings.TrimPrefix(rest[1:], "^"))
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				m.Charge(i / scannedBytesPerStep)
				return rest[:i+1]
			}
		}
		m.fail(`is missing a "]"`)
	}
	return rest[:1]
}

func inClass(c byte, class string) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(c, class[1])
	case '[':
		set, negated := strings.CutPrefix(class[1:], "^")
		return inSet(c, set) != negated
	}
	return c == class[0]
}

// inSet takes the members of a set followed by its "]".
func inSet(c byte, set string) bool {
	for len(set) > 1 {
		found, width := c == set[0], 1
		if set[0] == '%' {
			found, width = inNamedClass(c, set[1]), 2
		} else if len(set) > 3 && set[1] == '-' {
			found, width = set[0] <= c && c <= set[2], 3
		}
		if found {
			return true
		}
		set = set[width:]
	}
	return false
}

func isDigit(c byte) bool { return c-'0' < 10 }

func inNamedClass(c, name byte) bool {
	const lowerCase = 'a' - 'A'
	letter := (c|lowerCase)-'a' < 26
	var found bool
	switch name | lowerCase {
	case 'a':
		found = letter
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = isDigit(c)
	case 'l':
		found = c-'a' < 26
	case 'p':
		found = c > ' ' && c < 0x7f && !letter && !isDigit(c)
	case 's':
		found = strings.IndexByte(spaces, c) >= 0
	case 'u':
		found = c-'A' < 26
	case 'w':
		found = letter || isDigit(c)
	case 'x':
		found = isDigit(c) || (c|lowerCase)-'a' < 6
	case 'z':
		found = c == 0
	default:
		return c == name
	}
	return found == (name&lowerCase != 0)
}
