//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// programIn prepares the real program, which TestMain has put on the path, to run in a folder.
func programIn(folder string, args ...string) *exec.Cmd {
	command := exec.Command("houserules", args...)
	command.Dir = folder
	return command
}

func outputOf(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	require.NoError(t, err, stderr.String())
	return string(output)
}

// contentOf returns a file's text, or "" if it is not there yet.
func contentOf(path ...string) string {
	data, _ := os.ReadFile(filepath.Join(path...))
	return string(data)
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, 2*time.Minute, 20*time.Millisecond, "waiting for %s", what)
}

// interruptedAtItsBar runs a command on a terminal, presses Ctrl-C once a progress bar counts
// up to some games, and returns what the command printed.
func interruptedAtItsBar(t *testing.T, games string, args ...string) string {
	screen, terminal, err := pty.Open()
	require.NoError(t, err)
	defer screen.Close()
	var output bytes.Buffer
	command := programIn(t.TempDir(), args...)
	command.Stdout, command.Stderr = &output, terminal
	require.NoError(t, command.Start())
	defer func() { _ = command.Process.Kill() }()
	require.NoError(t, terminal.Close())

	bar := regexp.MustCompile(`\] [\d,]+ of ` + games + ` games, about .* left`)
	for shown, chunk := "", make([]byte, 1024); !bar.MatchString(shown); {
		size, err := screen.Read(chunk)
		require.NoError(t, err, shown)
		shown += string(chunk[:size])
	}
	require.NoError(t, command.Process.Signal(os.Interrupt))
	require.Error(t, command.Wait())
	assert.Equal(t, exitInterrupted, command.ProcessState.ExitCode())
	return output.String()
}

func TestCheckShowsAProgressBar(t *testing.T) {
	assert.Empty(t, interruptedAtItsBar(t, "2,000,000", "check", "tictactoe", "-n", "2000000", "-j", "1"))
}

func TestCtrlCPrintsAPartialResultAfterAProgressBar(t *testing.T) {
	output := interruptedAtItsBar(t, "1,000,000,000", "sim", "pig", "--bots", "random", "-n", "1000000000", "-j", "1")
	assert.Contains(t, output, "pig, 2 players (partial)")
	assert.Contains(t, output, "This result is partial")
}

func TestAKilledRunResumesToTheSameBytes(t *testing.T) {
	folder := t.TempDir()
	study := []string{"sim", "pig", "--bots", "random", "-n", "3000", "--json"}
	want := outputOf(t, programIn(folder, append(study, "--csv", "whole.csv")...))

	// The run is held still for most of the time, so that it saves long before it could finish.
	resumable := append(study, "--csv", "resumed.csv", "--checkpoint", "progress", "-j", "1")
	killed := programIn(folder, resumable...)
	require.NoError(t, killed.Start())
	defer func() { _ = killed.Process.Kill() }()
	nudgeUntil := func(what string, holds func() bool) {
		waitFor(t, what, func() bool {
			assert.NoError(t, killed.Process.Signal(syscall.SIGCONT))
			time.Sleep(time.Millisecond)
			assert.NoError(t, killed.Process.Signal(syscall.SIGSTOP))
			return holds()
		})
	}
	nudgeUntil("a checkpoint", func() bool { return contentOf(folder, "progress", "progress-1.json") != "" })
	rows := len(contentOf(folder, "progress", "rows.csv"))
	nudgeUntil("more rows", func() bool { return len(contentOf(folder, "progress", "rows.csv")) > rows })

	refusal, err := programIn(folder, resumable...).CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(refusal), "another run is using the checkpoint")

	require.NoError(t, killed.Process.Kill())
	require.ErrorContains(t, killed.Wait(), "signal: killed")
	assert.Contains(t, outputOf(t, programIn(folder, "merge", "progress")), "(partial)")

	assert.Equal(t, want, outputOf(t, programIn(folder, resumable...)))
	assert.True(t, contentOf(folder, "whole.csv") == contentOf(folder, "resumed.csv"), "the rows differ")
}

func TestAClosedPipeLosesNoFile(t *testing.T) {
	folder := t.TempDir()
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	defer writer.Close()
	command := programIn(folder, "sim", "tictactoe", "--bots", "random", "-n", "50", "--csv", "p.csv", "--html",
		"p.html")
	command.Stdout, command.Stderr = writer, writer
	require.NoError(t, command.Run())
	assert.Equal(t, 51, strings.Count(contentOf(folder, "p.csv"), "\n"))
	assert.Contains(t, contentOf(folder, "p.html"), "</html>")
}

func TestSlurmResubmitsOnlyACancelledTask(t *testing.T) {
	if os.Getenv("HOUSERULES_TEST_SLURM") == "" {
		t.Skip(`needs a Slurm cluster for tests: run eval "$(.ci/slurm start)" first`)
	}
	folder := filepath.Join(t.TempDir(), `Jo's "big" $study; x`)
	require.NoError(t, os.Mkdir(folder, 0o777))
	const variant = `local variant = require("variant"); variant.about { of = "pig", summary = "Short." }; `
	relative, absolute := "it's `short`.lua", filepath.Join(folder, "$(die).lua")
	writeVariants := func(goal string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, relative),
			[]byte(variant+"variant.set { goal = "+goal+" }"), 0o666))
		require.NoError(t, os.WriteFile(absolute, []byte(variant+"variant.set { sides = "+goal[:1]+" }"), 0o666))
	}
	writeVariants("40")
	study := []string{"sim", "pig", "--bots", "random", "-n", "900", "-v", relative, "-v", absolute}
	want, wantJSON := outputOf(t, programIn(folder, study...)), outputOf(t,
		programIn(folder, append(study, "--json")...))

	// Holding the tasks, by an option that passes through, lets one be cancelled before it can finish.
	submit := append([]string{"slurm", "the job", "--shards", "3", "--rows", "--sbatch=--hold", "--"}, study...)
	ids := regexp.MustCompile(`Submitted shards 1-3 as job (\d+)\.\nJob (\d+) will merge`).FindStringSubmatch(outputOf(t, programIn(folder, submit...)))
	require.NotNil(t, ids)
	assert.Contains(t, outputOf(t, programIn(folder, submit...)), "0 finished and 3 already in the queue.\nJob "+ids[2])

	writeVariants("50")
	refusal, err := programIn(folder, submit...).CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(refusal), "a script or sheet of pig with")

	job := filepath.Join(folder, "the job")
	outputOf(t, exec.Command("scancel", ids[1]+"_2"))
	outputOf(t, exec.Command("scontrol", "release", ids[1]+"_[1,3]", ids[2]))
	idle := func() bool {
		queue, err := exec.Command("squeue", "--noheader", "--format=%Z").Output()
		return err == nil && !strings.Contains(string(queue), job)
	}
	waitFor(t, "the first merge", idle)
	assert.Contains(t, contentOf(job, "logs", "merge.log"), "shard 2 of 3 is missing")
	assert.NoFileExists(t, filepath.Join(job, "result.txt"))

	assert.Contains(t, outputOf(t, programIn(folder, "slurm", "the job", "--sbatch=--time=5")),
		"2 finished and 0 already in the queue.\nSubmitted shards 2 as job")
	waitFor(t, "the second merge", idle)
	assert.Equal(t, want, contentOf(job, "result.txt"), contentOf(job, "logs", "merge.log"))
	assert.Equal(t, wantJSON, contentOf(job, "result.json"))
	assert.Equal(t, 301, strings.Count(contentOf(job, "rows", "2.csv"), "\n"))
	assert.Contains(t, outputOf(t, programIn(folder, "slurm", "the job")),
		"3 finished and 0 already in the queue.\nThe result is in")
}
