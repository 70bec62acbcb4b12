package text

import (
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file that is in UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
func Decode(data []byte) string {
	var unmarked encoding.Encoding = charmap.Windows1252
	if utf8.Valid(data) {
		unmarked = unicode.UTF8
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data) // bad bytes become U+FFFD
	return string(decoded)
}
