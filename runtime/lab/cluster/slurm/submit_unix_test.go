//go:build unix

package slurm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The mocks log their arguments. Sbatch takes jobs on the cluster "far" if asked for any, and
// squeue shows the file "queue" only on that cluster, and not through SQUEUE_PARTITION.
const (
	mockSbatch = `#!/bin/sh
case "$*" in *--refused*) echo "unrecognized option" >&2; exit 1;; esac
echo "$SBATCH_ARRAY_INX$*" >>"$MOCK/sbatch.log"
case "$*" in *--clusters*) echo "7;far";; *) echo 7;; esac
`
	mockSqueue = `#!/bin/sh
case "$SQUEUE_PARTITION$*" in --clusters=far*) echo "CLUSTER: far"; cat "$MOCK/queue";; esac
`
)

// mockedJob returns a job, and a function that takes the calls of sbatch made so far.
func mockedJob(t *testing.T) (*Job, func() []string) {
	mock := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(mock, "sbatch"), []byte(mockSbatch), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(mock, "squeue"), []byte(mockSqueue), 0o700))
	t.Setenv("MOCK", mock)
	t.Setenv("PATH", mock+string(os.PathListSeparator)+os.Getenv("PATH"))
	job := sampleJob(t.TempDir())
	for _, script := range []string{taskScript, mergeScript} {
		require.NoError(t, os.WriteFile(job.path(script), nil, 0o600))
	}
	require.NoError(t, job.save())
	return job, func() []string {
		log := filepath.Join(mock, "sbatch.log")
		calls, _ := os.ReadFile(log)
		_ = os.Remove(log)
		return strings.FieldsFunc(string(calls), func(r rune) bool { return r == '\n' })
	}
}

func TestTheMergeGetsNeitherTheArrayNorAShardsResources(t *testing.T) {
	job, calls := mockedJob(t)
	t.Setenv("SBATCH_ARRAY_INX", "INHERITED")
	_, err := job.Submit(t.Context(), []string{"--array=1-4%2", "--excl", "-c8", "--time=9:00:00", "--account=games"})
	require.NoError(t, err)
	made := calls()
	require.Len(t, made, 2)
	assert.Contains(t, made[0], "--excl -c8 --time=9:00:00 --account=games --array=1-4%2 ")
	assert.Contains(t, made[1],
		"--open-mode=append --account=games --output=logs/merge.log --ntasks=1 --time=10 --dependency=afterany:7 ")
	assert.NotContains(t, made[1], "INHERITED")

	assert.ErrorContains(t, Check([]string{"--array=1-9"}), "--sbatch=--array=%10")
	assert.NoError(t, Check([]string{"--array=%10", "--account=games"}))
}

func TestTasksOnAnotherClusterAreNotSubmittedTwice(t *testing.T) {
	job, calls := mockedJob(t)
	_, err := job.Submit(t.Context(), []string{"--clusters=near,far"})
	require.NoError(t, err)
	assert.Contains(t, calls()[1], "--clusters=far --parsable")

	var queue string
	for _, task := range []string{"1", "2", "3", "4"} {
		queue += "7 " + task + " " + job.path(taskScript) + "\n"
	}
	queue += "8 N/A " + job.path(mergeScript) + "\n"
	require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("MOCK"), "queue"), []byte(queue), 0o600))
	t.Setenv("SQUEUE_PARTITION", "other")
	job, err = Open(job.Folder)
	require.NoError(t, err)
	done, err := job.Submit(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, &Submission{Queued: []int{1, 2, 3, 4}, Merge: "8"}, done)
	assert.Empty(t, calls())
}

func TestRefusedOptionsAreNotRemembered(t *testing.T) {
	job, _ := mockedJob(t)
	_, err := job.Submit(t.Context(), []string{"--refused"})
	require.ErrorContains(t, err, "unrecognized option")
	job, err = Open(job.Folder)
	require.NoError(t, err)
	assert.Equal(t, []string{"--time=5"}, job.Options)
}
