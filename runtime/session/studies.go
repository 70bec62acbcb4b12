package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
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

// Studies measures the rules in force.
type Studies struct{ s *Session }

// StudyOptions say how to run a study. Games, Seed, Effort and Bots are as in a [study.Spec].
type StudyOptions struct {
	Games, Effort int
	Seed          uint64
	Bots          []string
	// Here starts the games of a simulation at the pending decision. With KeepOrder, no card is shuffled.
	Here, KeepOrder bool

	// FirstLook is given the findings of some random games, if the study's own bots must first train.
	FirstLook func(games int, findings []string)
}

// Defaults returns the options of a study for which the user has given none.
func (m *Studies) Defaults() StudyOptions {
	return StudyOptions{Effort: 1, Seed: study.DefaultSeed, Bots: m.s.Seats.bots}
}

// Sim plays many games under the rules in force. If games fail, or the context ends once some
// have been played, it returns both a report and an error.
func (m *Studies) Sim(ctx context.Context, options StudyOptions) (*document.Document, error) {
	run := m.newRun(study.KindSim, m.s.Game(), simGames, options)
	// Learners that start from the rules as loaded need only adapt to each change.
	run.spec.Origin = new(candidateOf("the rules as loaded", m.s.RuleEditor.baseline))
	run.spec.Origin.Rules.Players = m.s.players()
	if options.Here {
		err := m.startHere(run)
		if err != nil {
			return nil, err
		}
	}
	return run.report(ctx)
}

// Compare is [Studies.Sim] for the rules in force against the rules as they were loaded.
func (m *Studies) Compare(ctx context.Context, options StudyOptions) (*document.Document, error) {
	game, baseline := m.s.Game(), m.s.RuleEditor.baseline
	if game.Fingerprint() == baseline.Fingerprint() {
		return nil, fault.Causef(ErrNoChanges, "%v, so there is nothing to compare", ErrNoChanges)
	}
	run := m.newRun(study.KindCompare, baseline, compareGames, options)
	run.spec.Candidates = []study.CandidateSpec{candidateOf("Your version", game)}
	return run.report(ctx)
}

func candidateOf(name string, game *script.Game) study.CandidateSpec {
	return study.CandidateSpec{Name: name, Rules: new(game.RuleSet()), Files: game.Snapshot()}
}

// studyRun is one study, on its way to a report.
type studyRun struct {
	s       *Session
	options StudyOptions
	spec    study.Spec
	env     study.Environment
	// start names the point at which the games begin, and method says how, unless that is setup.
	start, method string
}

func (m *Studies) newRun(kind study.Kind, base *script.Game, defaultGames int, options StudyOptions) *studyRun {
	spec := study.Spec{
		Kind: kind, Rules: base.RuleSet(), Files: base.Snapshot(), Limits: base.Options().Limits,
		Games: options.Games, DefaultGames: defaultGames, Effort: options.Effort, Seed: options.Seed,
		Bots: options.Bots, Detail: new(0),
	}
	spec.Rules.Players = m.s.players()
	// Only bots that the user did not name may play fewer games for being slow.
	if spec.Games == 0 && len(spec.Bots) > 0 {
		spec.Games = defaultGames * spec.Effort
	}
	env := study.Environment{Cache: learn.UserCache(), Opener: sim.AtPrompt, Progress: &progress.Bar{}}
	return &studyRun{s: m.s, options: options, spec: spec, env: env}
}

// startHere makes a study's games begin at the pending decision.
func (m *Studies) startHere(run *studyRun) error {
	s := m.s
	if s.Seats.hidden {
		return refuseHidden("playing on from here")
	}
	if s.timeline.Pending() == nil {
		return errGameOver()
	}
	resumption, err := s.timeline.Resumption(run.options.KeepOrder)
	if err != nil {
		return err
	}
	var cards string
	switch {
	case run.options.KeepOrder:
		cards = "Every card lies as it does now, seen or not. Later shuffles and dice fall afresh."
	case resumption.Shuffled() == 0:
		cards = "Every card stays where it is, hands included. Later shuffles and dice fall afresh."
	default:
		bounds := "in any order"
		if s.Game().HasRule("narrow_deal") {
			bounds = "as far as rules.narrow_deal allows"
		}
		cards = fmt.Sprintf("All that any seat has seen stays as it is, hands included. The %s that nobody has seen "+
			"are shuffled for each game, %s, and dice fall afresh.", text.Counted(resumption.Shuffled(),
			"card"), bounds)
	}
	run.env.Resume, run.start = resumption.Resume, strings.ToLower(s.When())
	run.method = fmt.Sprintf("Each game goes on from %s's decision; turns and scores count from the start. %s",
		table.SeatLabel(s.Deciding()), cards)
	return nil
}

func (r *studyRun) report(ctx context.Context) (*document.Document, error) {
	outcome, err := r.play(ctx)
	if err != nil {
		return nil, err
	}
	if outcome.Results[0].Played == 0 {
		return nil, ctx.Err()
	}
	found, err := report.Of(outcome)
	if err != nil {
		return nil, err
	}
	doc := found.Document
	if r.start != "" {
		doc.Title += ", from " + r.start
		// The usual findings judge whether the game is fair, which a position cannot tell.
		doc.Findings = append(report.Weakness(outcome.Results...), r.method)
	}
	onlyChart := func(section document.Section) bool { return section.Table == nil && section.Chart != nil }
	doc.Sections = slices.DeleteFunc(doc.Sections, onlyChart)
	if ctx.Err() == nil && outcome.Fault() != nil {
		return doc, fault.Hintf("", "some games failed, as shown above")
	}
	return doc, ctx.Err()
}

// play gives a first look if the bots must train. If games fail in the first look, that is the
// outcome, since nobody wants to wait for bots to learn rules that are broken.
func (r *studyRun) play(ctx context.Context) (*study.Outcome, error) {
	opened, err := study.Open(ctx, r.spec, r.env)
	if err != nil {
		return nil, err
	}
	if opened.Trains() {
		look, err := r.playAtRandom(ctx)
		if err != nil || look.Fault() != nil {
			return look, err
		}
		r.showFirstLook(look)
	}
	erase := r.s.showProgress(r.env.Progress)
	defer erase()
	return opened.Run(ctx, nil)
}

func (r *studyRun) playAtRandom(ctx context.Context) (*study.Outcome, error) {
	spec, env := r.spec, r.env
	spec.Bots, spec.Games, env.Progress = []string{bot.Random.Name}, firstLookGames, nil
	opened, err := study.Open(ctx, spec, env)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithTimeout(ctx, firstLookTime)
	defer stop()
	return opened.Run(ctx, nil)
}

func (r *studyRun) showFirstLook(look *study.Outcome) {
	games := look.Results[0].Games(0)
	if games == 0 {
		return
	}
	found, err := report.Of(look)
	if err == nil { // The study's own report says what is wrong.
		r.options.FirstLook(games, found.Document.Findings)
	}
}
