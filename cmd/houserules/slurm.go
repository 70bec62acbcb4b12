package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/cluster/slurm"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// submitter takes a study from the command that planned it, which then plays nothing.
type submitter func(planner *cobra.Command, study *cluster.Study, files map[string][]byte) error

type submitterKey struct{}

func submitterOf(command *cobra.Command) submitter {
	submit, _ := command.Context().Value(submitterKey{}).(submitter)
	return submit
}

type slurmFlags struct {
	shards  int
	rows    bool
	options []string
}

func newSlurmCommand() *cobra.Command {
	var flags slurmFlags
	command := &cobra.Command{
		Use:   "slurm DIR [flags] [-- COMMAND GAME ...]",
		Short: "Spread a study over a Slurm cluster",
		Long: "Copy a study into a job folder, and submit its shards as a job array with a merge that waits for them.\n" +
			"Run it again, with or without the study's command, to submit only the shards that are missing.",
		Example: "  houserules slurm big-run --shards 50 --sbatch=--time=2:00:00 -- sim pig -n 100000 --bots mcts:1000\n" +
			"  houserules slurm big-run",
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash == 1 || dash < 0 && len(args) == 1 {
				return nil
			}
			return errors.New("name one folder, and put the study's command after --")
		},
		RunE: func(command *cobra.Command, args []string) error { return flags.run(command, args[0], args[1:]) },
	}
	command.Flags().IntVar(&flags.shards, "shards", 0, "split the study into `N` array tasks")
	command.Flags().BoolVar(&flags.rows, "rows", false, "make each shard write its games as CSV, in DIR/rows")
	command.Flags().StringArrayVar(&flags.options, "sbatch", nil, "pass an `OPTION` to sbatch; repeatable, and remembered")
	return command
}

func (f *slurmFlags) run(command *cobra.Command, folder string, study []string) error {
	if len(study) > 0 && reporters[study[0]] == nil {
		return fault.Usagef("%q cannot be split into shards. %s", study[0], fault.Choices(study[0], slices.Sorted(maps.Keys(reporters))))
	}
	if err := slurm.Check(f.options); err != nil {
		return err
	}
	if len(study) == 0 {
		job, err := slurm.Open(folder)
		if errors.Is(err, os.ErrNotExist) {
			return fault.Usagef("there is no job in %s; to start one, put its command after --", folder)
		} else if err != nil {
			return err
		}
		return f.submit(command, job)
	}
	root := newRootCommand()
	root.SetArgs(study)
	root.SetOut(command.OutOrStdout())
	root.SetErr(command.ErrOrStderr())
	return root.ExecuteContext(context.WithValue(command.Context(), submitterKey{},
		submitter(func(planner *cobra.Command, study *cluster.Study, files map[string][]byte) error {
			job, err := f.openOrCreate(folder, planner, study, files)
			if err != nil {
				return err
			}
			return f.submit(command, job)
		})))
}

func (f *slurmFlags) openOrCreate(folder string, planner *cobra.Command, study *cluster.Study, files map[string][]byte) (*slurm.Job, error) {
	if given := givenFlags(planner, func(name string) bool { return slices.Contains(deliveryFlags, name) }); len(given) > 0 {
		return nil, fault.Usagef("leave out %s: a job writes its text, JSON and HTML in its folder, and CSV too with --rows", given[0])
	}
	job, err := slurm.Open(folder)
	switch {
	case errors.Is(err, os.ErrNotExist):
		if f.shards < 1 || f.shards > cluster.MostShards {
			return nil, fault.Usagef("a new job needs --shards, from 1 to %d", cluster.MostShards)
		}
		job = &slurm.Job{Folder: folder, Study: *study, Shards: f.shards, Rows: f.rows}
		return job, slurm.Create(job, studyArgs(planner), files)
	case err != nil:
		return nil, err
	}
	if reason := job.Study.Differs(study); reason != "" {
		return nil, fault.Usagef("the job in %s and this command are not one study: %s.\nName a new folder, or go on with the job as it was copied: %s",
			folder, reason, text.Shell("houserules", "slurm", folder))
	}
	return job, nil
}

func (f *slurmFlags) submit(command *cobra.Command, job *slurm.Job) error {
	if f.shards != 0 && f.shards != job.Shards || f.rows && !job.Rows {
		return fault.Usagef("the job has %s, and neither they nor --rows can change; name a new folder", text.Counted(job.Shards, "shard"))
	}
	done, err := job.Submit(command.Context(), f.options)
	if err != nil {
		return err
	}
	out, result := command.OutOrStdout(), text.Line(filepath.Join(job.Folder, slurm.ResultFile))
	fmt.Fprintf(out, "Of %s, %d finished and %d already in the queue.\n", text.Counted(job.Shards, "shard"), len(done.Finished), len(done.Queued))
	if len(done.Submitted) > 0 {
		fmt.Fprintf(out, "Submitted shards %s as job %s.\n", cluster.Ranges(done.Submitted), done.Array)
	}
	if done.Merge == "" {
		fmt.Fprintf(out, "The result is in %s\n", result)
	} else {
		fmt.Fprintf(out, "Job %s will merge them into %s\n", done.Merge, result)
	}
	return nil
}
