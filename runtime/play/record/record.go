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
	"houserules/runtime/play/ruleset"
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
	// Undone counts the events, at the end of Events, that had been taken back when the game was saved.
	Undone int
	// Outcome is how all of Events end the game, as [Outcome] words it. It is empty if they do not.
	Outcome string
	// Branches are the lines of play that were left for this one, oldest first.
	Branches []Branch
}

// Branch is another line of play from the same deal.
type Branch struct {
	// Shared counts the events with which both lines begin. It does not count changes of rules.
	Shared int
	// Events follow those. If none is shared, they begin with the rules of the branch's setup.
	Events []Event
}

// Header is how a game began.
type Header struct {
	Seed uint64
	RuleSet
}

// RuleSet is a rule set under which part of a game was played.
type RuleSet struct {
	ruleset.Name
	// Files holds copies of the scripts and sheets. A playthrough has none, and a record of
	// version 1 has only those that had changed on disk.
	Files ruleset.Snapshot
	// Fingerprint identifies the text of every file that was loaded.
	Fingerprint string
	// Limits are those that the game was played under. They are the same for all of its rule sets.
	Limits Limits
}

// SelfContained reports whether the rules hold every file that they need.
func (r *RuleSet) SelfContained() bool { return r.Files.ID != "" }

// MapRules returns a copy of the record in which change has been applied to each rule set.
func (r *Record) MapRules(change func(rules RuleSet) RuleSet) *Record {
	mapEvents := func(events []Event) []Event {
		events = slices.Clone(events)
		for i, event := range events {
			if event.Kind == RuleChange {
				events[i].Rules = new(change(*event.Rules))
			}
		}
		return events
	}
	mapped := *r
	mapped.RuleSet, mapped.Events, mapped.Branches = change(r.RuleSet), mapEvents(r.Events), nil
	for _, branch := range r.Branches {
		mapped.Branches = append(mapped.Branches, Branch{branch.Shared, mapEvents(branch.Events)})
	}
	return &mapped
}

// WithoutFiles returns a copy that holds no files or limits, and so plays under today's.
func (r *Record) WithoutFiles() *Record {
	return r.MapRules(func(rules RuleSet) RuleSet {
		rules.Files, rules.Limits = ruleset.Snapshot{}, nil
		return rules
	})
}

// Played returns the events that had not been taken back.
func (r *Record) Played() []Event { return r.Events[:len(r.Events)-r.Undone] }

// LastRules returns the rules that were in force when the game was saved.
func (r *Record) LastRules() RuleSet {
	for _, event := range slices.Backward(r.Played()) {
		if event.Kind == RuleChange {
			return *event.Rules
		}
	}
	return r.RuleSet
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
	Rules   *RuleSet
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
	return fmt.Sprintf("%s after %d turns, scores %s, won by %s",
		ending, outcome.Turns, numbers(outcome.Scores), strings.Join(winners, " "))
}

func numbers(values []float64) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(value, 'g', 14, 64)
	}
	return strings.Join(texts, " ")
}
