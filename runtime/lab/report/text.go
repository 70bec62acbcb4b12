package report

import (
	"io"
	"math"
	"strings"

	"houserules/runtime/text"
)

const (
	// textWidth is fixed, so that output is the same bytes in every window.
	textWidth = 96
	barWidth  = 40
)

// WriteText writes the document for a terminal.
func (d *Document) WriteText(out io.Writer) error { return d.WriteNarrowText(out, textWidth) }

// WriteNarrowText is [Document.WriteText] with sentences wrapped to another width.
func (d *Document) WriteNarrowText(out io.Writer, width int) error {
	var text strings.Builder
	wrap := wrapper(width).wrap
	text.WriteString(wrap(d.Title, "", "") + wrap(d.Subtitle, "", ""))
	if len(d.Findings) > 0 {
		text.WriteString("\n")
	}
	for _, finding := range d.Findings {
		text.WriteString(wrap(finding, "", "  "))
	}
	if len(d.Warnings) > 0 {
		text.WriteString("\n")
	}
	for _, warning := range d.Warnings {
		text.WriteString(wrap(warning, "! ", "  "))
	}
	for _, section := range d.Sections {
		text.WriteString("\n" + wrap(section.Title, "", "") + section.text(width))
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func (s *Section) text(width int) string {
	var out strings.Builder
	wrap := wrapper(width).wrap
	for _, paragraph := range s.Text {
		out.WriteString(wrap(paragraph, "  ", "  "))
	}
	if s.Chart != nil && s.Chart.Kind == Bars {
		out.WriteString(indent(s.Chart.bars(), "  "))
	}
	if s.Table != nil {
		out.WriteString(indent(s.Table.text(), "  "))
	}
	for _, listing := range s.Listings {
		out.WriteString(wrap(listing.Caption, "  ", "  ") + indent(text.Text(listing.Text), "    "))
	}
	for _, note := range s.Notes {
		out.WriteString(wrap(note, "  ", "  "))
	}
	return out.String()
}

func (t *Table) text() string {
	var head []string
	var numeric []int
	for index, column := range t.Columns {
		if head = append(head, column.Title); column.Numeric {
			numeric = append(numeric, index)
		}
	}
	return text.Columns(append([][]string{head}, t.Rows...), numeric...)
}

func (c *Chart) bars() string {
	rows := [][]string{{c.Across, c.Measure}}
	for _, series := range c.Series {
		tallest := 0.0
		for _, point := range series.Points {
			if point.Mean > tallest {
				tallest = point.Mean
			}
		}
		for _, point := range series.Points {
			bar := ""
			if point.Mean > 0 {
				bar = strings.Repeat("#", int(math.Ceil(point.Mean/tallest*barWidth)))
			}
			rows = append(rows, []string{point.Label, Value(c.Scale, point.Estimate), bar})
		}
	}
	return text.Columns(rows, 0, 1)
}

// wrapper is the width of a paragraph.
type wrapper int

// wrap breaks a paragraph into lines, each with a prefix and a newline.
func (width wrapper) wrap(paragraph, first, later string) string {
	var out strings.Builder
	line, empty := first, true
	for _, word := range strings.Fields(text.Line(paragraph)) {
		switch {
		case empty:
			line, empty = line+word, false
		case text.Width(line)+1+text.Width(word) > int(width):
			out.WriteString(line + "\n")
			line = later + word
		default:
			line += " " + word
		}
	}
	if empty {
		return ""
	}
	return out.String() + line + "\n"
}

func indent(text, prefix string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(strings.TrimRight(prefix+line, " \n") + "\n")
	}
	return indented.String()
}
