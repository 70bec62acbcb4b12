// Package slurm runs a study's shards as a job array on a Slurm cluster.
//
// [Create] writes a job folder that holds everything the study needs: the program, the scripts
// and sheets as they were read, and two shell scripts. [Job.Submit] then asks Slurm for the shards
// that are neither finished nor in the queue, and for a merge that waits for them. It keeps no
// state of its own, so it can be called again at any time.
package slurm

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/text"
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
	Folder string        `json:"-"`
	Study  cluster.Study `json:"study"`
	Shards int           `json:"shards"`
	// Rows makes each shard write its games as CSV.
	Rows bool `json:"rows"`
	// Options go to sbatch.
	Options []string `json:"options"`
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

// Create fills a new or empty folder for a job. Args are the study's command, and files what it
// read, by path.
func Create(job *Job, args []string, files map[string][]byte) (err error) {
	if job.Folder, err = filepath.Abs(job.Folder); err != nil {
		return err
	}
	if strings.ContainsAny(job.Folder, "\n\\%") {
		return fault.Usagef("Slurm cannot write logs under a path with a %%, a backslash or a line break; name another folder than %s", job.Folder)
	}
	if entries, _ := os.ReadDir(job.Folder); len(entries) > 0 {
		return fault.Usagef("%s is not empty and holds no job; name a new folder", job.Folder)
	}
	if err := os.MkdirAll(job.Folder, 0o777); err != nil {
		return fault.Usagef("cannot make the job folder: %v", err)
	}
	if err := job.fill(args, files); err != nil {
		return errors.Join(err, os.RemoveAll(job.Folder))
	}
	return nil
}

func (j *Job) path(names ...string) string { return filepath.Join(j.Folder, filepath.Join(names...)) }

func (j *Job) shardFile(index int) string { return j.path("shards", strconv.Itoa(index)+".json") }

func (j *Job) fill(args []string, files map[string][]byte) error {
	workingFolder, err := os.Getwd()
	if err != nil {
		return err
	}
	for _, folder := range []string{"logs", "shards", "rows", filepath.Join("files", workingFolder)} {
		if err := os.MkdirAll(j.path(folder), 0o777); err != nil {
			return err
		}
	}
	for path, data := range files {
		if err := j.freeze(path, data); err != nil {
			return err
		}
	}
	executable, err := ownProgram()
	if err != nil {
		return fmt.Errorf("cannot copy this program into the job: %w", err)
	}
	for name, data := range map[string][]byte{program: executable, taskScript: j.taskScript(workingFolder, args), mergeScript: []byte(mergeText)} {
		if err := os.WriteFile(j.path(name), data, 0o777); err != nil {
			return err
		}
	}
	// Starting the checkpoint here makes a task refuse to play anything but this very study.
	if _, err := cluster.OpenCheckpoint(j.path("checkpoint"), &j.Study, cluster.Shard{Index: 1, Count: j.Shards}, j.Rows); err != nil {
		return err
	}
	return j.save()
}

func (j *Job) save() error { return jobFormat.Write(j.path(jobFile), j) }

// freeze copies a file to the same absolute path under files/, where the tasks look for it.
func (j *Job) freeze(path string, data []byte) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	frozen := j.path("files", absolute)
	if err := os.MkdirAll(filepath.Dir(frozen), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(frozen, data)
}

func ownProgram() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (j *Job) taskScript(workingFolder string, args []string) []byte {
	outputs := ""
	if j.Rows {
		outputs += ` --csv "$job/rows/$shard.csv"`
	}
	if j.Study.Experiments[0].Plan.Find != "" {
		outputs += ` --save "$job/found"`
	}
	return fmt.Appendf(nil, taskText, files.RootVariable, text.Shell(workingFolder), text.Shell(args[0]), j.Shards, outputs, text.Shell(args[1:]...))
}

const taskText = `#!/bin/sh
# Plays one shard from the copies in files/. Start it in the job's folder.
set -eu
job=$PWD shard=$SLURM_ARRAY_TASK_ID
export %s="$job/files"
cd "$job/files"%s
exec "$job/houserules" %s --shard "$shard/%d" --shard-file "$job/shards/$shard.json" \
  --checkpoint "$job/checkpoint" --jobs "${SLURM_CPUS_ON_NODE:-0}"%s \
  %s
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
