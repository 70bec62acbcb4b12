// Package repl is the terminal front end of a [session.Session]: it reads a line, calls the session,
// and draws what comes back.
//
// [Run] reads lines from a terminal or a pipe. A line is one of the [Commands], an option of the
// pending decision (choose.go), or Lua (lua.go). A presenter (present.go) draws the game.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/text"
)

// Options say how a session begins.
type Options struct {
	session.Options
	// Rules names the rule set. Its Game may also be a saved game, or empty.
	Rules ruleset.Name
	Seed  uint64
	// AnySeed reports that nobody asked for this very seed, so that the next game may have another.
	AnySeed bool
	// Auto first lets the bots play the whole game, just as a simulation does with that seed.
	Auto bool

	In       io.Reader
	Out, Err io.Writer
}

// ErrLineFailed ends a piped session in which some line failed, as has been said by then.
var ErrLineFailed = errors.New("a line failed")

// repl is the loop that reads lines. It holds the session's lock while it acts on one.
type repl struct {
	*presenter
	options Options
	// life ends with the session, and ctx with the running command or at Ctrl-C.
	life, ctx context.Context
	// saves says when it is worth asking whether a file has changed.
	saves <-chan struct{}

	lua     luaInput
	serving serving
	forced  forcedMoves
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

	options.Learn = console.interactive() // A script must play the same way each time.
	r := newREPL(ctx, options, console)
	err := r.guard(func() error { return begin(r) })
	if err != nil && !r.session.IsOpen() {
		return err
	}
	r.fail(err)
	for !r.leaving && ctx.Err() == nil {
		r.takeLine()
	}
	r.close()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if r.failed && !console.interactive() {
		return ErrLineFailed
	}
	return nil
}

func newREPL(ctx context.Context, options Options, console console) *repl {
	p := &presenter{printer: newPrinter(options.Out, options.Err, console.interactive()), console: console}
	options.Print = func(line string) { fmt.Fprintln(p.out, p.paint(normal, line)) }
	options.ShowProgress = p.showProgress
	p.session = session.New(options.Options)
	r := &repl{presenter: p, options: options, life: ctx, ctx: ctx, saves: p.session.Files.Changes(ctx)}
	console.setCompleter(func(before string) (string, []string) {
		r.session.Lock()
		defer r.session.Unlock()
		defer func() { _ = recover() }() // Nothing above could catch it, and put the terminal right.
		return complete(r, before)
	})
	return r
}

// close ends the session. If it was cut off, the game in progress stays recoverable.
func (r *repl) close() {
	r.stopServing()
	r.session.Lock()
	defer r.session.Unlock()
	r.reportUnsavedWork(r.session.Close(r.life.Err() == nil && !r.cutOff))
}

// takeLine waits for a line and acts on it. Meanwhile it follows the files on disk, and the browser.
func (r *repl) takeLine() {
	r.session.Lock()
	prompt := r.prompt()
	r.session.Unlock()
	lines := r.console.read(prompt, r.lua.isUnfinished())
	for {
		var job func(ctx context.Context)
		select {
		case <-r.life.Done():
			return
		case line := <-lines:
			r.take(line)
			return
		case <-r.saves:
			job = r.followFiles
		case <-r.browserMoves():
			job = r.followBrowser
		case news := <-r.serving.news:
			job = func(context.Context) { r.note("%s", news) }
		}
		line := r.meanwhile(lines, job)
		if line != nil {
			r.take(*line)
			return
		}
	}
}

// meanwhile runs a job while a line is being typed, and puts what it prints above that line. Ctrl-C
// stops the job. If the line ends first, it is returned once the job is done.
func (r *repl) meanwhile(lines <-chan typed, job func(ctx context.Context)) *typed {
	if !r.console.interactive() {
		job(r.life)
		return nil
	}
	ctx, cancel := context.WithCancel(r.life)
	defer cancel()
	printed := make(chan string)
	go func() { printed <- r.capture(func() { job(ctx) }) }()
	select {
	case output := <-printed:
		r.console.insert(output)
		return nil
	case line := <-lines:
		if line.err != nil {
			cancel()
		}
		output := <-printed
		fmt.Fprint(r.out, output)
		return &line
	}
}

// followFiles takes in any save. Its failure is no failure of a line.
func (r *repl) followFiles(ctx context.Context) {
	if !r.session.Files.Changed() {
		return
	}
	if err := r.guardWithin(ctx, func() error { return reload(r, false) }); err != nil {
		r.complain(err)
	}
}

func (r *repl) take(line typed) {
	switch {
	case errors.Is(line.err, errAborted):
		if !r.lua.isUnfinished() && len(r.picked) == 0 {
			r.note("To leave, type :quit or press Ctrl-D.")
		}
		r.lua, r.picked = luaInput{}, nil
	case errors.Is(line.err, io.EOF):
		r.leaving = true
		r.fail(r.guard(func() error { return finishLua(r) }))
	case line.err != nil:
		r.leaving, r.cutOff = true, true
		r.fail(line.err)
	case r.awaitsHandover():
		r.fail(r.guard(r.handOver))
	default:
		r.followFiles(r.life)
		if !r.awaitsHandover() {
			r.fail(r.guard(func() error { return r.execute(line.text) }))
		}
	}
}

// guard runs one command. Ctrl-C stops it, a panic ends only it, and unsaved work is then saved
// automatically.
func (r *repl) guard(command func() error) error { return r.guardWithin(r.life, command) }

func (r *repl) guardWithin(ctx context.Context, command func() error) (err error) {
	r.session.Lock()
	defer r.session.Unlock()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Houserules itself, not in your files: %v", cause)
		}
	}()
	r.ctx = ctx
	err = withAdvice(command(), r.session)
	// A pipe's moves can be piped again, so only its edits are kept.
	keepErr := r.session.Recovery.Keep(r.console.interactive())
	if keepErr != nil {
		r.aside("note: your work cannot be saved automatically, so :save it yourself: %v", keepErr)
	}
	return err
}

func (r *repl) fail(err error) {
	if err != nil {
		r.failed = true
		r.complain(err)
	}
}

func (r *repl) prompt() string {
	const longestName = 24
	next, waiting := r.session.Keyboard.Next()
	switch {
	case waiting && next == r.viewer():
		return "Press Enter to go on. "
	case waiting:
		return fmt.Sprintf("Pass the keyboard to %s, then press Enter. ", table.SeatLabel(next))
	case r.lua.isUnfinished():
		return "...> "
	case !r.session.IsOpen():
		return "houserules> "
	}
	return text.Clip(r.session.Info().Game, longestName) + "> "
}

func (r *repl) execute(line string) error {
	trimmed := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if r.lua.isUnfinished() {
		if command, _, _ := findCommand(trimmed); command == nil {
			return continueLua(r, line)
		}
		r.fail(withAdvice(finishLua(r), r.session))
	}
	comment := r.lua.comment
	defer func() {
		if !r.lua.isUnfinished() && len(r.lua.comment) == len(comment) {
			r.lua.comment = nil // A comment belongs only to the very next line.
		}
	}()
	if strings.HasPrefix(trimmed, ":") {
		r.console.remember(trimmed)
		r.onScreen = ""
		return runCommand(r, trimmed)
	}
	if expression, isLua := strings.CutPrefix(trimmed, "="); isLua {
		return continueLua(r, expression)
	}
	if trimmed == "" {
		return emptyLine(r)
	}
	handled, err := takeWords(r, trimmed)
	if handled {
		return err
	}
	return continueLua(r, trimmed)
}

// confirm asks a question whose answer is no unless the user says yes. A pipe cannot be asked.
func (r *repl) confirm(question string) bool {
	if !r.console.interactive() {
		return false
	}
	r.session.Unlock()
	defer r.session.Lock()
	select {
	case line := <-r.console.read(question+" [y/N] ", false):
		answer := strings.ToLower(strings.TrimSpace(line.text))
		return answer == "y" || answer == "yes"
	case <-r.life.Done():
		return false
	}
}

// playOn lets the bots move, and with takeForced also makes forced moves. It then shows where play has
// come to. This is the one place in which the front end moves unasked.
func (r *repl) playOn(takeForced bool) error {
	if !takeForced {
		return r.presentAfter(r.session.Play.UntilPerson(r.ctx))
	}
	forced, err := r.session.Play.UntilChoice(r.ctx)
	if !r.console.interactive() {
		r.forced = forcedMoves{forced, r.session.Version()}
	}
	return r.presentAfter(err)
}
