package sheet

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"

	"houserules/runtime/text"
)

const (
	byteOrderMark = "\ufeff"
	endOfFileMark = "\x1a"
)

var newlines = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// decode returns data as UTF-8 with \n at the ends of lines.
func (r *reader) decode(data []byte) (string, error) {
	text := string(data)
	name, coding := detectEncoding(data)
	if coding != nil {
		r.notef("The file was read as %s.", name)
		text, _ = coding.NewDecoder().String(text) // what it cannot decode becomes U+FFFD
	}
	text = newlines.Replace(strings.TrimRight(strings.TrimLeft(text, byteOrderMark), endOfFileMark))

	line := 1
	for i, char := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		if char == 0 || (char == utf8.RuneError && (coding != nil || size == 1)) {
			err := r.failf(`Save the sheet as "CSV UTF-8" or XLSX.`, "this line is not text in %s, as the file seems to be", name)
			err.Line = line
			return "", err
		}
		if char == '\n' {
			line++
		}
	}
	return text, nil
}

// detectEncoding returns a nil encoding for UTF-8.
func detectEncoding(data []byte) (string, encoding.Encoding) {
	var zeros [2]int // at even and at odd offsets
	sample := data[:min(len(data), 256)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"):
		return "UTF-16", utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case zeros[1] > len(sample)/4:
		return "UTF-16", utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case zeros[0] > len(sample)/4:
		return "UTF-16", utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	case utf8.Valid(data), starts(byteOrderMark), mostlyUTF8(data):
		return "UTF-8", nil
	}
	return "Windows-1252", charmap.Windows1252
}

// mostlyUTF8 tells damaged UTF-8, whose good accents Windows-1252 would garble, from
// Windows-1252 that holds a valid UTF-8 sequence by chance.
func mostlyUTF8(data []byte) bool {
	good, bad := 0, 0
	for _, char := range string(data) {
		if char == utf8.RuneError {
			bad++
		} else if char > unicode.MaxASCII {
			good++
		}
	}
	return good*10 >= bad
}

// tidy gives one spelling to cells that look the same: it trims unseen characters, composes
// accents, and takes off the apostrophe that text.Cell puts before a formula.
func tidy(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
	if bare, ok := strings.CutPrefix(cell, "'"); ok && text.Cell(bare) == cell {
		cell = strings.TrimSpace(bare)
	}
	if strings.Contains(cell, "\r") {
		cell = newlines.Replace(cell)
	}
	return norm.NFC.String(cell)
}

// appendRecord tidies the cells of rec, and adds it unless it is blank.
func appendRecord(records []record, rec record) []record {
	used := 0
	for i, cell := range rec.cells {
		if rec.cells[i] = tidy(cell); rec.cells[i] != "" {
			used = i + 1
		}
	}
	if rec.cells = rec.cells[:used]; used == 0 {
		return records
	}
	return append(records, rec)
}
