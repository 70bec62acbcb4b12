package source

import (
	"slices"
	"strings"

	"houserules/runtime/rules/files"
)

// Home is a script's folder, with the prefix that its files have in a [ruleset.Snapshot].
type Home struct {
	Prefix string
	files.Script
}

var stdlibHome = Home{Prefix: "(stdlib):", Script: files.Script{Folder: files.Stdlib}}

// Hold tells the cache its homes, of which the game's has no prefix. Any file that the snapshot
// mentions will come from there, and not from its folder.
func (c *Cache) Hold(homes []Home, snapshot map[string][]byte) {
	c.homes = append(slices.Clip(homes), stdlibHome)
	for _, home := range c.homes {
		for name, data := range snapshot {
			file, isHere := strings.CutPrefix(name, home.Prefix)
			at := keyOf(home.Folder, file)
			// Two homes can share a folder that they did not share when the snapshot was made.
			if isHere && c.held[at] == nil {
				c.held[at] = data
			}
		}
	}
}

// Snapshot returns every file that was read or looked for, but for those left out.
func (c *Cache) Snapshot(without ...*File) map[string][]byte {
	snapshot := map[string][]byte{}
	for at, file := range c.files {
		var data []byte
		if file != nil {
			data = append([]byte{}, file.Data...) // An empty file must not be nil.
		}
		for _, home := range c.homesOf(at) {
			if !slices.Contains(without, file) {
				snapshot[home.Prefix+at.name] = data
			}
		}
	}
	return snapshot
}

// homesOf returns the home whose main file this is, or else every home in the file's folder.
func (c *Cache) homesOf(at key) []Home {
	var homes []Home
	for _, home := range c.homes {
		if keyOf(home.Folder, home.File) == at {
			return []Home{home}
		}
		if home.Folder.Key() == at.folder {
			homes = append(homes, home)
		}
	}
	return homes
}
