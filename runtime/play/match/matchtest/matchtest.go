// Package matchtest makes small games in Go, for tests of what plays and measures them.
package matchtest

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Game is a [match.Game] whose turn is a Go function. Seats stand by their points.
type Game struct {
	Players int
	// Turns is the number after which the game ends by itself. With 0, Turn must finish it.
	Turns int
	// MaxTurns is the turn limit, 1,000 by default.
	MaxTurns int
	// Endings are named by default just "over".
	Endings []match.Ending
	// Build, if set, declares components.
	Build func(t *table.Table)
	// Turn plays m.Seat's turn. It runs on many goroutines, so it keeps its state on the table.
	Turn func(m *match.Match) error
}

// Definition returns what is fixed about the game.
func (g Game) Definition() *match.Definition {
	definition := &match.Definition{Players: g.Players, Endings: g.Endings, MaxTurns: g.MaxTurns, MaxCandidates: 1000}
	if g.Endings == nil {
		definition.Endings = []match.Ending{{Name: "over"}}
	}
	if g.MaxTurns == 0 {
		definition.MaxTurns = 1000
	}
	return definition
}

// NewRules makes a copy of the rules.
func (g Game) NewRules() (match.Rules, error) {
	unplayed := table.New(g.Players)
	if g.Build != nil {
		g.Build(unplayed)
	}
	return &rules{Game: g, unplayed: unplayed}, nil
}

type rules struct {
	Game
	unplayed *table.Table
	names    []string
}

func (r *rules) Unplayed() *table.Table { return r.unplayed }

func (r *rules) FillStandings(*match.Match, []match.Standing) error { return nil }

func (r *rules) Run(m *match.Match) error {
	if m.Step != match.Turn {
		return nil
	}
	err := r.Turn(m)
	if m.Turns == r.Turns && !m.Over() {
		m.Finish(0)
	}
	return err
}

func (r *rules) Allows(*match.Candidate) bool { return true }

func (r *rules) Value(_, _, index int) table.Value { return table.TextValue(r.names[index]) }

// Choose asks the seat whose turn it is for one of the options "take NAME", and returns its index.
func Choose(m *match.Match, names []string) (int, error) {
	source := m.Rules.(*rules)
	source.names = names
	decision := m.Prepare(m.Seat, match.Must, source)
	decision.Offers = append(decision.Offers,
		match.Offer{Name: "take", Parts: 1, Sizes: [match.MaxParts]int{len(names)}})
	choice, err := m.Ask()
	return int(choice), err
}

// Gain adds to the points of the seat whose turn it is.
func Gain(m *match.Match, points float64) { m.Table.SetPoints(m.Seat, m.Table.Points(m.Seat)+points) }

// Chance reports true with a probability, drawn from the table's own stream.
func Chance(m *match.Match, probability float64) bool {
	const grain = 1 << 30
	return float64(m.Table.Random(grain)) < probability*grain
}

// Coin is a game of one turn that the first of two seats wins with a probability.
func Coin(firstWins float64) Game {
	return Game{Players: 2, Turns: 1, Turn: func(m *match.Match) error {
		winner := 1
		if Chance(m, firstWins) {
			winner = 0
		}
		m.Table.SetPoints(winner, 1)
		return nil
	}}
}

// Dice is a game in which each seat rolls a die for points in each round.
func Dice(players, rounds, sides int) Game {
	return Game{Players: players, Turns: players * rounds, Turn: func(m *match.Match) error {
		Gain(m, float64(m.Table.Random(sides)+1))
		return nil
	}}
}
