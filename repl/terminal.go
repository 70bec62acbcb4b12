package repl

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"houserules/runtime/text"
	"houserules/runtime/text/progress"
)

// terminal edits lines with liner, which leaves the terminal raw from first to last.
type terminal struct {
	editor  *liner.State
	history *history
	// cooked is the mode in which the terminal was found, and raw is liner's.
	cooked, raw liner.ModeApplier
	// interrupts swallows a Ctrl-C between commands, which would otherwise leave echo off.
	interrupts chan os.Signal

	prompt    string
	continues bool
}

func newTerminal() *terminal {
	t := &terminal{history: openHistory(), interrupts: make(chan os.Signal, 1)}
	signal.Notify(t.interrupts, os.Interrupt)
	t.cooked, _ = liner.TerminalMode() // The mode of a terminal can always be read.
	t.editor = liner.NewLiner()
	t.raw, _ = liner.TerminalMode()
	t.editor.SetCtrlCAborts(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	for _, entry := range t.history.entries {
		t.editor.AppendHistory(entry)
	}
	return t
}

func (t *terminal) interactive() bool { return true }

func (t *terminal) read(prompt string, continues bool) <-chan typed {
	t.prompt = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.C, r) {
			return -1
		}
		return r
	}, prompt)
	t.continues = continues
	lines := make(chan typed, 1)
	go func() {
		line, err := t.editor.Prompt(t.prompt)
		if errors.Is(err, liner.ErrPromptAborted) {
			err = errAborted
		} else if err != nil && !term.IsTerminal(int(os.Stdin.Fd())) {
			err = errors.New("the terminal has closed") // Not the end of input that Ctrl-D is.
		} else if err != nil {
			fmt.Println()
		}
		lines <- typed{line, err}
	}()
	return lines
}

var colourCodes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// insert pushes the line that is being typed down the screen, and leaves it and the cursor as they
// are. liner has no way to draw it again.
func (t *terminal) insert(lines string) {
	columns, _, err := term.GetSize(int(os.Stdout.Fd()))
	if lines == "" {
		return
	}
	if err != nil || columns < 1 || !obeysCodes() {
		fmt.Print("\n" + lines + t.prompt)
		return
	}
	fmt.Print(insertion(lines, columns))
}

// insertion returns the codes that write some lines above the cursor's own.
func insertion(lines string, columns int) string {
	const (
		feed, up, down   = "\x1bD", "\x1b[%dA", "\x1b[%dB"
		save, restore    = "\x1b7", "\x1b8"
		insertBlankLines = "\x1b[%dL"
	)
	var codes strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(lines, "\t", "  ")) {
		line = strings.TrimRight(line, "\r\n")
		rows := max((text.Width(colourCodes.ReplaceAllString(line, ""))+columns-1)/columns, 1)
		codes.WriteString(strings.Repeat(feed, rows)) // This scrolls the screen, if it is full.
		fmt.Fprintf(&codes, up+save+insertBlankLines+"\r%s"+restore+down, rows, rows, line, rows)
	}
	return codes.String()
}

// setCompleter makes a tab a space wherever it is likely to have been pasted, as liner would drop
// it: at the start of a line, and in the later lines of Lua unless a field or method is being typed.
func (t *terminal) setCompleter(complete func(string) (string, []string)) {
	t.editor.SetWordCompleter(func(line string, cursor int) (string, []string, string) {
		before, after := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
		if strings.TrimSpace(before) == "" || t.continues && !endsInMember(before) {
			return before, []string{"  "}, after
		}
		head, words := complete(before)
		if t.continues && slices.Contains(words, before[len(head):]) {
			return before, []string{"  "}, after // The name is whole already.
		}
		return head, words, after
	})
}

func (t *terminal) remember(line string) {
	entry := t.history.add(line)
	if entry != "" {
		t.editor.AppendHistory(entry)
	}
}

// clear wipes the screen and what has scrolled off it.
func (t *terminal) clear() {
	const tallestScreen = 200
	if obeysCodes() {
		fmt.Print("\x1b[H\x1b[2J\x1b[3J")
	} else {
		fmt.Print(strings.Repeat("\n", tallestScreen))
	}
}

func (t *terminal) showProgress(bar *progress.Bar) func() { return bar.Show(os.Stdout) }

func (t *terminal) lend(program *exec.Cmd) error {
	program.Stdin = os.Stdin
	return errors.Join(t.cooked.ApplyMode(), program.Run(), t.raw.ApplyMode())
}

func (t *terminal) close() {
	t.editor.Close()
	signal.Stop(t.interrupts)
}
