// Package record is the stored form of one game: saved games, playthroughs and the evidence
// for a fault are all records.
//
// A [Record] names the rules and the seed, and lists every [Event] in order. [Record.String]
// and [Parse] turn it into lines of text and back. A [Recorder] makes one from any match.
package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Extension ends the name of a record's file.
const Extension = ".record"

// Record is one game, finished or not.
type Record struct {
	// Notes are comments for the reader, which head the file.
	Notes []string
	Header
	Events []Event
	// Outcome is as [Outcome] words it, or empty if the game is not over.
	Outcome string
}

// Header is how a game began.
type Header struct {
	// Game is an id or a path.
	Game    string
	Players int
	Seed    uint64
	Rules   Rules
}

// Rules is what is laid over the base game.
type Rules struct {
	Variants []string
	// Sets are written as after --set.
	Sets []string
	// Edits are the sources of rule edits, oldest first.
	Edits []string
	// Files holds, by name, the text that scripts and sheets had if they have since been changed.
	Files []File
	// Fingerprint identifies the text of every file that was loaded.
	Fingerprint string
}

// File is the earlier text of a script or sheet.
type File struct{ Name, Text string }

// EachRules calls change on the rules with which the record begins, and on each later set.
func (r *Record) EachRules(change func(rules *Rules)) {
	change(&r.Rules)
	for i := range r.Events {
		if r.Events[i].Kind == RuleChange {
			change(&r.Events[i].Rules)
		}
	}
}

// WithoutFiles returns a copy that holds no earlier texts, and reports whether there were any.
func (r *Record) WithoutFiles() (*Record, bool) {
	bare, had := *r, false
	bare.Events = slices.Clone(r.Events)
	bare.EachRules(func(rules *Rules) {
		had = had || len(rules.Files) > 0
		rules.Files = nil
	})
	return &bare, had
}

// Kind says what an [Event] is.
type Kind uint8

// The kinds of event, with the fields that each uses.
const (
	// Turn: a turn of Seat began. Text sums up how the game then stood.
	Turn Kind = iota
	// Choice: Seat took the option labelled Text, out of Options.
	Choice
	// NoOption: Seat was asked, and could at most pass.
	NoOption
	// Edit: the Lua source Text changed the table.
	Edit
	// Dice: the next rolls of the die named Text were fixed to Faces.
	Dice
	// RuleChange: play went on under Rules.
	RuleChange
)

// Event is one thing that a replay must repeat. Edits and fixed dice take effect at the first
// decision or start of a turn after the event before them.
type Event struct {
	Kind    Kind
	Seat    int
	Text    string
	Options int
	Faces   []string
	Rules   Rules
}

// TurnEvent returns the event for the turn that a match is about to play.
func TurnEvent(m *match.Match) Event {
	seat, _ := m.NextSeat()
	return Event{Kind: Turn, Seat: seat, Text: Summary(m.Table)}
}

// Summary gives the seats' points and a checksum of all else on a table.
func Summary(t *table.Table) string {
	points := make([]float64, t.Layout.Seats)
	for seat := range points {
		points[seat] = t.Points(seat)
	}
	text := fmt.Sprintf("table %06x", checksum(t)>>40)
	if slices.ContainsFunc(points, func(p float64) bool { return p != 0 }) {
		text = "points " + numbers(points) + ", " + text
	}
	return text
}

// ChoiceEvent returns the event for a choice among a decision's labelled options.
func ChoiceEvent(seat int, options []match.Option, choice match.Choice) Event {
	if Empty(options) {
		return Event{Kind: NoOption, Seat: seat}
	}
	index := slices.IndexFunc(options, func(option match.Option) bool { return option.Choice == choice })
	return Event{Kind: Choice, Seat: seat, Text: options[index].Label, Options: len(options)}
}

// Empty reports whether a decision with these options leaves its seat nothing but to pass.
func Empty(options []match.Option) bool { return len(options) == 0 || options[0].Choice == match.Pass }

// Outcome words how a game ended: "deck_empty after 48 turns, scores 12 8, won by P1".
func Outcome(definition *match.Definition, outcome *match.Outcome) string {
	ending, winners := "unfinished", []string{"nobody"}
	if outcome.Finished() {
		ending = definition.Endings[outcome.Ending].Name
	}
	if outcome.Winners != 0 {
		winners = nil
	}
	for seat := range outcome.Winners.All {
		winners = append(winners, table.SeatLabel(seat))
	}
	return fmt.Sprintf("%s after %d turns, scores %s, won by %s", ending, outcome.Turns, numbers(outcome.Scores), strings.Join(winners, " "))
}

func numbers(values []float64) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(value, 'g', 14, 64)
	}
	return strings.Join(texts, " ")
}

// checksum sums up what lies on a table by name, so that declaring one more empty pile, or
// reordering a card sheet, does not change it. Records store it, so it must not change either.
func checksum(t *table.Table) table.Digest {
	var sum table.Digest
	add := func(where string, values ...table.Value) {
		var one table.Digest
		one.AddText(where)
		for _, value := range values {
			one.AddText(t.Label(value, table.Omniscient))
		}
		sum += one
	}
	for pile := range table.Pile(t.PileCount()) {
		for index, card := range t.Cards(pile) {
			if !t.Spec(pile).Shape.Ordered() {
				index = 0
			}
			add(t.PileLabel(pile), table.NumberValue(float64(index)), table.HandleValue(table.KindCard, card))
		}
	}
	for grid := range table.Grid(len(t.Layout.Grids)) {
		for _, space := range t.Select(nil, grid, table.OccupiedSpaces) {
			if card, isCard := t.At(space).Card(); isCard {
				add(t.Layout.SpaceLabel(space), table.HandleValue(table.KindCard, card))
			} else if seat, isSeat := t.At(space).Seat(); isSeat {
				add(t.Layout.SpaceLabel(space), table.HandleValue(table.KindSeat, seat))
			}
		}
	}
	for counter, spec := range t.Layout.Counters {
		if count := t.Count(table.Counter(counter)); count != 0 {
			add(spec.Label(), table.NumberValue(count))
		}
	}
	for token, identity := range t.Layout.Tokens {
		if on := t.TokenAt(table.Token(token)); on.Kind != table.None {
			add(identity.Label(), on)
		}
	}
	for marking := range t.Markings {
		add(t.Layout.Marks[marking.Mark].Label(), marking.On, marking.Value)
	}
	return sum
}
