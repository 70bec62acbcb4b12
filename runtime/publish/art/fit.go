package art

import (
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/kit"
)

// smallestFont is the smallest size at which text can still be read.
const smallestFont = 5

// block is a paragraph to be centred in a box.
type block struct {
	text   string
	font   Font
	colour picture.Colour
	// ornament marks a block that says nothing new, and is left out where room is short.
	ornament bool
	// close marks a block that follows the one before with no gap.
	close bool
}

// Cut is some text that did not fit its component.
type Cut struct {
	// Where names the component, as in `the card "Spy"`.
	Where      string
	Paragraphs []string
}

// Cuts lays out a kit, and returns in full each text that had to be cut short.
func Cuts(box *kit.Kit) []Cut {
	var a Artist
	for _, deck := range box.Decks {
		a.Deck(box, deck)
	}
	a.Tokens(box.Tokens)
	for _, board := range box.Boards {
		a.Board(board)
	}
	return a.cuts
}

// setLine is one line of a block, with the room to leave above it.
type setLine struct {
	block
	gap float64
}

// wrap breaks text into lines. It reports whether it had to break a word.
func (a *Artist) wrap(content string, f Font, width float64) (lines []string, brokeWord bool) {
	for paragraph := range strings.SplitSeq(content, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && a.Width(line+" "+word, f) <= width {
				line += " " + word
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			start, rest := a.Split(word, f, width)
			for rest != "" {
				lines, brokeWord = append(lines, start), true
				start, rest = a.Split(rest, f, width)
			}
			line = start
		}
		lines = append(lines, line)
	}
	return lines, brokeWord
}

// balance narrows a few lines for as long as that needs no more, so that the last is not left short.
func (a *Artist) balance(b block, lines []string, width float64) []string {
	const mostBalanced, step = 4, 0.9
	for tries := 0; tries < 5 && len(lines) > 1 && len(lines) <= mostBalanced; tries++ {
		width *= step
		narrower, brokeWord := a.wrap(b.text, b.font, width)
		if brokeWord || len(narrower) > len(lines) {
			break
		}
		lines = narrower
	}
	return lines
}

// set breaks blocks into lines at some scale.
func (a *Artist) set(blocks []block, width, scale float64) (lines []setLine, brokeWord bool) {
	const blockGap = 1.2
	for i, b := range blocks {
		b.font.Size = max(b.font.Size*scale, smallestFont)
		texts, broke := a.wrap(b.text, b.font, width)
		brokeWord = brokeWord || broke
		if !broke {
			texts = a.balance(b, texts, width)
		}
		gap := min(float64(i), 1) * blockGap * scale
		if b.close {
			gap = 0
		}
		for _, b.text = range texts {
			lines = append(lines, setLine{b, gap})
			gap = 0
		}
	}
	return lines, brokeWord
}

func heightOf(lines []setLine) float64 {
	height := 0.0
	for _, line := range lines {
		height += line.gap + line.font.Leading()
	}
	return height
}

// fit centres blocks in a box, as large as they go. What does not fit even at the smallest size
// is cut short, and reported as being on what is named.
func (a *Artist) fit(d *Drawing, box Box, where string, blocks ...block) {
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return strings.TrimSpace(b.text) == "" })
	var whole []string
	for i := range blocks {
		if !blocks[i].ornament {
			whole = append(whole, blocks[i].text)
		}
		blocks[i].text = a.Printable(blocks[i].text, blocks[i].font.Bold, where)
	}
	lines := a.shrink(blocks, box)
	if heightOf(lines) > box.Height {
		a.report("the text of %s does not fit even at %d points, and is cut short", where, smallestFont)
		a.cuts = append(a.cuts, Cut{where, whole})
		lines = a.cutShort(lines, box)
	}
	top := box.Top + (box.Height-heightOf(lines))/2
	for _, line := range lines {
		top += line.gap
		at := Point{box.centre().X - a.Width(line.text, line.font)/2, top + line.font.Baseline()}
		d.Labels = append(d.Labels, Label{at, line.text, line.font, line.colour})
		top += line.font.Leading()
	}
}

// shrink sets blocks ever smaller until they fit a box with no word broken, or can get no smaller.
func (a *Artist) shrink(blocks []block, box Box) []setLine {
	const (
		steps           = 20
		ornamentsWithin = 7
	)
	var lines []setLine
	for step := range steps {
		if step == ornamentsWithin {
			blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.ornament })
		}
		var brokeWord bool
		lines, brokeWord = a.set(blocks, box.Width, 1-float64(step)/steps)
		if !brokeWord && heightOf(lines) <= box.Height {
			break
		}
	}
	return lines
}

func (a *Artist) cutShort(lines []setLine, box Box) []setLine {
	const ellipsis = "…"
	kept := 1
	for heightOf(lines[:kept]) <= box.Height && kept < len(lines) {
		kept++
	}
	lines = lines[:max(kept-1, 1)]
	last := &lines[len(lines)-1]
	start, _ := a.Split(last.text, last.font, box.Width-a.Width(ellipsis, last.font))
	last.text = start + ellipsis
	return lines
}
