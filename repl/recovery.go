package repl

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
)

// mostRecoveries is how many sessions' work is kept for one game.
const mostRecoveries = 100

// keeping is what the user has saved, and where the rest is put by.
type keeping struct {
	// saved holds the keys of the rules and hand edits that are safe in a file of the user's.
	saved map[string]bool
	// variantFiles holds the file that :variant save made of some rules, by their key.
	variantFiles map[string]string
	// recovery is this game's file among the recoveries, once there is one, and written its text.
	recovery, written string
	warned            bool
}

func newKeeping(baseline *script.Game) keeping {
	loaded := keyOf(timeline.HeaderOf(baseline, 0).Rules)
	return keeping{saved: map[string]bool{"": true, loaded: true}, variantFiles: map[string]string{}}
}

func keyOf(rules record.Rules) string {
	return fmt.Sprintf("%q %q %q", rules.Variants, rules.Sets, rules.Edits)
}

func (r *repl) rulesKey() string { return keyOf(r.session.Spec()) }

func (r *repl) handKey() (key string) {
	for _, event := range r.session.Events(0) {
		if event.Kind == record.Edit {
			key += strconv.Quote(event.Text)
		}
	}
	return key
}

func (r *repl) markSaved(keys ...string) {
	for _, key := range keys {
		r.saved[key] = true
	}
}

func (r *repl) hasUnsavedHandEdits() bool { return !r.saved[r.handKey()] }

func (r *repl) hasUnsavedEdits() bool { return !r.saved[r.rulesKey()] || r.hasUnsavedHandEdits() }

var unsafeInNames = regexp.MustCompile(`[^\w-]+`)

func fileSafe(name string) string { return unsafeInNames.ReplaceAllString(name, "_") }

// recoveryDir holds the recoveries of this game, and of no other with its name.
func (r *repl) recoveryDir() string {
	main := r.game().Script()
	sum := sha256.Sum256([]byte(filepath.Join(main.Folder.Dir, main.File)))
	return stateDir("recovery", fmt.Sprintf("%s-%x", fileSafe(main.ID), sum[:4]))
}

// putBy writes the game where the next session will find it, if this one ends badly or with
// unsaved edits. A pipe's moves can be piped again, so only its edits count.
func (r *repl) putBy() {
	if r.session == nil {
		return
	}
	playing := r.console.interactive() && r.session.Pending() != nil && r.session.LastMove(r.session.Len()) >= 0
	if !playing && !r.hasUnsavedEdits() {
		r.dropRecovery()
		return
	}
	if r.recovery == "" {
		r.recovery = filepath.Join(r.recoveryDir(), fmt.Sprintf("%019d-%d%s", time.Now().UnixNano(), os.Getpid(), record.Extension))
	}
	saved := r.session.Keepsake()
	saved.Notes = []string{r.describeWork()}
	text := textFor(r.recovery, *saved)
	if text == r.written {
		return
	}
	if err := writeState(r.recovery, text); err == nil {
		r.written = text
	} else if !r.warned {
		r.warned = true
		r.aside("note: your work cannot be put by for recovery, so :save it yourself: %v", err)
	}
}

func (r *repl) describeWork() string {
	work := titleOf(r.game().Name(), r.game())
	if r.handKey() != "" {
		work += ", rearranged by hand"
	}
	return fmt.Sprintf("%s, at turn %d", work, r.session.Match().Turns)
}

func (r *repl) dropRecovery() {
	if r.recovery != "" {
		os.Remove(r.recovery)
	}
	r.recovery, r.written = "", ""
}

// shelve lets go of the present game. Its recovery stays if it has unsaved edits.
func (r *repl) shelve() {
	if r.session == nil || !r.hasUnsavedEdits() {
		r.dropRecovery()
	} else if r.written != "" {
		r.aside("Your unsaved edits are put by: in %s, :recover brings them back.", r.game().Name())
	}
	r.recovery, r.written = "", ""
}

// farewell ends the session. If it was cut off, the game in progress stays put by too.
func (r *repl) farewell() {
	if r.life.Err() == nil && !r.cutOff {
		r.shelve()
	}
}

// recoveries lists the files of this game that no running session is writing, the newest first.
func (r *repl) recoveries() []string {
	entries, _ := os.ReadDir(r.recoveryDir())
	var paths []string
	for _, entry := range slices.Backward(entries) {
		stem, isRecord := strings.CutSuffix(entry.Name(), record.Extension)
		_, owner, _ := strings.Cut(stem, "-")
		pid, err := strconv.Atoi(owner)
		path := filepath.Join(r.recoveryDir(), entry.Name())
		if isRecord && err == nil && path != r.recovery && (pid == os.Getpid() || !isRunning(pid)) {
			paths = append(paths, path)
		}
	}
	for _, oldest := range paths[min(len(paths), mostRecoveries):] {
		os.Remove(oldest)
	}
	return paths[:min(len(paths), mostRecoveries)]
}

func describeRecovery(path string) string {
	saved, err := record.Read(path)
	info, statErr := os.Stat(path)
	if err != nil || statErr != nil {
		return path + " (which cannot be read)"
	}
	return strings.Join(saved.Notes, " ") + info.ModTime().Format(" (2 Jan, 15:04)")
}

func (r *repl) offerRecovery() {
	paths, others := r.recoveries(), ""
	if len(paths) > 1 {
		others = fmt.Sprintf(" :recover list shows all %d.", len(paths))
	}
	if len(paths) > 0 {
		r.aside("An earlier session left unsaved work: %s.\nType :recover to go on with it, or :recover discard.%s", describeRecovery(paths[0]), others)
	}
}

func (r *repl) recoverWork(a args) error {
	paths := r.recoveries()
	if len(paths) == 0 {
		return faultf("", "there is nothing to recover for %s", r.game().Name())
	}
	switch a.text {
	case "list":
		for i, path := range paths {
			r.say("%3d  %s", i+1, describeRecovery(path))
		}
		return nil
	case "discard":
		for _, path := range paths {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
		r.say("Discarded the work of %s.", counted(len(paths), "session"))
		return nil
	}
	number, err := a.count(a.text, 1)
	if err != nil || number > len(paths) {
		return faultf(":recover list shows them.", "there is no recovery %s", a.text)
	}
	return r.takeOver(paths[number-1])
}

// takeOver opens a recovery, and removes it once all of it is in this session's own.
func (r *repl) takeOver(path string) error {
	saved, err := record.Read(path)
	if err != nil {
		return err
	}
	if err := r.load(path, r.game().Request().Game); err != nil {
		return err
	}
	if r.putBy(); r.session.Len() >= len(saved.Events) && r.written != "" {
		return os.Remove(path)
	}
	return nil
}
