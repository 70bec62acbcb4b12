// Package kit lists what must be in the box to play a rule set: its cards, tiles, boards, tokens,
// dice and counters.
//
// [New] makes a [Kit] that serves several numbers of players at once. A [Manifest] records a kit
// that was printed, and [Kit.Since] leaves only what must be printed again.
package kit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text"
)

// MostPlayers is the largest number of players that a kit serves unless it is asked for more.
// Some games take a further deck for every player, up to dozens.
const MostPlayers = 6

// Outline is the shape of a card or tile.
type Outline string

// The shapes, as game.display names them.
const (
	Poker  Outline = "card"
	Square Outline = "square"
	Hex    Outline = "hex"
)

// Kit is every component of a rule set, for some numbers of players.
type Kit struct {
	// Game is the rule set, as it was asked for.
	Game *script.Game
	// Players lists the numbers of players that the kit serves, from the fewest.
	Players []int
	// Unloadable lists those that it would serve too, but for which the rule set does not load.
	Unloadable []int
	Decks      []Deck
	Boards     []Board
	Tokens     []Token

	// games holds the rule set for each of Players.
	games []*script.Game
}

// Deck is the cards that begin in one pile.
type Deck struct {
	Name  string
	Shape Outline
	Cards []Card
	// Notes say what was skipped or decided as its sheet was read.
	Notes []string
}

// Card is one kind of card. Its Copies are the most that any number of players needs.
type Card struct {
	script.DeckCard
	// Needed holds the copies that each of [Kit.Players] needs.
	Needed []int
	// Title is the name to print: the card's own, unless nothing else on it tells it from a namesake.
	Title string
	// Batches divides the copies by the numbers of players that need them.
	Batches []Batch
}

// Batch is some copies of a card that bear the same mark.
type Batch struct {
	// Players lists the numbers of players that need the copies. It is nil if all do.
	Players []int
	Copies  int
}

// Users is the mark, as in "3 to 4 players". It is empty if every number of players needs the copies.
func (b Batch) Users() string { return playersText(b.Players) }

// Printed returns the card's face as it is printed. A rank needs no word to say what it is.
func (c Card) Printed() picture.Face {
	face := c.Face
	face.Name = c.Title
	if face.CornerName == "rank" {
		face.CornerName = ""
	}
	return face
}

// Count returns the number of cards in the deck.
func (d *Deck) Count() int {
	count := 0
	for _, card := range d.Cards {
		count += card.Copies
	}
	return count
}

// Token is one kind of loose piece.
type Token struct {
	picture.Badge
	Copies int
}

// New lists the components for the game's own number of players, or if anyCount is set, for every
// number that it allows up to [MostPlayers].
func New(game *script.Game, anyCount bool) *Kit {
	k := Cards(game, anyCount)
	pieces := 0
	for i, counted := range slices.Backward(k.games) {
		seen := observe(counted)
		pieces = max(pieces, seen.pieces())
		k.shapeDecks(counted, seen)
		k.addTokens(counted)
		k.addBoards(i, seen)
	}
	k.addSeatPieces(pieces)
	return k
}

// Cards is [New] for the decks alone, with no shapes. It plays no games.
func Cards(game *script.Game, anyCount bool) *Kit {
	k := &Kit{Game: game}
	fewest, most := game.Definition().Players, game.Definition().Players
	if anyCount {
		about := game.About()
		fewest = about.MinPlayers
		most = max(most, min(about.MaxPlayers, MostPlayers, game.Options().Limits.Seats))
	}
	for players := fewest; players <= most; players++ {
		counted, err := withPlayers(game, players)
		if err != nil {
			k.Unloadable = append(k.Unloadable, players)
			continue
		}
		k.Players = append(k.Players, players)
		k.games = append(k.games, counted)
	}
	// A sheet that is no cards for one number of players is none for any.
	noCards := map[string]bool{}
	for i, counted := range slices.Backward(k.games) {
		comments := ruleComments(counted)
		for _, deck := range counted.Decks() {
			explainPowers(deck.Cards, comments)
			noCards[deck.Name] = noCards[deck.Name] || deck.NoCards
			k.addDeck(deck, i)
		}
	}
	k.Decks = slices.DeleteFunc(k.Decks, func(deck Deck) bool { return noCards[deck.Name] })
	for _, deck := range k.Decks {
		chooseTitles(deck.Cards)
		for i, card := range deck.Cards {
			deck.Cards[i].Batches = k.batchesOf(card)
		}
	}
	return k
}

func ruleComments(game *script.Game) map[string]string {
	comments := map[string]string{}
	for _, rule := range wording.Rules(game) {
		comments[rule.Name] = rule.Text
	}
	return comments
}

// explainPowers gives a card that has no text the comments of the rules that its fields name.
func explainPowers(cards []script.DeckCard, comments map[string]string) {
	for i, card := range cards {
		var lines []string
		for field, value := range card.Fields.All {
			if field != "name" && comments[value.Text] != "" {
				lines = append(lines, comments[value.Text])
			}
		}
		cards[i].Face.Text = cmp.Or(card.Face.Text, strings.Join(lines, "\n"))
	}
}

func chooseTitles(cards []Card) {
	looks, alike := make([]string, len(cards)), map[string]int{}
	for i := range cards {
		cards[i].Title = cards[i].Name()
		looks[i] = cardDigest("", cards[i])
		alike[looks[i]]++
	}
	for i := range cards {
		if alike[looks[i]] > 1 {
			cards[i].Title = cards[i].Face.Name
		}
	}
}

func (k *Kit) batchesOf(card Card) []Batch {
	var batches []Batch
	for done := 0; done < card.Copies; {
		var players []int
		upTo := card.Copies
		for i, needed := range card.Needed {
			if needed > done {
				players, upTo = append(players, k.Players[i]), min(upTo, needed)
			}
		}
		if len(players) == len(k.Players) {
			players = nil
		}
		batches = append(batches, Batch{players, upTo - done})
		done = upTo
	}
	return batches
}

// decksOf returns those of a rule set's decks that are in the kit.
func (k *Kit) decksOf(game *script.Game) []script.Deck {
	return slices.DeleteFunc(game.Decks(), func(from script.Deck) bool {
		return !slices.ContainsFunc(k.Decks, func(deck Deck) bool { return deck.Name == from.Name })
	})
}

func withPlayers(game *script.Game, players int) (*script.Game, error) {
	if players == game.Definition().Players {
		return game, nil
	}
	name := game.RuleSet()
	name.Players = players
	return game.With(name)
}

// Largest returns the rule set for the most players that the kit serves.
func (k *Kit) Largest() *script.Game { return k.games[len(k.games)-1] }

// Title names the rule set, as in "ushers with no-merge".
func (k *Kit) Title() string { return wording.Title(k.Game) }

// Scope says which numbers of players the kit serves, as in "2 to 4 players".
func (k *Kit) Scope() string { return playersText(k.Players) }

// Contents counts the components, as in "67 cards and 1 board, for 2 to 4 players".
func (k *Kit) Contents() string {
	cards, tiles, tokens := 0, 0, 0
	for _, deck := range k.Decks {
		if deck.Shape == Square || deck.Shape == Hex {
			tiles += deck.Count()
		} else {
			cards += deck.Count()
		}
	}
	for _, token := range k.Tokens {
		tokens += token.Copies
	}
	var counts []string
	add := func(count int, noun string) {
		if count > 0 {
			counts = append(counts, text.Counted(count, noun))
		}
	}
	add(cards, "card")
	add(tiles, "tile")
	add(tokens, "token")
	add(len(k.Boards), "board")
	return cmp.Or(text.List(counts), "no cards") + ", for " + k.Scope()
}

// IsPartial reports whether the game allows some number of players that the kit does not serve.
func (k *Kit) IsPartial() bool {
	about := k.Game.About()
	return len(k.Players) < about.MaxPlayers-about.MinPlayers+1
}

// Varies reports whether any of a deck's cards is left out for some number of players.
func (k *Kit) Varies(deck Deck) bool {
	return slices.ContainsFunc(deck.Cards, func(card Card) bool { return slices.Min(card.Needed) < card.Copies })
}

func playersText(counts []int) string {
	if len(counts) == 0 {
		return ""
	}
	last := len(counts) - 1
	if counts[last]-counts[0] == last {
		return script.About{MinPlayers: counts[0], MaxPlayers: counts[last]}.Players()
	}
	var words []string
	for _, count := range counts {
		words = append(words, strconv.Itoa(count))
	}
	return text.ListOr(words) + " players"
}

func (k *Kit) deck(name string) *Deck {
	index := slices.IndexFunc(k.Decks, func(deck Deck) bool { return deck.Name == name })
	if index < 0 {
		index = len(k.Decks)
		k.Decks = append(k.Decks, Deck{Name: name})
	}
	return &k.Decks[index]
}

// addDeck adds the cards that one of Players needs.
func (k *Kit) addDeck(from script.Deck, countIndex int) {
	deck := k.deck(from.Name)
	if deck.Notes == nil {
		deck.Notes = from.Notes
	}
	indexes := map[string]int{}
	for i, card := range deck.Cards {
		indexes[cardKey(card.DeckCard)] = i
	}
	for _, card := range from.Cards {
		key := cardKey(card)
		index, listed := indexes[key]
		if !listed {
			index = len(deck.Cards)
			indexes[key] = index
			deck.Cards = append(deck.Cards, Card{DeckCard: card, Needed: make([]int, len(k.Players))})
		}
		kept := &deck.Cards[index]
		kept.Needed[countIndex] += card.Copies
		kept.Copies = max(kept.Copies, kept.Needed[countIndex])
	}
}

// cardKey is the same for cards with the same fields and text.
func cardKey(card script.DeckCard) string {
	return strconv.Quote(card.Face.Text) + card.Fields.Key()
}

// shapeDecks gives a deck the shape that the game asks for, or else that of the board it is laid on.
func (k *Kit) shapeDecks(game *script.Game, seen *usage) {
	for _, from := range k.decksOf(game) {
		deck := k.deck(from.Name)
		name := from.Name
		if from.Pile != table.NoPile {
			name = game.Unplayed().Spec(from.Pile).Name
		}
		hinted := Outline(game.Style().Display().Shapes[name])
		grid, laid := seen.laidOn[from.Pile]
		switch {
		case hinted != "":
			deck.Shape = hinted
		case laid:
			deck.Shape = tileShape(&game.Unplayed().Layout.Grids[grid])
		case deck.Shape == "":
			deck.Shape = Poker
		}
	}
}

func tileShape(grid *table.GridSpec) Outline {
	if grid.Hex {
		return Hex
	}
	return Square
}

func (k *Kit) addToken(badge picture.Badge, copies int) {
	index := slices.IndexFunc(k.Tokens, func(token Token) bool { return token.Text == badge.Text })
	if index >= 0 {
		k.Tokens[index].Copies = max(k.Tokens[index].Copies, copies)
	} else if copies > 0 {
		k.Tokens = append(k.Tokens, Token{badge, copies})
	}
}
