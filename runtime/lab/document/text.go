package document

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

// String returns the document for a terminal, with no sentence wrapped.
func (d *Document) String() string {
	var out strings.Builder
	_ = d.WriteNarrowText(&out, math.MaxInt) // a builder takes every write
	return out.String()
}

// WriteNarrowText is [Document.WriteText] with sentences wrapped to another width.
func (d *Document) WriteNarrowText(to io.Writer, width int) error {
	var out strings.Builder
	out.WriteString(text.Wrap(d.Title, width, "", "") + text.Wrap(d.Subtitle, width, "", ""))
	for _, players := range d.Players {
		out.WriteString(text.Wrap(players, width, "", "  "))
	}
	if len(d.Findings) > 0 {
		out.WriteString("\n")
	}
	for _, finding := range d.Findings {
		out.WriteString(text.Wrap(finding, width, "", "  "))
	}
	if len(d.Warnings) > 0 {
		out.WriteString("\n")
	}
	for _, warning := range d.Warnings {
		out.WriteString(text.Wrap(warning, width, "! ", "  "))
	}
	for _, section := range d.Sections {
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		out.WriteString(section.text(width))
	}
	_, err := io.WriteString(to, out.String())
	return err
}

func (s *Section) text(width int) string {
	var out strings.Builder
	out.WriteString(text.Wrap(s.Title, width, "", "") + text.Indent(text.Text(s.Details), ""))
	for _, paragraph := range s.Text {
		out.WriteString(text.Wrap(paragraph, width, "  ", "  "))
	}
	if s.Chart != nil && s.Chart.Kind == Bars {
		out.WriteString(text.Indent(s.Chart.bars(), "  "))
	}
	if s.Table != nil {
		out.WriteString(text.Indent(s.Table.text(), "  "))
	}
	for _, listing := range s.Listings {
		out.WriteString(text.Wrap(listing.Caption, width, "  ", "  ") + text.Indent(text.Text(listing.Text), "    "))
	}
	for _, note := range s.Notes {
		out.WriteString(text.Wrap(note, width, "  ", "  "))
	}
	return out.String()
}

func (t *Table) text() string {
	var head []string
	var numeric []int
	for index, column := range t.Columns {
		head = append(head, column.Title)
		if column.Numeric {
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
