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
	m.Observe(match.Observer{Changed: func(_ *match.Match, event table.Event) { seen.note(game.Unplayed(), event) }})
	for seed := uint64(0); seed < sampleGames && decisions <= sampleDecisions; seed++ {
		m.Begin(seed, 0)
		_, _ = m.Play()
		seen.countPieces(m.Table)
	}
	return seen
}

func (u *usage) note(unplayed *table.Table, event table.Event) {
	switch event.Kind {
	case table.Moved:
		space, onGrid := event.To.Space()
		if !onGrid {
			return
		}
		pile, _ := unplayed.PlaceOf(table.Card(event.Subject.ID())).Pile()
		u.laid[laying{pile, space.Grid()}] = true
		if _, known := u.laidOn[pile]; !known {
			u.laidOn[pile] = space.Grid()
		}
	case table.Occupied:
		u.pieces = max(u.pieces, 1)
	}
}

// countPieces allows each seat an even share of the spaces, or as many as any was seen to hold.
func (u *usage) countPieces(t *table.Table) {
	if u.pieces == 0 {
		return
	}
	held, share := make([]int, t.Layout.Seats), 0
	for grid, spec := range t.Layout.Grids {
		used := false
		for _, space := range t.Select(nil, table.Grid(grid), table.OccupiedSpaces) {
			if seat, isPiece := t.At(space).Seat(); isPiece {
				held[seat]++
				used = true
				u.pieces = max(u.pieces, held[seat])
			}
		}
		if used && spec.Bounded() {
			spaces := len(t.Select(nil, table.Grid(grid), table.AllSpaces))
			share += (spaces + t.Layout.Seats - 1) / t.Layout.Seats
		}
	}
	u.pieces = max(u.pieces, share)
}
