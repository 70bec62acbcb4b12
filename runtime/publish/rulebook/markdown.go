package rulebook

import (
	"strings"

	"houserules/runtime/text"
	"houserules/runtime/text/lazy"
)

// writer builds Markdown a block at a time. Its methods take text that is Markdown already.
type writer struct{ strings.Builder }

func (w *writer) block(markdown string) {
	if markdown != "" {
		w.WriteString(markdown + "\n\n")
	}
}

// list writes a list under a heading, unless it is empty.
func (w *writer) list(heading string, items []string) {
	if len(items) > 0 {
		w.block(heading)
		w.block("- " + strings.Join(items, "\n- "))
	}
}

// table writes a table under a heading, unless it has no rows.
func (w *writer) table(heading string, columns []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	lines := []string{line(columns), strings.Repeat("| --- ", len(columns)) + "|"}
	for _, row := range rows {
		lines = append(lines, line(row))
	}
	w.block(heading)
	w.block(strings.Join(lines, "\n"))
}

var (
	// markup matches what Markdown would read as other than text. An underscore inside a word is safe.
	markup = lazy.Regexp("[\\\\`*\\[\\]<>|&~#]|\\b_+|_+\\b")
	// listMarker matches the start of a line that would begin a list or underline a heading.
	listMarker = lazy.Regexp(`^(\d+)([.)])( |$)|^()([-+=])()`)
	codeSpan   = lazy.Regexp("`[^`|]+`")
)

// literal returns users' text as one line of Markdown that shows just that text.
func literal(content string) string {
	content = text.Line(strings.Join(strings.Fields(content), " "))
	return listMarker().ReplaceAllString(escapeMarkup(content), `$1$4\$2$5$3`)
}

func escapeMarkup(content string) string {
	return markup().ReplaceAllStringFunc(content, func(marks string) string {
		return `\` + strings.Join(strings.Split(marks, ""), `\`)
	})
}

// prose is [literal] for a comment, in which backquotes mark names.
func prose(content string) string {
	content = text.Line(strings.Join(strings.Fields(content), " "))
	var result strings.Builder
	copied := 0
	for _, span := range codeSpan().FindAllStringIndex(content, -1) {
		result.WriteString(escapeMarkup(content[copied:span[0]]) + content[span[0]:span[1]])
		copied = span[1]
	}
	result.WriteString(escapeMarkup(content[copied:]))
	return listMarker().ReplaceAllString(result.String(), `$1$4\$2$5$3`)
}

func each(items []string, convert func(string) string) []string {
	converted := make([]string, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
