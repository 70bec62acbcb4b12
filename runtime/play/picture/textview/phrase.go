package textview

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/text"
)

// span is text in one colour. It is safe for a terminal.
type span struct {
	text   string
	colour picture.Colour
}

// phrase is a line, or part of one. Its methods never change it.
type phrase []span

func plain(content string) phrase { return coloured(content, "") }

func coloured(content string, colour picture.Colour) phrase {
	return phrase{{text.Line(content), colour}}
}

func spaces(count int) phrase { return plain(strings.Repeat(" ", max(count, 0))) }

func join(phrases ...phrase) phrase { return slices.Concat(phrases...) }

func joinWith(separator string, phrases []phrase) phrase {
	var joined phrase
	for i, p := range phrases {
		if i > 0 {
			joined = append(joined, span{text: separator})
		}
		joined = append(joined, p...)
	}
	return joined
}

func (p phrase) String() string {
	var content strings.Builder
	for _, s := range p {
		content.WriteString(s.text)
	}
	return content.String()
}

func (p phrase) width() int { return text.Width(p.String()) }

func (p phrase) pad(width int) phrase { return join(p, spaces(width-p.width())) }

func (p phrase) centre(width int) phrase { return join(spaces((width-p.width())/2), p).pad(width) }

// split divides the phrase after some bytes of its text.
func (p phrase) split(bytes int) (before, after phrase) {
	for _, s := range p {
		cut := min(max(bytes, 0), len(s.text))
		bytes -= len(s.text)
		if cut > 0 {
			before = append(before, span{s.text[:cut], s.colour})
		}
		if cut < len(s.text) {
			after = append(after, span{s.text[cut:], s.colour})
		}
	}
	return before, after
}

// fitting counts the bytes at the start of the phrase that fit a width.
func (p phrase) fitting(width int) int {
	content := p.String()
	for i, r := range content {
		width -= text.Width(string(r))
		if width < 0 {
			return i
		}
	}
	return len(content)
}

func (p phrase) clip(width int) phrase {
	clipped, _ := p.split(p.fitting(width))
	return clipped
}

func (p phrase) trimmed() phrase {
	trimmed, _ := p.split(len(strings.TrimRight(p.String(), " ")))
	return trimmed
}

const (
	indent        = "  "
	hangingIndent = "    "
	// narrowest is the least room that anything is given, however deep it lies.
	narrowest = 12
)

// wrap lists items after a heading, breaking lines between items where it can.
func wrap(heading phrase, separator string, items []phrase, width int) []phrase {
	var lines []phrase
	var line phrase
	width = max(width, narrowest)
	breakLine := func() {
		lines = append(lines, line.trimmed())
		line = plain(hangingIndent)
	}
	for i, item := range items {
		if i == 0 {
			item = join(heading, item)
		}
		if i < len(items)-1 {
			item = join(item, plain(separator))
		}
		if i > 0 && line.width()+item.width() > width {
			breakLine()
		}
		for line.width()+item.width() > width {
			bytes := item.fitting(width - line.width())
			space := strings.LastIndexByte(item.String()[:bytes], ' ')
			if space > 0 {
				bytes = space + 1
			}
			start, rest := item.split(bytes)
			line, item = join(line, start), rest
			breakLine()
		}
		line = join(line, item, spaces(1))
	}
	if len(items) > 0 {
		breakLine()
	}
	return lines
}

// paragraph wraps one phrase.
func paragraph(p phrase, width int) []phrase { return wrap(nil, "", []phrase{p}, width) }

// prefixed puts one prefix before the first line, and another before the rest.
func prefixed(first, rest string, lines []phrase) []phrase {
	result := make([]phrase, len(lines))
	for i, line := range lines {
		result[i] = join(plain(first), line)
		first = rest
	}
	return result
}

func widest(lines []phrase) int {
	width := 0
	for _, line := range lines {
		width = max(width, line.trimmed().width())
	}
	return width
}

// packed lays blocks of lines one below another, but lets blocks of one line share it where they fit.
func packed(blocks [][]phrase, width int) []phrase {
	var lines []phrase
	canShare := false
	for _, block := range blocks {
		if len(block) == 0 {
			continue
		}
		if canShare && len(block) == 1 {
			last := len(lines) - 1
			shared := join(lines[last], plain(separatorAfter(lines[last])), block[0])
			if shared.width() <= width {
				lines[last] = shared
				continue
			}
		}
		lines = append(lines, block...)
		canShare = len(block) == 1
	}
	return lines
}

func separatorAfter(p phrase) string {
	if strings.HasSuffix(p.String(), ".") {
		return " "
	}
	return "; "
}

// blockGap is the room between two blocks that lie side by side.
const blockGap = 3

// sideBySide lays blocks of lines across the page, as many to a band as fit.
func sideBySide(blocks [][]phrase, width int) []phrase {
	var lines, band []phrase
	for _, block := range blocks {
		left := 0
		if len(band) > 0 {
			left = widest(band) + blockGap
		}
		if left+widest(block) > width {
			lines, band, left = append(lines, band...), nil, 0
		}
		band = addBlock(band, block, left)
	}
	return append(lines, band...)
}

// inColumns lays blocks of lines side by side, in columns of one width.
func inColumns(blocks [][]phrase, width int) []phrase {
	var band []phrase
	for i, block := range blocks {
		band = addBlock(band, block, i*(width+blockGap))
	}
	return band
}

// addBlock writes a block to the right of some lines, from a column on.
func addBlock(lines, block []phrase, left int) []phrase {
	for i, line := range block {
		if i == len(lines) {
			lines = append(lines, nil)
		}
		lines[i] = join(lines[i].trimmed().pad(left), line)
	}
	return lines
}

// Terminal says what a terminal can show.
type Terminal struct {
	// Colour allows ANSI colours. They never say anything that the text does not.
	Colour bool
}

func (t Terminal) write(lines []phrase) string {
	var out strings.Builder
	for _, line := range lines {
		for _, s := range line.trimmed() {
			code := ansiColour(s.colour)
			if t.Colour && code != 0 {
				fmt.Fprintf(&out, "\x1b[38;5;%dm%s\x1b[39m", code, s.text)
			} else {
				out.WriteString(s.text)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// ansiColour returns a colour's place in the cube of 256-colour terminals, brightened to show on
// dark and light backgrounds alike. It returns 0 for blacks and greys, which are left as plain text.
func ansiColour(colour picture.Colour) int {
	const (
		minChroma = 40
		cubeStart = 16
		brightest = 3.6
	)
	red, green, blue := colour.RGB()
	most := max(red, green, blue)
	if most-min(red, green, blue) < minChroma {
		return 0
	}
	level := func(part int) int { return int(brightest*float64(part)/float64(most) + 0.3) }
	return cubeStart + 36*level(red) + 6*level(green) + level(blue)
}
