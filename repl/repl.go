// Package repl is the live session: play a game, change its rules in the middle, and see what
// the change does.
//
// [Run] reads lines from a terminal or a pipe. A line is one of the [Commands], an option of the
// waiting decision (menu.go), or Lua (lua.go). The game itself is a [timeline.Timeline]; this package
// adds who may see what (seats.go), the versions of the rules (rules.go), the files that it watches
// (watch.go, editor.go), and those that it writes (keep.go, variantfile.go, recovery.go).
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// Options say how a session begins.
type Options struct {
	// Request names the rules. Its Game may also be a saved game, or empty.
	Request script.Request
	Seed    uint64
	// Bots are named as after --bots.
	Bots []string
	// People are the seats, from 0, that are played at the keyboard. None means every seat.
	People []int
	// Hidden shows people only what their seats know.
	Hidden bool
	// Auto first lets the bots play the whole game, just as a simulation does with that seed.
	Auto bool

	In       io.Reader
	Out, Err io.Writer
}

// ErrLineFailed ends a piped session in which some line failed, as has been said by then.
var ErrLineFailed = errors.New("a line failed")

// repl is one session. Its lock is held while anything happens, since the terminal completes words
// on a goroutine of its own.
type repl struct {
	sync.Mutex
	Options
	printer
	console console
	watcher *watcher
	// life ends with the session, and ctx with the running command or at Ctrl-C.
	life, ctx context.Context

	// session is nil until a game is open.
	session *timeline.Timeline
	// baseline is the rules as they were loaded, and versions the ones before each change since.
	baseline *script.Game
	versions []version
	drafts   []*draft

	seating
	scope
	keeping
	// picked holds the first parts of an option that is being picked part by part.
	picked []string
	// onScreen is the picture just above the prompt, which a choice that leaves it as it is need not repeat.
	onScreen string
	// unfinished holds the lines of Lua that is not yet complete.
	unfinished []string
	// cutOff reports that the terminal went away.
	failed, leaving, cutOff bool
}

// Run holds a session until its input ends or the user leaves.
func Run(ctx context.Context, options Options) error {
	endings := []os.Signal{syscall.SIGTERM, syscall.SIGHUP}
	console := newConsole(options.In, options.Out)
	defer console.close()
	if !console.interactive() {
		endings = append(endings, os.Interrupt)
	}
	ctx, stop := signal.NotifyContext(ctx, endings...)
	defer stop()

	r := newREPL(ctx, options, console)
	defer r.close()
	if err := r.guard(r.begin); err != nil {
		if r.session == nil {
			return err
		}
		r.fail(err)
	}
	for !r.leaving && ctx.Err() == nil {
		r.takeLine()
	}
	if r.farewell(); ctx.Err() != nil {
		return ctx.Err()
	}
	if r.failed && !console.interactive() {
		return ErrLineFailed
	}
	return nil
}

func newREPL(ctx context.Context, options Options, console console) *repl {
	r := &repl{Options: options, console: console, watcher: newWatcher(), life: ctx, ctx: ctx}
	r.printer = newPrinter(options.Out, options.Err, console.interactive())
	r.Request.Print = r.scriptPrinted
	console.setCompleter(func(before string) (string, []string) {
		r.Lock()
		defer r.Unlock()
		defer func() { _ = recover() }() // Nothing above could catch it, and put the terminal right.
		return r.complete(before)
	})
	return r
}

func (r *repl) close() {
	r.watcher.close()
	r.dropDrafts()
}

// takeLine waits for a line and acts on it. Meanwhile it follows the files on disk.
func (r *repl) takeLine() {
	lines := r.console.read(r.prompt(), len(r.unfinished) > 0)
	for {
		select {
		case <-r.life.Done():
			return
		case <-r.watcher.stirred:
			if r.session != nil && r.watcher.changed() {
				r.console.interject(r.followFiles)
			}
		case line := <-lines:
			r.take(line)
			return
		}
	}
}

func (r *repl) take(line typed) {
	switch {
	case errors.Is(line.err, errAborted):
		if len(r.unfinished)+len(r.picked) == 0 {
			r.note("To leave, type :quit or press Ctrl-D.")
		}
		r.unfinished, r.picked = nil, nil
	case line.err != nil:
		if r.leaving = true; !errors.Is(line.err, io.EOF) {
			r.cutOff = true
			r.fail(line.err)
		} else if len(r.unfinished) > 0 {
			r.fail(r.guard(func() error { return r.runLua(strings.Join(r.unfinished, "\n")) }))
		}
	case len(r.handovers) > 0:
		r.fail(r.guard(r.handOver))
	default:
		if r.session != nil && r.watcher.changed() {
			r.followFiles()
		}
		if len(r.handovers) == 0 {
			r.fail(r.guard(func() error { return r.execute(line.text) }))
		}
	}
}

// guard runs one command: Ctrl-C stops it, a panic costs no more than it, and what it leaves
// unsaved is put by.
func (r *repl) guard(command func() error) (err error) {
	r.Lock()
	defer r.Unlock()
	ctx, stop := signal.NotifyContext(r.life, os.Interrupt)
	defer stop()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Houserules itself, not in your files: %v", cause)
		}
	}()
	r.ctx = ctx
	err = command()
	r.putBy()
	return err
}

func (r *repl) fail(err error) {
	if err != nil {
		r.failed = true
		r.complain(err)
	}
}

func (r *repl) prompt() string {
	switch {
	case len(r.handovers) > 0:
		return r.handoverPrompt()
	case len(r.unfinished) > 0:
		return "...> "
	case r.session == nil:
		return "houserules> "
	}
	return clip(r.game().Name(), longestPrompt) + "> "
}

const longestPrompt = 24

func (r *repl) execute(line string) error {
	text := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if len(r.unfinished) > 0 {
		if command, _, _ := findCommand(text); command == nil {
			return r.continueLua(line)
		}
		source := strings.Join(r.unfinished, "\n")
		r.unfinished = nil
		r.fail(r.runLua(source))
	}
	if strings.HasPrefix(text, ":") {
		r.console.remember(text)
		r.onScreen = ""
		return r.runCommand(text)
	}
	if expression, forced := strings.CutPrefix(text, "="); forced {
		return r.continueLua(expression)
	}
	if text == "" {
		return r.emptyLine()
	}
	if handled, err := r.takeWords(text); handled {
		return err
	}
	return r.continueLua(text)
}

// confirm asks a question whose answer is no unless the user says yes. A pipe cannot be asked.
func (r *repl) confirm(question string) bool {
	if !r.console.interactive() {
		return false
	}
	r.Unlock()
	defer r.Lock()
	select {
	case line := <-r.console.read(question+" [y/N] ", false):
		answer := strings.ToLower(strings.TrimSpace(line.text))
		return answer == "y" || answer == "yes"
	case <-r.life.Done():
		return false
	}
}

func (r *repl) game() *script.Game { return r.session.Game() }

func faultf(hint, format string, args ...any) error {
	return &fault.Error{Message: fmt.Sprintf(format, args...), Hint: hint}
}

// advised adds a line of advice to an error, if there is one.
func advised(err error, advice string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\n%s", err, advice)
}
