package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/learning"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// learnCommand shows how the bots came to play a game.
type learnCommand struct {
	game   gameFlags
	output outputFlags
	spec   learning.Spec
	jobs   int
}

func newLearnCommand() *cobra.Command {
	c := &learnCommand{}
	command := &cobra.Command{
		Use:   "learn GAME",
		Short: "Teach the bots a game, and say how they came to play it",
		Long: "Train the learners that the studies use, and watch them play. Show the learning curve, what they take\n" +
			"and shun, and whether they found one plan or several. With --variant, show how their play changed.",
		Example: "  houserules learn pig\n" +
			"  houserules learn noblemen -p 3 -v cheap-follies --html follies.html",
		Args: cobra.ExactArgs(1),
		RunE: c.run,
	}
	c.game.add(command)
	c.game.addPlayers(command)
	c.output.register(command)
	flags := command.Flags()
	flags.IntVarP(&c.spec.Games, "games", "n", learning.DefaultGames, "the number of games of each rule set to watch")
	flags.Uint64Var(&c.spec.Seed, "seed", study.DefaultSeed, "the seed of every deal, and of the bots' training")
	flags.IntVar(&c.spec.Budget, "budget", 1, "train each learner `N` times as long, as --bots learned:N does")
	flags.IntVar(&c.spec.Effort, "effort", 1, "train `N` times as many learners, and watch N times the default games")
	flags.IntVarP(&c.jobs, "jobs", "j", 0, "how many cores to use (default: all)")
	return command
}

func (c *learnCommand) run(command *cobra.Command, args []string) error {
	err := c.prepare(command, args[0])
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	sim.ConfigureGC()
	host := studyEnvironment(command, c.jobs)
	erase := showProgress(command, host.Progress)
	result, err := learning.Run(ctx, c.spec, host)
	erase()
	if ctx.Err() != nil {
		return exitCode(exitInterrupted)
	}
	if err != nil {
		return err
	}
	return errors.Join(c.output.show(command, c.line(), report.Learning(result)), result.Fault())
}

// prepare loads the game, and refuses wrong flags before any training.
func (c *learnCommand) prepare(command *cobra.Command, name string) (err error) {
	if c.jobs < 0 || c.jobs > mostJobs {
		return fault.Usagef("--jobs must be from 1 to %d, or 0 for all cores, not %d", mostJobs, c.jobs)
	}
	if command.Flags().Changed("html") && c.output.html == "" {
		return fault.Usagef("--html needs a value")
	}
	if !command.Flags().Changed("games") {
		c.spec.Games *= min(max(c.spec.Effort, 1), study.MostEffort)
	}
	c.spec.Game, err = c.game.load(command, name)
	if err != nil {
		return err
	}
	return checkOutputs(study.InputsOf(c.spec.Game), c.output.html)
}

// line returns the command that repeats the run.
func (c *learnCommand) line() string {
	words := append([]string{"houserules", "learn"}, c.spec.Game.RuleSet().Args()...)
	words = append(words, "-n", strconv.Itoa(c.spec.Games), "--seed", strconv.FormatUint(c.spec.Seed, 10))
	if c.spec.Budget > 1 {
		words = append(words, "--budget", strconv.Itoa(c.spec.Budget))
	}
	if c.spec.Effort > 1 {
		words = append(words, "--effort", strconv.Itoa(c.spec.Effort))
	}
	return text.Shell(append(words, c.game.limits.Args()...)...)
}
