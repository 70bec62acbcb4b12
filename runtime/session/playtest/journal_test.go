package playtest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/record"
)

const firstLine = `{"format":"houserules playtest","version":1}` + "\n"

func openText(t *testing.T, text string) (*Journal, error) {
	path := filepath.Join(t.TempDir(), "game"+Extension)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Open(path)
}

func TestAJournalGoesOnAfterAnyEnding(t *testing.T) {
	const note = `{"kind":"note","seat":1,"text":"first"}`
	for name, text := range map[string]string{
		"a whole line":        firstLine + note + "\n",
		"no last newline":     firstLine + note,
		"Windows line ends":   firstLine[:len(firstLine)-1] + "\r\n" + note + "\r\n\r\n",
		"a line that was cut": firstLine + note + "\n" + `{"kind":"note","seat":1,"text":"` + string(make([]byte, 300)),
	} {
		journal, err := openText(t, text)
		require.NoError(t, err, name)
		journal.Add(Entry{Kind: Note, Seat: 2, Text: "second\nline"})
		require.NoError(t, journal.Flush(), name)

		again, err := Open(journal.Path)
		require.NoError(t, err, name)
		want := []Entry{{Kind: Note, Seat: 1, Text: "first"}, {Kind: Note, Seat: 2, Text: "second\nline"}}
		assert.Equal(t, want, again.Notes(), name)
	}
}

func TestEntriesThatCouldNotBeWrittenAreWrittenLater(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "missing")
	journal := &Journal{Path: filepath.Join(folder, "game"+Extension)}
	journal.Add(Entry{Kind: Rating, Seat: 1, Stars: 2})
	require.Error(t, journal.Flush())
	require.NoError(t, os.Mkdir(folder, 0o700))
	journal.Add(Entry{Kind: Rating, Seat: 1, Stars: 5})
	require.NoError(t, journal.Flush())

	again, err := Open(journal.Path)
	require.NoError(t, err)
	assert.Len(t, again.Entries, 2)
	assert.Equal(t, map[int]int{1: 5}, again.Ratings())
}

func TestAJournalThatCannotBeReadSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"hello\n": ":1: this is not a playtest",
		`{"format":"houserules playtest","version":2}` + "\n": "version 2",
		firstLine + "{\n{}\n":                            ":2: this line is damaged",
		firstLine + `{"kind":"rating","stars":9}` + "\n": "not 9",
	} {
		_, err := openText(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestABreakIsNoPartOfAGamesLength(t *testing.T) {
	journal, began := &Journal{}, time.Date(2026, 1, 1, 20, 0, 0, 0, time.UTC)
	for _, minutes := range []int{0, 2, 602, 605} {
		journal.Add(Entry{Kind: Choice, At: began.Add(time.Duration(minutes) * time.Minute)})
	}
	journal.Add(Entry{Kind: Rating, At: began.Add(609 * time.Minute)})
	assert.Equal(t, 15*time.Minute, journal.Length())
}

func TestChoicesThatWereTakenBackDoNotStand(t *testing.T) {
	saved := &record.Record{Undone: 1, Events: []record.Event{
		{Kind: record.Turn}, {Kind: record.RuleChange}, {Kind: record.Choice, Text: "stop"},
		{Kind: record.Choice, Text: "roll"},
	}}
	journal := &Journal{Entries: []Entry{
		{Kind: Choice, Seat: 1, Event: 1, Text: "roll"},
		{Kind: Choice, Seat: 1, Event: 1, Text: "stop"},
		{Kind: Choice, Seat: 1, Event: 2, Text: "roll"},
	}}
	assert.Equal(t, map[int]Entry{1: journal.Entries[1]}, journal.Choices(saved))
}
