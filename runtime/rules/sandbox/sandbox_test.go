package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

// AttachCompiler is compile.Attach.
var AttachCompiler func(*State)

// world is a state that records what it prints.
type world struct {
	*State
	output strings.Builder
}

func newWorld(o Options) *world {
	w := &world{}
	o.Print = func(line string) { w.output.WriteString(line + "\n") }
	w.State = NewState(o)
	return w
}

// load runs source as game.lua, and returns its first result.
func (w *world) load(source string) (lua.LValue, error) {
	chunk, err := Compile("game.lua", []byte(source), CompileOptions{Limits: w.limits})
	if err != nil {
		return nil, err
	}
	return w.call(w.Load(chunk))
}

func (w *world) call(function lua.LValue, args ...lua.LValue) (result lua.LValue, err error) {
	w.ResetSteps()
	err = w.Enter(func(f *Frame) { result = f.Call(function, args...) })
	return result, err
}

// play loads source, which returns a function, then freezes the state and calls that function.
func (w *world) play(source string, compiled bool) error {
	turn, err := w.load(source)
	if err != nil {
		return err
	}
	w.Freeze(turn)
	if compiled {
		AttachCompiler(w.State)
	}
	_, err = w.call(turn)
	return err
}

func run(source string) (string, error) {
	w := newWorld(Options{})
	_, err := w.load(source)
	return w.output.String(), err
}

func asFault(t testing.TB, err error) *fault.Error {
	t.Helper()
	var problem *fault.Error
	require.ErrorAs(t, err, &problem)
	return problem
}

// samples returns the scripts in testdata that match a pattern, by name.
func samples(t testing.TB, pattern string) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("testdata/" + pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	sources := map[string]string{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		sources[filepath.Base(path)] = string(source)
	}
	return sources
}

func TestCasesPrintWhatTheyWant(t *testing.T) {
	for name, source := range samples(t, "cases/*.lua") {
		t.Run(name, func(t *testing.T) {
			var want strings.Builder
			for line := range strings.Lines(source) {
				if text, ok := strings.CutPrefix(line, "-- want: "); ok {
					want.WriteString(text)
				}
			}
			output, err := run(source)
			require.NoError(t, err)
			require.Equal(t, want.String(), output)
		})
	}
}
