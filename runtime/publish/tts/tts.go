// Package tts writes the images that Tabletop Simulator and Screentop import: sheets of cards,
// their backs, and boards.
//
// A sheet is a grid with no gaps, read across and then down. Tabletop Simulator shows its last
// cell in place of any card in another player's hand, so that cell always holds the back.
package tts

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/publish/art"
	"houserules/runtime/publish/kit"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/text"
	"houserules/runtime/text/lazy"
)

// The limits of a sheet.
const (
	mostColumns = 10
	mostRows    = 7
	// fewestAcross keeps a sheet a grid, however few cards it has.
	fewestAcross = 2
	mostPixels   = 4096
	// finest is the most pixels to a millimetre, about 250 to an inch.
	finest = 10
)

// IndexFile names the file that holds [Result.Index].
const IndexFile = "import.txt"

// DeckImage is one image of cards, with the numbers to type in.
type DeckImage struct {
	Face, Back            string
	Width, Height, Number int
}

// Result describes the files that have been written.
type Result struct {
	Sheets []DeckImage
	Boards []string
	// Index lists them for people.
	Index string
	// Problems says what could not be drawn as it was written.
	Problems []string
}

// exporter writes the images of one kit.
type exporter struct {
	Result
	folder  string
	artist  art.Artist
	painter painter
	// taken holds the names of the files so far.
	taken map[string]bool
}

// Write writes a kit's images into a folder, which it creates if need be.
func Write(folder string, box *kit.Kit) (Result, error) {
	err := os.MkdirAll(folder, 0o777)
	if err != nil {
		return Result{}, err
	}
	e := &exporter{folder: folder, taken: map[string]bool{}}
	title := cmp.Or(box.Game.About().Title, box.Game.Name())
	for _, deck := range box.Decks {
		err = e.writeDeck(deck.Name, e.artist.Deck(box, deck), e.artist.Back(title, deck.Shape))
		if err != nil {
			return Result{}, err
		}
	}
	if tokens := e.artist.Tokens(box.Tokens); len(tokens) > 0 {
		err = e.writeDeck("tokens", tokens, &art.Drawing{Size: tokens[0].Size})
		if err != nil {
			return Result{}, err
		}
	}
	for _, board := range box.Boards {
		err = e.writeBoard(board)
		if err != nil {
			return Result{}, err
		}
	}
	e.Index, e.Problems = e.index(box), e.artist.Problems()
	return e.Result, atomicfile.Write(filepath.Join(folder, IndexFile), []byte(e.Index))
}

func (e *exporter) writeDeck(name string, fronts []*art.Drawing, back *art.Drawing) error {
	backFile, err := e.writeImage(name+"-back", e.painter.paint(back, finest))
	if err != nil {
		return err
	}
	number, perSheet := 0, mostColumns*mostRows-1
	for len(fronts) > perSheet && len(fronts)%perSheet == 1 {
		perSheet-- // One card alone is no deck.
	}
	for cards := range slices.Chunk(fronts, perSheet) {
		number++
		sheet := DeckImage{Back: backFile, Number: len(cards)}
		sheet.Width, sheet.Height = gridFor(len(cards) + 1)
		sheet.Face, err = e.writeImage(name+"-"+strconv.Itoa(number), e.paintSheet(sheet, cards, back))
		if err != nil {
			return err
		}
		e.Sheets = append(e.Sheets, sheet)
	}
	return nil
}

// gridFor returns a grid for some cells that is about as wide as it is high.
func gridFor(cells int) (columns, rows int) {
	columns = fewestAcross
	for columns < mostColumns && columns*min(columns, mostRows) < cells {
		columns++
	}
	return columns, max((cells+columns-1)/columns, fewestAcross)
}

func (e *exporter) paintSheet(sheet DeckImage, cards []*art.Drawing, back *art.Drawing) image.Image {
	scale := min(finest, float64(mostPixels/sheet.Width)/back.Size.X, float64(mostPixels/sheet.Height)/back.Size.Y)
	cell := pixels(back.Size, scale)
	whole := image.NewRGBA(image.Rect(0, 0, sheet.Width*cell.X, sheet.Height*cell.Y))
	draw.Draw(whole, whole.Bounds(), image.White, image.Point{}, draw.Src)
	put := func(index int, card image.Image) {
		corner := image.Pt(index%sheet.Width*cell.X, index/sheet.Width*cell.Y)
		draw.Draw(whole, card.Bounds().Add(corner), card, image.Point{}, draw.Src)
	}
	var painted image.Image
	for i, card := range cards {
		if i == 0 || card != cards[i-1] {
			painted = e.painter.paint(card, scale)
		}
		put(i, painted)
	}
	put(sheet.Width*sheet.Height-1, e.painter.paint(back, scale))
	return whole
}

func (e *exporter) writeBoard(board kit.Board) error {
	drawing := e.artist.Board(board)
	if drawing == nil {
		return nil
	}
	scale := min(finest, mostPixels/max(drawing.Size.X, drawing.Size.Y))
	file, err := e.writeImage("board-"+board.Label+"-"+board.Users, e.painter.paint(drawing, scale))
	e.Boards = append(e.Boards, file)
	return err
}

var unsafeInName = lazy.Regexp(`[^\pL\pN]+`)

// writeImage writes an image under a name that is safe and not yet taken, and returns that.
func (e *exporter) writeImage(name string, picture image.Image) (string, error) {
	name = strings.Trim(unsafeInName().ReplaceAllString(strings.ToLower(name), "-"), "-")
	file := name + ".png"
	for number := 2; e.taken[file]; number++ {
		file = fmt.Sprintf("%s_%d.png", name, number)
	}
	e.taken[file] = true
	out, err := atomicfile.Create(filepath.Join(e.folder, file))
	if err != nil {
		return "", err
	}
	defer out.Discard()
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, picture)
	if err != nil {
		return "", err
	}
	return file, out.Commit()
}

func (e *exporter) index(box *kit.Kit) string {
	index := text.Line(fmt.Sprintf("%s, for %s.", box.Title(), box.Scope())) + "\n"
	if len(e.Sheets) > 0 {
		rows := [][]string{{"Face", "Back", "Width", "Height", "Number"}}
		for _, s := range e.Sheets {
			numbers := []string{strconv.Itoa(s.Width), strconv.Itoa(s.Height), strconv.Itoa(s.Number)}
			rows = append(rows, append([]string{s.Face, s.Back}, numbers...))
		}
		index += "\n" + text.Columns(rows, 2, 3, 4) + "\n" +
			"Tabletop Simulator: for each row, choose Objects > Components > Custom > Deck.\n" +
			"Screentop: add each face as an asset, with Width columns and Height rows.\n"
	}
	if len(e.Boards) > 0 {
		index += "Boards: " + text.List(e.Boards) + ".\n"
	}
	return index
}
