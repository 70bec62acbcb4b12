// Package paper makes a print-and-play PDF: the rulebook, and then the cards, tiles, tokens and
// boards at their true size, with marks to cut by.
//
// Each PDF holds a list of what is in the box, which [ReadManifest] reads back, so that a later
// printing can be only of what has changed.
package paper

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/art"
	"houserules/runtime/publish/kit"
	"houserules/runtime/publish/rulebook"
)

// Sizes holds the sizes of paper, by their names.
var Sizes = map[string]art.Point{"a4": {X: 210, Y: 297}, "letter": {X: 215.9, Y: 279.4}}

// printable is the part of a page that components may fill. It fits both sizes of paper, so
// that each has the same pages.
var printable = art.Point{X: 189, Y: 264}

// Options say what to print, and on what.
type Options struct {
	// Paper is one of [Sizes].
	Paper art.Point
	// Backs puts a page of backs after each page of cards or tiles, for printing on both sides.
	Backs bool
	// Update, if set, limits the components to those that an earlier printing lacks.
	Update *kit.Update
}

// Result describes a PDF that has been written.
type Result struct {
	Pages int
	// Problems says what could not be printed as it was written.
	Problems []string
}

// Write writes the PDF for a kit.
func Write(out io.Writer, box *kit.Kit, options Options) (Result, error) {
	book, err := rulebook.New(box)
	if err != nil {
		return Result{}, err
	}
	d := newDocument(box, options)
	markdown, printed := book.Markdown(), box
	if options.Update != nil {
		markdown = rulebook.Instructions(*options.Update) + markdown
		printed = options.Update.Print
	}
	// Cards are drawn first, so that a problem is reported with the card that has it.
	sheets := d.drawCards(printed)
	d.addRules(markdown)
	for _, cards := range sheets {
		d.addCards(cards)
	}
	d.addTokens(printed.Tokens)
	for _, board := range printed.Boards {
		d.addBoard(board)
	}
	d.addTallySheet(box)
	err = d.pdf.Output(out)
	return Result{Pages: d.pdf.PageCount(), Problems: d.artist.Problems()}, err
}

// document is a PDF being made.
type document struct {
	Options
	pdf    *fpdf.Fpdf
	artist art.Artist
	// title is the game's, and ruleSet names the rule set on each page.
	title, ruleSet string
}

const fontName = "dejavu"

func newDocument(box *kit.Kit, options Options) *document {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: options.Paper.X, Ht: options.Paper.Y}})
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetLineJoinStyle("round")
	pdf.AddUTF8FontFromBytes(fontName, "", slices.Clone(art.FontFile(false)))
	pdf.AddUTF8FontFromBytes(fontName, "B", slices.Clone(art.FontFile(true)))
	// With fixed dates and order, the same rule set gives the same bytes.
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.SetCatalogSort(true)
	pdf.SetXmpMetadata(metadataOf(box.Manifest()))
	d := &document{Options: options, pdf: pdf, title: cmp.Or(box.Game.About().Title, box.Game.Name())}
	d.ruleSet = fmt.Sprintf("%s, for %s (rules %s)", box.Title(), box.Scope(), box.Game.Fingerprint())
	pdf.SetTitle(d.artist.Printable(box.Title(), false, "the name of the rule set"), true)
	return d
}

// addPage starts a page, and writes up its left edge what it holds and which rule set it is of.
func (d *document) addPage(contents string) {
	const fromEdge = 6.8
	d.pdf.AddPage()
	font := art.Font{Size: 6.5}
	caption := fmt.Sprintf("Page %d · %s · %s", d.pdf.PageNo(), contents, d.ruleSet)
	caption = d.artist.Printable(caption, false, "the name of the rule set")
	start := art.Point{X: fromEdge, Y: (d.Paper.Y + printable.Y) / 2}
	if width := d.artist.Width(caption, font); width > printable.Y {
		font.Size *= printable.Y / width
	}
	d.pdf.TransformBegin()
	d.pdf.TransformRotate(90, start.X, start.Y)
	d.label(art.Label{At: start, Text: caption, Font: font, Colour: art.Grey})
	d.pdf.TransformEnd()
}

// place copies a drawing with its top left corner at a point.
func (d *document) place(drawing *art.Drawing, at art.Point) {
	d.pdf.TransformBegin()
	d.pdf.TransformTranslate(at.X, at.Y)
	for _, path := range drawing.Paths {
		d.path(path)
	}
	for _, label := range drawing.Labels {
		d.label(label)
	}
	d.pdf.TransformEnd()
}

func (d *document) path(path art.Path) {
	d.pdf.SetDrawColor(path.Stroke.RGB())
	d.pdf.SetLineWidth(path.Width)
	d.pdf.MoveTo(path.Points[0].X, path.Points[0].Y)
	for _, point := range path.Points[1:] {
		d.pdf.LineTo(point.X, point.Y)
	}
	if len(path.Points) > 2 {
		d.pdf.ClosePath()
	}
	if path.Fill == "" {
		d.pdf.DrawPath("D")
		return
	}
	d.pdf.SetFillColor(path.Fill.RGB())
	d.pdf.DrawPath("DF")
}

func (d *document) line(from, to art.Point, colour picture.Colour, width float64) {
	d.path(art.Path{Points: []art.Point{from, to}, Stroke: colour, Width: width})
}

func (d *document) label(label art.Label) {
	style := ""
	if label.Font.Bold {
		style = "B"
	}
	d.pdf.SetFont(fontName, style, label.Font.Size)
	// Text takes the fill colour. fpdf's own memory of it is wrong once a transformation has ended.
	d.pdf.SetFillColor(label.Colour.RGB())
	d.pdf.SetTextColor(label.Colour.RGB())
	d.pdf.Text(label.At.X, label.At.Y, label.Text)
}
