package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func keepCommands() []Command {
	return []Command{
		{
			Name: "save", Args: "FILE", Summary: "save the game, with its rules and edits", run: saveCommand,
			words: pathWords,
			Detail: "It asks before overwriting a file; `:save! FILE` does not. The same goes for `:variant save!` " +
				"and `:test save!`.",
		},
		{
			Name: "load", Args: "FILE", Summary: "open a saved game", run: loadCommand, words: pathWords, anyTime: true,
			Detail: "It opens under the rules that it was saved with. If those have changed since, :reload moves to " +
				"today's.",
		},
		{
			Name: "test", Args: "save FILE", Summary: "keep a test that fails without your change", run: testCommand,
			words: testWords,
			Detail: "It keeps this game or, if this game never met the change, a random one that does. A name that " +
				"ends in .record gets a playthrough; any other gets a Lua test, to which you can add " +
				"expectations.",
		},
		{
			Name: "recover", Args: "[N|list|discard]", Summary: "bring back an earlier session's work",
			run:   recoverCommand,
			words: fixedWords("list", "discard"),
			Detail: "Unsaved edits are saved automatically after every line, so they survive :quit, a closed " +
				"terminal or a kill.",
		},
	}
}

// pathIn reads a path as a shell would, for those who quote it or begin it with a tilde.
func pathIn(typed string) string {
	if words := quotedWords(typed); len(words) == 1 {
		typed = words[0]
	}
	rest, inHome := strings.CutPrefix(typed, "~/")
	if home, err := os.UserHomeDir(); inHome && err == nil {
		return filepath.Join(home, rest)
	}
	return typed
}

// overwriting returns what asks the user's leave before a file of theirs is written over.
func overwriting(r *repl, a args) session.Overwrite {
	const longestName = 40
	return func(path string, updating bool) error {
		name := text.Clip(filepath.Base(path), longestName)
		question, verb := name+" exists. Overwrite it?", "overwrite"
		if updating {
			question, verb = "Work your edits into "+name+"?", "update"
		}
		if a.forced || r.confirm(question) {
			return nil
		}
		command := ":save!"
		if a.command.Name != "save" {
			command = ":" + a.command.Name + " save!"
		}
		return fault.Hintf(fmt.Sprintf("To %s it, type: %s %s", verb, command, a.text),
			"%s exists, and was left as it is", path)
	}
}

func saveCommand(r *repl, a args) error {
	path := pathIn(a.text)
	if path == "" {
		return a.wrong()
	}
	if err := r.session.Saves.Game(path, overwriting(r, a)); err != nil {
		return err
	}
	r.say("Saved the game in %s.", path)
	if r.session.Seats.Hidden() {
		r.note("The file holds every seat's choices, so reading it gives the game away.")
	}
	return nil
}

func loadCommand(r *repl, a args) error {
	if a.text == "" {
		return a.wrong()
	}
	return load(r, pathIn(a.text))
}

func shell(words ...string) string { return text.Shell(append([]string{"houserules"}, words...)...) }

func saveVariant(r *repl, a args) error {
	words := quotedWords(a.text)
	saved, err := r.session.Saves.Variant(pathIn(words[0]), strings.Join(words[1:], " "), overwriting(r, a))
	if err != nil {
		return err
	}
	if saved.Updated {
		r.say("Updated %s, which now holds your edits. To measure it:", saved.Path)
	} else {
		r.say("Wrote %s. To measure it:", saved.Path)
	}
	r.block(normal, "  "+shell(saved.Compare...))
	if len(saved.Params) > 0 {
		r.say("It declares %s, which :set and sweep can change: %s.",
			text.Counted(len(saved.Params), "param"), text.List(saved.Params))
	}
	for _, note := range saved.Notes {
		r.warn("%s", note)
	}
	return advised(saved.Failure, "A random game failed like this, under the file and the session alike.")
}

func testCommand(r *repl, a args) error {
	if a.verb() != "save" || pathIn(a.text) == "" {
		return a.wrong()
	}
	saved, err := r.session.Saves.Test(r.ctx, pathIn(a.text), overwriting(r, a))
	if err != nil {
		return err
	}
	if saved.Seed != 0 {
		r.say("This game would not guard the whole of your change, so the test holds a random game, with seed %d.",
			saved.Seed)
	}
	r.say("Wrote %s. To run it:", saved.Path)
	r.block(normal, "  "+shell(saved.Run...))
	if saved.Guards != "" {
		r.say("%s", saved.Guards)
	}
	for _, note := range saved.Notes {
		r.warn("%s", note)
	}
	return nil
}

func offerRecovery(r *repl) {
	count, others := r.session.Recovery.Count(), ""
	if count > 1 {
		others = fmt.Sprintf(" :recover list shows all %d.", count)
	}
	if count > 0 {
		r.aside("An earlier session left unsaved work: %s.\nType :recover to go on with it, or :recover discard.%s",
			r.session.Recovery.Describe(0), others)
	}
}

func recoverCommand(r *repl, a args) error {
	recovery := &r.session.Recovery
	count := recovery.Count()
	switch {
	case count == 0:
		return fault.Hintf("", "there is nothing to recover for %s", r.session.Info().Game)
	case a.text == "list":
		for index := range count {
			r.say("%3d  %s", index+1, recovery.Describe(index))
		}
		return nil
	case a.text == "discard":
		if err := recovery.Discard(); err != nil {
			return err
		}
		r.say("Discarded the work of %s.", text.Counted(count, "session"))
		return nil
	}
	number, err := a.count(a.text, 1)
	if err != nil || number > count {
		return fault.Hintf(":recover list shows them.", "there is no recovery %s", a.text)
	}
	opened, err := recovery.Recover(number - 1)
	if err != nil {
		return err
	}
	announce(r, opened)
	return showLoaded(r, opened)
}
