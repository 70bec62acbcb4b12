package timeline

import (
	"fmt"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// Loader loads a rule set that a record names.
type Loader func(rules record.RuleSet) (*script.Rules, error)

// Loading returns the loader that takes a rule set's own limits and copies of files, and the rest from disk.
func Loading(options script.Options) Loader {
	return func(rules record.RuleSet) (*script.Rules, error) {
		options := options
		options.Files, options.Limits = rules.Files, rules.Limits.Under(options.Limits)
		game, err := script.Open(rules.Name, options)
		if err != nil {
			return nil, err
		}
		return game.Rules()
	}
}

// Loaded returns the loader that gives one rule set, whatever is asked for.
func Loaded(game *script.Game) Loader {
	return func(record.RuleSet) (*script.Rules, error) { return game.Rules() }
}

// ruleSet is a rule set with a match to play it on. It loads when it is first needed.
type ruleSet struct {
	spec record.RuleSet
	load Loader
	// changed reports that the files that loaded are not those from which the record was made.
	changed bool

	rules      *script.Rules
	match      *match.Match
	summariser record.Summariser
}

func ruleSetOf(rules *script.Rules) *ruleSet { return &ruleSet{rules: rules, match: match.New(rules)} }

func (e *ruleSet) ready() error {
	if e.rules != nil {
		return nil
	}
	rules, err := e.load(e.spec)
	if err != nil {
		return err
	}
	game := rules.Game()
	e.rules, e.match = rules, match.New(rules)
	e.changed = e.spec.Fingerprint != "" && e.spec.Fingerprint != game.Fingerprint()
	e.spec.Players, e.spec.Files, e.spec.Fingerprint = rules.Definition().Players, game.Snapshot(), game.Fingerprint()
	e.spec.Limits = record.LimitsOf(game.Options().Limits)
	return nil
}

// sameAs reports whether two rule sets have the same name and files.
func (e *ruleSet) sameAs(other *ruleSet) bool {
	return e == other || e.spec.Fingerprint != "" && e.spec.Fingerprint == other.spec.Fingerprint &&
		e.spec.Equal(other.spec.Name)
}

func (e *ruleSet) layout() *table.Layout { return e.match.Table.Layout }

// restore puts the match at a position that was reached under some rules.
func (e *ruleSet) restore(position *match.Position, under *ruleSet) error {
	if under == e || under.layout().Compatible(e.layout()) {
		e.match.Restore(position)
		return nil
	}
	carried, err := e.carry(position.Table, under)
	if err != nil {
		return fmt.Errorf("%w under these rules: %w", errNotCarried, err)
	}
	e.match.Restore(&match.Position{Progress: position.Progress, Table: carried})
	return nil
}

// carry returns a table of other rules as one of these.
func (e *ruleSet) carry(position *table.Table, under *ruleSet) (*table.Table, error) {
	carried := e.rules.Unplayed().Clone()
	return carried, carried.Carry(position, pairCards(position, under.rules.Game(), e.rules.Game()))
}
