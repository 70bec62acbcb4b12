// Package slurm runs a study's shards as a job array on a Slurm cluster.
//
// [Create] writes a job folder that holds everything the study needs: the program, the study with
// copies of its scripts and sheets, and two shell scripts. [Job.Submit] then asks Slurm for the shards
// that are neither finished nor in the queue, and for a merge that waits for them. It asks
// Slurm how things stand, so it can be called again at any time.
package slurm

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/study"
	"houserules/runtime/text/fault"
)

// What a job folder holds.
const (
	jobFile     = "job.json"
	program     = "houserules"
	taskScript  = "task.sh"
	mergeScript = "merge.sh"
	// ResultFile is the merged report. Its JSON and HTML lie beside it.
	ResultFile = "result.txt"

	jobFormat cluster.Format = "job"
)

// Job is a study that is split into shards, and the folder that holds it.
type Job struct {
	// Folder is an absolute path. It is not stored, so that a job can be moved.
	Folder   string           `json:"-"`
	Manifest cluster.Manifest `json:"study"`
	// Spec holds every file of the study. A job of version 1 has none, as its tasks name a command.
	Spec   *study.Spec `json:"spec,omitempty"`
	Shards int         `json:"shards"`
	// Learners, if set, holds the trained bots that [Create] copies in, so that no task trains them.
	Learners fs.FS `json:"-"`
	// Rows makes each shard write its games as CSV.
	Rows bool `json:"rows"`
	// Options go to sbatch.
	Options []string `json:"options"`
	// Cluster is the one that took the last submission, if sbatch named it.
	Cluster string `json:"cluster,omitempty"`
}

// Open loads the job in a folder. The error is [os.ErrNotExist] if there is none.
func Open(folder string) (*Job, error) {
	job := &Job{}
	err := jobFormat.Read(filepath.Join(folder, jobFile), job)
	if err == nil {
		job.Folder, err = filepath.Abs(folder)
	}
	return job, err
}

// Create fills a new or empty folder for a job.
func Create(job *Job) error {
	folder, err := filepath.Abs(job.Folder)
	if err != nil {
		return err
	}
	job.Folder = folder
	if strings.ContainsAny(job.Folder, "\n\\%") {
		return fault.Usagef("Slurm cannot write logs under a path with a %%, a backslash or a line break; "+
			"name another folder than %s", job.Folder)
	}
	if entries, _ := os.ReadDir(job.Folder); len(entries) > 0 {
		return fault.Usagef("%s is not empty and holds no job; name a new folder", job.Folder)
	}
	if err := os.MkdirAll(job.Folder, 0o777); err != nil {
		return fault.Usagef("cannot make the job folder: %v", err)
	}
	if err := job.fill(); err != nil {
		return errors.Join(err, job.Discard())
	}
	return nil
}

// Discard removes the folder of a new job that Slurm has refused, so that its name can be used again.
func (j *Job) Discard() error { return os.RemoveAll(j.Folder) }

func (j *Job) path(names ...string) string { return filepath.Join(j.Folder, filepath.Join(names...)) }

func (j *Job) shardFile(index int) string { return j.path("shards", strconv.Itoa(index)+".json") }

// LearnersFolder returns where the job keeps its trained bots.
func (j *Job) LearnersFolder() string { return cluster.LearnersIn(j.path("checkpoint")) }

// Task says where one shard of a job keeps its files.
type Task struct {
	Shard cluster.Shard
	// CSV is empty unless the job keeps rows. Found is for the games that a search finds.
	ShardFile, Checkpoint, CSV, Found string
}

// Task returns the task that plays the shard with an index, from 1.
func (j *Job) Task(index int) (Task, error) {
	if j.Spec == nil || index < 1 || index > j.Shards {
		return Task{}, fault.Usagef("the job in %s has no task %d that this build can play", j.Folder, index)
	}
	task := Task{
		Shard:     cluster.Shard{Index: index, Count: j.Shards},
		ShardFile: j.shardFile(index), Checkpoint: j.path("checkpoint"), Found: j.path("found"),
	}
	if j.Rows {
		task.CSV = j.path("rows", strconv.Itoa(index)+".csv")
	}
	return task, nil
}

func (j *Job) fill() error {
	for _, folder := range []string{"logs", "shards", "rows"} {
		if err := os.MkdirAll(j.path(folder), 0o777); err != nil {
			return err
		}
	}
	executable, err := ownProgram()
	if err != nil {
		return fmt.Errorf("cannot copy this program into the job: %w", err)
	}
	programs := map[string][]byte{program: executable, taskScript: []byte(taskText), mergeScript: []byte(mergeText)}
	for name, data := range programs {
		if err := os.WriteFile(j.path(name), data, 0o777); err != nil {
			return err
		}
	}
	if j.Learners != nil {
		if err := os.CopyFS(j.LearnersFolder(), j.Learners); err != nil {
			return err
		}
	}
	// Starting the checkpoint here makes a task refuse to play anything but this very study.
	checkpoint, err := cluster.OpenCheckpoint(j.path("checkpoint"), cluster.Shard{Index: 1, Count: j.Shards})
	if err != nil {
		return err
	}
	return errors.Join(checkpoint.Adopt(&j.Manifest, j.Rows), checkpoint.Close(), j.save())
}

func (j *Job) save() error { return jobFormat.Write(j.path(jobFile), j) }

func ownProgram() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

const taskText = `#!/bin/sh
# Plays one shard of the study in job.json. Start it in the job's folder.
set -eu
exec ./houserules slurm-task . "$SLURM_ARRAY_TASK_ID" --jobs "${SLURM_CPUS_ON_NODE:-0}"
`

const mergeText = `#!/bin/sh
# Joins the shards. Start it in the job's folder.
report() {
  name=$1
  shift
  ./houserules merge "$@" shards >"$name.part"
  status=$?
  # A study with failed games exits with 1, but still has a report.
  if [ -s "$name.part" ]; then mv "$name.part" "$name"; else rm "$name.part" && exit 1; fi
  return $status
}
report result.json --json --html result.html
report result.txt
`
