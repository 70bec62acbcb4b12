// Package playtest stores games that people played.
//
// A playtest is two files with one stem: a saved game, and a [Journal] of what the saved game cannot
// tell, which is who chose, when, and what they thought. [Paths] lists the playtests of a folder.
package playtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"houserules/runtime/play/record"
	"houserules/runtime/text/fault"
)

// Extension ends the name of a journal's file.
const Extension = ".playtest"

const (
	format  = "houserules playtest"
	version = 1
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Designer stands for the designer in place of a seat.
const Designer = 0

// Kind says what an [Entry] is.
type Kind string

// The kinds of entry, with the fields that each uses beside At and Seat.
const (
	// Choice: a person took the option labelled Text, after Event events of the saved game.
	// Changes of rules are not counted.
	Choice Kind = "choice"
	// Note: a person called Name wrote Text during Turn.
	Note Kind = "note"
	// Rating: a person gave the game Stars. It replaces their earlier rating.
	Rating Kind = "rating"
)

// MostStars is the best rating. The worst is 1.
const MostStars = 5

// Entry is one line of a journal.
type Entry struct {
	At   time.Time `json:"at"`
	Kind Kind      `json:"kind"`
	// Seat counts from 1, or is Designer.
	Seat  int    `json:"seat"`
	Event int    `json:"event,omitempty"`
	Turn  int    `json:"turn,omitempty"`
	Text  string `json:"text,omitempty"`
	Name  string `json:"name,omitempty"`
	Stars int    `json:"stars,omitempty"`
	// Rules is the fingerprint of the rules under which a choice was made. The saved game cannot tell, since
	// some changes play it all again.
	Rules string `json:"rules,omitempty"`
	// ByDesigner marks a choice made on the designer's page or at the prompt, which can show everything.
	ByDesigner bool `json:"by_designer,omitempty"`
}

// Journal is the file of a playtest's entries, one line of JSON each. It is only ever added to.
type Journal struct {
	Path    string
	Entries []Entry
	// written counts the entries in the file, and size is the length of its whole lines.
	written int
	size    int64
}

// JournalPath returns the path of the journal that goes with a saved game.
func JournalPath(saved string) string { return strings.TrimSuffix(saved, record.Extension) + Extension }

// SavedGame returns the path of the saved game that goes with the journal.
func (j *Journal) SavedGame() string { return strings.TrimSuffix(j.Path, Extension) + record.Extension }

// Paths lists the journals of a folder by name, which is oldest first. A missing folder has none.
func Paths(folder string) ([]string, error) {
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, file := range files {
		if strings.HasSuffix(file.Name(), Extension) {
			paths = append(paths, filepath.Join(folder, file.Name()))
		}
	}
	return paths, nil
}

// Open reads a journal. One that has no file yet is empty. A last line that a crash cut short is left out.
func Open(path string) (*Journal, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	journal := &Journal{Path: path}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !bytes.HasSuffix(line, []byte("\n")) && !json.Valid(line) {
			break
		}
		err = journal.read(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		journal.size += int64(len(line))
	}
	journal.written = len(journal.Entries)
	return journal, nil
}

func (j *Journal) read(line []byte) error {
	if j.size == 0 {
		return checkHeader(line)
	}
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	var entry Entry
	err := json.Unmarshal(line, &entry)
	if err != nil {
		return fmt.Errorf("this line is damaged: %w", err)
	}
	if entry.Kind == Rating && (entry.Stars < 1 || entry.Stars > MostStars) {
		return fmt.Errorf("a rating is from 1 to %d, not %d", MostStars, entry.Stars)
	}
	j.Entries = append(j.Entries, entry)
	return nil
}

func checkHeader(line []byte) error {
	var found header
	err := json.Unmarshal(line, &found)
	if err != nil || found.Format != format {
		return errors.New("this is not a playtest")
	}
	if found.Version != version {
		return fault.Hintf("Open it with a later Houserules.",
			"this playtest is in version %d of the format", found.Version)
	}
	return nil
}

// Add adds an entry, which [Journal.Flush] writes.
func (j *Journal) Add(entry Entry) { j.Entries = append(j.Entries, entry) }

// Flush writes the entries that are not yet in the file.
func (j *Journal) Flush() error {
	if j.written == len(j.Entries) {
		return nil
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	var err error
	if j.size == 0 {
		err = encoder.Encode(header{format, version})
	}
	for _, entry := range j.Entries[j.written:] {
		err = errors.Join(err, encoder.Encode(entry))
	}
	if err == nil {
		err = j.append(lines.Bytes())
	}
	if err == nil {
		j.written = len(j.Entries)
	}
	return err
}

// append writes after the last whole line, over whatever a failed write left there.
func (j *Journal) append(lines []byte) error {
	file, err := os.OpenFile(j.Path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	last := []byte{'\n'}
	if j.size > 0 {
		_, err = file.ReadAt(last, j.size-1)
	}
	if last[0] != '\n' {
		lines = append([]byte{'\n'}, lines...)
	}
	if err == nil {
		_, err = file.WriteAt(lines, j.size)
	}
	size := j.size + int64(len(lines))
	if err == nil {
		err = file.Truncate(size)
	}
	err = errors.Join(err, file.Close())
	if err == nil {
		j.size = size
	}
	return err
}

// LongestPause is the most that the wait between two choices adds to a game's length. A longer one is a break.
const LongestPause = 10 * time.Minute

// Length returns the time from the first choice to the last, without breaks.
func (j *Journal) Length() time.Duration {
	var length time.Duration
	var last time.Time
	for _, entry := range j.Entries {
		if entry.Kind != Choice {
			continue
		}
		if !last.IsZero() {
			length += min(max(entry.At.Sub(last), 0), LongestPause)
		}
		last = entry.At
	}
	return length
}

// Ratings returns each person's last rating, by [Entry.Seat].
func (j *Journal) Ratings() map[int]int {
	ratings := map[int]int{}
	for _, entry := range j.Entries {
		if entry.Kind == Rating {
			ratings[entry.Seat] = entry.Stars
		}
	}
	return ratings
}

// Notes returns the notes, oldest first.
func (j *Journal) Notes() []Entry {
	var notes []Entry
	for _, entry := range j.Entries {
		if entry.Kind == Note {
			notes = append(notes, entry)
		}
	}
	return notes
}

// Events returns the events of a saved game that [Entry.Event] counts.
func Events(saved *record.Record) []record.Event {
	return slices.DeleteFunc(slices.Clone(saved.Played()), func(event record.Event) bool {
		return event.Kind == record.RuleChange
	})
}

// Choices returns the people's choices that stand in a saved game, by event. Those that were taken back do not.
func (j *Journal) Choices(saved *record.Record) map[int]Entry {
	events := Events(saved)
	choices := map[int]Entry{}
	for _, entry := range j.Entries {
		if entry.Kind != Choice || entry.Event < 0 || entry.Event >= len(events) {
			continue
		}
		event := events[entry.Event]
		if event.Kind == record.Choice && event.Seat == entry.Seat-1 && event.Text == entry.Text {
			choices[entry.Event] = entry
		}
	}
	return choices
}
