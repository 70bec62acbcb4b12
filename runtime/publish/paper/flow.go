package paper

import (
	"strings"

	"houserules/runtime/publish/art"
)

// The measures of a page of text.
const (
	textWidth  = 174.0
	textMargin = 16.0
	columnGap  = 3.0
)

var (
	bodyFont     = art.Font{Size: 9}
	tableFont    = art.Font{Size: 8}
	headingFonts = []art.Font{{Size: 19, Bold: true}, {Size: 12.5, Bold: true}, {Size: 10, Bold: true}}
)

// run is printable text in one font.
type run struct {
	text string
	font art.Font
}

// flow writes lines of text down the pages.
type flow struct {
	d        *document
	contents string
	// left is the margin, and top the top of the next line.
	left, top float64
}

func (d *document) newFlow(contents string) *flow {
	d.addPage(contents)
	return &flow{d: d, contents: contents, left: (d.Paper.X - textWidth) / 2, top: textMargin}
}

// need starts a new page unless this one has some room left, or is empty.
func (f *flow) need(height float64) {
	if f.top+height > f.d.Paper.Y-textMargin && f.top > textMargin {
		f.d.addPage(f.contents)
		f.top = textMargin
	}
}

func (f *flow) plain(content string, font art.Font) []run {
	content = strings.ReplaceAll(content, "\n", " ")
	return []run{{f.d.artist.Printable(content, font.Bold, "the "+f.contents), font}}
}

func (f *flow) width(runs []run) float64 {
	width := 0.0
	for _, r := range runs {
		width += f.d.artist.Width(r.text, r.font)
	}
	return width
}

// words divides runs at their spaces, which stay with the word before. A word may span two fonts.
func words(runs []run) [][]run {
	var all [][]run
	ended := true
	for _, r := range runs {
		for piece := range strings.SplitAfterSeq(r.text, " ") {
			if piece == "" {
				continue
			}
			if ended {
				all = append(all, nil)
			}
			all[len(all)-1] = append(all[len(all)-1], run{piece, r.font})
			ended = strings.HasSuffix(piece, " ")
		}
	}
	return all
}

// breakLines fills lines of some width. It breaks a word only if that is wider than a line.
func (f *flow) breakLines(runs []run, width float64) [][]run {
	lines := [][]run{nil}
	used := 0.0
	add := func(r run) {
		line := &lines[len(lines)-1]
		if last := len(*line) - 1; last >= 0 && (*line)[last].font == r.font {
			(*line)[last].text += r.text
		} else {
			*line = append(*line, r)
		}
		used += f.width([]run{r})
	}
	for _, word := range words(runs) {
		if used > 0 && used+f.width(word) > width {
			lines, used = append(lines, nil), 0
		}
		for _, piece := range word {
			start, rest := f.d.artist.Split(piece.text, piece.font, width-used)
			for strings.TrimSpace(rest) != "" {
				add(run{start, piece.font})
				lines, used = append(lines, nil), 0
				start, rest = f.d.artist.Split(rest, piece.font, width)
			}
			add(run{start + rest, piece.font})
		}
	}
	return lines
}

// write draws one line whose top is at y.
func (f *flow) write(line []run, x, y float64) {
	for _, r := range line {
		if r.text != "" {
			at := art.Point{X: x, Y: y + r.font.Baseline()}
			f.d.label(art.Label{At: at, Text: r.text, Font: r.font, Colour: art.Black})
		}
		x += f.width([]run{r})
	}
}

// paragraph writes runs at an indent, and leaves a gap after them.
func (f *flow) paragraph(runs []run, indent float64) {
	if len(runs) == 0 {
		return
	}
	leading := runs[0].font.Leading() * 1.08
	for _, line := range f.breakLines(runs, textWidth-indent) {
		f.need(leading)
		f.write(line, f.left+indent, f.top)
		f.top += leading
	}
	f.top += 0.3 * leading
}

// table writes rows of cells, with a rule under each row. A row goes on over a page if it must.
func (f *flow) table(rows [][][]run) {
	const mostKeptTogether = 6
	widths, leading := f.columnWidths(rows), tableFont.Leading()
	for _, row := range rows {
		cells, height := make([][][]run, len(row)), 0
		for column, cell := range row {
			cells[column] = f.breakLines(cell, widths[column]-columnGap+0.01)
			height = max(height, len(cells[column]))
		}
		f.need(float64(min(height, mostKeptTogether)) * leading)
		for line := range height {
			f.need(leading)
			x := f.left
			for column, cell := range cells {
				if line < len(cell) {
					f.write(cell[line], x, f.top)
				}
				x += widths[column]
			}
			f.top += leading
		}
		f.top += 0.6
		f.d.line(art.Point{X: f.left, Y: f.top}, art.Point{X: f.left + textWidth, Y: f.top}, art.Faint, art.Hairline)
		f.top += 0.6
	}
	f.top += 2
}

// columnWidths gives the narrow columns all that they want, and the others equal shares of the rest.
func (f *flow) columnWidths(rows [][][]run) []float64 {
	var wanted []float64
	for _, row := range rows {
		for column, cell := range row {
			if column == len(wanted) {
				wanted = append(wanted, 0)
			}
			wanted[column] = max(wanted[column], f.width(cell)+columnGap)
		}
	}
	share := textWidth / float64(len(wanted))
	for range wanted {
		room, wide := textWidth, 0
		for _, width := range wanted {
			if width <= share {
				room -= width
			} else {
				wide++
			}
		}
		if wide > 0 {
			share = room / float64(wide)
		}
	}
	for column := range wanted {
		wanted[column] = min(wanted[column], share)
	}
	return wanted
}
