package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/source"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/testgen"
	"houserules/runtime/text/fault"
)

// Saves writes the open game, or its edits, to the user's files.
type Saves struct {
	s *Session
	// variantFiles holds the file that was made of some edits and settings, by their key.
	variantFiles map[string]string
}

// Overwrite is asked before a file that exists is written over. With updating, what the file
// holds is kept, and the edits are worked into it. It returns an error to refuse.
type Overwrite func(path string, updating bool) error

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func write(path, text string, overwrite Overwrite) error {
	if exists(path) {
		if err := overwrite(path, false); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text))
}

// Record returns the game with all that it needs to open as it stands. It holds every secret.
func (v *Saves) Record() *record.Record { return v.s.timeline.Whole() }

// Text returns [Saves.Record] as the text of a file at some path.
func (v *Saves) Text(path string) string { return savefile.Text(path, v.Record()) }

// Game writes the game to a file.
func (v *Saves) Game(path string, overwrite Overwrite) error {
	err := write(path, v.Text(path), overwrite)
	if err == nil {
		v.s.Recovery.markSaved()
	}
	return err
}

// SavedVariant says what saving the edits as a variant did.
type SavedVariant struct {
	Path string
	// Updated reports that the variant was in force. The edits are then no longer apart from it.
	Updated bool
	// Compare holds the arguments of the command that measures it.
	Compare []string
	// Params lists the params that were made of constants.
	Params []string
	Notes  []string
	// Failure is the fault of a random game that failed, under the file and the session alike.
	Failure error
}

// Variant writes the session's rule edits and settings as a variant. A name without a folder or
// ".lua" is an id. If that variant is in force, they are worked into its file.
func (v *Saves) Variant(name, summary string, overwrite Overwrite) (SavedVariant, error) {
	game, rules := v.s.Game(), v.s.ruleSet()
	if len(rules.Edits)+len(rules.Sets) == 0 {
		return SavedVariant{}, fault.Causef(ErrNoEdits, "there are no edits to save")
	}
	path, err := variantPath(game, name)
	if err != nil {
		return SavedVariant{}, err
	}
	target := files.AtPath(path)
	for index, variant := range game.VariantFiles() {
		if variant.Is(target) {
			return v.update(index, path, summary, overwrite)
		}
		if variant.Folder.BuiltIn() && variant.ID == target.ID {
			return SavedVariant{}, fault.Hintf("Choose another name.", "%s is built in, so it cannot be updated",
				variant.ID)
		}
	}
	if slices.ContainsFunc(usersFiles(game), func(file *source.File) bool { return isAt(file, path) }) {
		return SavedVariant{}, fault.Hintf("Choose another name.",
			"%s is part of the rules in force, and your edits alone would replace it", path)
	}
	if err := write(path, edits.VariantText(v.s.timeline.Rules(), target.ID, summary), overwrite); err != nil {
		return SavedVariant{}, err
	}
	saved := SavedVariant{Path: path, Compare: compareArguments(rules, name)}
	written, err := game.With(edits.WithoutAny(rules).WithVariants(path))
	if err == nil {
		saved.Failure, err = testgen.CheckPlaysAlike(game, written)
	}
	if err != nil {
		return SavedVariant{}, fault.Advise(err,
			path+" was written, but needs mending. Saving the game keeps the session as it is.")
	}
	v.s.Recovery.markRulesSaved()
	if v.variantFiles == nil {
		v.variantFiles = map[string]string{}
	}
	v.variantFiles[edits.Key(rules)] = path
	saved.Params, saved.Notes = newParams(game, written), v.variantNotes(target)
	return saved, nil
}

// wrote reports whether a variant was saved from this session's edits.
func (v *Saves) wrote(variant files.Script) bool {
	for _, path := range v.variantFiles {
		if variant.Is(files.AtPath(path)) {
			return true
		}
	}
	return false
}

func isAt(file *source.File, path string) bool {
	absolute, _ := filepath.Abs(path)
	return file.Path() == absolute
}

func compareArguments(rules ruleset.Name, variant string) []string {
	players := rules.Players
	rules.Players = 0
	base := edits.WithoutAny(rules).Args()
	return slices.Concat([]string{"compare"}, base, []string{variant, "-p", fmt.Sprint(players)})
}

// variantPath returns the file for a variant's name. An id stands for the user's file that it
// finds already, or else for a new one in the game's folder of variants.
func variantPath(game *script.Game, name string) (string, error) {
	path := strings.TrimSuffix(name, ".lua") + ".lua"
	isID := path != name && !strings.ContainsAny(name, `/\`)
	if isID {
		path = filepath.Join(files.VariantHome(game.Script()), path)
	}
	target, folders := files.AtPath(path), files.VariantFolders(game.Script())
	if target.ID == "" || strings.HasSuffix(target.ID, "_test") {
		return "", fault.Hintf("Choose a name that does not end in _test.", "%q cannot be a variant's name", name)
	}
	own := slices.IndexFunc(folders, func(folder files.Folder) bool { return folder.Dir == target.Folder.Dir })
	for index, folder := range folders {
		if folder.BuiltIn() || !folder.Has(target.File) {
			continue
		}
		if found := filepath.FromSlash(folder.Show(target.File)); isID {
			return found, nil
		} else if index < own {
			return "", fault.Hintf("Choose another name, or save to that file.",
				"%s would be hidden by %s, which has the same name", path, found)
		}
	}
	return path, nil
}

func (v *Saves) variantNotes(written files.Script) (notes []string) {
	game := v.s.Game()
	if files.BuiltInVariants(game.Name()).Has(written.File) {
		notes = append(notes,
			fmt.Sprintf("%s is also the name of a built-in variant, which yours may hide.", written.ID))
	}
	for _, old := range usersFiles(v.s.RuleEditor.baseline) {
		changed := func(now *source.File) bool {
			return now.Path() == old.Path() && string(now.Data) != string(old.Data)
		}
		if slices.ContainsFunc(game.Files(), changed) {
			return append(notes, "what you changed in files stays in those files.")
		}
	}
	return notes
}

func newParams(old, game *script.Game) (names []string) {
	for _, param := range game.Params() {
		if old.ParamNamed(param.Name) == nil {
			names = append(names, param.Name)
		}
	}
	return names
}

// update works the edits into the file of one of the variants in force. The file is written only
// once its new text is known to play as the session does.
func (v *Saves) update(index int, path, summary string, overwrite Overwrite) (SavedVariant, error) {
	game, rules := v.s.Game(), edits.WithoutAny(v.s.ruleSet())
	variant := game.VariantFiles()[index]
	if slices.ContainsFunc(game.ChangedFiles(), func(file *source.File) bool { return isAt(file, path) }) {
		return SavedVariant{}, fault.Causef(ErrOutdated, "%s has changed on disk, and saving would undo that", path)
	}
	text := edits.UpdatedText(v.s.timeline.Rules(), variant, summary)
	updated, err := game.WithTexts(rules, map[string]string{variant.Show(): text})
	saved := SavedVariant{Path: path, Updated: true}
	if err == nil {
		saved.Failure, err = testgen.CheckPlaysAlike(game, updated)
	}
	if err != nil {
		return SavedVariant{}, fault.Advise(err, path+" was left as it is. Save the edits under another name.")
	}
	err = write(path, text, func(path string, _ bool) error { return overwrite(path, true) })
	if err != nil {
		return SavedVariant{}, err
	}
	_, err = v.s.RuleEditor.change("saved the edits in "+variant.ID, updated)
	if err != nil {
		return SavedVariant{}, err
	}
	stem := strings.TrimSuffix(path, ".lua") + "_test"
	if exists(stem+".lua") || exists(stem+record.Extension) {
		saved.Notes = []string{"its tests may expect the old rules. houserules test says which, and how to mend them."}
	}
	v.s.Files.watchFromNow()
	v.s.Recovery.markRulesSaved()
	others := rules
	others.Variants = slices.Delete(slices.Clone(rules.Variants), index, index+1)
	saved.Compare, saved.Params = compareArguments(others, rules.Variants[index]), newParams(game, updated)
	return saved, nil
}
