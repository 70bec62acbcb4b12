package files

import (
	"fmt"
	"io/fs"
	"os"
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
	// Hides reports that a built-in one has the same id.
	Hides bool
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

func isFile(file string) bool {
	info, err := os.Stat(rooted(file))
	return err == nil && info.Mode().IsRegular()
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

// Place is a script that a name could stand for.
type Place struct {
	Script
	// path is set if the name is taken as a path, rather than as an id in a folder.
	path string
}

func placeAt(file string) Place { return Place{AtPath(file), file} }

// Exists reports whether the script is there.
func (p Place) Exists() bool {
	if p.path != "" {
		return isFile(p.path)
	}
	return p.Folder.Has(p.File)
}

// GamePlaces lists where on disk [FindGame] looks, in order.
func GamePlaces(name string) (places []Place) {
	for _, file := range []string{filepath.Join(name, GameFile), name, filepath.Join("games", name, GameFile)} {
		if strings.HasSuffix(file, ".lua") {
			places = append(places, placeAt(file))
		}
	}
	return places
}

// FindGame takes a name as a path, as an id under the current folder's games/, or as a built-in id.
func FindGame(name string) (Script, error) {
	shipped, isShipped := BuiltInGame(name)
	for _, place := range GamePlaces(name) {
		if place.Exists() {
			place.Hides = isShipped && !sameFiles(place.Folder, shipped.Folder, "*")
			return place.Script, nil
		}
	}
	if isShipped {
		return shipped, nil
	}
	return Script{}, fault.Usagef("there is no game %q: it is neither a folder with a %s nor a game's id. %s",
		name, GameFile, fault.Choices(name, Games()))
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

// VariantsIn lists the ids of the variants in some folders.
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

// VariantPlaces lists where [FindVariant] looks, in order.
func VariantPlaces(name string, folders []Folder) (places []Place) {
	file := name + ".lua"
	if strings.HasSuffix(name, ".lua") {
		places = append(places, placeAt(name))
	}
	if strings.ContainsAny(name, `/\`) {
		places = append(places, placeAt(file))
	}
	for _, folder := range folders {
		places = append(places, Place{Script: Script{ID: name, Folder: folder, File: file}})
	}
	return append(places, placeAt(file))
}

// FindVariant takes a name as a path, or as an id in the first of the folders that has it.
func FindVariant(game Script, name string, folders []Folder) (Script, error) {
	shipped := BuiltInVariants(game.ID)
	for _, place := range VariantPlaces(name, folders) {
		if place.Exists() {
			place.Hides = place.path == "" && shipped.Has(place.File) && !sameFiles(place.Folder, shipped, place.File)
			return place.Script, nil
		}
	}
	return Script{}, fault.Usagef("%s has no variant %q. %s", game.ID, name, fault.Choices(name, VariantsIn(folders...)))
}

// sameFiles reports whether a folder repeats the built-in files that match a pattern, as a
// checkout of this project does.
func sameFiles(local, shipped Folder, pattern string) bool {
	for _, name := range shipped.Glob(pattern) {
		want, err := fs.ReadFile(shipped.embedded, name)
		if err != nil {
			continue
		}
		if have, err := local.Read(name, len(want)); err != nil || string(have) != string(want) {
			return false
		}
	}
	return true
}

// HidingNote says that a script hides a built-in one, or is empty.
func (s Script) HidingNote() string {
	if !s.Hides {
		return ""
	}
	return fmt.Sprintf("%s hides the built-in %s", s.Show(), s.ID)
}
