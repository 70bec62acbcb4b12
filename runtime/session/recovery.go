package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/statedir"
	"houserules/runtime/text/fault"
)

// mostRecoveries is how many sessions' work is kept for one game.
const mostRecoveries = 100

// Recovery saves unsaved work automatically, and brings back that of earlier sessions. Its file
// goes once the work is saved, unlike that of a hosted game, which is kept for good as a playtest.
type Recovery struct {
	s *Session
	// saved holds the keys of the rules and hand edits that are safe in a file of the user's.
	saved map[string]bool
	// path is the open game's file among the recoveries, once it has one.
	path  string
	claim *statedir.Claim
	// written is the session's version that the file holds, or 0.
	written int
	warned  bool
}

// forget starts afresh, for a game that has been opened with a rule set.
func (r *Recovery) forget(baseline *script.Game) {
	*r = Recovery{s: r.s, saved: map[string]bool{"": true, edits.Key(baseline.RuleSet()): true}}
}

// handKey identifies the game's deal and hand edits. It is empty if there are none.
func (r *Recovery) handKey() string {
	var key strings.Builder
	for _, event := range r.s.timeline.Line() {
		if event.Kind == record.Edit {
			fmt.Fprintf(&key, "%d %q", r.s.timeline.Seed(), event.Text)
		}
	}
	return key.String()
}

func (r *Recovery) markRulesSaved() { r.saved[edits.Key(r.s.ruleSet())] = true }

func (r *Recovery) markSaved() {
	r.markRulesSaved()
	r.saved[r.handKey()] = true
}

func (r *Recovery) hasUnsavedHandEdits() bool { return !r.saved[r.handKey()] }

// HasUnsavedEdits reports whether the rules or the table have been edited since they were last saved.
func (r *Recovery) HasUnsavedEdits() bool {
	return r.s.IsOpen() && (!r.saved[edits.Key(r.s.ruleSet())] || r.hasUnsavedHandEdits())
}

func (r *Recovery) folder() string {
	return statedir.Path("recovery", statedir.GameName(r.s.Game().Script()))
}

// Keep writes the game where the next session will find it, if it has unsaved edits or, with
// keepMoves, is under way. It reports only the first failure for each game.
func (r *Recovery) Keep(keepMoves bool) error {
	game := r.s.timeline
	underWay := game != nil && (game.CanRedo() || game.Pending() != nil && game.LastMove(game.Len()) >= 0)
	if !r.HasUnsavedEdits() && (!keepMoves || !underWay) {
		r.remove()
		return nil
	}
	if r.written == r.s.version {
		return nil
	}
	if r.path == "" {
		r.path = filepath.Join(r.folder(),
			fmt.Sprintf("%019d-%d%s", time.Now().UnixNano(), os.Getpid(), record.Extension))
		r.claim = statedir.TryClaim(r.path)
	}
	saved := game.Whole()
	saved.Notes = []string{r.describeWork()}
	err := statedir.Write(r.path, savefile.Text(r.path, saved))
	if err == nil {
		r.written = r.s.version
	} else if !r.warned {
		r.warned = true
		return err
	}
	return nil
}

func (r *Recovery) describeWork() string {
	work := r.s.Info().RuleSet
	if r.handKey() != "" {
		work += ", rearranged by hand"
	}
	return fmt.Sprintf("%s, at turn %d", work, r.s.timeline.Match().Turns)
}

func (r *Recovery) remove() {
	if r.path != "" {
		_ = os.Remove(r.path) // At worst it is offered once more.
	}
	r.leave()
}

// leave lets later sessions have the open game's file.
func (r *Recovery) leave() {
	r.claim.Release()
	r.path, r.claim, r.written = "", nil, 0
}

// release lets go of the open game's file, which stays if it holds unsaved edits. It then returns
// the game's id.
func (r *Recovery) release() (recoverable string) {
	if !r.HasUnsavedEdits() {
		r.remove()
	} else if r.written != 0 {
		recoverable = r.s.Game().Name()
	}
	r.leave()
	return recoverable
}

// paths lists the files of this game that no running session is writing, the newest first.
func (r *Recovery) paths() (paths []string) {
	entries, _ := os.ReadDir(r.folder())
	for _, entry := range slices.Backward(entries) {
		path := filepath.Join(r.folder(), entry.Name())
		if filepath.Ext(path) == record.Extension && path != r.path && !statedir.IsClaimed(path) {
			paths = append(paths, path)
		}
	}
	for _, oldest := range paths[min(len(paths), mostRecoveries):] {
		_ = os.Remove(oldest) // It is tried again next time.
	}
	return paths[:min(len(paths), mostRecoveries)]
}

// Count returns the number of earlier sessions that left work on this game.
func (r *Recovery) Count() int { return len(r.paths()) }

// Describe sums up the work of one of those sessions, counting from 0 for the newest.
func (r *Recovery) Describe(index int) string {
	paths := r.paths()
	if index >= len(paths) {
		return "nothing"
	}
	saved, err := savefile.Read(paths[index])
	info, statErr := os.Stat(paths[index])
	if err != nil || statErr != nil {
		return paths[index] + " (which cannot be read)"
	}
	return strings.Join(saved.Notes, " ") + info.ModTime().Format(" (2 Jan, 15:04)")
}

// Discard deletes the work of all those sessions.
func (r *Recovery) Discard() error {
	for _, path := range r.paths() {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// Recover opens the work of one of those sessions. Its file goes once all of it is in this session's own.
func (r *Recovery) Recover(index int) (Opened, error) {
	paths := r.paths()
	if index >= len(paths) {
		return Opened{}, fault.Hintf("", "there is nothing to recover for %s", r.s.Game().Name())
	}
	saved, err := savefile.Read(paths[index])
	if err != nil {
		return Opened{}, err
	}
	game := r.s.ruleSet().Game
	opened, err := r.s.load(saved.MapRules(func(rules record.RuleSet) record.RuleSet {
		rules.Game = game
		return rules
	}))
	if err != nil {
		return Opened{}, err
	}
	_ = r.Keep(true) // If it fails, the earlier file stays.
	if r.written != 0 && len(opened.Notes) == 0 && opened.Fault == nil {
		_ = os.Remove(paths[index]) // At worst it is offered once more.
	}
	return opened, nil
}
