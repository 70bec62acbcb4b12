package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(withOwnCache{m}, map[string]func(){"houserules": main})
}

// withOwnCache runs the tests with a cache folder of their own, so that the user's is left alone.
type withOwnCache struct{ tests *testing.M }

func (w withOwnCache) Run() int {
	folder, err := os.MkdirTemp("", "houserules-cache-")
	if err == nil {
		defer func() { _ = os.RemoveAll(folder) }()
		err = os.Setenv("XDG_CACHE_HOME", folder)
	}
	if err != nil {
		log.Print(err)
		return 1
	}
	return w.tests.Run()
}

// TestCommands runs the scripts in testdata/script. They can use `exits CODE COMMAND...`,
// `copydir FROM TO`, $DOCS and $TESTDATA.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			here, err := os.Getwd()
			env.Setenv("DOCS", filepath.Join(here, "../../docs"))
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("TESTDATA", filepath.Join(here, "testdata"))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "copydir": copyDir},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exited with %d, not %s", code, args[0])
	}
}

func copyDir(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}
