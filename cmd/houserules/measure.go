package main

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

// measure plays a study whose experiments are known in advance, and reports it with the reporter
// registered for the command. The settings reach that reporter through JSON, as they do in merge.
func (f *runFlags) measure(command *cobra.Command, settings any, experiments ...*sim.Experiment) error {
	part, err := f.check()
	if err != nil {
		return err
	}
	submit := submitterOf(command)
	study, err := describeStudy(command, settings, experiments, submit != nil || f.shard != "" || f.checkpoint != "")
	if err != nil {
		return err
	}
	if submit != nil {
		return submit(command, study, filesOf(experiments))
	}
	runner, err := f.newRunner(study, part, experiments)
	if err != nil {
		return err
	}
	defer runner.Close()
	if err := play(command, runner, func(ctx context.Context) error { return runner.RunAll(ctx, experiments) }); err != nil {
		return err
	}
	if f.shard == "" {
		return f.finish(runner, f.showStudy(command, study, runner.Results))
	}
	if !runner.Complete() {
		command.PrintErrf("Shard %s was interrupted, so it has no result.\n", part)
		return exitCode(exitInterrupted)
	}
	// The partial result comes last, as it is what marks the shard as done.
	if err := f.writeBeside(runner); err != nil {
		return err
	}
	return errors.Join(f.writePart(command, cluster.NewPart(*study, part, runner.Results)), firstFault(runner.Results))
}

// adapt runs a study that chooses each experiment from the results before it. Such a study can be
// resumed, but not sharded. After an interruption, the runner returns partial results.
func (f *runFlags) adapt(command *cobra.Command, run func(ctx context.Context, runner sim.Runner) (report.Report, error)) error {
	if f.shard != "" || submitterOf(command) != nil {
		return fault.Usagef("%s chooses its games as it goes, so it cannot be split into shards; it can resume with --checkpoint", command.Name())
	}
	if _, err := f.check(); err != nil {
		return err
	}
	study, err := describeStudy(command, studyArgs(command), nil, false)
	if err != nil {
		return err
	}
	runner, err := f.newRunner(study, cluster.Whole, nil)
	if err != nil {
		return err
	}
	defer runner.Close()
	var shown report.Report
	err = play(command, runner, func(ctx context.Context) (err error) {
		shown, err = run(ctx, runner)
		return err
	})
	if err != nil {
		return err
	}
	return f.finish(runner, f.show(command, study, shown))
}

// describeStudy probes the experiments only for a study that will be stored.
func describeStudy(command *cobra.Command, settings any, experiments []*sim.Experiment, stored bool) (*cluster.Study, error) {
	encoded, err := json.Marshal(settings)
	study := &cluster.Study{Command: command.Name(), Line: "houserules " + text.Shell(studyArgs(command)...), Settings: encoded}
	if err != nil || !stored {
		return study, err
	}
	for _, experiment := range experiments {
		described, err := cluster.Describe(experiment)
		if err != nil {
			return nil, err
		}
		study.Experiments = append(study.Experiments, described)
	}
	return study, nil
}

// filesOf returns the user's files that some experiments were read from.
func filesOf(experiments []*sim.Experiment) map[string][]byte {
	files := map[string][]byte{}
	for _, experiment := range experiments {
		for _, arm := range experiment.Arms {
			maps.Copy(files, arm.Files)
			for _, kind := range arm.Bots {
				maps.Copy(files, kind.Files)
			}
		}
	}
	return files
}

func (f *runFlags) newRunner(study *cluster.Study, part cluster.Shard, experiments []*sim.Experiment) (*cluster.Runner, error) {
	err := checkOutputs(slices.Collect(maps.Keys(filesOf(experiments))), f.csv, f.html, f.shardFile)
	runner := &cluster.Runner{Jobs: f.jobs, Shard: part, KeepRows: f.csv != ""}
	if err == nil && f.checkpoint != "" {
		runner.Checkpoint, err = cluster.OpenCheckpoint(f.checkpoint, study, part, runner.KeepRows)
	}
	return runner, err
}

// play runs body with a progress bar, until it ends or is interrupted. A second Ctrl-C kills.
func play(command *cobra.Command, runner *cluster.Runner, body func(ctx context.Context) error) error {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	erase := showProgress(command, &runner.Progress)
	sim.TuneCollector()
	began := time.Now()
	err := body(ctx)
	erase()
	if games, took := runner.Progress.Played(), time.Since(began).Seconds(); err == nil && games > 0 && took > 0 {
		command.PrintErrf("Played %s in %s s (%s a second).\n", text.Counted(games, "game"), report.Number(took), report.Number(float64(games)/took))
	}
	return err
}

// showProgress draws a progress bar, if standard error is a terminal, until erase is called.
func showProgress(command *cobra.Command, bar *progress.Bar) (erase func()) {
	if terminal, isFile := command.ErrOrStderr().(*os.File); isFile && term.IsTerminal(int(terminal.Fd())) {
		return bar.Show(terminal)
	}
	return func() {}
}

// finish writes the files of a study that has been shown, and returns how the command ends.
func (f *runFlags) finish(runner *cluster.Runner, showing error) error {
	if err := errors.Join(showing, f.writeBeside(runner)); err != nil {
		return err
	}
	if !runner.Complete() {
		if f.checkpoint != "" {
			f.command.PrintErrln("Run the same command again to go on from here.")
		}
		return exitCode(exitInterrupted)
	}
	return firstFault(runner.Results)
}

func (f *runFlags) writeBeside(runner *cluster.Runner) error {
	if err := writeFile(f.csv, runner.WriteCSV); err != nil || f.beside == nil {
		return err
	}
	return f.beside(runner.Results)
}

func (f *runFlags) writePart(command *cobra.Command, part *cluster.Part) error {
	data, err := cluster.PartFormat.Encode(part)
	if err != nil {
		return err
	}
	if f.shardFile != "" {
		return atomicfile.Write(f.shardFile, data)
	}
	_, err = command.OutOrStdout().Write(data)
	return err
}
