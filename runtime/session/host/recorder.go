package host

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"houserules/runtime/play/record"
	"houserules/runtime/session"
	"houserules/runtime/session/playtest"
	"houserules/runtime/session/statedir"
)

// PlaytestFolder returns the folder of the playtests of the game with some [statedir.GameName].
func PlaytestFolder(stateName string) string { return statedir.Path("playtests", stateName) }

// recorder saves the session's game as a playtest. A finished playtest is never changed: if the game goes on
// from an earlier point, that is another playtest.
type recorder struct {
	session *session.Session
	state   *state
	journal *playtest.Journal
	// deals and version are those of the session when it was last saved.
	deals, version int
	// failure is why the last save failed.
	failure error
}

// start opens the playtest that the table's file names, or begins the first, and saves it.
func (k *recorder) start() (err error) {
	k.deals, k.version = k.session.Deals(), -1
	if k.state.SavedGame == "" {
		k.begin()
	} else {
		k.journal, err = playtest.Open(playtest.JournalPath(k.state.SavedGame))
	}
	if err != nil {
		return err
	}
	k.save()
	return k.failure
}

// begin starts another playtest. The last is removed if no person had any part in it.
func (k *recorder) begin() {
	if k.journal != nil && len(k.journal.Entries) == 0 {
		_ = os.Remove(k.state.SavedGame)
	}
	folder, _ := filepath.Abs(PlaytestFolder(statedir.GameName(k.session.Game().Script())))
	if k.journal != nil && filepath.Dir(k.state.SavedGame) != folder {
		k.state.Request = "" // It asked for a different game.
	}
	name := time.Now().Format("2006-01-02-150405-") + strings.ToLower(rand.Text()[:4]) + record.Extension
	k.state.SavedGame = filepath.Join(folder, name)
	k.state.Seed, k.state.Finished = k.session.Info().Seed, false
	k.journal = &playtest.Journal{Path: playtest.JournalPath(k.state.SavedGame)}
	k.deals, k.version = k.session.Deals(), -1
	k.state.dropHeld()
}

// follow begins another playtest if the session has gone on to another game.
func (k *recorder) follow() {
	if k.deals != k.session.Deals() || k.state.Finished && k.session.PendingInfo() != nil {
		k.begin()
	}
}

// save writes whatever has changed. A failure does not stop play, and the next save tries again.
func (k *recorder) save() {
	k.follow()
	var err error
	if k.version != k.session.Version() && !k.state.Finished {
		err = statedir.Write(k.state.SavedGame, k.session.Saves.Text(k.state.SavedGame))
	}
	if err == nil {
		k.version, k.state.Finished = k.session.Version(), k.session.PendingInfo() == nil
	}
	k.failure = errors.Join(err, k.journal.Flush(), k.state.write())
	if k.failure != nil {
		k.failure = cannotKeep(k.failure)
	}
}

// note adds an entry to the journal, for the next save.
func (k *recorder) note(entry playtest.Entry) {
	k.follow()
	entry.At = time.Now().UTC().Truncate(time.Millisecond)
	k.journal.Add(entry)
}
