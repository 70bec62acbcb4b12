package picture

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
)

// Display is what a game says about how it looks. The zero value asks for the defaults.
//
// A word is the name of a card, field or component, a seat such as "P1", or any text that a
// field, mark or die can show.
type Display struct {
	// ColourFields and CornerFields name fields. A card takes its colour, and its main number,
	// from the first of each that it has.
	ColourFields, CornerFields []string
	// Colours, Symbols and Names give a word its colour, its symbol, and the name to show for it.
	Colours        map[string]Colour
	Symbols, Names map[string]string
	// Hidden names the components, and HiddenFields the fields, that are not worth drawing.
	Hidden, HiddenFields []string
	// Dice names the marks that count, on each face, the dice that show it.
	Dice []string
	// Log holds the sentence for a change to a component, by its name. An empty one says nothing.
	Log map[string]string
	// Texts replaces the text of some cards, by their index in the layout's faces.
	Texts map[int]string
	// Params holds the params' values, which card text may quote.
	Params map[string]string
	// Pieces counts the loose pieces that play on paper needs, by their names.
	Pieces map[string]int
	// Shapes says how to print a deck, by its name: one of [Shapes].
	Shapes map[string]string
}

// Shapes are the ways to print a card.
var Shapes = []string{"card", "square", "hex"}

// The fields that have a place of their own on a card.
const (
	nameField  = "name"
	shortField = "short"
	textField  = "text"
)

var (
	defaultColourFields = []string{"suit", "family", "colour", "color"}
	defaultCornerFields = []string{"value", "rank", "worth", "points", "cost"}
	suitSymbols         = map[string]string{"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
	suitColours         = map[string]string{"clubs": "black", "diamonds": "red", "hearts": "red", "spades": "black"}
	// playingCardFields are those that a name such as "king of hearts" already gives.
	playingCardFields = []string{"rank", "face", "colour"}
)

// Style is a game's hints, applied to its cards. It is safe for concurrent use.
type Style struct {
	hints Display
	faces []Face
	// chosen holds the colours of the seats, and of the words that cards are coloured by.
	chosen map[string]Colour
}

// NewStyle applies hints to a layout.
func NewStyle(layout *table.Layout, hints Display) *Style {
	s := &Style{hints: hints, chosen: map[string]Colour{}}
	cards := make([]Fields, len(layout.Faces))
	for i, face := range layout.Faces {
		cards[i] = Fields{layout.Fields, face.Values}
	}
	s.colourSuits(cards)
	for seat := range layout.Seats {
		s.chosen[table.SeatLabel(seat)] = paletteColour(seat)
	}
	set := s.survey(cards)
	for i, face := range layout.Faces {
		template, replaced := hints.Texts[i]
		if !replaced {
			template = FieldText(cards[i].Get(textField))
		}
		s.faces = append(s.faces, s.newFace(face.Name, template, cards[i], set))
	}
	return s
}

// colourSuits gives each suit that has no colour one that no other suit has, while the palette lasts.
func (s *Style) colourSuits(cards []Fields) {
	var plain []string
	taken := map[Colour]bool{}
	for _, card := range cards {
		suit, _ := s.suitOf(card)
		if _, met := s.chosen[suit]; met || suit == "" {
			continue
		}
		s.chosen[suit] = s.Colour(suit)
		taken[s.chosen[suit]] = true
		if s.chosen[suit] == "" {
			plain = append(plain, suit)
		}
	}
	next := 0
	for _, suit := range plain {
		for next < len(palette) && taken[paletteColour(next)] {
			next++
		}
		s.chosen[suit] = paletteColour(next)
		next++
	}
}

// cardSet is what a card's face depends on among the cards beside it.
type cardSet struct {
	// cornerFields are those that may give a card its main number, the first choice first.
	cornerFields []string
	// shared holds the words that are found in more than one field.
	shared map[string]bool
}

// survey prefers the default corner field that most cards have, so that their corners mean the same.
func (s *Style) survey(cards []Fields) cardSet {
	set := cardSet{cornerFields: s.hints.CornerFields, shared: map[string]bool{}}
	uses, fieldOf := map[string]int{}, map[string]string{}
	for _, card := range cards {
		for field, value := range card.All {
			uses[field]++
			if value.Kind != table.KindText {
				continue
			}
			if earlier, met := fieldOf[value.Text]; met && earlier != field {
				set.shared[value.Text] = true
			}
			fieldOf[value.Text] = field
		}
	}
	if set.cornerFields == nil {
		set.cornerFields = slices.Clone(defaultCornerFields)
		slices.SortStableFunc(set.cornerFields, func(a, b string) int { return uses[b] - uses[a] })
	}
	return set
}

// Display returns the hints that the style was made from. Callers must not change them.
func (s *Style) Display() Display { return s.hints }

// Face returns what is printed on a card, by its index in the layout's faces.
func (s *Style) Face(index int) Face { return s.faces[index] }

// FacesOf returns what would be printed on cards that are not on the table, such as a sheet's rows.
func (s *Style) FacesOf(labels []string, cards []Fields) []Face {
	faces, set := make([]Face, len(cards)), s.survey(cards)
	for i, card := range cards {
		faces[i] = s.newFace(labels[i], FieldText(card.Get(textField)), card, set)
	}
	return faces
}

// lookUp finds a word as it is written, or else in lower case.
func lookUp[T comparable](words map[string]T, word string) T {
	return cmp.Or(words[word], words[strings.ToLower(word)])
}

// Colour returns a word's colour, if it has one.
func (s *Style) Colour(word string) Colour {
	named := cmp.Or(lookUp(suitColours, word), word)
	return cmp.Or(lookUp(s.hints.Colours, word), s.chosen[word], lookUp(namedColours, named))
}

// SeatColour returns a seat's colour.
func (s *Style) SeatColour(seat int) Colour { return s.Colour(table.SeatLabel(seat)) }

// Name returns the name to show for a word.
func (s *Style) Name(word string) string { return cmp.Or(s.hints.Names[word], word) }

// Badge returns a word with its symbol and colour.
func (s *Style) Badge(word string) Badge {
	return Badge{Text: s.Name(word), Symbol: s.symbol(word), Colour: s.Colour(word)}
}

// OwnedBadge is [Style.Badge] for a token or other component, which may be a seat's.
func (s *Style) OwnedBadge(identity table.Identity) Badge {
	badge := s.Badge(identity.Name)
	if identity.Owner == table.NoSeat {
		return badge
	}
	badge.Text = table.Identity{Name: badge.Text, Owner: identity.Owner}.Label()
	badge.Colour = s.SeatColour(identity.Owner)
	if badge.Symbol != "" {
		badge.Symbol += strconv.Itoa(identity.Owner + 1)
	}
	return badge
}

// Hides reports whether the hints leave out the component of a name.
func (s *Style) Hides(name string) bool { return slices.Contains(s.hints.Hidden, name) }

func (s *Style) countsDice(mark string) bool { return slices.Contains(s.hints.Dice, mark) }

func (s *Style) symbol(word string) string {
	return cmp.Or(lookUp(s.hints.Symbols, word), lookUp(suitSymbols, word))
}

// valueBadge shows a field or a mark with its value, which reads as label. If mayStandAlone is set,
// a word that has a symbol or a name of its own does so, unless the game has named the field too.
func (s *Style) valueBadge(name string, value table.Value, label string, mayStandAlone bool) Badge {
	badge := s.Badge(name)
	isWord := value.Kind == table.KindText
	switch {
	case value == table.BoolValue(true):
		return badge
	case isWord && mayStandAlone && s.Name(name) == name && (s.symbol(label) != "" || s.Name(label) != label):
		return s.Badge(label)
	case isWord || value.Kind == table.KindSeat:
		badge.Colour = cmp.Or(s.Colour(label), badge.Colour)
	}
	if badge.Symbol != "" {
		badge.Symbol += label
	} else if isWord {
		badge.Symbol = s.symbol(label)
	}
	if isWord {
		label = s.Name(label)
	}
	badge.Text += " " + label
	return badge
}

// suitOf returns the word that colours a card, and its field. A field that is true gives its own name.
func (s *Style) suitOf(card Fields) (suit, field string) {
	fields := s.hints.ColourFields
	if fields == nil {
		fields = defaultColourFields
	}
	for _, field := range fields {
		value := card.Get(field)
		if value == table.BoolValue(true) {
			return field, field
		}
		if isSet(value) {
			return FieldText(value), field
		}
	}
	return "", ""
}

// cornerOf returns a card's main number, and its field.
func (set cardSet) cornerOf(card Fields) (corner, field string) {
	for _, field := range set.cornerFields {
		if isSet(card.Get(field)) {
			return FieldText(card.Get(field)), field
		}
	}
	return "", ""
}

func (s *Style) newFace(name, template string, card Fields, set cardSet) Face {
	ownName := cmp.Or(FieldText(card.Get(nameField)), name)
	suit, suitField := s.suitOf(card)
	corner, cornerField := set.cornerOf(card)
	face := Face{
		Name: name, Brief: name, Corner: s.Name(corner), CornerName: s.Name(cornerField),
		Suit: s.Name(suit), Colour: cmp.Or(s.hints.Colours[name], lookUp(s.hints.Colours, ownName), s.Colour(suit)),
		Symbol: cmp.Or(s.symbol(name), s.symbol(ownName), s.symbol(suit)),
	}
	// A number that has a name of its own, as 13 has K, is taken to be in the card's name.
	inName := face.Corner != corner || slices.Contains(strings.Fields(name), corner)
	if s.hints.CornerFields != nil && corner != "" && !inName {
		face.Brief += " " + corner
	}
	face.Short = cmp.Or(FieldText(card.Get(shortField)), face.Brief)
	if s.hints.ColourFields != nil && !Mentions(name, face.Suit) {
		face.Brief += " (" + face.Suit + ")"
	}
	shown := []string{nameField, shortField, textField, suitField, cornerField}
	if lookUp(suitSymbols, suit) != "" && Mentions(ownName, suit) {
		shown = append(shown, playingCardFields...)
	}
	face.Text = fill(template, func(word string) (string, bool) {
		value := card.Get(word)
		if value.Kind == table.None {
			param, found := s.hints.Params[word]
			return param, found
		}
		shown = append(shown, word)
		return FieldText(value), true
	})
	for field, value := range card.All {
		if isSet(value) && !slices.Contains(shown, field) && !slices.Contains(s.hints.HiddenFields, field) {
			// Only a word that describes the card, as one in its name does, is clear without its field.
			describes := slices.Contains(strings.Fields(ownName), value.Text) && !set.shared[value.Text]
			face.Fields = append(face.Fields, s.valueBadge(field, value, FieldText(value), describes))
		}
	}
	return face
}

// Mentions reports whether a name holds a word, in any letter case.
func Mentions(name, word string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(word))
}

var quoted = regexp.MustCompile(`\{[^{}]+\}`)

// Quotes lists the words that a template quotes in braces.
func Quotes(template string) []string {
	words := quoted.FindAllString(template, -1)
	for i, quote := range words {
		words[i] = quote[1 : len(quote)-1]
	}
	return words
}

// fill replaces each {word} in a template that lookup knows, and leaves the others as they are.
func fill(template string, lookup func(word string) (string, bool)) string {
	return quoted.ReplaceAllStringFunc(template, func(quote string) string {
		value, found := lookup(quote[1 : len(quote)-1])
		if !found {
			return quote
		}
		return value
	})
}
