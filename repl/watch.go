package repl

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// settling is how long an editor is given to finish a save.
const settling = 80 * time.Millisecond

// watcher notices that files have changed. It listens to their folders, as editors save by
// renaming, but believes only their contents; so it also works, a line later, without events.
type watcher struct {
	// stirred says that it is worth asking changed.
	stirred chan struct{}
	events  *fsnotify.Watcher
	// seen holds each file as it last was, which is nil if it was missing.
	seen map[string][]byte
}

func newWatcher() *watcher {
	return &watcher{stirred: make(chan struct{}, 1), seen: map[string][]byte{}}
}

func (w *watcher) listen(events *fsnotify.Watcher) {
	var settled <-chan time.Time
	for {
		select {
		case _, open := <-events.Events:
			if !open {
				return
			}
			settled = time.After(settling)
		case <-events.Errors:
		case <-settled:
			select {
			case w.stirred <- struct{}{}:
			default:
			}
		}
	}
}

// follow watches just these files. Those that are new to it are taken to hold the text given.
func (w *watcher) follow(files map[string][]byte) (err error) {
	for path := range files {
		if text, known := w.seen[path]; known {
			files[path] = text
		}
	}
	if w.seen = files; len(files) > 0 && w.events == nil {
		if w.events, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go w.listen(w.events)
	}
	for path := range files {
		target, _ := filepath.EvalSymlinks(path)
		for _, file := range []string{path, target} {
			if folder := filepath.Dir(file); file != "" && !slices.Contains(w.events.WatchList(), folder) && err == nil {
				err = w.events.Add(folder)
			}
		}
	}
	return err
}

// changed reports whether any file differs from when it was last asked.
func (w *watcher) changed() (changed bool) {
	for path, seen := range w.seen {
		if text, _ := os.ReadFile(path); !bytes.Equal(text, seen) {
			w.seen[path], changed = text, true
		}
	}
	return changed
}

func (w *watcher) close() {
	if w.events != nil {
		w.events.Close()
	}
}

func usersFiles(game *script.Game) []*script.File {
	return slices.DeleteFunc(slices.Clone(game.Files()), func(file *script.File) bool { return file.Folder.BuiltIn() })
}

// watchFiles follows the files of the rules in force, the working copies, and any others given.
func (r *repl) watchFiles(others ...string) {
	files := map[string][]byte{}
	for _, path := range others {
		files[path], _ = os.ReadFile(path)
	}
	for _, file := range usersFiles(r.game()) {
		files[file.Path()] = file.Data
	}
	for _, d := range r.drafts {
		files[d.path] = []byte(d.text)
		delete(r.watcher.seen, d.path)
		if text, pending := d.newText(); pending {
			files[d.path] = []byte(text)
		}
	}
	if err := r.watcher.follow(files); err != nil && r.console.interactive() {
		r.aside("note: a saved file will be noticed only at your next line: %v", err)
	}
}

// watchNeighbours is for after a failed reload, which may be the fault of a file that is new.
func (r *repl) watchNeighbours() {
	var paths []string
	for _, file := range usersFiles(r.game()) {
		for _, pattern := range []string{"*.lua", "*.csv", "*.tsv", "*.xlsx"} {
			for _, name := range file.Folder.Glob(pattern) {
				paths = append(paths, filepath.Join(file.Folder.Dir, name))
			}
		}
	}
	r.watchFiles(paths...)
}

// followFiles takes in a save. Its failure is no failure of a line.
func (r *repl) followFiles() {
	if err := r.guard(func() error { return r.reload(false) }); err != nil {
		r.complain(err)
	}
}

// staleFiles names the files that on disk are not as the rules in force have them.
func (r *repl) staleFiles() (names []string) {
	disk := script.Disk{}
	for _, file := range usersFiles(r.game()) {
		if disk.Differs(file) {
			names = append(names, file.Show())
		}
	}
	return names
}

func (r *repl) noteFilesAhead() {
	if stale := r.staleFiles(); len(stale) > 0 {
		r.note("On disk, %s still has the change. Saving it again, or :reload, brings it back.", text.List(stale))
	}
}

// reload takes in the working copies, and then the game's own files, so that a fault in one does
// not hold up the other.
func (r *repl) reload(asked bool) error {
	r.watcher.changed()
	changes := len(r.versions)
	var draftErr error
	for _, d := range r.drafts {
		if err := r.reloadDraft(d); err != nil {
			draftErr = advised(err, fmt.Sprintf("Your text is still in the working copy: :edit %s", d.rule))
		}
	}
	stale := r.staleFiles()
	if len(stale) == 0 {
		if draftErr == nil && changes == len(r.versions) {
			r.sayUnchanged(asked)
		}
		return draftErr
	} else if draftErr != nil {
		r.complain(draftErr)
	}
	request := r.game().Request()
	request.Kept = slices.DeleteFunc(slices.Clone(r.game().Files()), func(file *script.File) bool { return slices.Contains(stale, file.Show()) })
	err := r.change(request, func(*script.Game) string { return "reloaded " + text.List(stale) })
	if err != nil {
		r.watchNeighbours()
	} else {
		r.noteOverruled()
	}
	return err
}

func (r *repl) sayUnchanged(asked bool) {
	if asked {
		r.say("No file has changed.")
	} else {
		r.say("The files are as the rules in force have them.")
	}
}

// noteOverruled says when a rule that has just changed in its file is still replaced by an edit.
func (r *repl) noteOverruled() {
	old := r.versions[len(r.versions)-1].game
	for _, rule := range r.game().RuleList() {
		before := ruleNamed(old, rule.Name)
		if whole := inForce(rule)[0]; before != nil && r.editNamed(whole.Variant) != "" && whole.How == "replaces" &&
			sourceOf(old, before.Changes[0]) != sourceOf(r.game(), rule.Changes[0]) {
			r.warn("your edit of rules.%s still overrules the file. To drop it, type :revert %[1]s", rule.Name)
		}
	}
}

func (r *repl) reloadDraft(d *draft) error {
	text, changed := d.newText()
	if !changed {
		return nil
	}
	spec, edit, before := r.session.Spec(), r.asEdit(text), *d
	spec.Edits = slices.DeleteFunc(slices.Clone(spec.Edits), func(source string) bool { return source == d.edit })
	if strings.TrimSpace(edit) != "" {
		spec.Edits = append(spec.Edits, edit)
	}
	d.text, d.edit = text, edit
	old := r.game()
	err := r.changeTo("rules."+d.rule+", from its working copy", spec)
	if r.game() == old {
		*d = before
	} else {
		r.warnOfSlips(old, outlineOf(edit))
	}
	return err
}
