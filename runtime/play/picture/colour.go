package picture

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Colour is written as "#rrggbb". The empty colour is none.
type Colour string

// namedColours are all dark enough to carry white text.
var namedColours = map[string]Colour{
	"red": "#c62828", "orange": "#c75b00", "yellow": "#997400", "gold": "#997400", "green": "#2e7d32",
	"teal": "#00796b", "blue": "#1565c0", "purple": "#7b1fa2", "pink": "#c2357f", "brown": "#795030",
	"violet": "#7b1fa2", "black": "#263238", "grey": "#66727a", "gray": "#66727a", "white": "#757575",
}

// palette gives colours to seats, and to words that have none.
var palette = []string{"blue", "red", "green", "orange", "purple", "teal", "pink", "brown", "gold", "grey"}

var hexColour = regexp.MustCompile(`^#[0-9a-f]{6}$`)

// ParseColour reads one of [ColourNames], or "#rrggbb".
func ParseColour(name string) (Colour, bool) {
	name = strings.ToLower(name)
	if hexColour.MatchString(name) {
		return Colour(name), true
	}
	colour, found := namedColours[name]
	return colour, found
}

// ColourNames lists the colours that have names.
func ColourNames() []string { return slices.Sorted(maps.Keys(namedColours)) }

// RGB returns the colour's parts, from 0 to 255. No colour is black.
func (c Colour) RGB() (red, green, blue int) {
	bits, _ := strconv.ParseUint(strings.TrimPrefix(string(c), "#"), 16, 24)
	return int(bits >> 16), int(bits >> 8 & 0xff), int(bits & 0xff)
}

func paletteColour(index int) Colour { return namedColours[palette[index%len(palette)]] }
