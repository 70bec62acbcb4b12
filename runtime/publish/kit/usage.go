package kit

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// The most play that is watched for each number of players.
const (
	sampleGames     = 10
	sampleDecisions = 5000
)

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
	// pieces is the number of pieces that a seat needs, or 0 if no space ever held one.
	pieces int
}

// observe plays a few seeded games at random. A game that fails still shows what it did first.
func observe(game *script.Game) *usage {
	seen := &usage{laid: map[laying]bool{}, laidOn: map[table.Pile]table.Grid{}}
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
			seen.note(game.Unplayed(), event)
			if event.Kind == table.Occupied {
				seen.countPieces(m.Table)
			}
		},
	})
	for seed := uint64(0); seed < sampleGames && decisions <= sampleDecisions; seed++ {
		m.Begin(seed, 0)
		_, _ = m.Play()
	}
	return seen
}

func (u *usage) note(unplayed *table.Table, event table.Event) {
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

// countPieces allows each seat twice as many pieces as any was seen to hold, since people play
// better than chance. It allows no more than the boards have room for.
func (u *usage) countPieces(t *table.Table) {
	held, room := make([]int, t.Layout.Seats), 0
	for grid, spec := range t.Layout.Grids {
		used := false
		for _, space := range t.Select(nil, table.Grid(grid), table.OccupiedSpaces) {
			if seat, isPiece := t.At(space).Seat(); isPiece {
				held[seat]++
				used = true
			}
		}
		if used && spec.Bounded() {
			room += t.Size(table.Grid(grid), table.AllSpaces)
		} else if used {
			room += 2 * slices.Max(held)
		}
	}
	u.pieces = max(u.pieces, min(2*slices.Max(held), room))
}
