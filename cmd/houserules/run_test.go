package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runSamples runs each of the sandbox's sample scripts in a folder, and hands check the
// rest of each line that starts with the marker.
func runSamples(
	t *testing.T, folder, marker string, flags []string, check func(t *testing.T, marked string, code int, stdout,
		stderr string),
) {
	paths, err := filepath.Glob("../../runtime/rules/sandbox/testdata/" + folder + "/*.lua")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			var marked, stdout, stderr strings.Builder
			for line := range strings.Lines(string(source)) {
				if text, ok := strings.CutPrefix(line, marker); ok {
					marked.WriteString(text)
				}
			}
			require.NotEmpty(t, marked.String())
			code := execute(append([]string{"run", path}, flags...), nil, &stdout, &stderr)
			check(t, marked.String(), code, stdout.String(), stderr.String())
		})
	}
}

func TestRunPrintsWhatLua51Prints(t *testing.T) {
	runSamples(t, "cases", "-- want: ", nil, func(t *testing.T, want string, code int, stdout, stderr string) {
		assert.Zero(t, code, stderr)
		assert.Equal(t, want, stdout)
	})
}

func TestRunStopsEveryRunaway(t *testing.T) {
	runSamples(t, "runaways", "-- stopped by: ", []string{"--max-steps", "1e6"},
		func(t *testing.T, limit string, code int, _, stderr string) {
			assert.Equal(t, exitFailed, code)
			assert.Regexp(t, `^error: \S+\.lua:\d+: `, stderr)
			assert.Contains(t, stderr, strings.TrimSpace(limit))
		})
}
