package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/rules/source"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/statedir"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Files follows the open game's scripts and sheets on disk, and keeps working copies of the rules
// that are in no file of the user's.
type Files struct {
	s *Session
	// watcher follows every file, and ofGame all but the working copies.
	watcher, ofGame files.Watcher
	copies          []*WorkingCopy
}

// WorkingCopy is a variant's file that holds one rule. Its text counts among the session's edits.
type WorkingCopy struct {
	Rule, Path string
	// text is the file as it was last taken in, or first written.
	text string
	// edits holds each edit that it has stood for, since a revert can bring back any of them.
	edits []string
	// wrapsUnder counts the typed wraps of its rule that it goes on top of.
	wrapsUnder int
}

// isLatest reports whether an edit is the last that the working copy stood for.
func (w *WorkingCopy) isLatest(edit string) bool {
	return edit != "" && len(w.edits) > 0 && w.edits[len(w.edits)-1] == edit
}

// putAmong returns a session's edits with the working copy's new text in place of its old one, or of
// a wrap that was typed in place of that. It names what else it replaces, as [edits.Add] does.
func (w *WorkingCopy) putAmong(present []string, edit string) (all, replaced []string) {
	all = slices.Clone(present)
	for index, source := range slices.Backward(present) {
		if slices.Contains(w.edits, source) {
			all = slices.Delete(all, index, index+1)
			break
		}
	}
	switch {
	case strings.TrimSpace(edit) == "":
		return all, nil
	case len(all) == len(present) && edits.CountWraps(all, w.Rule) > w.wrapsUnder:
		return edits.Add(all, edit)
	}
	return append(all, edit), nil
}

// Changes returns a channel that says when it is worth asking [Files.Changed]. It needs no lock.
func (f *Files) Changes(ctx context.Context) <-chan struct{} { return f.watcher.Saves(ctx) }

// Changed reports whether any file has been saved since it was last asked.
func (f *Files) Changed() bool { return f.watcher.Changed() }

func usersFiles(game *script.Game) []*source.File { return ofUser(game.Files()) }

// ofUser returns those of some files that are not built in.
func ofUser(files []*source.File) []*source.File {
	return slices.DeleteFunc(slices.Clone(files), func(file *source.File) bool { return file.Folder.BuiltIn() })
}

// watch follows the files of the rules in force, the working copies, and any others given.
func (f *Files) watch(others ...string) {
	contents := map[string][]byte{}
	for _, path := range others {
		contents[path], _ = os.ReadFile(path)
	}
	for _, file := range usersFiles(f.s.Game()) {
		contents[file.Path()] = file.Data
	}
	f.ofGame.Follow(contents)
	for _, working := range f.copies {
		contents[working.Path] = []byte(working.text)
	}
	f.watcher.Follow(contents)
}

// watchFromNow is watch for a game that has just been opened, for which only later saves count.
func (f *Files) watchFromNow() {
	f.watch()
	f.watcher.Changed()
	f.ofGame.Changed()
}

// watchFolders is for after a failed reload, which may be the fault of a file that is new.
func (f *Files) watchFolders() {
	var paths []string
	for _, file := range usersFiles(f.s.Game()) {
		for _, extension := range append([]string{".lua"}, sheet.Extensions...) {
			for _, name := range file.Folder.Glob("*" + extension) {
				paths = append(paths, filepath.Join(file.Folder.Dir, name))
			}
		}
	}
	f.watch(paths...)
}

// Outdated names the files that are no longer as the rules in force have them.
func (f *Files) Outdated() []string { return shown(f.s.Game().ChangedFiles()) }

func shown(files []*source.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Show())
	}
	return names
}

// Reload takes in the working copies that have been saved and, if any file of the game has been, all
// of the user's that are outdated. A fault in one does not hold up the others. It returns the changes
// that worked, with the faults of those that did not.
func (f *Files) Reload() ([]Change, error) {
	var outdated []*source.File
	if f.ofGame.Changed() {
		outdated = ofUser(f.s.Game().ChangedFiles())
	}
	return f.reload(outdated)
}

// ReloadAll is [Files.Reload] for every outdated file, built-in ones too. It moves a saved game to
// today's rules.
func (f *Files) ReloadAll() ([]Change, error) {
	f.ofGame.Changed()
	return f.reload(f.s.Game().ChangedFiles())
}

func (f *Files) reload(outdated []*source.File) (changes []Change, err error) {
	f.watcher.Changed()
	for _, working := range f.copies {
		saved, isNew := working.newText()
		if isNew {
			change, copyErr := f.applyWorkingCopy(working, saved)
			if copyErr == nil {
				changes = append(changes, change)
			}
			err = errors.Join(err,
				fault.Advise(copyErr, "Your text is still in the working copy of rules."+working.Rule+"."))
		}
	}
	if len(outdated) > 0 {
		change, filesErr := f.reread(shown(outdated))
		if filesErr != nil {
			f.watchFolders()
			return changes, errors.Join(err, filesErr)
		}
		changes = append(changes, change)
	}
	return changes, err
}

func (f *Files) reread(names []string) (Change, error) {
	old := f.s.Game()
	game, err := old.Reread(slices.DeleteFunc(slices.Clone(old.Files()), func(file *source.File) bool {
		return !slices.Contains(names, file.Show())
	})...)
	if err != nil {
		return Change{}, notLoaded(err)
	}
	change, err := f.s.RuleEditor.change("reloaded "+text.List(names), game)
	if err != nil {
		return Change{}, err
	}
	for _, rule := range overruled(old, game) {
		change.remark(Overruled, rule, "your edit of rules.%s still overrules the file.", rule)
	}
	return change, nil
}

func (f *Files) applyWorkingCopy(working *WorkingCopy, saved string) (Change, error) {
	old, name := f.s.Game(), f.s.ruleSet()
	edit := edits.FromWorkingCopy(f.s.timeline.Rules(), saved)
	variables, _, err := f.s.Prompt.prelude(edits.Of(edit), true)
	if err != nil {
		return Change{}, err
	}
	name.Edits, edit, err = edits.WithOldRules(name.Edits, edit)
	if err != nil {
		return Change{}, err
	}
	var replaced []string
	name.Edits, replaced = working.putAmong(slices.Concat(name.Edits, variables), edit)
	change, err := f.s.RuleEditor.changeTo("rules."+working.Rule+", from its working copy", name)
	if err == nil {
		working.text, working.edits = saved, append(working.edits, edit)
		change.remarkOnEdit(replaced, f.s.Prompt.likelyMistakes(old, edits.Of(edit)))
	}
	return change, err
}

func (w *WorkingCopy) newText() (text string, changed bool) {
	data, err := os.ReadFile(w.Path)
	return string(data), err == nil && string(data) != w.text
}

// PlaceToEdit returns a file of the user's that holds a rule, or else makes a working copy of it.
// With no name, it returns the game's own script.
func (f *Files) PlaceToEdit(name string) (fault.Location, error) {
	game, main := f.s.Game(), f.s.Game().Script()
	if name == "" && main.Folder.BuiltIn() {
		hint := "The rules are: " + strings.Join(game.RuleNames(), ", ") + "."
		return fault.Location{}, fault.Hintf(hint, "%s is built in, so name a rule to work on", main.ID)
	}
	if name == "" {
		return fault.Location{File: filepath.Join(main.Folder.Dir, main.File), Line: 1}, nil
	}
	rule, err := findRule(game, name)
	if err != nil {
		return fault.Location{}, err
	}
	for _, file := range usersFiles(game) {
		if file.Show() == rule.Latest().File {
			return fault.Location{File: file.Path(), Line: rule.Latest().Line}, nil
		}
	}
	return f.workingCopy(rule)
}

// workingCopy writes a rule's working copy afresh, unless it is the version in force, or holds a
// change that has not worked yet.
func (f *Files) workingCopy(rule *script.Rule) (fault.Location, error) {
	game := f.s.Game()
	index := slices.IndexFunc(f.copies, func(working *WorkingCopy) bool { return working.Rule == rule.Name })
	if index < 0 {
		name := fmt.Sprintf("%s-%s-%d.lua", statedir.SafeName(game.Name()), statedir.SafeName(rule.Name), os.Getpid())
		index = len(f.copies)
		f.copies = append(f.copies, &WorkingCopy{Rule: rule.Name, Path: statedir.Path("drafts", name)})
	}
	working := f.copies[index]
	if _, isNew := working.newText(); isNew || working.isLatest(game.EditOf(rule.Latest())) {
		return fault.Location{File: working.Path, Line: rule.Latest().Line}, nil
	}
	edit, isTypedWrap := edits.Restatement(game, rule)
	var line int
	working.text, line = edits.WorkingCopy(f.s.timeline.Rules(), edit)
	working.edits, working.wrapsUnder = nil, edits.CountWraps(game.RuleSet().Edits, rule.Name)
	if isTypedWrap {
		working.edits, working.wrapsUnder = []string{edit}, working.wrapsUnder-1
	}
	err := statedir.Write(working.Path, working.text)
	f.watch()
	f.watcher.Changed()
	return fault.Location{File: working.Path, Line: line}, err
}

// dropWorkingCopies removes the working copies, but for those whose last save never worked.
func (f *Files) dropWorkingCopies() (left []WorkingCopy) {
	for _, working := range f.copies {
		if _, isNew := working.newText(); isNew {
			left = append(left, *working)
		} else {
			_ = os.Remove(working.Path) // It holds nothing that is not in the edits.
		}
	}
	f.copies = nil
	return left
}
