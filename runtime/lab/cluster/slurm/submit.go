package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/cluster"
)

// Submission says how a job's shards stood, and what was done about it.
type Submission struct {
	Finished, Queued, Submitted []int
	// Array is Slurm's id for the submitted shards, and Merge that of the merge in the queue.
	// Merge is empty once the result is there.
	Array, Merge string
}

// queued is the part of Slurm's queue that belongs to a job.
type queued struct {
	shards         map[int]bool
	arrays, merges []string
}

// Submit asks for the missing shards and their merge. Options, if any, replace the stored ones once
// sbatch has accepted them. The submission says what was done even if there is an error.
func (j *Job) Submit(ctx context.Context, options []string) (*Submission, error) {
	if len(options) == 0 {
		options = j.Options
	}
	// The queue is read before the files, so that a task which ends in between shows in one.
	queue, err := j.queued(ctx)
	if err != nil {
		return &Submission{}, err
	}
	done := j.survey(queue)
	if len(done.Submitted) > 0 {
		err = j.submitShards(ctx, options, done, queue)
		if err != nil {
			return done, err
		}
	}
	_, noResult := os.Stat(j.path(ResultFile))
	switch {
	case len(queue.merges) > 0:
		done.Merge = queue.merges[0]
	case noResult != nil || len(done.Finished) < j.Shards:
		arguments := mergeArguments(options, j.Shards)
		if len(queue.arrays) > 0 {
			arguments = append(arguments, "--dependency=afterany:"+strings.Join(queue.arrays, ":"))
		}
		done.Merge, err = j.sbatch(ctx, mergeScript, arguments, queue)
		if err == nil {
			j.Options = options
			err = j.save()
		}
	}
	return done, err
}

func (j *Job) survey(queue *queued) *Submission {
	survey := &Submission{}
	for index := 1; index <= j.Shards; index++ {
		part, err := cluster.ReadPart(j.shardFile(index))
		switch {
		case err == nil && part.Shard == cluster.Shard{Index: index, Count: j.Shards} &&
			j.Manifest.Differs(&part.Manifest) == "":
			survey.Finished = append(survey.Finished, index)
		case queue.shards[index]:
			survey.Queued = append(survey.Queued, index)
		default:
			survey.Submitted = append(survey.Submitted, index)
		}
	}
	return survey
}

// submitShards also cancels any merge in the queue, which would not wait for the new shards.
func (j *Job) submitShards(ctx context.Context, options []string, done *Submission, queue *queued) (err error) {
	done.Array, err = j.sbatch(ctx, taskScript, arrayArguments(options, cluster.Ranges(done.Submitted)), queue)
	if err != nil {
		return err
	}
	queue.arrays = append(queue.arrays, done.Array)
	j.Options = options
	err = j.save()
	if err == nil && len(queue.merges) > 0 {
		_, err = call(ctx, []string{"SCANCEL_"}, "scancel", append(j.onCluster(), queue.merges...)...)
		queue.merges = nil
	}
	return err
}

// sbatch submits a script, and notes which cluster took it. Of two options that clash the later
// wins, so the user's can change the job's name but nothing that the job relies on.
func (j *Job) sbatch(ctx context.Context, script string, options []string, queue *queued) (string, error) {
	arguments := append([]string{"--job-name=houserules-" + string(j.Manifest.Kind), "--open-mode=append"}, options...)
	if len(queue.arrays)+len(queue.merges) > 0 { // a job can wait only for others on its own cluster
		arguments = append(arguments, j.onCluster()...)
	}
	arguments = append(arguments, "--parsable", "--chdir="+j.Folder, j.path(script))
	var unset []string
	if script == mergeScript {
		unset = shardVariables
	}
	output, err := call(ctx, unset, "sbatch", arguments...)
	if err != nil {
		return "", err
	}
	id, name, _ := strings.Cut(strings.TrimSpace(output), ";")
	if _, err := strconv.Atoi(id); err != nil {
		return "", fmt.Errorf("sbatch gave no job id, but %q", output)
	}
	j.Cluster = name
	return id, nil
}

// onCluster returns the option that directs a command to the job's cluster, if that is another one.
func (j *Job) onCluster() []string {
	named, _ := clustersOption.last(j.Options)
	if name := cmp.Or(j.Cluster, named); name != "" {
		return []string{"--clusters=" + name}
	}
	return nil
}

// queued finds the job's tasks by the scripts that they run.
func (j *Job) queued(ctx context.Context) (*queued, error) {
	arguments := append(j.onCluster(),
		"--me", "--all", "--noheader", "--array", "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED", "--format=%F %K %o")
	// Variables such as SQUEUE_PARTITION would hide tasks, which would then be submitted twice.
	output, err := call(ctx, []string{"SQUEUE_"}, "squeue", arguments...)
	queue := &queued{shards: map[int]bool{}}
	for line := range strings.Lines(output) {
		id, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		task, script, _ := strings.Cut(rest, " ")
		index, _ := strconv.Atoi(task)
		switch {
		case sameFile(script, j.path(mergeScript)):
			queue.merges = append(queue.merges, id)
		case sameFile(script, j.path(taskScript)):
			queue.shards[index] = true
			if !slices.Contains(queue.arrays, id) {
				queue.arrays = append(queue.arrays, id)
			}
		}
	}
	return queue, err
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// call runs a program without the environment variables whose names begin with any of unset.
func call(ctx context.Context, unset []string, program string, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc(unset, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	output, err := command.Output()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		err = fmt.Errorf("%s failed: %s", program, strings.TrimSpace(string(exit.Stderr)))
	}
	return string(output), err
}
