package text

import "strings"

// Wrap breaks a paragraph between words into lines of at most width columns, each with a newline.
// The first line starts with first, and the others with later. A longer word gets a line to itself.
// The paragraph passes through [Line], and an empty one gives no lines.
func Wrap(paragraph string, width int, first, later string) string {
	var out strings.Builder
	used := 0
	for index, word := range strings.Fields(Line(paragraph)) {
		switch {
		case index == 0:
			out.WriteString(first)
			used = Width(first)
		case used+1+Width(word) > width:
			out.WriteString("\n" + later)
			used = Width(later)
		default:
			out.WriteByte(' ')
			used++
		}
		out.WriteString(word)
		used += Width(word)
	}
	if out.Len() == 0 {
		return ""
	}
	return out.String() + "\n"
}

// Indent puts a prefix before each line, and a newline after it. It leaves no trailing spaces.
func Indent(lines, prefix string) string {
	var out strings.Builder
	for line := range strings.Lines(lines) {
		out.WriteString(strings.TrimRight(prefix+line, " \n") + "\n")
	}
	return out.String()
}

// Clip returns s as a [Line] of at most width columns, ending in "..." if it was cut.
func Clip(s string, width int) string { return screen.Truncate(Line(s), width, "...") }
