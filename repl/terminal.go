package repl

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"time"
	"unicode"

	"github.com/peterh/liner"
	"golang.org/x/term"
)

// pasteTime is too short for a person to have begun a line and pressed tab.
const pasteTime = 100 * time.Millisecond

// terminal edits lines with liner, which leaves the terminal raw from first to last.
type terminal struct {
	editor  *liner.State
	history *history
	// cooked is the mode in which the terminal was found, and raw is liner's.
	cooked, raw liner.ModeApplier
	// interrupts swallows a Ctrl-C between commands, which would otherwise leave echo off.
	interrupts chan os.Signal

	prompt    string
	asked     time.Time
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
	t.asked, t.continues = time.Now(), continues
	lines := make(chan typed, 1)
	go func() {
		text, err := t.editor.Prompt(t.prompt)
		if errors.Is(err, liner.ErrPromptAborted) {
			err = errAborted
		} else if err != nil && !term.IsTerminal(int(os.Stdin.Fd())) {
			err = errors.New("the terminal has closed") // Not the end of input that Ctrl-D is.
		} else if err != nil {
			fmt.Println()
		}
		lines <- typed{text, err}
	}()
	return lines
}

func (t *terminal) interject(print func()) {
	if obeysCodes() {
		fmt.Print("\r\x1b[K")
	} else {
		fmt.Println()
	}
	print()
	fmt.Print(t.prompt)
	redrawLine()
}

// setCompleter lets a tab indent where it cannot be meant to complete, as liner would drop it.
func (t *terminal) setCompleter(complete func(string) (string, []string)) {
	t.editor.SetWordCompleter(func(line string, cursor int) (string, []string, string) {
		before, after := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
		early := time.Since(t.asked) < pasteTime
		if blank := strings.TrimSpace(before) == ""; blank && (early || t.continues || before != "") || early && t.continues {
			return before, []string{"  "}, after
		}
		head, words := complete(before)
		return head, words, after
	})
}

func (t *terminal) remember(line string) {
	if entry := t.history.add(line); entry != "" {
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

func (t *terminal) lend(program *exec.Cmd) error {
	program.Stdin = os.Stdin
	return errors.Join(t.cooked.ApplyMode(), program.Run(), t.raw.ApplyMode())
}

func (t *terminal) close() {
	t.editor.Close()
	signal.Stop(t.interrupts)
}
