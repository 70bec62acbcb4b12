package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"houserules/runtime/text/lazy"
)

// exactDigits is the most digits of a whole number that a Lua number always keeps.
const exactDigits = 15

// ParseCell reads text as a value for a column of type t: nil if it is blank, or else a
// string, a float64 or a bool. The error says what was expected, and names no place.
func ParseCell(text string, t Type) (any, error) {
	text = tidy(text)
	if t == Auto {
		t = typeOf(text)
		if t == Number && (isCode(text) || strings.Contains(text, ",")) {
			t = Text
		}
	}
	return parse(text, t, marks{point: true})
}

func parse(text string, t Type, m marks) (any, error) {
	switch {
	case text == "":
		return nil, nil
	case t == Number:
		return parseNumber(text, m)
	case t == Boolean:
		if value, ok := truthWords[strings.ToLower(text)]; ok {
			return value, nil
		}
		if value, ok := truthMarks[strings.ToLower(text)]; ok {
			return value, nil
		}
		return nil, fmt.Errorf("expected true, false, yes or no, but found %s", quote(text))
	}
	return text, nil
}

// truthWords make a column boolean. Those in other languages are what spreadsheets there
// write for TRUE and FALSE, and count only in capitals.
var truthWords = map[string]bool{
	"true": true, "false": false, "yes": true, "no": false,
	"wahr": true, "falsch": false, "vrai": true, "faux": false, "waar": true, "onwaar": false,
	"verdadero": true, "verdadeiro": true, "vero": true, "falso": false,
}

// truthMarks are read in a column that is declared boolean.
var truthMarks = map[string]bool{
	"1": true, "0": false, "y": true, "n": false, "t": true, "f": false, "x": true, "✓": true, "on": true, "off": false,
}

// typeOf returns the type that a cell suggests, or Auto for a blank one.
func typeOf(text string) Type {
	if text == "" {
		return Auto
	}
	switch lower := strings.ToLower(text); lower {
	case "true", "false", "yes", "no":
		return Boolean
	default:
		if _, ok := truthWords[lower]; ok && text == strings.ToUpper(text) {
			return Boolean
		}
	}
	if isNumeral(text) {
		return Number
	}
	return Text
}

// marks says which characters a file uses before decimals.
type marks struct{ point, comma bool }

// notation is a way to write numbers.
type notation struct {
	pattern func() *regexp.Regexp
	toPlain *strings.Replacer
}

func newNotation(decimal, thousands string) notation {
	groups := []string{thousands, " ", "\u00a0", "\u202f", "\u2009", "'", "’"}
	replace := []string{decimal, ".", "−", "-", "–", "-"}
	for _, group := range groups {
		replace = append(replace, group, "")
	}
	whole := `(\d+|[1-9]\d{0,2}([` + strings.Join(groups, "") + `]\d{3})+)`
	fraction := `[` + decimal + `]\d+`
	return notation{
		lazy.Regexp(`^[-+−–]?(` + whole + `(` + fraction + `)?|` + fraction + `)([eE][-+]?\d{1,3})?$`),
		strings.NewReplacer(replace...),
	}
}

var withPoint, withComma = newNotation(".", ","), newNotation(",", ".")

func (n notation) read(text string) (float64, bool) {
	if whole, err := strconv.ParseUint(text, 10, 32); err == nil {
		return float64(whole), true
	}
	text = width.Fold.String(text) // digits typed on an East Asian keyboard
	if text == "" || text[len(text)-1] < '0' || text[len(text)-1] > '9' || !n.pattern().MatchString(text) {
		return 0, false
	}
	value, err := strconv.ParseFloat(n.toPlain.Replace(text), 64)
	if value == 0 {
		value = 0 // not -0
	}
	return value, err == nil
}

// notations says how text can be read as a number.
func notations(text string) (m marks) {
	_, m.point = withPoint.read(text)
	_, m.comma = withComma.read(text)
	return m
}

func isNumeral(text string) bool { return notations(text) != marks{} }

// isCode reports whether text is digits that a number would not keep, such as 007.
func isCode(text string) bool {
	return len(text) > 1 && (text[0] == '0' || len(text) > exactDigits) && strings.Trim(text, "0123456789") == ""
}

// parseNumber reads text in whichever notation fits. Where both do, as for 1,234, the file
// must use just one of them.
func parseNumber(text string, m marks) (any, error) {
	pointed, isPointed := withPoint.read(text)
	commaed, isCommaed := withComma.read(text)
	switch {
	case !isPointed && !isCommaed:
		return nil, fmt.Errorf("expected a number, but found %s", quote(text))
	case !isCommaed || (isPointed && pointed == commaed):
		return pointed, nil
	case !isPointed || m == marks{comma: true}:
		return commaed, nil
	case m == marks{point: true}:
		return pointed, nil
	}
	return nil, fmt.Errorf("%s could be %v or %v", quote(text), min(pointed, commaed), max(pointed, commaed))
}
