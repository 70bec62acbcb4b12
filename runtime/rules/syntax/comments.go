package syntax

import (
	"slices"
	"sort"
	"strings"
)

// comment is the place of one comment in the source.
type comment struct {
	start, end int
	// text is what stands between its dashes or brackets.
	text string
}

// blankComments notes the comments, and returns the source with spaces in place of them and of a
// shebang line. The parser therefore never sees a comment, and every token keeps its place.
func (t *Tree) blankComments() []byte {
	source, code := t.Source, []byte(t.Source)
	at := 0
	if strings.HasPrefix(source, "#!") {
		at = lineEnd(source)
		blank(code[:at])
	}
	for at < len(source) {
		rest, length := source[at:], 1
		switch {
		case rest[0] == '"' || rest[0] == '\'':
			length = quotedLength(rest)
		case bracketLength(rest) > 0:
			_, length = longText(rest)
		case rest[0] == '\f' || rest[0] == '\v':
			code[at] = ' '
		case strings.HasPrefix(rest, "--"):
			var text string
			text, length = commentText(rest)
			t.comments = append(t.comments, comment{at, at + length, text})
			blank(code[at : at+length])
		}
		if length == 0 {
			break // Something is never closed, which the parser will report.
		}
		at += length
	}
	return code
}

func blank(code []byte) {
	for i, b := range code {
		if !isLineBreak(b) {
			code[i] = ' '
		}
	}
}

func lineEnd(source string) int {
	if end := strings.IndexAny(source, "\r\n"); end >= 0 {
		return end
	}
	return len(source)
}

// quotedLength returns the length of the quoted string that begins source, or 0 if it has no end.
func quotedLength(source string) int {
	for at := 1; at < len(source); at++ {
		switch source[at] {
		case '\\':
			at++
		case source[0]:
			return at + 1
		}
	}
	return 0
}

// bracketLength returns the length of the [[ or [=[ that begins source, or 0.
func bracketLength(source string) int {
	rest, opens := strings.CutPrefix(source, "[")
	if !opens {
		return 0
	}
	rest = strings.TrimLeft(rest, "=")
	if !strings.HasPrefix(rest, "[") {
		return 0
	}
	return len(source) - len(rest) + 1
}

// longText reads the text in long brackets that begins source. The length is 0 if it has no end.
func longText(source string) (text string, length int) {
	bracket := bracketLength(source)
	text, _, closed := strings.Cut(source[bracket:], "]"+strings.Repeat("=", bracket-2)+"]")
	if !closed {
		return "", 0
	}
	return text, len(text) + 2*bracket
}

// commentText reads the comment that begins source. The length is 0 if it has no end.
func commentText(source string) (text string, length int) {
	if bracketLength(source[2:]) == 0 {
		length = lineEnd(source)
		return strings.TrimLeft(source[:length], "-"), length
	}
	text, length = longText(source[2:])
	if length == 0 {
		return "", 0
	}
	return text, length + 2
}

// lineOf returns the line that holds an offset of the source.
func (t *Tree) lineOf(offset int) int { return sort.SearchInts(t.lineStarts, offset+1) }

// commentsAbove returns the unbroken run of comments that ends on the line before the given one.
// A comment that shares a line with code belongs to that code.
func (t *Tree) commentsAbove(line int) []comment {
	end := sort.Search(len(t.comments), func(i int) bool { return t.lineOf(t.comments[i].end) >= line })
	first := end
	for first > 0 {
		above := t.comments[first-1]
		if t.lineOf(above.end) != line-1 {
			break
		}
		line = t.lineOf(above.start)
		after := t.Source[above.end:]
		if strings.TrimSpace(t.Source[t.lineStarts[line-1]:above.start]+after[:lineEnd(after)]) != "" {
			break
		}
		first--
	}
	return t.comments[first:end]
}

// Doc returns the comment just above a line as one paragraph, or "". It leaves out the dashes,
// and annotations such as ---@param.
func (t *Tree) Doc(line int) string {
	var words []string
	for _, above := range t.commentsAbove(line) {
		if !strings.HasPrefix(strings.TrimSpace(above.text), "@") {
			words = slices.AppendSeq(words, strings.FieldsSeq(above.text))
		}
	}
	return strings.Join(words, " ")
}

// DocLine returns the line on which the comment just above a line begins, or else that line.
func (t *Tree) DocLine(line int) int {
	if above := t.commentsAbove(line); len(above) > 0 {
		return t.lineOf(above[0].start)
	}
	return line
}
