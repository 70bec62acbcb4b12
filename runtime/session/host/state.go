package host

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/session"
	"houserules/runtime/session/playtest"
	"houserules/runtime/session/statedir"
	"houserules/runtime/text/fault"
)

const (
	tableFormat  = "houserules table"
	tableVersion = 1
	// resumeWithin is how long an unfinished game waits for the same command to be run again.
	resumeWithin = 24 * time.Hour
)

// state is what a table needs, beside its saved game, to carry on after a restart. It holds the secret of
// the links, so it is kept apart from the playtests, which a designer may share.
type state struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Secret  string `json:"secret"`
	Port    int    `json:"port"`
	Request string `json:"request,omitempty"`
	// SavedGame is the path of the game, whose seed is Seed.
	SavedGame string    `json:"saved_game"`
	Seed      uint64    `json:"seed"`
	Finished  bool      `json:"finished,omitempty"`
	Bots      BotsState `json:"bots"`
	// Seats has every seat that a game could have, so that people keep theirs when the number changes.
	Seats [table.MaxSeats]seatState `json:"seats"`

	path    string
	claim   *statedir.Claim
	written string
	// resumed reports that the file is from an earlier time, at which the game had come to events.
	resumed bool
	events  int
}

type seatState struct {
	Name   string `json:"name,omitempty"`
	Person bool   `json:"person,omitempty"`
	// Held lists the seat's answers in a simultaneous choice, until the game comes to ask for them.
	Held []heldAnswer `json:"held,omitempty"`
}

type heldAnswer struct {
	// Key is the [session.PendingInfo.Key] of the decision.
	Key        string `json:"key"`
	Label      string `json:"label"`
	ByDesigner bool   `json:"by_designer,omitempty"`
}

// findUnfinished returns the saved game of the last table that a request opened, if that was played within a
// day, is not over and is not being served. Otherwise it returns "".
func findUnfinished(request string) string {
	files := savedStates()
	last := slices.IndexFunc(files, func(file *state) bool { return file.Request == request })
	if last < 0 || files[last].Finished {
		return ""
	}
	file := files[last]
	info, err := os.Stat(file.SavedGame)
	if err != nil || time.Since(info.ModTime()) > resumeWithin || statedir.IsClaimed(file.path) {
		return ""
	}
	return file.SavedGame
}

// savedStates reads every table's file that it can, newest first.
func savedStates() (files []*state) {
	entries, _ := os.ReadDir(statedir.Path("tables")) // Without the folder there are none.
	for _, entry := range slices.Backward(entries) {
		file := &state{path: statedir.Path("tables", entry.Name())}
		if filepath.Ext(file.path) != ".json" {
			continue
		}
		data, err := os.ReadFile(file.path)
		if err == nil {
			err = json.Unmarshal(data, file)
		}
		if err == nil && file.Format == tableFormat && file.Version == tableVersion && file.Secret != "" {
			files = append(files, file)
		}
	}
	return files
}

// openState takes over the table at which the session's game was last played, or else makes a new one.
func openState(s *session.Session, options Options) (*state, error) {
	game := s.Saves.Record()
	for _, file := range savedStates() {
		if options.Fresh || file.Seed != game.Seed {
			continue
		}
		saved, err := savefile.Read(file.SavedGame)
		// An unfinished game may have been played again from its start, if its files were edited meanwhile.
		if err != nil || file.SavedGame != options.unfinished && !isSameGame(saved, game) {
			continue
		}
		file.claim = statedir.TryClaim(file.path)
		if file.claim == nil {
			return nil, fault.Hintf("Use its links, or stop it first.",
				"this game is being served by another Houserules")
		}
		file.resumed, file.events = true, len(playtest.Events(saved))
		return file, nil
	}

	err := os.MkdirAll(statedir.Path("tables"), 0o700)
	if err != nil {
		return nil, cannotKeep(err)
	}
	file := &state{
		Format: tableFormat, Version: tableVersion, Secret: rand.Text(), Request: options.request, Bots: BotsWaiting,
		path: statedir.Path("tables", fmt.Sprintf("%d-%d.json", time.Now().UnixNano(), os.Getpid())),
	}
	file.claim = statedir.TryClaim(file.path)
	return file, nil
}

// isSameGame reports whether two games with one seed began under the same rules, and have the same choices.
func isSameGame(a, b *record.Record) bool {
	return a.Players == b.Players && a.Fingerprint == b.Fingerprint && slices.Equal(choicesOf(a), choicesOf(b))
}

func choicesOf(saved *record.Record) (labels []string) {
	for _, event := range saved.Played() {
		if event.Kind == record.Choice {
			labels = append(labels, event.Text)
		}
	}
	return labels
}

func (f *state) dropHeld() {
	for seat := range f.Seats {
		f.Seats[seat].Held = nil
	}
}

func (f *state) write() error {
	data, err := json.Marshal(f)
	if err != nil || string(data) == f.written {
		return err
	}
	if f.written == "" && !f.resumed {
		err = os.WriteFile(f.path, nil, 0o600) // Later writes keep this mode.
	}
	if err == nil {
		err = statedir.Write(f.path, string(data))
	}
	if err == nil {
		f.written = string(data)
	}
	return err
}

func cannotKeep(err error) error {
	return &fault.Error{
		Message: fmt.Sprintf("the game cannot be saved as it is played: %v", err),
		Hint:    "Set HOUSERULES_STATE to a folder that you can write to.", Cause: err,
	}
}
