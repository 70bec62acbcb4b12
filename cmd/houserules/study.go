package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"houserules/runtime/lab/study"
	"houserules/runtime/play/learn"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/stale"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

// studyCommand is a command whose flags and operands make a [study.Spec].
type studyCommand struct {
	*cobra.Command
	// spec is set directly by the flags that need no reading.
	spec     study.Spec
	game     gameFlags
	delivery delivery
	bots     []string
	// complete, if set, adds the command's own flags, and its operands after GAME.
	complete func(spec *study.Spec, operands []string) error
}

// studyCommands returns the commands that run a study, each with fresh flags.
func studyCommands() []*studyCommand {
	return []*studyCommand{
		newSimCommand(), newCompareCommand(), newSweepCommand(), newTuneCommand(), newImpactCommand(),
		newSkillCommand(),
	}
}

// newStudyCommand gives a command the flags of every study, all but --players.
func newStudyCommand(kind study.Kind, command *cobra.Command) *studyCommand {
	c := &studyCommand{Command: command, spec: study.Spec{Kind: kind}}
	c.game.add(command)
	c.delivery.register(command)
	flags := command.Flags()
	flags.IntVarP(&c.spec.Games, "games", "n", kind.DefaultGames(), "the number of games of each rule set")
	flags.Uint64Var(&c.spec.Seed, "seed", study.DefaultSeed, "the seed of every deal, and of the bots' training")
	flags.IntVar(&c.spec.Effort, "effort", 1, "train `N` times as many learners, and play N times the default games")
	flags.StringArrayVar(&c.bots, "bots", nil,
		"who plays, as `A,B,...`: "+botChoices+"; the last fills the other seats")
	command.RunE = c.run
	return c
}

const botChoices = "auto (the default), learned, random, greedy, mcts:ITERATIONS or a Lua file"

func (c *studyCommand) run(_ *cobra.Command, args []string) error {
	spec, err := c.readSpec(args)
	if err != nil {
		return err
	}
	err = c.delivery.readFlags(c.Command)
	if err != nil {
		return err
	}
	return c.delivery.run(c.Command, spec)
}

// readSpec returns the study that the flags and operands ask for.
func (c *studyCommand) readSpec(args []string) (study.Spec, error) {
	spec := c.spec
	if !c.Flags().Changed("games") {
		spec.Games = 0
	} else if spec.Games < 1 {
		return spec, fault.Usagef("--games must be from 1 to %s, not %d", text.Count(study.MostGames), spec.Games)
	}
	if spec.Effort < 1 {
		return spec, fault.Usagef("--effort must be from 1 to %d, not %d", study.MostEffort, spec.Effort)
	}
	spec.Apart = c.Flags().Changed("together") && !spec.Together
	if len(c.bots) > 0 {
		spec.Bots = strings.Split(strings.Join(c.bots, ","), ",")
	}
	if c.complete != nil {
		err := c.complete(&spec, args[1:])
		if err != nil {
			return spec, err
		}
	}
	var err error
	spec.Rules, err = c.game.name(c.Command, args[0])
	spec.Limits = c.game.limits
	return spec, err
}

// addMetricFlags declares the flags that choose the metrics of a comparison, and their margins.
func (c *studyCommand) addMetricFlags(usual string) {
	c.Flags().StringArrayVar(&c.spec.Metrics, "metric", nil,
		"look only at this `METRIC`, such as turns or shared_wins; repeatable (default: "+usual+")")
	c.Flags().StringArrayVar(&c.spec.Margins, "margin", nil,
		"the largest difference that counts as none, as `METRIC=AMOUNT`; repeatable "+
			"(default: a tenth of a standard deviation, and at most 2% for a share)")
}

// addEdgeFlags declares the flags that say how one way of playing is set against another.
func (c *studyCommand) addEdgeFlags(usualMargin float64) {
	flags := c.Flags()
	flags.StringVar(&c.spec.Metric, "metric", "",
		"judge by this `METRIC`, such as score or wins (default: wins, or the score where wins say too little)")
	flags.StringVar(&c.spec.Margin, "margin", "", fmt.Sprintf("the largest `AMOUNT` of difference that counts as none "+
		"(default: %g%% for a share, a tenth of a standard deviation for a mean)", 100*usualMargin))
	flags.BoolVar(&c.spec.Together, "together", false,
		"let all seats play alike, and compare whole games (default: in a solo or co-operative game)")
}

// studyEnvironment returns an environment that writes each note once, and what scripts print, to standard error.
func studyEnvironment(command *cobra.Command, jobs int) study.Environment {
	var noted []string
	return study.Environment{
		Jobs: jobs, Progress: &progress.Bar{}, Cache: learn.UserCache(),
		Print: linePrinter(command.ErrOrStderr()),
		Loaded: func(game *script.Game) {
			isNoted := func(note string) bool { return slices.Contains(noted, note) }
			notes := slices.DeleteFunc(stale.Notes(game), isNoted)
			noted = append(noted, notes...)
			printNotes(command, notes)
		},
	}
}

// planStudy opens and plans a study that this process will not play as a whole.
func planStudy(command *cobra.Command, spec study.Spec, env study.Environment) (*study.Study, *study.Plan, error) {
	ctx, stop := interruptible(command)
	defer stop()
	opened, err := study.Open(ctx, spec, env)
	if err != nil {
		return nil, nil, err
	}
	erase := showProgress(command, env.Progress)
	defer erase()
	plan, err := opened.Plan(ctx)
	return opened, plan, err
}

// interruptible returns a context that the first Ctrl-C ends. A second one kills the program.
func interruptible(command *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// showProgress draws a progress bar, if standard error is a terminal, until erase is called.
func showProgress(command *cobra.Command, bar *progress.Bar) (erase func()) {
	terminal, isFile := command.ErrOrStderr().(*os.File)
	if isFile && term.IsTerminal(int(terminal.Fd())) {
		return bar.Show(terminal)
	}
	return func() {}
}
