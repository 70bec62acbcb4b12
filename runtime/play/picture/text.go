package picture

import (
	"strconv"
	"strings"

	"houserules/runtime/text"
)

const hangingIndent = "    "

// wrap lists items after a heading, breaking lines between items where it can.
func wrap(heading string, items []string, width int) []string {
	var lines []string
	line := heading
	breakLine := func() {
		lines, line = append(lines, strings.TrimRight(line, " ")), hangingIndent
	}
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		}
		if i > 0 && text.Width(line+item) > width {
			breakLine()
		}
		for text.Width(line+item) > width {
			fitting := cut(item, width-text.Width(line))
			if space := strings.LastIndexByte(fitting, ' '); space > 0 {
				fitting = fitting[:space+1]
			}
			line, item = line+fitting, item[len(fitting):]
			breakLine()
		}
		line += item + " "
	}
	if line != "" {
		breakLine()
	}
	return lines
}

// cut returns as much of the start of text as fits a width.
func cut(content string, width int) string {
	used := 0
	for i, r := range content {
		if used += text.Width(string(r)); used > width {
			return content[:i]
		}
	}
	return content
}

func centre(content string, width int) string {
	return text.Pad(strings.Repeat(" ", max(0, width-text.Width(content))/2)+content, width)
}

func joinLines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func number(value float64) string { return strconv.FormatFloat(value, 'g', 14, 64) }

func counted(count float64, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return number(count) + " " + noun + "s"
}

func points(count float64) string { return counted(count, "point") }

func cardCount(count int) string { return counted(float64(count), "card") }
