package repl

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"houserules/runtime/lab/document"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func measureCommands() []Command {
	const whoPlays = "Unless you name bots with --bots or :bots, bots that teach themselves the game play, " +
		"and random players give a first look while they train. It also takes --seed and --effort."
	return []Command{
		{
			Name: "sim", Args: "[N] [here]", Summary: "play N games, from the start or from here", run: simCommand,
			words: fixedWords("here", "--bots", "--seed", "--effort"),
			Detail: "N is 1,000 unless given. " + whoPlays + " From `here`, what any seat has seen stays put, " +
				"the cards that nobody has seen are shuffled for each game, and dice fall afresh. " +
				"`here --keep-order` shuffles nothing, for a deck that you have stacked.",
		},
		{
			Name: "compare", Args: "[N]", Summary: "compare the rules now with those loaded",
			run:    compareCommand,
			words:  fixedWords("--bots", "--seed", "--effort"),
			Detail: "Both play the same N deals, 2,000 unless given. " + whoPlays,
		},
	}
}

func simCommand(r *repl, a args) error {
	options, err := studyOptions(r, a)
	if err != nil {
		return err
	}
	err = runStudy(r, r.session.Studies.Sim, options)
	if errors.Is(err, session.ErrHidden) {
		return advised(err, ":hint gives your chances from what you do know.")
	}
	return err
}

func compareCommand(r *repl, a args) error {
	options, err := studyOptions(r, a)
	if err != nil {
		return err
	}
	if options.Here {
		return fault.Hintf("Use :sim here before and after a change.", ":compare plays whole games")
	}
	return runStudy(r, r.session.Studies.Compare, options)
}

// studyOptions reads the arguments of :sim or :compare.
func studyOptions(r *repl, a args) (session.StudyOptions, error) {
	options, games := r.session.Studies.Defaults(), ""
	words, err := a.flags(func(flags *pflag.FlagSet) {
		flags.StringVarP(&games, "games", "n", "", "")
		flags.Uint64Var(&options.Seed, "seed", options.Seed, "")
		flags.IntVar(&options.Effort, "effort", options.Effort, "")
		flags.StringSliceVar(&options.Bots, "bots", options.Bots, "")
		flags.BoolVar(&options.Here, "here", false, "")
		flags.BoolVar(&options.KeepOrder, "keep-order", false, "")
	})
	if err != nil {
		return options, err
	}
	for _, word := range words {
		switch {
		case word == "here" || word == "start":
			options.Here = word == "here"
		case word == "from":
		case games != "":
			return options, a.wrong()
		default:
			games = word
		}
	}
	if options.KeepOrder && !options.Here {
		return options, a.wrong()
	}
	options.Games, err = a.count(games, 0)
	return options, err
}

// study is a method of [session.Studies].
type study func(context.Context, session.StudyOptions) (*document.Document, error)

// runStudy shows a study's first look, its progress and its report.
func runStudy(r *repl, run study, options session.StudyOptions) error {
	options.FirstLook = func(games int, findings []string) {
		r.say("First look, from %s of random play. It is not the verdict:", text.Counted(games, "game"))
		for _, finding := range findings {
			r.block(normal, text.Wrap(finding, textview.Columns, "  ", "  "))
		}
		r.say("Now for bots that try to win. Ctrl-C stops them.")
		r.block(normal, "")
	}
	doc, err := run(r.ctx, options)
	if doc != nil {
		var written strings.Builder
		_ = doc.WriteNarrowText(&written, textview.Columns) // A builder takes every write.
		r.block(normal, written.String())
		return err
	}
	_, changes := r.session.RuleEditor.History()
	if r.ctx.Err() == nil && len(changes) > 0 && adviceFor(err) == "" {
		return advised(err, wayBack(r.session))
	}
	return err
}
