package files

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"houserules/games"
	"houserules/runtime/text/fault"
	"houserules/variants"
)

// GameFile is the script of a game's folder.
const GameFile = "game.lua"

// Script is the main file of a game or variant.
type Script struct {
	// ID is a game's folder name, or the file name of any other script without ".lua".
	ID     string
	Folder Folder
	File   string
	// note, if not empty, says that the name could also have meant another script.
	note string
}

// Show names the script for messages.
func (s Script) Show() string { return s.Folder.Show(s.File) }

// AtPath returns the script in a file of the user's.
func AtPath(file string) Script {
	folder, name := OnDisk(filepath.Dir(file)), filepath.Base(file)
	if name == GameFile {
		return Script{ID: filepath.Base(folder.Dir), Folder: folder, File: name}
	}
	return Script{ID: strings.TrimSuffix(name, ".lua"), Folder: folder, File: name}
}

// BuiltInGame returns a built-in game, whatever is on disk.
func BuiltInGame(id string) (Script, bool) {
	folder := builtIn(games.Files, "games", id)
	return Script{ID: id, Folder: folder, File: GameFile}, folder.Has(GameFile)
}

// BuiltInGames lists the ids of the built-in games.
func BuiltInGames() []string {
	files, _ := fs.Glob(games.Files, "*/"+GameFile)
	return parentNames(files)
}

// Games lists the ids of the games under the current folder's games/, and the built-in ones.
func Games() []string {
	ids := append(parentNames(OnDisk("games").Glob("*/"+GameFile)), BuiltInGames()...)
	slices.Sort(ids)
	return slices.Compact(ids)
}

func parentNames(files []string) []string {
	for i, file := range files {
		files[i] = path.Dir(file)
	}
	return files
}

// exists reports whether the script's file is there.
func (s Script) exists() bool { return s.Folder.Has(s.File) }

// gameCandidates lists the scripts on disk that a game's name could stand for, in order.
func gameCandidates(name string) []Script {
	var scripts []Script
	for _, file := range []string{filepath.Join(name, GameFile), name, filepath.Join("games", name, GameFile)} {
		if strings.HasSuffix(file, ".lua") {
			scripts = append(scripts, AtPath(file))
		}
	}
	return scripts
}

// enclosingGame returns the game with some id whose folder is the current one, or is above it.
func enclosingGame(id string) (Script, bool) {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		script := AtPath(filepath.Join(dir, GameFile))
		if script.ID == id && script.exists() {
			return script, true
		}
		if script.Folder.Dir == filepath.Dir(script.Folder.Dir) || !filepath.IsAbs(script.Folder.Dir) {
			return Script{}, false
		}
	}
}

// FindGame takes a name as a path, as an id under the current folder's games/, as a built-in id,
// or as the id of the game whose folder the user is in.
func FindGame(name string) (Script, error) {
	shipped, isShipped := BuiltInGame(name)
	for _, script := range gameCandidates(name) {
		if script.exists() {
			if isShipped && !sameFiles(script.Folder, shipped.Folder, "*") {
				script.note = script.hides()
			}
			return script, nil
		}
	}
	enclosing, isInside := enclosingGame(name)
	switch {
	case isShipped && isInside && !sameFiles(enclosing.Folder, shipped.Folder, "*"):
		shipped.note = fmt.Sprintf("this is the built-in %s. For your own, name its folder: %s", name,
			enclosing.Folder.Name)
		return shipped, nil
	case isShipped:
		return shipped, nil
	case isInside:
		return enclosing, nil
	}
	return Script{}, fault.Usagef("there is no game %q: it is neither a folder with a %s nor a game's id. %s",
		name, GameFile, fault.Choices(name, Games()))
}

// LostGame returns where a game that cannot be found is most likely to have been.
func LostGame(name string) Script {
	if strings.HasSuffix(name, ".lua") {
		return AtPath(name)
	}
	return likeliest(gameCandidates(name))
}

// likeliest returns the first of some missing scripts whose folder still has files, or else the first.
func likeliest(scripts []Script) Script {
	for _, script := range scripts {
		if !script.Folder.BuiltIn() && len(script.Folder.Glob("*")) > 0 {
			return script
		}
	}
	return scripts[0]
}

// BuiltInVariants returns the folder of a game's built-in variants.
func BuiltInVariants(gameID string) Folder { return builtIn(variants.Files, "variants", gameID) }

// VariantFolders lists where a game's variants are looked for by id, in order: the current
// folder's variants/ID, variants/ inside the game's folder, the variants/ID that stands beside
// the game's games/, and the built-in ones.
func VariantFolders(game Script) []Folder {
	folders := []Folder{OnDisk(filepath.Join("variants", game.ID))}
	if !game.Folder.BuiltIn() {
		folders = append(folders, OnDisk(filepath.Join(game.Folder.Name, "variants")))
		if filepath.Base(filepath.Dir(game.Folder.Dir)) == "games" {
			folders = append(folders, OnDisk(filepath.Join(game.Folder.Name, "..", "..", "variants", game.ID)))
		}
	}
	return append(folders, BuiltInVariants(game.ID))
}

// VariantHome returns the folder in which a new variant of a game belongs, so that its id finds it.
func VariantHome(game Script) string {
	switch {
	case game.Folder.BuiltIn() || game.File != GameFile:
		return filepath.Join("variants", game.ID)
	case filepath.Base(filepath.Dir(game.Folder.Dir)) == "games":
		return filepath.Join(game.Folder.Name, "..", "..", "variants", game.ID)
	}
	return filepath.Join(game.Folder.Name, "variants")
}

// VariantsIn lists the ids of the variants or modules in some folders.
func VariantsIn(folders ...Folder) []string {
	var ids []string
	for _, folder := range folders {
		for _, file := range folder.Glob("*.lua") {
			if !strings.HasSuffix(file, "_test.lua") {
				ids = append(ids, strings.TrimSuffix(file, ".lua"))
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// isPath reports whether a variant's name is a path rather than an id.
func isPath(name string) bool {
	return strings.HasSuffix(name, ".lua") || strings.ContainsAny(name, `/\`)
}

// variantCandidates lists the scripts that a variant's name could stand for, in order. Last of
// all, it is a file in the current folder.
func variantCandidates(name string, folders []Folder) []Script {
	var scripts []Script
	file := strings.TrimSuffix(name, ".lua") + ".lua"
	if isPath(name) {
		scripts = append(scripts, AtPath(file))
	}
	for _, folder := range folders {
		scripts = append(scripts, Script{ID: name, Folder: folder, File: name + ".lua"})
	}
	return append(scripts, AtPath(file))
}

// FindVariant takes a name as a path, or as an id in the first of the folders that has it.
func FindVariant(game Script, name string, folders []Folder) (Script, error) {
	shipped := BuiltInVariants(game.ID)
	for _, script := range variantCandidates(name, folders) {
		if script.exists() {
			if !isPath(name) && shipped.Has(script.File) && !sameFiles(script.Folder, shipped, script.File) {
				script.note = script.hides()
			}
			return script, nil
		}
	}
	hint := fault.Choices(name, VariantsIn(folders...))
	return Script{}, fault.Usagef("%s has no variant %q. %s", game.ID, name, hint)
}

// LostVariant returns where a variant that cannot be found is most likely to have been.
func LostVariant(name string, folders []Folder) Script {
	candidates := variantCandidates(name, folders)
	if isPath(name) {
		return candidates[0]
	}
	return likeliest(candidates)
}

// sameFiles reports whether a folder repeats the built-in files that match a pattern, as a
// checkout of this project does.
func sameFiles(local, shipped Folder, pattern string) bool {
	for _, name := range shipped.Glob(pattern) {
		want, err := fs.ReadFile(shipped.embedded, name)
		if err != nil {
			continue
		}
		have, err := local.Read(name, len(want))
		if err != nil || string(have) != string(want) {
			return false
		}
	}
	return true
}

func (s Script) hides() string { return fmt.Sprintf("%s hides the built-in %s", s.Show(), s.ID) }

// HidingNote says that the script's name could also have meant another script, or is empty.
func (s Script) HidingNote() string { return s.note }

// Is reports whether two scripts are one file.
func (s Script) Is(other Script) bool {
	return s.Folder.Key() == other.Folder.Key() && s.File == other.File
}
