package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

const (
	simGames     = 1000
	compareGames = 2000

	// A first look plays so many games, or as many as it can in this time.
	firstLookGames = 500
	firstLookTime  = time.Second
)

func askCommands() []Command {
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
			Name: "compare", Args: "[N]", Summary: "your changes against the rules as loaded", run: compareCommand,
			words:  fixedWords("--bots", "--seed", "--effort"),
			Detail: "Both play the same N deals, 2,000 unless given. " + whoPlays,
		},
	}
}

// question is what :sim or :compare asks.
type question struct {
	spec            study.Spec
	host            study.Host
	here, keepOrder bool
}

// readQuestion reads a command's arguments, for a study of a rule set.
func readQuestion(r *repl, a args, kind study.Kind, game *script.Game, games int) (question, error) {
	q := question{
		spec: study.Spec{
			Kind: kind, Rules: game.RuleSet(), Files: game.Snapshot(), Limits: game.Options().Limits, Detail: new(0),
		},
		host: study.Host{Cache: learn.UserCache(), Opener: sim.AtPrompt, Progress: &progress.Bar{}},
	}
	q.spec.Rules.Players = r.session.Info().Players
	var given *pflag.FlagSet
	words, err := a.flags(func(flags *pflag.FlagSet) {
		given = flags
		flags.IntVarP(&q.spec.Games, "games", "n", 0, "")
		flags.Uint64Var(&q.spec.Seed, "seed", study.DefaultSeed, "")
		flags.IntVar(&q.spec.Effort, "effort", 1, "")
		flags.StringSliceVar(&q.spec.Bots, "bots", r.session.Seats.Bots(), "")
		flags.BoolVar(&q.here, "here", false, "")
		flags.BoolVar(&q.keepOrder, "keep-order", false, "")
	})
	for _, word := range words {
		if word == "here" || word == "start" {
			q.here = word == "here"
		} else if word != "from" && err == nil {
			q.spec.Games, err = a.count(word, games)
		}
	}
	if err == nil && (given.Changed("games") && q.spec.Games < 1 || q.keepOrder && !q.here) {
		err = a.wrong()
	}
	// Only bots that the user did not name may play fewer games for being slow.
	q.spec.DefaultGames = games
	if q.spec.Games == 0 && len(q.spec.Bots) > 0 {
		q.spec.Games = games * q.spec.Effort
	}
	return q, err
}

func candidateOf(name string, game *script.Game) study.CandidateSpec {
	return study.CandidateSpec{Name: name, Rules: new(game.RuleSet()), Files: game.Snapshot()}
}

func simCommand(r *repl, a args) error {
	q, err := readQuestion(r, a, study.KindSim, r.game(), simGames)
	if err != nil {
		return err
	}
	// Learners that start from the rules as loaded need only adapt to each change.
	origin := candidateOf("the rules as loaded", r.session.Rules.Baseline())
	origin.Rules.Players = q.spec.Rules.Players
	q.spec.Origin = &origin
	how := ""
	if q.here {
		how, err = resumeFromHere(r, &q)
		if err != nil {
			return err
		}
	}
	outcome, err := q.answer(r)
	if err != nil {
		return err
	}
	return showOutcome(r, outcome, func(document *report.Document) {
		if q.here {
			document.Title += ", from " + strings.ToLower(r.session.When())
			// The usual findings judge whether the game is fair.
			document.Findings = append(report.Weakness(outcome.Results...), how)
		}
	})
}

// resumeFromHere makes a question's games begin at the pending decision, and says how.
func resumeFromHere(r *repl, q *question) (how string, err error) {
	resumption, err := r.session.Play.Resumption(q.keepOrder)
	if errors.Is(err, session.ErrHidden) {
		return "", advised(err, ":hint gives your chances from what you do know.")
	}
	if err != nil {
		return "", err
	}
	q.host.Resume = resumption.Resume
	how = fmt.Sprintf("Each game goes on from %s's decision; turns and scores count from the start. ",
		table.SeatLabel(r.session.Deciding()))
	if q.keepOrder {
		return how + "Every card lies as it does now, seen or not. Later shuffles and dice fall afresh.", nil
	}
	if resumption.Shuffled() == 0 {
		return how + "Every card stays where it is, hands included. Later shuffles and dice fall afresh.", nil
	}
	bounds := "in any order"
	if r.game().HasRule("narrow_deal") {
		bounds = "as far as rules.narrow_deal allows"
	}
	return how + fmt.Sprintf("All that any seat has seen stays as it is, hands included. The %s that nobody has "+
		"seen are shuffled for each game, %s, and dice fall afresh.",
		text.Counted(resumption.Shuffled(), "card"), bounds), nil
}

func compareCommand(r *repl, a args) error {
	baseline := r.session.Rules.Baseline()
	q, err := readQuestion(r, a, study.KindCompare, baseline, compareGames)
	switch {
	case err != nil:
		return err
	case q.here:
		return fault.Hintf("Use :sim here before and after a change.", ":compare plays whole games")
	case r.game().Fingerprint() == baseline.Fingerprint():
		return fault.Hintf("Change a rule, :set a param or add a :variant first.",
			"the rules are as they were loaded, so there is nothing to compare")
	}
	q.spec.Candidates = []study.CandidateSpec{candidateOf("Your version", r.game())}
	outcome, err := q.answer(r)
	if err != nil {
		return err
	}
	return showOutcome(r, outcome, func(*report.Document) {})
}

// answer runs the study, and says how to take back a change that has broken the rules.
func (q *question) answer(r *repl) (*study.Outcome, error) {
	outcome, err := q.run(r)
	_, changes := r.session.Rules.History()
	switch {
	case err == nil && outcome.Results[0].Played == 0:
		return nil, r.ctx.Err()
	case err != nil && r.ctx.Err() == nil && len(changes) > 0:
		return nil, advised(err, wayBack(r.session))
	}
	return outcome, err
}

// run plays the study, after a first look if its bots must train. If games fail in the first look,
// that is the outcome, since nobody wants to wait for bots to learn rules that are broken.
func (q *question) run(r *repl) (*study.Outcome, error) {
	opened, err := study.Open(r.ctx, q.spec, q.host)
	if err != nil {
		return nil, err
	}
	if opened.Trains() {
		look, err := q.firstLook(r.ctx)
		if err != nil || look.Fault() != nil {
			return look, err
		}
		showFirstLook(r, look)
	}
	if r.console.interactive() {
		defer q.host.Progress.Show(r.out)()
	}
	return opened.Run(r.ctx, nil)
}

func (q *question) firstLook(ctx context.Context) (*study.Outcome, error) {
	spec, host := q.spec, q.host
	spec.Bots, spec.Games, host.Progress = []string{bot.Random.Name}, firstLookGames, nil
	opened, err := study.Open(ctx, spec, host)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithTimeout(ctx, firstLookTime)
	defer stop()
	return opened.Run(ctx, nil)
}

func showFirstLook(r *repl, look *study.Outcome) {
	found, err := report.Of(look)
	games := look.Results[0].Games(0)
	if err != nil || games == 0 {
		return
	}
	r.say("First look, from %s of random play. It is not the verdict:", text.Counted(games, "game"))
	for _, finding := range found.Document.Findings {
		r.block(normal, text.Wrap(finding, picture.Columns, "  ", "  "))
	}
	r.say("Now for bots that try to win. Ctrl-C stops them.")
	r.block(normal, "")
}

// showOutcome writes a study's report, once a function has had the chance to change it.
func showOutcome(r *repl, outcome *study.Outcome, adjust func(document *report.Document)) error {
	found, err := report.Of(outcome)
	if err != nil {
		return err
	}
	document := found.Document
	adjust(document)
	onlyChart := func(section report.Section) bool { return section.Table == nil && section.Chart != nil }
	document.Sections = slices.DeleteFunc(document.Sections, onlyChart)
	var written strings.Builder
	if err := document.WriteNarrowText(&written, picture.Columns); err != nil {
		return err
	}
	r.block(normal, written.String())
	if r.ctx.Err() == nil && outcome.Fault() != nil {
		return &fault.Error{Message: "some games failed, as shown above"}
	}
	return r.ctx.Err()
}
