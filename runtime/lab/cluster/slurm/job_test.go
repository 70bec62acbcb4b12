package slurm

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/cluster"
)

func sampleJob(folder string) *Job {
	manifest := cluster.Manifest{Kind: "sim", Line: "houserules sim pig", Settings: json.RawMessage("{}"),
		Experiments: []cluster.Experiment{{Probe: "1"}}}
	return &Job{Folder: folder, Manifest: manifest, Shards: 4, Rows: true, Options: []string{"--time=5"}}
}

func TestTheKeptSampleStillOpens(t *testing.T) {
	job, err := Open("testdata/v1")
	require.NoError(t, err)
	assert.Equal(t, sampleJob(job.Folder), job)
}

func TestAFolderWithOtherFilesIsLeftAlone(t *testing.T) {
	folder := t.TempDir()
	notes := filepath.Join(folder, "notes.txt")
	require.NoError(t, os.WriteFile(notes, nil, 0o666))
	assert.ErrorContains(t, Create(sampleJob(folder)), "is not empty")
	assert.FileExists(t, notes)
}
