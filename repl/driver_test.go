package repl

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
)

var testdata, _ = filepath.Abs("testdata")

// driver types lines into a session, and reads what each prints.
type driver struct {
	*repl
	t      testing.TB
	screen *screen
}

// screen is a console that may pose as a terminal, and gives one answer to any question.
type screen struct {
	pipe
	strings.Builder
	terminal   bool
	answer     string
	remembered []string
}

func (s *screen) interactive() bool    { return s.terminal }
func (s *screen) clear()               { s.WriteString("<clear>") }
func (s *screen) remember(line string) { s.remembered = append(s.remembered, line) }

func (s *screen) read(prompt string, _ bool) <-chan typed {
	s.WriteString(prompt)
	lines := make(chan typed, 1)
	lines <- typed{text: s.answer}
	return lines
}

// inWorkshop moves to an empty folder with a copy of the game masque, and state of its own.
func inWorkshop(t testing.TB) {
	t.Setenv("HOUSERULES_STATE", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("NO_COLOR", "1")
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("masque", os.DirFS(filepath.Join(testdata, "masque"))))
}

func options(game string) Options {
	return Options{Rules: ruleset.Name{Game: game}, Seed: 1}
}

func playing(game string, people ...int) Options {
	o := options(game)
	o.Hidden, o.People, o.Bots = true, people, []string{"random"}
	return o
}

func drive(t testing.TB, o Options, s *screen) *driver {
	o.Out, o.Err = s, s
	d := &driver{newREPL(t.Context(), o, s), t, s}
	t.Cleanup(func() { d.session.Close(false) })
	require.NoError(t, d.guard(func() error { return begin(d.repl) }))
	return d
}

func open(t testing.TB, game string) *driver { return drive(t, options(game), &screen{}) }

func workshop(t testing.TB, game string) *driver {
	inWorkshop(t)
	return open(t, game)
}

// try types lines, and returns what they print and whether any failed.
func (d *driver) try(lines ...string) (string, bool) {
	d.screen.Reset()
	d.failed = false
	for _, line := range lines {
		d.take(typed{text: line})
	}
	return d.screen.String(), d.failed
}

func (d *driver) do(lines ...string) string {
	d.t.Helper()
	text, failed := d.try(lines...)
	require.False(d.t, failed, text)
	return text
}

// says is do, with the line breaks of wrapped sentences taken out.
func (d *driver) says(lines ...string) string {
	d.t.Helper()
	return strings.Join(strings.Fields(d.do(lines...)), " ")
}

func (d *driver) fails(lines ...string) string {
	d.t.Helper()
	text, failed := d.try(lines...)
	require.True(d.t, failed, text)
	return strings.Join(strings.Fields(text), " ")
}

func (d *driver) value(lua string) string {
	d.t.Helper()
	return strings.TrimSpace(d.do("=" + lua))
}

// position is all that says where the game stands, chance and knowledge included.
func (d *driver) position() []any {
	return positionOf(d.timeline())
}

func positionOf(game *timeline.Timeline) []any {
	m, options := game.Match(), []string{game.Record().Outcome}
	if game.Pending() != nil {
		options = match.Labels(game.Pending().Options)
	}
	return []any{m.Table.Digest(), m.Progress, options, textview.Table(m.Table, 0),
		textview.Table(m.Table, table.Omniscient)}
}

// timeline reaches behind the session for the true game, which no front end can.
func (d *driver) timeline() *timeline.Timeline {
	return (*timeline.Timeline)(reflect.ValueOf(d.session).Elem().FieldByName("timeline").UnsafePointer())
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// rewrite saves a file with some text replaced, by renaming as many editors do.
func rewrite(t testing.TB, path, old, replacement string) {
	text := read(t, path)
	require.Contains(t, text, old)
	require.NoError(t, os.WriteFile(path+"~", []byte(strings.Replace(text, old, replacement, 1)), 0o600))
	require.NoError(t, os.Rename(path+"~", path))
}

func (d *driver) game() *script.Game { return d.session.Game() }
