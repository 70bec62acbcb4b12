package repl

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/publish/catalogue"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/session"
	"houserules/runtime/text"
)

// begin opens what the options name.
func begin(r *repl) error {
	name := r.options.Rules
	if _, err := os.Stat(files.GameFile); name.Game == "" && err == nil {
		name.Game = "."
	}
	switch {
	case name.Game == "":
		r.block(normal, catalogue.Games())
		r.say("Type a game's name to open it, or :help.")
		return nil
	case savefile.Is(name.Game):
		return load(r, name.Game)
	}
	return openGame(r, name, r.options.Auto)
}

func gameCommand(r *repl, a args) error {
	if a.text == "" {
		r.block(normal, catalogue.Games())
		return nil
	}
	return openGame(r, ruleset.Name{Game: pathIn(a.text)}, false)
}

func openGame(r *repl, name ruleset.Name, auto bool) error {
	opened, err := r.session.Open(name, r.options.Seed)
	if err != nil {
		return err
	}
	if r.options.AnySeed {
		r.options.Seed = session.FreshSeed()
	}
	announce(r, opened)
	offerRecovery(r)
	return startPlay(r, auto)
}

// announce says which game has been opened.
func announce(r *repl, opened session.Opened) {
	r.reportUnsavedWork(opened.Left)
	info := r.session.Info()
	title := info.Title + strings.TrimPrefix(info.RuleSet, info.Game)
	title += ": " + text.Counted(info.Players, "player")
	if !info.SeedHidden {
		title += fmt.Sprintf(", seed %d", info.Seed)
	}
	r.block(bold, wrap(title))
	r.describeSeats()
	if r.console.interactive() {
		r.note("Type an option's number, or Lua, or :help.")
	}
	for _, doubt := range opened.Doubts {
		r.aside("note: %s", doubt)
	}
}

func startPlay(r *repl, auto bool) error {
	if !auto {
		// A script that sees everything gets the game as it was dealt, so that it can count decisions.
		return r.playOn(r.console.interactive() || r.session.Seats.Hidden())
	}
	err := r.session.Play.Simulate(r.ctx)
	return errors.Join(r.present(),
		advised(err, "The game stands at the last decision before that. :undo steps back, and :log tells it all."))
}

func load(r *repl, path string) error {
	opened, err := r.session.Load(path)
	if err != nil {
		return err
	}
	announce(r, opened)
	offerRecovery(r)
	return showLoaded(r, opened)
}

// showLoaded says how a saved game replayed, and shows it.
func showLoaded(r *repl, opened session.Opened) error {
	const mostNamed = 3
	for _, note := range opened.Notes {
		r.warn("%s", note)
	}
	for _, change := range opened.Changes {
		describeChange(r, "Changed", change)
	}
	if len(opened.Outdated) > 0 {
		r.warn("this game plays under its own copy of the rules. Today's differ in %s. To move to them, type :reload.",
			text.ListSome(opened.Outdated, mostNamed))
	}
	if r.session.Travel.CanRedo() {
		r.note("The game has later moves: :redo and :jump play them again.")
	}
	if opened.Fault != nil || r.session.Travel.CanRedo() {
		return r.presentAfter(opened.Fault)
	}
	return r.playOn(false)
}

func newCommand(r *repl, a args) error {
	seed, players, auto := session.FreshSeed(), 0, false
	var bots []string
	words, err := a.flags(func(flags *pflag.FlagSet) {
		flags.Uint64Var(&seed, "seed", seed, "")
		flags.IntVarP(&players, "players", "p", 0, "")
		flags.StringSliceVar(&bots, "bots", nil, "")
		flags.BoolVar(&auto, "auto", false, "")
	})
	if err != nil {
		return err
	}
	if len(words) > 0 {
		seed, err = strconv.ParseUint(words[0], 10, 64)
	}
	if err != nil || len(words) > 1 {
		return a.wrong()
	}
	left, err := r.session.DealWith(seed, players, bots)
	if err != nil {
		return withWayBack(err, r.session)
	}
	announce(r, session.Opened{Left: left})
	return startPlay(r, auto)
}
