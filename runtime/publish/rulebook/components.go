package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/publish/art"
	"houserules/runtime/publish/kit"
	"houserules/runtime/text"
)

// mostNamed is the most cards that are named beside one text.
const mostNamed = 4

var shapeNouns = map[kit.Outline]string{kit.Poker: "card", kit.Square: "square tile", kit.Hex: "hex tile"}

func (w *writer) components(box *kit.Kit) {
	var items []string
	for _, deck := range box.Decks {
		items = append(items, deckItem(box, deck))
	}
	for _, board := range box.Boards {
		item := fmt.Sprintf("%s: a board of %s", board.Label, text.Counted(len(board.Spaces), "space"))
		if board.Users != "" {
			item += ", for " + board.Users
		}
		items = append(items, item+".")
	}
	items = slices.Concat(items, tokenItems(box), diceItems(box), counterItems(box))
	w.list("## Components for "+box.Scope(), each(items, literal))
}

func deckItem(box *kit.Kit, deck kit.Deck) string {
	item := fmt.Sprintf("%s: %s.", deck.Name, text.Counted(deck.Count(), shapeNouns[deck.Shape]))
	var corners []string
	for _, card := range deck.Cards {
		if card.Face.CornerName != "" && !slices.Contains(corners, card.Face.CornerName) {
			corners = append(corners, card.Face.CornerName)
		}
	}
	if corners != nil {
		item += " The number at the top of each is its " + text.ListOr(corners) + "."
	}
	if box.Varies(deck) {
		item += " Some are marked as being only for certain numbers of players."
	}
	return item
}

func tokenItems(box *kit.Kit) []string {
	var tokens []string
	for _, token := range box.Tokens {
		if token.Copies > 1 {
			token.Text += fmt.Sprintf(" (%d)", token.Copies)
		}
		tokens = append(tokens, token.Text)
	}
	if tokens == nil {
		return nil
	}
	return []string{"Tokens: " + text.List(tokens) + "."}
}

// diceItems says how to read an ordinary die as each of the game's.
func diceItems(box *kit.Kit) []string {
	var items []string
	t := box.Largest().Unplayed()
	for _, die := range t.Layout.Dice {
		var faces []string
		ordinary := true
		for i, face := range die.Faces {
			ordinary = ordinary && face == table.NumberValue(float64(i+1))
			faces = append(faces, fmt.Sprintf("%d as %s", i+1, t.Label(face, table.Omniscient)))
		}
		item := fmt.Sprintf("%s: use dice with %s.", die.Name, text.Counted(len(die.Faces), "side"))
		if !ordinary {
			item += " Read " + text.List(faces) + "."
		}
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

// counterItems names the counters, and the marks of a game that lists no pieces for them.
func counterItems(box *kit.Kit) []string {
	var names []string
	for _, counter := range box.Counters() {
		names = append(names, counter.Name)
	}
	style := box.Game.Style()
	for _, mark := range box.Largest().Unplayed().Layout.Marks {
		name, hints := style.Name(mark.Name), style.Display()
		hasPieces := len(hints.Pieces) > 0 || slices.Contains(hints.Dice, mark.Name)
		if !hasPieces && !style.Hides(mark.Name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return nil
	}
	return []string{"Pencil and paper, to keep track of " + text.List(names) + "."}
}

// cardTexts lists what the cards say, for players to look up. Cards with the same text share a row.
func (w *writer) cardTexts(box *kit.Kit) {
	var texts []string
	names := map[string][]string{}
	for _, deck := range box.Decks {
		for _, card := range deck.Cards {
			cardText := card.Face.Text
			if strings.TrimSpace(cardText) == "" {
				continue
			}
			if names[cardText] == nil {
				texts = append(texts, cardText)
			}
			names[cardText] = append(names[cardText], card.Title)
		}
	}
	var rows [][]string
	for _, cardText := range texts {
		cards := text.ListSome(slices.Compact(names[cardText]), mostNamed)
		rows = append(rows, []string{literal(cards), literal(cardText)})
	}
	w.table("## What the cards say", []string{"card", "text"}, rows)
}

// cutTexts gives in full whatever is too long for the component that it is printed on.
func (w *writer) cutTexts(box *kit.Kit) {
	var items []string
	for _, cut := range art.Cuts(box) {
		whole := strings.ReplaceAll(strings.Join(cut.Paragraphs, "\n"), "\n", " / ")
		items = append(items, literal("On "+cut.Where+": "+whole))
	}
	w.list("## Text that is cut short in print", slices.Compact(items))
}
