package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/text/progress"
)

var writeSamples = flag.Bool("write-samples", false, "write the samples of a new version of the formats")

// dice returns two experiments, whose games call each.
func dice(each func()) []*sim.Experiment {
	game := matchtest.Game{Players: 3, Turns: 3, Turn: func(m *match.Match) error {
		each()
		matchtest.Gain(m, float64(m.Table.Random(6))/10)
		return nil
	}}
	return []*sim.Experiment{
		{Arms: []sim.Arm{{Game: game}}, Seed: 1, Games: 100},
		{Arms: []sim.Arm{{Game: game}}, Seed: 2, Games: 3},
	}
}

func manifestOf(t *testing.T) *Manifest {
	manifest := &Manifest{Kind: "sim", Settings: json.RawMessage("{}")}
	for _, experiment := range dice(func() {}) {
		described, err := Describe(experiment)
		require.NoError(t, err)
		manifest.Experiments = append(manifest.Experiments, described)
	}
	return manifest
}

// checkpointIn opens a checkpoint until the function that it returns is called.
func checkpointIn(t *testing.T, folder string, shard Shard) (*Checkpoint, func()) {
	checkpoint, err := OpenCheckpoint(folder, shard)
	require.NoError(t, err)
	require.NoError(t, checkpoint.Adopt(manifestOf(t), true))
	return checkpoint, func() { require.NoError(t, checkpoint.Close()) }
}

// played is all that a run gives.
type played struct{ results, rows string }

func play(ctx context.Context, t *testing.T, shard Shard, folder string, each func()) (*Runner, played) {
	runner := &Runner{Jobs: 1, Shard: shard, KeepRows: true, Progress: &progress.Bar{}}
	defer runner.Close()
	if folder != "" {
		checkpoint, release := checkpointIn(t, folder, shard)
		defer release()
		runner.Checkpoint = checkpoint
	}
	require.NoError(t, runner.RunAll(ctx, dice(each)))
	var rows bytes.Buffer
	require.NoError(t, runner.WriteCSV(&rows))
	return runner, played{encoded(t, runner.Results), rows.String()}
}

func encoded(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

func whole(t *testing.T) played {
	_, all := play(t.Context(), t, Whole, "", func() {})
	return all
}

func writePart(t *testing.T, path string, shard Shard, change func(part *ShardResult)) string {
	runner, _ := play(t.Context(), t, shard, "", func() {})
	part := NewPart(*manifestOf(t), shard, runner.Results)
	change(part)
	require.NoError(t, PartFormat.Write(path, part))
	return path
}

// interrupt leaves a checkpoint from partway through the first experiment.
func interrupt(t *testing.T, folder string) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	runner := &Runner{Jobs: 1, Shard: Whole, KeepRows: true, Progress: &progress.Bar{}}
	defer runner.Close()
	checkpoint, release := checkpointIn(t, folder, Whole)
	defer release()
	runner.Checkpoint = checkpoint
	var turns atomic.Int32
	require.NoError(t, runner.RunAll(ctx, dice(func() {
		for turns.Add(1) > 150 && ctx.Err() == nil {
			if runner.Progress.Played() > 0 {
				stop()
			}
		}
	})))
	require.False(t, runner.Complete())
}

func TestShardsMergeToTheWholeEvenWhenSomeAreEmpty(t *testing.T) {
	var paths []string
	for _, index := range []int{4, 1, 5, 3, 2, 4} {
		paths = append(paths, writePart(t, filepath.Join(t.TempDir(), "part"), Shard{index, 5}, func(*ShardResult) {}))
	}
	merged, err := Merge(paths)
	require.NoError(t, err)
	assert.Equal(t, whole(t).results, encoded(t, merged.Results))
	assert.Equal(t, paths[5:], merged.Repeated)
}

func TestMergeRefusesAnotherBuild(t *testing.T) {
	folder := t.TempDir()
	first := writePart(t, filepath.Join(folder, "first"), Shard{1, 2}, func(*ShardResult) {})
	for _, other := range []string{
		writePart(
			t, filepath.Join(folder, "probe"), Shard{2, 2},
			func(part *ShardResult) { part.Manifest.Experiments[1].Probe = "0" },
		),
		writePart(
			t, filepath.Join(folder, "repeat"), Shard{1, 2},
			func(part *ShardResult) { part.Tallies[0] = part.Tallies[1] },
		),
	} {
		_, err := Merge([]string{first, other})
		assert.ErrorContains(t, err, "the builds of houserules play the same seeds differently")
	}
}

func TestACutOrAlteredFileIsRefused(t *testing.T) {
	path := writePart(t, filepath.Join(t.TempDir(), "part"), Whole, func(*ShardResult) {})
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	refusal := func(data []byte) error {
		require.NoError(t, os.WriteFile(path, data, 0o666))
		_, err := ReadPart(path)
		return err
	}
	for size := 1; size < len(data)-1; size += 97 {
		assert.ErrorContains(t, refusal(data[:size]), "is truncated")
	}
	assert.ErrorContains(t, refusal(nil), "is empty")
	assert.ErrorContains(t, refusal(bytes.Replace(data, []byte(`"x":[100]`), []byte(`"x":[101]`), 1)), "checksum")
	assert.ErrorContains(t, refusal(bytes.Replace(data, []byte(`"version":2`), []byte(`"version":3`), 1)), "version 3")
	assert.ErrorContains(t, refusal(append(data, data...)), "goes on after")
}

func TestAResumedRunPlaysOnlyWhatIsLeft(t *testing.T) {
	folder := t.TempDir()
	interrupt(t, folder)
	// A killed run also leaves rows that its checkpoint does not count.
	spool, err := os.OpenFile(filepath.Join(folder, "rows.csv"), os.O_APPEND|os.O_WRONLY, 0)
	require.NoError(t, err)
	_, err = spool.Write(bytes.Repeat([]byte("half a row"), 5000))
	require.NoError(t, err)
	require.NoError(t, spool.Close())

	runner, resumed := play(t.Context(), t, Whole, folder, func() {})
	assert.Equal(t, whole(t), resumed)
	assert.Less(t, runner.Progress.Played(), 103)

	_, again := play(t.Context(), t, Whole, folder, func() { t.Error("a finished run played again") })
	assert.Equal(t, resumed, again)
}

func TestACheckpointThatThisBuildPlaysDifferentlyKeepsItsGamesAndAddsNone(t *testing.T) {
	for name, change := range map[string]func(stored *storedProgress){
		"in its probe":         func(stored *storedProgress) { stored.Probe = "0" },
		"only in a whole game": func(stored *storedProgress) { stored.Tallies[0].Widest.Value++ },
	} {
		folder := t.TempDir()
		interrupt(t, folder)
		path, stored := filepath.Join(folder, "progress-1.json"), &storedProgress{}
		require.NoError(t, progressFormat.Read(path, stored))
		change(stored)
		require.NoError(t, progressFormat.Write(path, stored))

		runner, held := play(t.Context(), t, Whole, folder, func() {})
		assert.Equal(t, stored.Played, runner.Results[0].Played, name)
		assert.Equal(t, stored.Played+1, strings.Count(held.rows, "\n"), name)
		assert.ErrorContains(t, (&Played{Runner: runner}).Stuck(), "cannot go on: another build", name)
	}
}

func TestOnlyOneRunAtATimeHasAShardOfACheckpoint(t *testing.T) {
	folder := t.TempDir()
	_, release := checkpointIn(t, folder, Shard{1, 2})
	_, err := OpenCheckpoint(folder, Shard{1, 2})
	assert.ErrorContains(t, err, "another run is using the checkpoint")
	_, releaseOther := checkpointIn(t, folder, Shard{2, 2})
	releaseOther()
	release()
	_, release = checkpointIn(t, folder, Shard{1, 2})
	release()
}

func TestKeptSamplesStillOpen(t *testing.T) {
	parts, checkpoint := []string{"testdata/v1/shard-1.json", "testdata/v1/shard-2.json"}, "testdata/v1/checkpoint"
	if *writeSamples {
		interrupt(t, checkpoint)
		for index, path := range parts {
			writePart(t, path, Shard{index + 1, 2}, func(*ShardResult) {})
		}
	}
	merged, err := Merge(parts)
	require.NoError(t, err)
	assert.Equal(t, asVersion1(whole(t).results), encoded(t, merged.Results))
	assert.True(t, merged.Results[0].Outdated())

	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(checkpoint)))
	runner, resumed := play(t.Context(), t, Whole, folder, func() {})
	want, resumed := whole(t), resumed
	assert.Equal(t, want.rows, resumed.rows)
	assert.Equal(t, asVersion1(want.results), asVersion1(resumed.results))
	assert.True(t, runner.Results[0].Outdated())
	assert.Less(t, runner.Progress.Played(), 103)
}

// asVersion1 drops from encoded results what version 1 did not store.
func asVersion1(results string) string {
	added := regexp.MustCompile(`,"values":\{[^{}]*\}|,\{"kind":"(games_won|(seat|order)%d_win_rate)"[^{}]*\}`)
	return added.ReplaceAllString(results, "")
}
