//go:build unix

package main

import (
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// spend runs the command in a process of its own, and returns its CPU time and peak memory.
func spend(b *testing.B, args ...string) (time.Duration, float64) {
	command := exec.CommandContext(b.Context(), "houserules", args...)
	require.NoError(b, command.Run())
	state := command.ProcessState
	return state.UserTime() + state.SystemTime(), float64(state.SysUsage().(*syscall.Rusage).Maxrss)
}

// BenchmarkStartUp prices starting the program and loading noblemen, in random games of it.
func BenchmarkStartUp(b *testing.B) {
	const games = 5000
	var starting, playing time.Duration
	for b.Loop() {
		one, _ := spend(b, "sim", "--bots", "random", "noblemen", "-j", "1", "-n", "1")
		many, _ := spend(b, "sim", "--bots", "random", "noblemen", "-j", "1", "-n", strconv.Itoa(games+1))
		starting, playing = starting+one, playing+many-one
	}
	b.ReportMetric(games*float64(starting)/float64(playing), "games/start")
}

// BenchmarkPeakMemory reports the peak of a million games against that of ten thousand. The unit
// of the peak itself is the system's: kilobytes on Linux.
func BenchmarkPeakMemory(b *testing.B) {
	for b.Loop() {
		_, few := spend(b, "sim", "--bots", "random", "connect4", "-n", "10000")
		_, many := spend(b, "sim", "--bots", "random", "connect4", "-n", "1000000")
		b.ReportMetric(many/few, "x-ten-thousand")
		b.ReportMetric(many, "peak")
	}
}

// BenchmarkDefaultStudy prices the README's comparison with an empty cache, and then one more
// variant, in the CPU time of that comparison with random players.
func BenchmarkDefaultStudy(b *testing.B) {
	compare := func(args ...string) float64 {
		spent, _ := spend(b, append([]string{"compare", "ushers", "-p", "3"}, args...)...)
		return spent.Seconds()
	}
	for b.Loop() {
		b.Setenv("XDG_CACHE_HOME", b.TempDir())
		random := compare("no-merge", "own-rows", "--bots", "random")
		b.ReportMetric(compare("no-merge", "own-rows")/random, "x-random")
		b.ReportMetric(compare("chain-merge")/random, "x-random-for-one-more")
	}
}
