// Package match plays one game: the turn loop, decisions, positions and outcomes.
//
// A [Match] advances in steps: setup, each turn, and the edges of rounds and phases. For each
// step it calls the [Rules], which run straight through and call [Match.Ask] whenever a seat must
// decide. No step can be suspended or copied, so a point inside one is reached by restoring the
// [Position] at which it began and making the same choices again.
//
// A Match and its Rules belong to one goroutine.
package match

import (
	"errors"
	"fmt"
	"math"

	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// Game is a rule set that is ready to play: a game with its variants, params and player count.
// It is safe for concurrent use.
type Game interface {
	Definition() *Definition
	// NewRules makes a private copy of the rules, for one worker or one bot.
	NewRules() (Rules, error)
}

// Rules is what the turn loop needs of a game.
type Rules interface {
	Definition() *Definition
	// Unplayed returns the table before setup. Callers must not change it.
	Unplayed() *table.Table
	// Run plays m's current step, and then ends the game if the rules say so.
	Run(m *Match) error
	// FillStandings fills in how each seat stands now, without changing the table.
	FillStandings(m *Match, standings []Standing) error
}

// Definition is what is fixed about a rule set.
type Definition struct {
	Players int
	Endings []Ending
	// Phases is empty for rounds of one nameless phase.
	Phases []string
	// OpenRounds means that a phase lasts until the rules end it, rather than for one lap.
	OpenRounds bool
	// Steps marks the edges of rounds and phases at which the rules have something to do.
	Steps                   [StepCount]bool
	MaxTurns, MaxCandidates int
}

// Ending is one named way for a game to end.
type Ending struct {
	Name, Doc string
	// Limit marks an ending that only stops a game from running for ever.
	Limit bool
}

// ErrStopped is what a [Decider] returns to abandon the step in progress. The table stays as it
// was at that decision, but play can go on only from a restored [Position].
var ErrStopped = errors.New("the game was stopped at a decision")

// Match is one game in progress. It can be reused for any number of games.
type Match struct {
	Progress
	Table *table.Table
	Rules Rules
	// Deciders holds who decides for each seat.
	Deciders []Decider
	// Quiet silences the rules' print, as replays and imagined games must.
	Quiet bool
	// Shared is where one decider may keep what serves the others too.
	Shared any

	definition *Definition
	observers  []Observer
	decision   Decision
	concealment
	// cardBuffer is scratch space for trackChoice.
	cardBuffer []table.Card
	abandoned  error
	standings  []Standing
	outcome    Outcome
	totals     [2][]float64 // scratch space for Leaders
}

// New returns a match with no deciders, which [Match.Begin] must start.
func New(rules Rules) *Match {
	definition := rules.Definition()
	m := &Match{
		Table: rules.Unplayed().Clone(), Rules: rules, definition: definition,
		Deciders:  make([]Decider, definition.Players),
		standings: make([]Standing, definition.Players),
	}
	m.outcome.Scores = make([]float64, definition.Players)
	m.outcome.Shares = make([]float64, definition.Players)
	m.decision.match = m
	return m
}

// Definition returns what is fixed about the rules.
func (m *Match) Definition() *Definition { return m.definition }

// SeatAll lets one decider decide for every seat.
func (m *Match) SeatAll(decider Decider) {
	for seat := range m.Deciders {
		m.Deciders[seat] = decider
	}
}

// Begin starts a new game, before its setup. It tracks what the watched seats know.
func (m *Match) Begin(seed uint64, watched table.Seats) {
	m.Table.CopyFrom(m.Rules.Unplayed())
	m.Table.Reseed(seed)
	m.Table.Watch(watched)
	m.Progress = newProgress()
}

// Play plays to the end. The outcome is the match's own, and good until its next game.
func (m *Match) Play() (*Outcome, error) {
	if err := m.PlayUntil(math.MaxInt); err != nil {
		return nil, err
	}
	return m.Outcome()
}

// PlayUntil plays until the game is over, or has had a count of turns and another is to come.
func (m *Match) PlayUntil(turns int) error {
	for !m.Over() && (m.Turns < turns || m.Step != Turn) {
		if err := m.PlayStep(); err != nil {
			return err
		}
	}
	return nil
}

// PlayStep plays the coming step of a game that is not over. It returns a decider's error as it
// is; a fault of the rules names the seed, turn and seat.
func (m *Match) PlayStep() error {
	for i := range m.observers {
		if began := m.observers[i].StepBegan; began != nil {
			began(m)
		}
	}
	m.concealment, m.abandoned = concealment{}, nil
	m.enterStep()
	m.Table.NoteReads(true)
	err := m.Rules.Run(m)
	m.Table.NoteReads(false)
	if m.abandoned != nil {
		return m.abandoned
	}
	if err != nil {
		return m.Locate(err)
	}
	m.Table.EndStep()
	m.advance()
	if m.Ending == Unfinished && m.InPlay() == 0 {
		return m.nobodyLeft()
	}
	for i := range m.observers {
		if ended := m.observers[i].StepEnded; ended != nil {
			ended(m)
		}
	}
	return nil
}

// nobodyLeft is the fault of a game whose rounds went on with no player in them, and never ended.
func (m *Match) nobodyLeft() error {
	return &fault.Error{
		Message: "no player is left in play, but the game has not ended",
		Hint:    "End it when the last player is eliminated, or when one is left: if #game.in_play() <= 1 then ...",
		During:  fmt.Sprintf("in the game with seed %d, after turn %d", m.Table.Seed(), m.Turns),
	}
}

// Locate adds the seed, turn and seat to a fault that does not name them yet.
func (m *Match) Locate(err error) error {
	var located *fault.Error
	if !errors.As(err, &located) {
		located = &fault.Error{Message: err.Error(), Cause: err}
		err = located
	}
	if located.During == "" {
		located.During = fmt.Sprintf("in the game with seed %d, %s", m.Table.Seed(), m.When())
	}
	return err
}

// Position is a game between two steps. With the choices made since, it names any point of play.
type Position struct {
	Progress
	Table *table.Table
}

// Save copies the game into a position, reusing its table. Call it between steps, or from
// [Observer.StepBegan].
func (m *Match) Save(into *Position) {
	into.Progress = m.Progress
	if into.Table == nil {
		into.Table = &table.Table{}
	}
	into.Table.Layout = m.Table.Layout
	into.Table.CopyFrom(m.Table)
}

// Restore returns to a position saved under rules with a compatible layout.
func (m *Match) Restore(from *Position) {
	m.Progress = from.Progress
	m.Table.CopyFrom(from.Table)
	for i := range m.observers {
		if restored := m.observers[i].Restored; restored != nil {
			restored(m)
		}
	}
}
