package host

import (
	"errors"
	"slices"
	"strconv"

	"houserules/runtime/session"
)

// Dashboard is what only the designer's page shows.
type Dashboard struct {
	// Seed is text, since JavaScript's numbers cannot hold every seed.
	Seed string `json:"seed"`
	// Move counts the moves so far, and Moves also those that were taken back.
	Move  int             `json:"move"`
	Moves int             `json:"moves"`
	Seats []DashboardSeat `json:"seats"`
	// Fewest and Most bound the number of players.
	Fewest   int       `json:"fewest"`
	Most     int       `json:"most"`
	Params   []Param   `json:"params,omitempty"`
	Variants []Variant `json:"variants,omitempty"`
	// File is the saved game. Outdated names the game's files that have changed since the rules in force read them.
	File     string   `json:"file"`
	Outdated []string `json:"outdated,omitempty"`
	// Problem is the whole text of any fault.
	Problem string `json:"problem,omitempty"`
}

// DashboardSeat is what the designer knows of a seat.
type DashboardSeat struct {
	// Bot names the bot that plays it when it is empty.
	Bot    string `json:"bot"`
	Online bool   `json:"online,omitempty"`
	Rating int    `json:"rating,omitempty"`
}

// Param is a param, with its values as they are typed.
type Param struct {
	Name    string   `json:"name"`
	Value   string   `json:"value"`
	Default string   `json:"default"`
	Doc     string   `json:"doc,omitempty"`
	Values  []string `json:"values,omitempty"`
}

// Variant is a variant that is in force, or could be.
type Variant struct {
	Name    string `json:"name"`
	Summary string `json:"summary,omitempty"`
	On      bool   `json:"on,omitempty"`
}

func (h *Host) dashboard(audiences map[audience]bool, pictureFault error) *Dashboard {
	s := h.session
	moves, about := s.Travel.Moves(), s.Game().About()
	dashboard := &Dashboard{
		Seed: strconv.FormatUint(s.Info().Seed, 10), Move: countPlayed(moves), Moves: len(moves),
		Fewest: about.MinPlayers, Most: about.MaxPlayers, Variants: h.texts().allVariants(),
		File: h.state.SavedGame, Outdated: s.Files.Outdated(),
	}
	ratings := h.recorder.journal.Ratings()
	for seat := range h.players() {
		dashboard.Seats = append(dashboard.Seats, DashboardSeat{
			Bot: s.Seats.BotAt(seat), Online: audiences[audience{seat, seat}], Rating: ratings[journalSeat(seat)],
		})
	}
	for _, param := range s.Reference.Params() {
		dashboard.Params = append(dashboard.Params, Param{
			Name: param.Name, Value: param.Value, Default: param.Default, Doc: param.Doc, Values: param.Values,
		})
	}
	problem := errors.Join(h.recorder.failure, h.reloadFault, pictureFault)
	if h.isStopped() {
		problem = errors.Join(h.fault, problem)
	}
	if problem != nil {
		dashboard.Problem = problem.Error()
	}
	return dashboard
}

func countPlayed(moves []session.Move) int {
	firstUndone := slices.IndexFunc(moves, func(move session.Move) bool { return move.Undone })
	if firstUndone < 0 {
		return len(moves)
	}
	return firstUndone
}
