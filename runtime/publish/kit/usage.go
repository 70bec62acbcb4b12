package kit

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// The most play that is watched for each number of players.
const (
	sampleGames     = 10
	sampleDecisions = 5000
)

// mostPieces is the most pieces that a seat is given unless the game asks for more.
const mostPieces = 200

// laying says that a card which began in a pile was laid on a grid.
type laying struct {
	pile table.Pile
	grid table.Grid
}

// usage is what the rules were seen to do with the components. No declaration says it.
type usage struct {
	laid map[laying]bool
	// laidOn holds the first grid that each pile's cards were laid on.
	laidOn map[table.Pile]table.Grid
	// holders and held say whose piece is on each space in the running game, and how many each seat has out.
	holders map[table.Space]int
	held    map[int]int
	// mostHeld is the most pieces that any seat has had out, and room counts the spaces of the boards that took any.
	mostHeld int
	room     map[table.Grid]int
}

// observe plays a few seeded games at random. A game that fails still shows what it did first.
func observe(game *script.Game) *usage {
	seen := &usage{laid: map[laying]bool{}, laidOn: map[table.Pile]table.Grid{}, room: map[table.Grid]int{}}
	if len(game.Unplayed().Layout.Grids) == 0 {
		return seen
	}
	rules, err := game.NewRules()
	if err != nil {
		return seen
	}
	m := match.New(rules)
	m.Quiet = true
	chance, decisions := table.Stream(1), 0
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		decisions++
		if decisions > sampleDecisions {
			return match.NoOption, match.ErrStopped
		}
		return decision.Draw(&chance), nil
	}))
	m.Observe(match.Observer{
		Changed: func(_ *match.Match, event table.Event) {
			seen.noteLaying(game.Unplayed(), event)
			if event.Kind == table.Occupied {
				seen.notePiece(m.Table, event)
			}
		},
	})
	for seed := uint64(0); seed < sampleGames && decisions <= sampleDecisions; seed++ {
		seen.holders, seen.held = map[table.Space]int{}, map[int]int{}
		m.Begin(seed, 0)
		_, _ = m.Play()
	}
	return seen
}

func (u *usage) noteLaying(unplayed *table.Table, event table.Event) {
	space, onGrid := event.To.Space()
	if event.Kind != table.Moved || !onGrid {
		return
	}
	pile, _ := unplayed.PlaceOf(table.Card(event.Subject.ID())).Pile()
	u.laid[laying{pile, space.Grid()}] = true
	if _, known := u.laidOn[pile]; !known {
		u.laidOn[pile] = space.Grid()
	}
}

// notePiece keeps count of the pieces that each seat has on the boards.
func (u *usage) notePiece(t *table.Table, event table.Event) {
	space := table.Space(event.Subject.ID())
	if before, held := u.holders[space]; held {
		u.held[before]--
		delete(u.holders, space)
	}
	if event.Value.Kind != table.KindSeat {
		return
	}
	seat := event.Value.ID()
	u.holders[space] = seat
	u.held[seat]++
	u.mostHeld = max(u.mostHeld, u.held[seat])
	if _, counted := u.room[space.Grid()]; counted {
		return
	}
	u.room[space.Grid()] = mostPieces
	if t.Layout.Grids[space.Grid()].Bounded() {
		u.room[space.Grid()] = t.Size(space.Grid(), table.AllSpaces)
	}
}

// pieces returns the number of pieces that a seat needs. It is twice as many as any was seen to
// hold, since people play better than chance, but no more than the boards have room for.
func (u *usage) pieces() int {
	room := 0
	for _, spaces := range u.room {
		room += spaces
	}
	return min(2*u.mostHeld, room, mostPieces)
}
