package picture

import "slices"

// ID names something in a [View] that can be pointed at. It is made from where the thing lies,
// so it says nothing of a card's identity. The IDs of piles, spaces, seats, counters and tokens
// last for the whole game. A card's ID is good only within its view.
type ID string

// View is the table as one viewer sees it. It is plain data that holds nothing that the viewer
// may not know, so two games that look alike to a seat give it equal views.
type View struct {
	// Viewer is a seat, from 0, or table.Omniscient.
	Viewer int `json:"viewer"`
	// Player is the seat whose hand matters most: the viewer's, or else the one to play. It may be table.NoSeat.
	Player int `json:"player"`
	// Faces holds what is printed on the cards in the view.
	Faces []Face `json:"faces"`
	// Shared holds all that is not in front of a seat, in the order to draw it.
	Shared []Item `json:"shared"`
	Seats  []Seat `json:"seats"`
	// Arranged reports that the game has placed some of the items itself.
	Arranged bool `json:"arranged,omitempty"`
	// Text is the game's own picture, if it is all text. A terminal shows it in place of the rest.
	Text string `json:"text,omitempty"`
	// Options are those of the pending decision, if the viewer may see it.
	Options []Option `json:"options,omitempty"`
}

// Seat is one player and all that is in front of them.
type Seat struct {
	ID     ID      `json:"id"`
	Name   string  `json:"name"`
	Colour Colour  `json:"colour"`
	Points float64 `json:"points"`
	// Current marks the seat whose turn it is, which need not be the one that decides.
	Current bool `json:"current,omitempty"`
	// Out marks a seat that has been eliminated.
	Out    bool    `json:"out,omitempty"`
	Badges []Badge `json:"badges,omitempty"`
	Items  []Item  `json:"items,omitempty"`
}

// ItemKind says what an [Item] is.
type ItemKind string

// The kinds of item, with the fields that each uses beside ID, Label and Badges.
const (
	// TextItem is a line of text, in Label.
	TextItem ItemKind = "text"
	// GroupItem is Items in a Layout: Across, Down or Tree.
	GroupItem ItemKind = "group"
	// PileItem is Count cards in a Layout: Stack, Row, Hand or Bag. Cards lists them all.
	PileItem ItemKind = "pile"
	// CardsItem is Cards that the game has set side by side, away from their piles.
	CardsItem ItemKind = "cards"
	// BoardItem is Spaces in a Layout: Square, Hex, or Linked with Links.
	BoardItem ItemKind = "board"
	// CounterItem is a number, in Value. It is "?" if the viewer cannot see it.
	CounterItem ItemKind = "counter"
	// TokenItem is a token. Value says where it stands. It is also a badge on that thing.
	TokenItem ItemKind = "token"
	// DiceItem is the faces that some dice show, in Dice.
	DiceItem ItemKind = "dice"
	// MarkItem is badges that stand by themselves: a mark on words, or the game's own notes.
	MarkItem ItemKind = "mark"
)

// Layout says how the parts of an [Item] lie.
type Layout string

// The layouts of groups, piles and boards.
const (
	Across Layout = "across"
	Down   Layout = "down"
	// Tree has its first item at the root, and the others as branches.
	Tree Layout = "tree"

	// Stack lists its cards from the top, and Row from the left. Hand and Bag have no order.
	Stack Layout = "stack"
	Row   Layout = "row"
	Hand  Layout = "hand"
	Bag   Layout = "bag"

	Square Layout = "square"
	// Hex has hexagons with a corner at the top.
	Hex    Layout = "hex"
	Linked Layout = "linked"
)

// Item is one component, a line of text, or a group of items.
type Item struct {
	Kind   ItemKind `json:"kind"`
	ID     ID       `json:"id,omitempty"`
	Label  string   `json:"label,omitempty"`
	Badges []Badge  `json:"badges,omitempty"`
	Layout Layout   `json:"layout,omitempty"`
	Items  []Item   `json:"items,omitempty"`
	Count  int      `json:"count,omitempty"`
	Cards  []Card   `json:"cards,omitempty"`
	Spaces []Space  `json:"spaces,omitempty"`
	Links  []Link   `json:"links,omitempty"`
	Value  string   `json:"value,omitempty"`
	Dice   []Badge  `json:"dice,omitempty"`
	// Short asks for the cards to be drawn small, by their short names.
	Short bool `json:"short,omitempty"`
	// Key marks a group that explains the terminal's short names. A page leaves it out.
	Key bool `json:"key,omitempty"`
	// Uncounted marks a pile whose size is a secret. Count and Cards are then only the known cards.
	Uncounted bool `json:"uncounted,omitempty"`
	// Unbounded marks a board without edges. Spaces are then those in use, and the empty ones round them.
	Unbounded bool `json:"-"`
	// Series marks a pile that was created during play, and need not be drawn while it is empty.
	Series bool `json:"series,omitempty"`
}

// FaceDown is the [Card.Face] of a card that the viewer does not know.
const FaceDown = -1

// Card is one card, or several that the viewer has no reason to tell apart: the identical cards
// of a hand or bag, or a run of identical or face-down cards in a stack.
type Card struct {
	ID ID `json:"id,omitempty"`
	// Face is an index of [View.Faces], or FaceDown.
	Face   int     `json:"face"`
	Count  int     `json:"count"`
	Badges []Badge `json:"badges,omitempty"`
}

// Face is what is printed on a card.
type Face struct {
	Name string `json:"name"`
	// Brief stands for the card in a line of text: its name, with any corner and suit that the game asks for.
	Brief string `json:"brief"`
	// Short stands for the card where there is little room, as on a board.
	Short string `json:"short"`
	// Corner is the card's main number, if it has one, and CornerName says what that is.
	Corner     string `json:"corner,omitempty"`
	CornerName string `json:"corner_name,omitempty"`
	Colour     Colour `json:"colour,omitempty"`
	// Suit is the word that gave the colour, such as a family. Show it or Symbol with the colour.
	Suit   string `json:"suit,omitempty"`
	Symbol string `json:"symbol,omitempty"`
	// Fields are the other fields worth showing.
	Fields []Badge `json:"fields,omitempty"`
	Text   string  `json:"text,omitempty"`
}

// Badge is a few words on something: a token, a mark, a card's field, a die's face or a remark.
type Badge struct {
	// ID is set on a token.
	ID ID `json:"id,omitempty"`
	// Text says it in full. Symbol, if there is one, may stand for it where there is little room.
	Text   string `json:"text"`
	Symbol string `json:"symbol,omitempty"`
	Colour Colour `json:"colour,omitempty"`
	// Outline marks the badge that explains a space's outline.
	Outline bool `json:"outline,omitempty"`
}

// Space is one space of a board.
type Space struct {
	ID ID `json:"id"`
	// Name is the space's name within its board, such as "c4".
	Name string `json:"name"`
	// Detail gives any other fields of a place on a linked board, as in "toll 3".
	Detail string `json:"detail,omitempty"`
	// Column and Row are its coordinates in the rules, on a square or hex board.
	Column int `json:"column"`
	Row    int `json:"row"`
	// X and Y place its centre. X runs right and Y down, both from 0, and the nearest are 1 apart.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Card or Piece is what stands on it. A piece is a seat's.
	Card   *Card   `json:"card,omitempty"`
	Piece  *Badge  `json:"piece,omitempty"`
	Badges []Badge `json:"badges,omitempty"`
	// Outline, if set, is a colour to draw round the space. A badge says what it means.
	Outline Colour `json:"outline,omitempty"`
}

// Link joins two places of a linked board.
type Link struct {
	ID   ID `json:"id,omitempty"`
	From ID `json:"from"`
	To   ID `json:"to"`
	// Name is what options call the link, and Detail gives its other fields, as in "length 3, red".
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
	Colour Colour `json:"colour,omitempty"`
	// Lane counts the earlier links between the same two places, which it should be drawn beside.
	Lane int `json:"lane,omitempty"`
	// Badges gives the Detail, then any card or piece on the link, and then its marks and tokens.
	Badges []Badge `json:"badges,omitempty"`
}

// Option is one thing that the deciding seat may do.
type Option struct {
	// Label is unique in its decision, and is what a front end sends back to choose it.
	Label string `json:"label"`
	// Name is the offer's name, such as "seat" or "pass".
	Name  string `json:"name"`
	Parts []Part `json:"parts,omitempty"`
}

// Part is one value of an option.
type Part struct {
	Text string `json:"text"`
	// ID is the thing in the view to point at. It is empty for a word or a number, and for
	// anything that the view does not show.
	ID ID `json:"id,omitempty"`
}

// Line is one sentence of the log.
type Line struct {
	Text string `json:"text"`
	// Turn marks the line with which a turn begins.
	Turn bool `json:"turn,omitempty"`
	// Changed lists the piles, spaces, seats, counters and tokens that the line tells of a change to.
	Changed []ID `json:"changed,omitempty"`
	// Dice holds the faces of the rolls that the line tells of.
	Dice []Badge `json:"dice,omitempty"`
}

// Equal reports whether two lines are the same.
func (l Line) Equal(other Line) bool {
	return l.Text == other.Text && l.Turn == other.Turn &&
		slices.Equal(l.Changed, other.Changed) && slices.Equal(l.Dice, other.Dice)
}

// AllBadges returns the badges of a space's card, and then its own.
func (s Space) AllBadges() []Badge {
	if s.Card == nil {
		return s.Badges
	}
	return slices.Concat(s.Card.Badges, s.Badges)
}
