// Command houserules is a scriptable sandbox for tabletop rules and their variants.
//
// Each command has a file of its own, which turns flags into a request and prints the result.
// root.go lists them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// The exit codes.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// exitCode ends a command that has already said all there is to say.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprintf("exit with %d", int(e)) }

func main() { os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// execute runs one command line, and returns its exit code.
func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			code = reportError(stderr, fmt.Errorf("a fault in Houserules itself, not in your files: %v", cause))
		}
	}()
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	return reportError(stderr, root.ExecuteContext(context.Background()))
}

func reportError(stderr io.Writer, err error) int {
	var code exitCode
	var usage *fault.Usage
	switch {
	case err == nil:
		return 0
	case errors.As(err, &code):
		return int(code)
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	_, _ = fmt.Fprintln(stderr, "error: "+text.Text(err.Error()))
	if errors.As(err, &usage) {
		return exitUsage
	}
	return exitFailed
}
