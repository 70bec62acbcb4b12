package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/text/fault"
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

// Submit asks for the missing shards and their merge. Options, if any, replace the stored ones.
func (j *Job) Submit(ctx context.Context, options []string) (*Submission, error) {
	if len(options) > 0 {
		j.Options = options
		if err := j.save(); err != nil {
			return nil, err
		}
	}
	// The queue is read before the files, so that a task which ends in between shows in one.
	queue, err := j.queued(ctx)
	if err != nil {
		return nil, err
	}
	done := j.survey(queue)
	if len(done.Submitted) > 0 {
		if err := j.submitShards(ctx, done, queue); err != nil {
			return nil, err
		}
	}
	switch _, noResult := os.Stat(j.path(ResultFile)); {
	case len(queue.merges) > 0:
		done.Merge = queue.merges[0]
	case noResult != nil || len(done.Finished) < j.Shards:
		own := []string{"--output=logs/merge.log", "--ntasks=1"}
		if len(queue.arrays) > 0 {
			own = append(own, "--dependency=afterany:"+strings.Join(queue.arrays, ":"))
		}
		done.Merge, err = j.sbatch(ctx, mergeScript, own...)
	}
	return done, err
}

func (j *Job) survey(queue *queued) *Submission {
	survey := &Submission{}
	for index := 1; index <= j.Shards; index++ {
		part, err := cluster.ReadPart(j.shardFile(index))
		switch {
		case err == nil && part.Shard == cluster.Shard{Index: index, Count: j.Shards} && j.Manifest.Differs(&part.Manifest) == "":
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
func (j *Job) submitShards(ctx context.Context, done *Submission, queue *queued) (err error) {
	if done.Array, err = j.sbatch(ctx, taskScript, "--array="+cluster.Ranges(done.Submitted), "--output=logs/shard-%a.log"); err != nil {
		return err
	}
	if queue.arrays = append(queue.arrays, done.Array); len(queue.merges) > 0 {
		_, err = call(ctx, "scancel", queue.merges...)
		queue.merges = nil
	}
	return err
}

// sbatch submits a script. Of two options that clash the later wins, so the user's can change
// the job's name but nothing that the job relies on.
func (j *Job) sbatch(ctx context.Context, script string, own ...string) (id string, err error) {
	args := slices.Concat([]string{"--job-name=houserules-" + string(j.Manifest.Kind), "--open-mode=append"}, j.Options, own,
		[]string{"--parsable", "--chdir=" + j.Folder, j.path(script)})
	output, err := call(ctx, "sbatch", args...)
	id, _, _ = strings.Cut(strings.TrimSpace(output), ";")
	if _, notNumber := strconv.Atoi(id); err == nil && notNumber != nil {
		return "", fmt.Errorf("sbatch gave no job id, but %q", output)
	}
	return id, err
}

// queued finds the job's tasks by the scripts that they run.
func (j *Job) queued(ctx context.Context) (*queued, error) {
	output, err := call(ctx, "squeue", "--me", "--all", "--noheader", "--array", "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED", "--format=%F %K %o")
	queue := &queued{shards: map[int]bool{}}
	for line := range strings.Lines(output) {
		id, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		task, script, _ := strings.Cut(rest, " ")
		index, _ := strconv.Atoi(task)
		switch {
		case sameFile(script, j.path(mergeScript)):
			queue.merges = append(queue.merges, id)
		case sameFile(script, j.path(taskScript)):
			if queue.shards[index] = true; !slices.Contains(queue.arrays, id) {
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

// Check refuses a machine that has no Slurm, and an option that sbatch would take for the script.
func Check(options []string) error {
	for _, option := range options {
		if !strings.HasPrefix(option, "-") {
			return fault.Usagef("--sbatch takes one option of sbatch, as in --sbatch=--time=2:00:00; not %q", option)
		}
	}
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("sbatch was not found: run this on a machine that can submit to your Slurm cluster")
	}
	return nil
}

func call(ctx context.Context, program string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, program, args...).Output()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		err = fmt.Errorf("%s failed: %s", program, strings.TrimSpace(string(exit.Stderr)))
	}
	return string(output), err
}
