package kit

import (
	"maps"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// Board is a board with edges. One with none is just the table top, and is not printed.
type Board struct {
	// Item is the empty board.
	picture.Item
	// Holds is the shape of the cards that are laid on it, or "" if it takes only pieces.
	Holds Outline
	// Users says which numbers of players need it. It is empty if all do.
	Users string

	players []int
}

// addTokens adds the declared tokens, and the pieces that the game asks for.
func (k *Kit) addTokens(game *script.Game) {
	style, layout := game.Style(), game.Unplayed().Layout
	for _, identity := range layout.Tokens {
		k.addToken(style.OwnedBadge(identity), 1)
	}
	pieces := style.Display().Pieces
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		k.addToken(style.OwnedBadge(identityOf(name, layout.Seats)), pieces[name])
	}
}

// addSeatPieces gives every seat a set of one size, unless the game has counted that seat's pieces.
func (k *Kit) addSeatPieces(copies int) {
	style := k.Largest().Style()
	for seat := range k.Largest().Unplayed().Layout.Seats {
		_, counted := style.Display().Pieces[table.SeatLabel(seat)]
		if !counted {
			k.addToken(style.Badge(table.SeatLabel(seat)), copies)
		}
	}
}

// identityOf reads a name such as "P2.man" as a seat's.
func identityOf(name string, seats int) table.Identity {
	for seat := range seats {
		rest, owned := strings.CutPrefix(name, table.SeatLabel(seat)+".")
		if owned {
			return table.Identity{Name: rest, Owner: seat}
		}
	}
	return table.Identity{Name: name, Owner: table.NoSeat}
}

// addBoards adds the boards that one of Players needs.
func (k *Kit) addBoards(countIndex int, seen *usage) {
	game := k.games[countIndex]
	scene := picture.Scene{Table: game.Unplayed(), Viewer: table.Omniscient, Style: game.Style()}
	for grid, spec := range game.Unplayed().Layout.Grids {
		if !spec.Bounded() || spec.Network != nil && spec.Network.IsLinks() {
			continue
		}
		item := scene.Board(table.Grid(grid))
		index := slices.IndexFunc(k.Boards, func(board Board) bool { return boardKey(board.Item) == boardKey(item) })
		if index < 0 {
			index = len(k.Boards)
			k.Boards = append(k.Boards, Board{Item: item})
		}
		board := &k.Boards[index]
		board.Holds = k.largestOn(game, table.Grid(grid), seen, board.Holds)
		board.players = slices.Insert(board.players, 0, k.Players[countIndex])
		board.Users = ""
		if len(board.players) < len(k.Players) {
			board.Users = playersText(board.players)
		}
	}
}

// largestOn returns the largest shape that is laid on a grid, or a shape that is known already.
func (k *Kit) largestOn(game *script.Game, grid table.Grid, seen *usage, largest Outline) Outline {
	for _, deck := range k.decksOf(game) {
		if seen.laid[laying{deck.Pile, grid}] && largest != Poker {
			largest = k.deck(deck.Name).Shape
		}
	}
	return largest
}

// boardKey is the same for boards that would be printed alike.
func boardKey(board picture.Item) string {
	parts := []any{board.Label, board.Layout}
	for _, space := range board.Spaces {
		parts = append(parts, space.Name, space.Detail, space.X, space.Y)
	}
	for _, link := range board.Links {
		parts = append(parts, link.Name, link.Detail)
	}
	return digest(parts...)
}

// Counter is a number that players keep on paper.
type Counter struct {
	Name string
	// Each marks one that every player has.
	Each bool
	// Start is its value before setup, or "" if that depends on the seat or the number of players.
	Start string
}

// Counters lists the counters that the game does not hide.
func (k *Kit) Counters() []Counter {
	var counters []Counter
	for _, game := range slices.Backward(k.games) {
		for _, spec := range game.Unplayed().Layout.Counters {
			if game.Style().Hides(spec.Name) {
				continue
			}
			start := picture.FieldText(table.NumberValue(spec.Start))
			counter := Counter{Name: game.Style().Name(spec.Name), Each: spec.Owner != table.NoSeat, Start: start}
			index := slices.IndexFunc(counters, func(other Counter) bool { return other.Name == counter.Name })
			if index < 0 {
				counters = append(counters, counter)
			} else if counters[index].Start != start {
				counters[index].Start = ""
			}
		}
	}
	return counters
}
