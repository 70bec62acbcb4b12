package art

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/kit"
)

// frame returns a card or tile with a line to cut along, and a border in its colour.
func frame(shape kit.Outline, colour picture.Colour) *Drawing {
	d := &Drawing{Size: SizeOf(shape)}
	centre := Point{d.Size.X / 2, d.Size.Y / 2}
	inset := 1.8
	if shape == kit.Poker {
		inset = 3
	}
	d.Add(outline(shape == kit.Hex, centre, d.Size, 0), Faint, Hairline)
	if colour == "" {
		d.Add(outline(shape == kit.Hex, centre, d.Size, inset), Grey, 0.3)
	} else {
		d.Add(outline(shape == kit.Hex, centre, d.Size, inset), colour, 1)
	}
	return d
}

// cardLayout says where the parts of a card go, and how large its text may be.
type cardLayout struct {
	corner, name, body, footer Box
	// The name shares the body's box if it has none of its own.
	cornerSize, nameSize, emblemSize, textSize float64
}

func layoutOf(shape kit.Outline, face picture.Face) cardLayout {
	switch shape {
	case kit.Square:
		l := cardLayout{
			body: Box{3.2, 3.2, 29.6, 26.8}, footer: Box{3, 30.4, 30, 2.6},
			cornerSize: 14, nameSize: 10, emblemSize: 28, textSize: 7.5,
		}
		if face.Corner != "" {
			l.corner, l.body = Box{3, 2.8, 30, 6.4}, Box{3.2, 9.2, 29.6, 21}
		}
		if face.CornerName != "" {
			l.corner, l.body = Box{3, 2.6, 30, 8.6}, Box{3.2, 11.2, 29.6, 19}
		}
		return l
	case kit.Hex:
		return cardLayout{
			corner: Box{15, 5, 15, 10}, body: Box{3.5, 15, 38, 24.5}, footer: Box{10, 40, 25, 2.6},
			cornerSize: 18, nameSize: 9, emblemSize: 17, textSize: 7.5,
		}
	}
	l := cardLayout{
		name: Box{6, 5, 51, 15}, body: Box{6, 22, 51, 57}, footer: Box{5, 80.5, 53, 3},
		cornerSize: 22, nameSize: 13, emblemSize: 54, textSize: 10.5,
	}
	if face.Corner != "" || face.Symbol != "" {
		l.corner, l.name = Box{4.2, 4.2, 12, 16.6}, Box{17, 5, 40.5, 15}
	}
	return l
}

// Card draws the front of a card or tile. The footer is small print, such as its deck's name.
func (a *Artist) Card(face picture.Face, shape kit.Outline, footer string) *Drawing {
	d, l := frame(shape, face.Colour), layoutOf(shape, face)
	colour, where := cmp.Or(face.Colour, Black), "the card "+strconv.Quote(face.Name)
	name := block{text: face.Name, font: Font{l.nameSize, true}, colour: colour}
	corner := []block{
		{text: face.Corner, font: Font{l.cornerSize, true}, colour: colour},
		{text: face.CornerName, font: Font{Size: 6.5}, colour: colour, close: true},
	}
	body := []block{
		{text: emblemOf(face, shape), font: Font{Size: l.emblemSize}, colour: colour, ornament: true},
		{text: captionOf(face), font: Font{Size: l.textSize}, colour: cmp.Or(face.Colour, Grey)},
		{text: face.Text, font: Font{Size: l.textSize}, colour: Black},
	}
	if shape == kit.Poker {
		a.fit(d, l.name, where, name)
		d.Add([]Point{{6, 21}, {57, 21}}, cmp.Or(face.Colour, Faint), 0.25)
		corner = append(corner, block{text: face.Symbol, font: Font{Size: 15}, colour: colour, close: true})
	} else {
		body = slices.Insert(body, 0, name)
	}
	a.fit(d, l.body, where, body...)
	a.fit(d, l.corner, where, corner...)
	a.fit(d, l.footer, where, block{text: footer, font: Font{Size: 5.5}, colour: Grey})
	return d
}

// emblemOf returns what to draw large: the card's symbols, or else the number of a full-size card
// on which it cannot be taken for another.
func emblemOf(face picture.Face, shape kit.Outline) string {
	symbols := []string{face.Symbol}
	for _, field := range face.Fields {
		symbols = append(symbols, field.Symbol)
	}
	emblem := strings.TrimSpace(strings.Join(symbols, " "))
	isBare := face.Text == "" && len(face.Fields) == 0
	if emblem == "" && shape == kit.Poker && (isBare || face.CornerName == "") {
		return face.Corner
	}
	return emblem
}

// captionOf gives the suit and the fields in words, but for those that are words of the name.
func captionOf(face picture.Face) string {
	nameWords := strings.FieldsFunc(face.Name, func(char rune) bool { return char == ' ' || char == '+' })
	var lines []string
	add := func(words string) {
		if words != "" && words != face.Name && !slices.Contains(nameWords, words) {
			lines = append(lines, words)
		}
	}
	add(face.Suit)
	for _, field := range face.Fields {
		add(field.Text)
	}
	return strings.Join(lines, "\n")
}

// Back draws the back of a card or tile. All of a game's backs are alike, since the rules may
// shuffle any two decks together.
func (a *Artist) Back(title string, shape kit.Outline) *Drawing {
	d := &Drawing{Size: SizeOf(shape)}
	centre := Point{d.Size.X / 2, d.Size.Y / 2}
	d.Add(outline(shape == kit.Hex, centre, d.Size, 4), Grey, 0.5)
	d.Add(outline(shape == kit.Hex, centre, d.Size, 5.2), Grey, 0.2)
	box := boxAround(centre, d.Size.X-14, d.Size.Y*0.42)
	a.fit(d, box, "the back of the cards", block{text: title, font: Font{d.Size.X / 4, true}, colour: Grey})
	return d
}

// tokenSide is the size of the square that a token is cut from.
const tokenSide = 21

// Token draws a loose piece.
func (a *Artist) Token(badge picture.Badge) *Drawing {
	d := &Drawing{Size: Point{tokenSide, tokenSide}}
	centre, colour := Point{tokenSide / 2.0, tokenSide / 2.0}, cmp.Or(badge.Colour, Black)
	d.Add(outline(false, centre, d.Size, 0), Faint, Hairline)
	d.Add(circle(centre, tokenSide/2.0-1), colour, 0.7)
	box := boxAround(centre, 14.5, 13)
	if badge.Symbol == "" {
		box = boxAround(centre, 17, 8)
	}
	a.fit(d, box, "the token "+strconv.Quote(badge.Text),
		block{text: badge.Symbol, font: Font{Size: 19}, colour: colour, ornament: true},
		block{text: badge.Text, font: Font{7, true}, colour: colour})
	return d
}

// Deck draws each copy of each card of a deck. Identical copies share a drawing.
func (a *Artist) Deck(box *kit.Kit, deck kit.Deck) []*Drawing {
	var fronts []*Drawing
	for _, card := range deck.Cards {
		for _, batch := range card.Batches {
			footer := box.Game.Style().Name(deck.Name)
			if batch.Players != nil {
				footer += " · " + batch.Users()
			}
			front := a.Card(card.Printed(), deck.Shape, footer)
			fronts = append(fronts, slices.Repeat([]*Drawing{front}, batch.Copies)...)
		}
	}
	return fronts
}

// Tokens draws each copy of each token. Identical copies share a drawing.
func (a *Artist) Tokens(tokens []kit.Token) []*Drawing {
	var drawings []*Drawing
	for _, token := range tokens {
		drawings = append(drawings, slices.Repeat([]*Drawing{a.Token(token.Badge)}, token.Copies)...)
	}
	return drawings
}
