package slurm

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/cluster"
)

func sampleJob(folder string) *Job {
	study := cluster.Study{Command: "sim", Line: "houserules sim pig", Settings: json.RawMessage("{}"), Experiments: []cluster.Experiment{{Probe: "1"}}}
	return &Job{Folder: folder, Study: study, Shards: 4, Rows: true, Options: []string{"--time=5"}}
}

func TestTheKeptSampleStillOpens(t *testing.T) {
	job, err := Open("testdata/v1")
	require.NoError(t, err)
	assert.Equal(t, sampleJob(job.Folder), job)
}

func TestATaskGetsItsWordsAsTextAndItsFilesAsCopied(t *testing.T) {
	if _, err := exec.LookPath("/bin/sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	home := filepath.Join(t.TempDir(), `it's "$(here)"`)
	require.NoError(t, os.Mkdir(home, 0o777))
	t.Chdir(home)
	words := []string{"sim", "a b", "--set", "x='; `y` \\ $z\n#SBATCH --hold", "*", "%s"}
	job := sampleJob("job")
	require.NoError(t, Create(job, words, map[string][]byte{"game.lua": []byte("as copied\n")}))
	require.NoError(t, os.WriteFile(job.path(program), []byte("#!/bin/sh\ncat game.lua; printf '%s|' \"$@\""), 0o777))

	task := exec.Command(job.path(taskScript))
	task.Dir = job.Folder
	task.Env = append(task.Environ(), "SLURM_ARRAY_TASK_ID=3")
	output, err := task.CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Contains(t, string(output), "as copied\nsim|--shard|3/4|--shard-file|"+job.shardFile(3)+"|")
	assert.Contains(t, string(output), "|"+strings.Join(words[1:], "|")+"|")
}

func TestAFolderWithOtherFilesIsLeftAlone(t *testing.T) {
	folder := t.TempDir()
	notes := filepath.Join(folder, "notes.txt")
	require.NoError(t, os.WriteFile(notes, nil, 0o666))
	assert.ErrorContains(t, Create(sampleJob(folder), []string{"sim"}, nil), "is not empty")
	assert.FileExists(t, notes)
}
