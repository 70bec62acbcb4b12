package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/cluster/slurm"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/learn"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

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
			dash := command.ArgsLenAtDash()
			if dash == 1 || dash < 0 && len(args) == 1 {
				return nil
			}
			return errors.New("name one folder, and put the study's command after --")
		},
		RunE: func(command *cobra.Command, args []string) error { return flags.run(command, args[0], args[1:]) },
	}
	command.Flags().IntVar(&flags.shards, "shards", 0, "split the study into `N` array tasks")
	command.Flags().BoolVar(&flags.rows, "rows", false, "make each shard write its games as CSV, in DIR/rows")
	command.Flags().StringArrayVar(&flags.options, "sbatch", nil,
		"pass an `OPTION` to sbatch; repeatable, and remembered")
	return command
}

func (f *slurmFlags) run(command *cobra.Command, folder string, words []string) error {
	spec, err := parseStudy(words)
	if err != nil {
		return err
	}
	err = slurm.Check(f.options)
	if err != nil {
		return err
	}
	job, err := slurm.Open(folder)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && spec == nil:
		return fault.Usagef("there is no job in %s; to start one, put its command after --", folder)
	case missing:
		job, err = f.create(command, folder, *spec)
	case err == nil && spec != nil:
		err = checkSameStudy(command, job, folder, *spec)
	}
	if err != nil {
		return err
	}
	return f.submit(command, job, missing)
}

// parseStudy reads the command of a study that can be split into shards. No words give nil.
func parseStudy(words []string) (*study.Spec, error) {
	if len(words) == 0 {
		return nil, nil
	}
	commands := slices.DeleteFunc(studyCommands(), func(c *studyCommand) bool { return c.spec.Kind.Adaptive() })
	var names []string
	for _, c := range commands {
		names = append(names, c.Name())
	}
	index := slices.Index(names, words[0])
	if index < 0 {
		return nil, fault.Usagef("%q cannot be split into shards. %s", words[0], fault.Choices(words[0], names))
	}
	c := commands[index]
	err := c.ParseFlags(words[1:])
	args := c.Flags().Args()
	if err == nil {
		err = explainArgs(c.Command, args, c.ValidateArgs(args))
	}
	if err != nil {
		return nil, fault.Usagef("%v\nSee: houserules %s --help", err, c.Name())
	}
	given := firstGiven(c.Command, append([]string{"deal"}, deliveryFlags...)...)
	if given != "" {
		return nil, fault.Usagef("leave out %s: a job writes its text, JSON and HTML in its folder, "+
			"and CSV too with --rows", given)
	}
	spec, err := c.readSpec(args)
	return &spec, err
}

// planJob opens a study, and describes what it will play. Its trained bots are kept in a folder.
func planJob(command *cobra.Command, spec study.Spec, learners string) (*study.Study, *cluster.Manifest, error) {
	host := studyEnvironment(command, 0)
	host.Cache = learn.NewCache(learners).Over(host.Cache)
	opened, _, err := planStudy(command, spec, host)
	if err != nil {
		return nil, nil, err
	}
	manifest, err := cluster.NewManifest(command.Context(), opened)
	return opened, manifest, err
}

func (f *slurmFlags) create(command *cobra.Command, folder string, spec study.Spec) (*slurm.Job, error) {
	if f.shards < 1 || f.shards > cluster.MostShards {
		return nil, fault.Usagef("a new job needs --shards, from 1 to %d", cluster.MostShards)
	}
	learners, err := os.MkdirTemp("", "houserules-learners-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(learners) }()
	opened, manifest, err := planJob(command, spec, learners)
	if err != nil {
		return nil, err
	}
	job := &slurm.Job{Folder: folder, Manifest: *manifest, Spec: new(opened.Pinned()), Shards: f.shards, Rows: f.rows}
	job.Learners = os.DirFS(learners)
	return job, slurm.Create(job)
}

func checkSameStudy(command *cobra.Command, job *slurm.Job, folder string, spec study.Spec) error {
	_, manifest, err := planJob(command, spec, job.LearnersFolder())
	if err != nil {
		return err
	}
	reason := job.Manifest.Differs(manifest)
	if reason != "" {
		return fault.Usagef("the job in %s and this command are not one study: %s.\n"+
			"Name a new folder, or go on with the job as it was copied: %s",
			folder, reason, text.Shell("houserules", "slurm", folder))
	}
	return nil
}

func (f *slurmFlags) submit(command *cobra.Command, job *slurm.Job, isNew bool) error {
	shards := text.Counted(job.Shards, "shard")
	if f.shards != 0 && f.shards != job.Shards || f.rows && !job.Rows {
		return fault.Usagef("the job has %s, and neither they nor --rows can change; name a new folder", shards)
	}
	done, err := job.Submit(command.Context(), f.options)
	if err != nil && isNew && done.Array == "" && command.Context().Err() == nil {
		return errors.Join(err, job.Discard())
	}
	if err != nil {
		return err
	}
	out, result := command.OutOrStdout(), text.Line(filepath.Join(job.Folder, slurm.ResultFile))
	fmt.Fprintf(out, "Of %s, %d finished and %d already in the queue.\n", shards, len(done.Finished), len(done.Queued))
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

// newSlurmTaskCommand returns the command that a job's own script runs on each node.
func newSlurmTaskCommand() *cobra.Command {
	var d delivery
	command := &cobra.Command{
		Use:    "slurm-task DIR SHARD",
		Short:  "Play one shard of a job",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			job, err := slurm.Open(args[0])
			if err != nil {
				return err
			}
			index, _ := strconv.Atoi(args[1])
			task, err := job.Task(index)
			if err != nil {
				return err
			}
			d.Shard, d.Checkpoint = task.Shard, task.Checkpoint
			d.shardFile, d.csv, d.found = task.ShardFile, task.CSV, task.Found
			return d.run(command, *job.Spec)
		},
	}
	command.Flags().IntVar(&d.Jobs, "jobs", 0, "how many games to play at once (default: all cores)")
	return command
}
