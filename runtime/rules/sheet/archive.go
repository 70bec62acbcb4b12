package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// unpackedRatio times the limit on a file's size bounds a workbook once unpacked.
	unpackedRatio = 4
	// bytesPerCell is the least that a cell takes, in XML or in memory.
	bytesPerCell = 16
	// maxSharedText is far above what a spreadsheet allows in one cell.
	maxSharedText = 256 << 10
	saveAlone     = "Save the tab of cards alone, or as CSV."
)

func (w *workbook) unpackedLimit() int { return unpackedRatio * w.options.MaxBytes }

func (w *workbook) tooManyCells() error {
	return w.failf(saveAlone, "the workbook has too many cells, or too much text in them")
}

// checkArchive refuses a small file that would take much memory to read. The library fills
// in every blank cell before a far one, and copies a shared text into each cell that has it.
func (w *workbook) checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errors.New("it is damaged or cut short")
	}
	room := uint64(w.unpackedLimit())
	for _, part := range archive.File {
		if part.UncompressedSize64 > room { // package zip holds each part to its stated size
			return w.failf(saveAlone, "the workbook unpacks to more than %d bytes", w.unpackedLimit())
		}
		room -= part.UncompressedSize64
		content, err := part.Open()
		if err == nil {
			err = w.checkPart(content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkPart also notes any formula that has no result, which the library gives as a blank.
func (w *workbook) checkPart(content io.Reader) error {
	decoder := xml.NewDecoder(content)
	var cells, row, column int
	var textStart int64
	var awaitsResult bool
	for cells*bytesPerCell <= w.unpackedLimit() {
		token, _ := decoder.RawToken()
		switch element := token.(type) {
		case nil: // the end, or a part that is not XML
			return nil
		case xml.EndElement:
			w.lacksResults = w.lacksResults || awaitsResult && element.Name.Local == "c"
			if element.Name.Local == "si" && decoder.InputOffset()-textStart > maxSharedText {
				return w.failf("", "a cell has more than %d bytes of text", maxSharedText)
			}
		case xml.StartElement:
			switch element.Name.Local {
			case "si":
				textStart = decoder.InputOffset()
			case "row":
				number, err := strconv.Atoi(attribute(element, "r"))
				if err == nil && number <= row {
					return errors.New("its rows are out of order")
				}
				row, column = max(row+1, number), 0
			case "f", "v":
				awaitsResult = element.Name.Local == "f"
			case "c":
				awaitsResult = false
				far, _, _ := excelize.CellNameToCoordinates(attribute(element, "r"))
				cells += max(far-column, 1)
				column = max(far, column+1)
			case "mergeCell":
				cells += rangeOf(attribute(element, "ref")).area()
			}
		}
	}
	return w.tooManyCells()
}

func attribute(element xml.StartElement, name string) string {
	for _, each := range element.Attr {
		if each.Name.Local == name {
			return each.Value
		}
	}
	return ""
}

// cellRange is a rectangle of cells, counted from 1.
type cellRange struct{ left, top, right, bottom int }

func rangeOf(reference string) (c cellRange) {
	from, to, _ := strings.Cut(reference, ":")
	c.left, c.top, _ = excelize.CellNameToCoordinates(from)
	c.right, c.bottom, _ = excelize.CellNameToCoordinates(to)
	c.right, c.bottom = max(c.right, c.left), max(c.bottom, c.top)
	return c
}

func (c cellRange) area() int { return (c.right - c.left + 1) * (c.bottom - c.top + 1) }
