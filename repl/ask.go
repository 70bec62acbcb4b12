package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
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
	mostGames    = 1 << 40
)

func askCommands() []Command {
	return []Command{
		{
			Name: "sim", Args: "[N] [here]", Summary: "play N games, from the start or from here", run: simCommand,
			words:  fixedWords("here", "--bots", "--seed"),
			Detail: "N is 1,000 unless given; it also takes --bots and --seed. From `here`, what any seat has seen stays put, the cards that nobody has seen are shuffled for each game, and dice fall afresh. `here --keep-order` shuffles nothing, for a deck that you have stacked.",
		},
		{
			Name: "compare", Args: "[N]", Summary: "your changes against the rules as loaded", run: compareCommand,
			words:  fixedWords("--bots", "--seed"),
			Detail: "Both play the same N deals (2,000). It also takes --bots and --seed.",
		},
	}
}

// question is the arguments of :sim or :compare.
type question struct {
	games           int
	seed            uint64
	bots            []string
	here, keepOrder bool
}

func readQuestion(r *repl, a args, games int) (question, error) {
	q := question{games: games, seed: 1, bots: r.session.Seats.Bots()}
	words, err := a.flags(func(flags *pflag.FlagSet) {
		flags.IntVarP(&q.games, "games", "n", q.games, "")
		flags.Uint64Var(&q.seed, "seed", q.seed, "")
		flags.StringSliceVar(&q.bots, "bots", q.bots, "")
		flags.BoolVar(&q.here, "here", false, "")
		flags.BoolVar(&q.keepOrder, "keep-order", false, "")
	})
	for _, word := range words {
		if word == "here" || word == "start" {
			q.here = word == "here"
		} else if word != "from" && err == nil {
			q.games, err = a.count(word, games)
		}
	}
	if err == nil && (q.games < 1 || q.games > mostGames || q.keepOrder && !q.here) {
		err = a.wrong()
	}
	return q, err
}

// spec returns the study that a question asks of a rule set.
func (q question) spec(kind study.Kind, game *script.Game) study.Spec {
	return study.Spec{
		Kind: kind, Rules: game.RuleSet(), Files: game.Snapshot(), Limits: game.Options().Limits,
		Bots: q.bots, Seed: q.seed, Games: q.games, Detail: new(0),
	}
}

// runStudy plays a study on all cores, with a line of progress at a terminal.
func runStudy(r *repl, spec study.Spec, host study.Host) (report.Report, *sim.Result, error) {
	host.Progress = &progress.Bar{}
	if r.console.interactive() {
		defer host.Progress.Show(r.out)()
	}
	outcome, err := study.Run(r.ctx, spec, host)
	if _, changes := r.session.Rules.History(); err != nil && r.ctx.Err() == nil && len(changes) > 0 {
		err = advised(err, wayBack(r.session))
	}
	if err != nil {
		return report.Report{}, nil, err
	}
	result := outcome.Results[0]
	if result.Played == 0 {
		return report.Report{}, nil, r.ctx.Err()
	}
	for i := range result.Plan.Arms {
		result.Plan.Arms[i].Rules.Args = nil
	}
	found, err := report.Of(outcome)
	return found, result, err
}

// showReport writes a report, in which the command that opens a game becomes one for this prompt.
func showReport(r *repl, document *report.Document, result *sim.Result, canOpen bool) error {
	document.Sections = slices.DeleteFunc(document.Sections, func(section report.Section) bool {
		return section.Table == nil && section.Chart != nil || !canOpen && len(section.Listings) > 0 && result.Fault() == nil
	})
	var written strings.Builder
	if err := document.WriteNarrowText(&written, picture.Columns); err != nil {
		return err
	}
	for line := range strings.Lines(written.String()) {
		if canOpen || !strings.Contains(line, "houserules repl ") {
			r.block(normal, strings.Replace(line, "houserules repl ", ":new ", 1))
		}
	}
	if r.ctx.Err() == nil && result.Fault() != nil {
		return fault.Hintf("", "some games failed, as shown above")
	}
	return r.ctx.Err()
}

func simCommand(r *repl, a args) error {
	q, err := readQuestion(r, a, simGames)
	if err != nil {
		return err
	}
	var host study.Host
	how := ""
	if q.here {
		if how, err = resumeFromHere(r, &host, q.keepOrder); err != nil {
			return err
		}
	}
	found, result, err := runStudy(r, q.spec(study.KindSim, r.game()), host)
	if err != nil {
		return err
	}
	if document := found.Document; q.here {
		document.Title += ", from " + strings.ToLower(r.session.When())
		document.Findings = []string{how} // The usual ones judge whether the game is fair.
	}
	return showReport(r, found.Document, result, !q.here)
}

// resumeFromHere makes an arm's games begin at the pending decision, and says how.
func resumeFromHere(r *repl, host *study.Host, keepOrder bool) (how string, err error) {
	resumption, err := r.session.Play.Resumption(keepOrder)
	if errors.Is(err, session.ErrHidden) {
		return "", advised(err, ":hint gives your chances from what you do know.")
	}
	if err != nil {
		return "", err
	}
	host.Resume = resumption.Resume
	how = fmt.Sprintf("Each game goes on from %s's decision; turns and scores count from the start. ", table.SeatLabel(r.session.Deciding()))
	if keepOrder {
		return how + "Every card lies as it does now, seen or not. Later shuffles and dice fall afresh.", nil
	}
	if resumption.Shuffled() == 0 {
		return how + "Every card stays where it is, hands included. Later shuffles and dice fall afresh.", nil
	}
	bounds := "in any order"
	if r.game().HasRule("narrow_deal") {
		bounds = "as far as rules.narrow_deal allows"
	}
	return how + fmt.Sprintf("All that any seat has seen stays as it is, hands included. The %s that nobody has seen are shuffled for each game, %s, and dice fall afresh.",
		text.Counted(resumption.Shuffled(), "card"), bounds), nil
}

func compareCommand(r *repl, a args) error {
	q, err := readQuestion(r, a, compareGames)
	if err != nil {
		return err
	} else if q.here {
		return fault.Hintf("Use :sim here before and after a change.", ":compare plays whole games")
	} else if r.game().Fingerprint() == r.session.Rules.Baseline().Fingerprint() {
		return fault.Hintf("Change a rule, :set a param or add a :variant first.", "the rules are as they were loaded, so there is nothing to compare")
	}
	spec := q.spec(study.KindCompare, r.session.Rules.Baseline())
	spec.Rules.Players = r.session.Info().Players
	spec.Candidates = []study.CandidateSpec{{Name: "Your version", Rules: new(r.game().RuleSet()), Files: r.game().Snapshot()}}
	found, result, err := runStudy(r, spec, study.Host{})
	if err != nil {
		return err
	}
	return showReport(r, found.Document, result, true)
}
