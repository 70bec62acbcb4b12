package main

import (
	"fmt"
	"io"
	"sync"

	"github.com/spf13/cobra"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/stale"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// gameFlags are the flags that name a rule set.
type gameFlags struct {
	variants, sets []string
	players        int
	as             string
	limits         limit.Set
}

// add declares the flags, all but --players.
func (f *gameFlags) add(command *cobra.Command) {
	addLimitFlags(command, &f.limits)
	flags := command.Flags()
	flags.StringArrayVarP(&f.variants, "variant", "v", nil,
		"apply a `VARIANT`, by id or path; repeat to stack them in order")
	flags.StringVar(&f.as, "as", "", "treat GAME as a copy of the game with this `ID`, so that its variants apply")
	flags.StringArrayVar(&f.sets, "set", nil, "set `PARAM=VALUE`, or card.NAME.FIELD=VALUE; repeatable")
}

// addPlayers declares --players, for a command that takes one count.
func (f *gameFlags) addPlayers(command *cobra.Command) {
	command.Flags().IntVarP(&f.players, "players", "p", 0, "the number of players (default: the game's minimum)")
}

// options returns the options for loading a rule set. What its scripts print goes to standard error.
func (f *gameFlags) options(command *cobra.Command) script.Options {
	return script.Options{Limits: f.limits, Print: linePrinter(command.ErrOrStderr())}
}

// name returns the name of the rule set that the flags ask for.
func (f *gameFlags) name(command *cobra.Command, game string) (ruleset.Name, error) {
	if err := f.checkPlayers(command); err != nil {
		return ruleset.Name{}, err
	}
	sets, err := ruleset.ParseSettings(f.sets)
	return ruleset.Name{Game: game, As: f.as, Variants: f.variants, Sets: sets, Players: f.players}, err
}

// load loads the rule set that the flags name, and prints its notes.
func (f *gameFlags) load(command *cobra.Command, game string) (*script.Game, error) {
	name, err := f.name(command, game)
	if err != nil {
		return nil, err
	}
	loaded, err := script.Open(name, f.options(command))
	if err != nil {
		return nil, err
	}
	printNotes(command, stale.Notes(loaded))
	return loaded, nil
}

func (f *gameFlags) checkPlayers(command *cobra.Command) error {
	if command.Flags().Changed("players") && f.players < 1 {
		return fault.Usagef("--players must be 1 or more, not %d", f.players)
	}
	return nil
}

func printNotes(command *cobra.Command, notes []string) {
	for _, note := range notes {
		command.PrintErrln("note: " + text.Line(note))
	}
}

// linePrinter returns a function that prints a script's line as plain text, from any goroutine.
func linePrinter(out io.Writer) func(line string) {
	var lock sync.Mutex
	return func(line string) {
		lock.Lock()
		defer lock.Unlock()
		_, _ = fmt.Fprintln(out, text.Text(line))
	}
}
