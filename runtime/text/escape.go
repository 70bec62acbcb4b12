// Package text writes words for people, and keeps users' text as text.
//
// [Line] and [Text] make text safe for a terminal, [Cell] for a spreadsheet, and [Shell] for a shell.
// [Counted] and [List] put counts and lists into sentences. [Wrap], [Clip], [Pad] and [Columns] lay
// text out by the room that it takes on a screen.
package text

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s as one line that a terminal will show and not obey. Control codes,
// bidirectional overrides and invalid UTF-8 become visible escapes, such as \x1b.
// Applying it twice changes nothing more.
func Line(s string) string { return escape(s, "") }

// Text is [Line] for text of several lines: it keeps newlines and tabs.
func Text(s string) string { return escape(s, "\n\t") }

func escape(s, kept string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		invalid := r == utf8.RuneError && size == 1
		if invalid || (steersTerminal(r) && !strings.ContainsRune(kept, r)) {
			out.WriteString(s[copied:i])
			quoted := fmt.Sprintf("%+q", s[i:i+size])
			out.WriteString(quoted[1 : len(quoted)-1])
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || (r > unicode.MaxLatin1 &&
		unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

var negativeNumber = regexp.MustCompile(`^-(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// Cell returns s as text that a spreadsheet will not run as a formula, by putting an
// apostrophe before it where one is needed. Negative numbers are left alone. Text that
// already looks guarded gains another apostrophe, so no two texts give the same cell.
func Cell(s string) string {
	bare := strings.TrimLeftFunc(s, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) })
	first, _ := utf8.DecodeRuneInString(bare)
	formula := strings.ContainsRune("=+-@＝＋－＠", first) && !negativeNumber.MatchString(s)
	if formula || strings.IndexAny(s, "\t\r") == 0 {
		return "'" + s
	}
	return s
}
