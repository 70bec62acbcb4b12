package paper_test

import (
	"bytes"
	"compress/zlib"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"houserules/runtime/publish/art"
)

// piece is one drawing that was placed on a page. Its size is that of its first path, in millimetres.
type piece struct {
	at, size art.Point
	texts    []string
}

// text joins what is printed, without the spaces, which wrapping may have changed.
func (p piece) text() string { return squeeze(strings.Join(p.texts, "")) }

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// page is what a page of a PDF draws. Its first text is the caption.
type page struct {
	texts  []string
	pieces []piece
}

var (
	contentStream = regexp.MustCompile(`/Contents \d+ 0 R>>\nendobj\n\d+ 0 obj\n<</Filter /FlateDecode /Length (\d+)>>\nstream\n`)
	// operator matches a translation, a point of a path, its stroke, the end of a drawing, or some text.
	operator = regexp.MustCompile(`(?ms)^(?:1\.0+ 0\.0+ 0\.0+ 1\.0+ (\S+) (\S+) cm|(\S+) (\S+) [ml]|([SB])|(Q)|` +
		`(?:q [^\n]*?)?BT \S+ \S+ Td \((.*?)\) Tj ET(?: Q)?)$`)
	unescape = strings.NewReplacer(`\\`, `\`, `\(`, `(`, `\)`, `)`, `\r`, "\r")
)

func millimetres(points string) float64 {
	value, _ := strconv.ParseFloat(points, 64)
	return value * 25.4 / 72
}

// readPDF reads back the pages of a PDF from its bytes.
func readPDF(t *testing.T, pdf []byte) []page {
	var pages []page
	for _, found := range contentStream.FindAllSubmatchIndex(pdf, -1) {
		inflater, err := zlib.NewReader(bytes.NewReader(pdf[found[1]:]))
		require.NoError(t, err)
		content, err := io.ReadAll(inflater)
		require.NoError(t, err)
		pages = append(pages, readPage(content))
	}
	require.NotEmpty(t, pages)
	return pages
}

func readPage(content []byte) page {
	var read page
	var current *piece
	var points []art.Point
	for _, op := range operator.FindAllStringSubmatch(string(content), -1) {
		switch {
		case op[1] != "":
			current, points = &piece{at: art.Point{X: millimetres(op[1]), Y: -millimetres(op[2])}}, nil
		case op[3] != "":
			points = append(points, art.Point{X: millimetres(op[3]), Y: millimetres(op[4])})
		case op[5] != "" && current != nil && current.size == art.Point{}:
			for _, a := range points {
				for _, b := range points {
					current.size = art.Point{X: max(current.size.X, a.X-b.X), Y: max(current.size.Y, a.Y-b.Y)}
				}
			}
		case op[6] != "" && current != nil:
			read.pieces, current = append(read.pieces, *current), nil
		case op[7] != "":
			text := decode(unescape.Replace(op[7]))
			read.texts = append(read.texts, text)
			if current != nil {
				current.texts = append(current.texts, text)
			}
		}
	}
	return read
}

func decode(bigEndian string) string {
	var units []uint16
	for i := 0; i+1 < len(bigEndian); i += 2 {
		units = append(units, uint16(bigEndian[i])<<8|uint16(bigEndian[i+1]))
	}
	return string(utf16.Decode(units))
}
