package art

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// pointSize is the length of a point.
const pointSize = 25.4 / 72

// Font is DejaVu Sans at some size.
type Font struct {
	Size float64
	Bold bool
}

// Em returns the font's size as a length.
func (f Font) Em() float64 { return f.Size * pointSize }

// Leading returns the distance between two lines.
func (f Font) Leading() float64 { return 1.22 * f.Em() }

// Baseline returns the distance from the top of a line to its baseline.
func (f Font) Baseline() float64 { return 0.95 * f.Em() }

// FontFile returns a TrueType file. Callers must not change it.
func FontFile(bold bool) []byte {
	if bold {
		return dejavusansbold.TTF
	}
	return dejavusans.TTF
}

var typefaces = sync.OnceValue(func() map[bool]*sfnt.Font {
	parsed := map[bool]*sfnt.Font{}
	for _, bold := range []bool{false, true} {
		typeface, err := sfnt.Parse(FontFile(bold))
		if err != nil {
			panic(err) // The files are part of the program.
		}
		parsed[bold] = typeface
	}
	return parsed
})

// Typeface returns a parsed font.
func Typeface(bold bool) *sfnt.Font { return typefaces()[bold] }

type glyph struct {
	char rune
	bold bool
}

// Artist draws components. The zero value is ready to use, by one goroutine.
type Artist struct {
	cuts   []Cut
	buffer sfnt.Buffer
	// advances holds the width of each glyph in ems, or -1 if the font lacks it.
	advances map[glyph]float64
	// lacking holds each character that could not be drawn, and problems a sentence for each fault.
	lacking  map[rune]bool
	problems []string
}

// Problems says what could not be drawn as it was written.
func (a *Artist) Problems() []string { return a.problems }

func (a *Artist) report(format string, args ...any) {
	problem := fmt.Sprintf(format, args...)
	if !slices.Contains(a.problems, problem) {
		a.problems = append(a.problems, problem)
	}
}

func (a *Artist) advance(g glyph) float64 {
	if a.advances == nil {
		a.advances, a.lacking = map[glyph]float64{}, map[rune]bool{}
	}
	advance, measured := a.advances[g]
	if !measured {
		advance = a.measure(g)
		a.advances[g] = advance
	}
	return advance
}

// measure also refuses what a PDF's font cannot reach, and scripts whose letters would need to be
// joined or written from the right.
func (a *Artist) measure(g glyph) float64 {
	const (
		lastInPDF = 0xffff
		em        = fixed.Int26_6(1000 << 6)
	)
	typeface := Typeface(g.bold)
	index, err := typeface.GlyphIndex(&a.buffer, g.char)
	needsShaping := unicode.In(g.char, unicode.Arabic, unicode.Hebrew, unicode.Nko)
	if err != nil || index == 0 || g.char > lastInPDF || needsShaping {
		return -1
	}
	advance, err := typeface.GlyphAdvance(&a.buffer, index, em, font.HintingNone)
	if err != nil {
		return -1
	}
	return float64(advance) / float64(em)
}

// Printable returns text with a stand-in for each character that the font lacks, and reports
// those as being in what is named.
func (a *Artist) Printable(content string, bold bool, where string) string {
	return strings.Map(func(char rune) rune {
		switch {
		case char == '\n':
			return char
		case unicode.IsControl(char):
			return ' '
		case unicode.Is(unicode.Variation_Selector, char):
			return -1
		case a.advance(glyph{char, bold}) >= 0:
			return char
		case !a.lacking[char]:
			a.lacking[char] = true
			a.report("the font cannot print %#U, first met in %s; it is printed as %c",
				char, where, unicode.ReplacementChar)
		}
		return unicode.ReplacementChar
	}, norm.NFC.String(content))
}

// Width measures text that is printable.
func (a *Artist) Width(content string, f Font) float64 {
	width := 0.0
	for _, char := range content {
		width += max(a.advance(glyph{char, f.Bold}), 0)
	}
	return width * f.Em()
}

// Split divides a word after as much as fits a width, which is at least one character.
func (a *Artist) Split(word string, f Font, width float64) (start, rest string) {
	for i, char := range word {
		width -= a.Width(string(char), f)
		if width < 0 && i > 0 {
			return word[:i], word[i:]
		}
	}
	return word, ""
}
