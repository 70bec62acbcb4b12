package repl

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/term"

	"houserules/runtime/text/progress"
)

// console is where lines come from: a terminal, or a pipe.
type console interface {
	interactive() bool
	// read starts to read one line, which may continue the one before.
	read(prompt string, continues bool) <-chan typed
	// insert writes some lines above the one that is being typed.
	insert(lines string)
	// setCompleter takes a function that splits the text before the cursor into what stays, and
	// the words that could replace the rest.
	setCompleter(complete func(before string) (head string, words []string))
	remember(line string)
	clear()
	// showProgress draws a bar until it is erased.
	showProgress(bar *progress.Bar) (erase func())
	// lend runs a program that needs the keyboard.
	lend(program *exec.Cmd) error
	close()
}

type typed struct {
	text string
	err  error
}

// errAborted is Ctrl-C at the prompt.
var errAborted = errors.New("the line was abandoned")

func newConsole(in io.Reader, out io.Writer) console {
	isStandard := in == io.Reader(os.Stdin) && out == io.Writer(os.Stdout)
	if isStandard && term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())) {
		return newTerminal()
	}
	return &pipe{bufio.NewReader(in)}
}

// pipe reads lines of any length, and never prompts.
type pipe struct{ in *bufio.Reader }

func (p *pipe) read(string, bool) <-chan typed {
	lines := make(chan typed, 1)
	go func() {
		text, err := p.in.ReadString('\n')
		if text != "" {
			err = nil
		}
		lines <- typed{strings.TrimRight(text, "\r\n"), err}
	}()
	return lines
}

func (*pipe) interactive() bool                            { return false }
func (*pipe) insert(string)                                {}
func (*pipe) setCompleter(func(string) (string, []string)) {}
func (*pipe) remember(string)                              {}
func (*pipe) clear()                                       {}
func (*pipe) lend(program *exec.Cmd) error                 { return program.Run() }
func (*pipe) showProgress(*progress.Bar) func()            { return func() {} }
func (*pipe) close()                                       {}
