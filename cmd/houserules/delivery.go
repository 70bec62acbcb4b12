package main

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/document"
	"houserules/runtime/lab/found"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/learn"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

const mostJobs = 4096

// deliveryFlags name the flags of a [delivery].
var deliveryFlags = []string{"jobs", "json", "csv", "html", "shard", "shard-file", "checkpoint", "save"}

// delivery says how a study's result is made and where it goes. It cannot change the result.
type delivery struct {
	outputFlags
	cluster.Options
	csv, shardFile string
	// found is the folder for the games that --find saves.
	found string

	shardText string
}

func (d *delivery) register(command *cobra.Command) {
	d.outputFlags.register(command)
	flags := command.Flags()
	flags.IntVarP(&d.Jobs, "jobs", "j", 0, "how many games to play at once (default: all cores)")
	flags.StringVar(&d.csv, "csv", "", "write one row for each game to `FILE`")
	flags.StringVar(&d.shardText, "shard", "", "play only part `I/N`, and print a partial result for merge")
	flags.StringVar(&d.shardFile, "shard-file", "", "write the partial result to `FILE`, whole or not at all")
	flags.StringVar(&d.Checkpoint, "checkpoint", "", "keep progress in `DIR`, and go on from it if run again")
}

// readFlags reads --shard, and refuses wrong flags.
func (d *delivery) readFlags(command *cobra.Command) (err error) {
	for _, name := range []string{"csv", "html", "shard", "shard-file", "checkpoint"} {
		flag := command.Flag(name)
		if flag.Changed && flag.Value.String() == "" {
			return fault.Usagef("--%s needs a value", name)
		}
	}
	switch {
	case d.Jobs < 0 || d.Jobs > mostJobs:
		return fault.Usagef("--jobs must be from 1 to %d, or 0 for all cores, not %d", mostJobs, d.Jobs)
	case d.shardText == "" && d.shardFile != "":
		return fault.Usagef("--shard-file needs --shard")
	case d.shardText == "":
		return nil
	case d.html != "":
		return fault.Usagef("a shard has no report of its own: give --html to merge")
	}
	d.Shard, err = cluster.Parse(d.shardText)
	return err
}

// firstGiven returns the first of some flags that the user gave, as it is written, or "".
func firstGiven(command *cobra.Command, names ...string) string {
	for _, name := range names {
		if command.Flags().Changed(name) {
			return "--" + name
		}
	}
	return ""
}

// run plays a study, and writes its result.
func (d *delivery) run(command *cobra.Command, spec study.Spec) error {
	sim.ConfigureGC()
	ctx, stop := interruptible(command)
	defer stop()
	host := studyEnvironment(command, d.Jobs)
	if d.Checkpoint != "" {
		host.Cache = learn.NewCache(cluster.LearnersIn(d.Checkpoint)).Over(host.Cache)
	}
	opened, err := study.Open(ctx, spec, host)
	if err != nil {
		return err
	}
	err = d.checkPaths(opened)
	if err != nil {
		return err
	}
	d.Rows, d.Progress = d.csv != "", host.Progress
	erase := showProgress(command, host.Progress)
	played, err := cluster.Play(ctx, opened, d.Options)
	erase()
	if err != nil {
		return err
	}
	defer played.Close()
	stop()
	printSpeed(command, host.Progress)
	if played.Outcome == nil {
		return d.writeShard(command, played)
	}
	return d.writeReport(command, played)
}

func (d *delivery) checkPaths(opened *study.Study) error {
	if opened.Spec().Find != "" {
		err := found.Check(d.found)
		if err != nil {
			return fault.Usagef("--save: %v", err)
		}
	}
	return checkOutputs(opened.Inputs(), d.csv, d.html, d.shardFile)
}

func printSpeed(command *cobra.Command, bar *progress.Bar) {
	games, seconds := bar.Played(), bar.PlayingTime().Seconds()
	if games > 0 && seconds > 0 {
		command.PrintErrf("Played %s in %s s (%s a second).\n",
			text.Counted(games, "game"), document.Number(seconds), document.Number(float64(games)/seconds))
	}
}

func (d *delivery) writeReport(command *cobra.Command, played *cluster.Played) error {
	err := errors.Join(d.writeGames(command, played), d.showOutcome(command, played.Line, played.Outcome))
	err = cmp.Or(err, played.Stuck())
	if err != nil {
		return err
	}
	if played.Complete() {
		return played.Outcome.Fault()
	}
	if d.Checkpoint != "" {
		command.PrintErrln("Run the same command again to go on from here.")
	}
	return exitCode(exitInterrupted)
}

func (d *delivery) writeShard(command *cobra.Command, played *cluster.Played) error {
	err := played.Stuck()
	if err != nil {
		return err
	}
	if played.Part == nil {
		command.PrintErrf("Shard %s was interrupted, so it has no result.\n", d.Shard)
		return exitCode(exitInterrupted)
	}
	// The partial result comes last, as it is what marks the shard as done.
	err = d.writeGames(command, played)
	if err != nil {
		return err
	}
	data, err := cluster.PartFormat.Encode(played.Part)
	if err != nil {
		return err
	}
	write := func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	}
	if d.shardFile == "" {
		err = write(command.OutOrStdout())
	} else {
		err = writeFile(d.shardFile, write)
	}
	outcome := study.Outcome{Results: played.Results}
	return errors.Join(err, outcome.Fault())
}

// writeGames writes the files that hold single games: their rows, and those that --find found.
func (d *delivery) writeGames(command *cobra.Command, played *cluster.Played) error {
	err := writeFile(d.csv, played.WriteCSV)
	if err != nil {
		return err
	}
	saved, all := 0, 0
	for index, experiment := range played.Experiments {
		result := played.Results[index]
		err := found.Save(d.found, experiment, result)
		if err != nil {
			return err
		}
		saved += len(result.Tallies[0].Found)
		all += result.Count(0, sim.Found)
	}
	if saved > 0 {
		command.PrintErrf("Saved %s of the %s found in %s; houserules repl opens them.\n",
			text.Count(saved), text.Counted(all, "game"), text.Line(d.found))
	}
	return nil
}
