package script

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sheet"
)

// home is a folder of the game's, with what comes before the names of its files in a saved game.
// Those names hold wherever the folders are moved.
type home struct {
	prefix string
	folder files.Folder
}

func (g *Game) prefixOf(variant files.Script) string {
	if variant.Folder.Dir == g.base.Folder.Dir {
		return ""
	}
	return variant.ID + ":"
}

// homes lists the variants' own folders, and last the game's.
func (g *Game) homes() []home {
	var homes []home
	for _, v := range g.variants {
		if prefix := g.prefixOf(v.script); prefix != "" && !v.script.Folder.BuiltIn() {
			homes = append(homes, home{prefix, v.script.Folder})
		}
	}
	return append(homes, home{"", g.base.Folder})
}

// Disk remembers what it has read, so that many games can be checked without reading each file again.
type Disk map[reading][]byte

// reading is one look at a file, which stops at the size that it is compared with.
type reading struct {
	path string
	size int
}

// Differs reports whether a user's file is gone, or is no longer as it was read.
func (d Disk) Differs(file *File) bool {
	key := reading{file.Path(), len(file.Data)}
	now, read := d[key]
	if !read {
		if data, err := file.Folder.Read(file.Name, key.size); err == nil {
			now = data
		}
		d[key] = now
	}
	return now == nil || !bytes.Equal(now, file.Data)
}

// Outdated yields the name and text of each file that on disk is no longer as the game read it.
func (g *Game) Outdated(disk Disk) iter.Seq2[string, []byte] {
	return func(yield func(name string, text []byte) bool) {
		homes := g.homes()
		for _, file := range g.Files() {
			at := slices.IndexFunc(homes, func(h home) bool { return h.folder.Dir == file.Folder.Dir })
			if file.Folder.BuiltIn() || at < 0 {
				continue
			}
			if disk.Differs(file) && !yield(homes[at].prefix+file.Name, file.Data) {
				return
			}
		}
	}
}

// keepEarlier turns the request's Earlier into kept files, so that no later request inherits it.
func (g *Game) keepEarlier() {
	var earlier []*File
	for _, h := range g.homes() {
		for name, text := range g.request.Earlier {
			if file, isHere := strings.CutPrefix(name, h.prefix); isHere {
				earlier = append(earlier, &File{Folder: h.folder, Name: file, Data: text, sheets: map[string]*sheet.Sheet{}})
			}
		}
	}
	g.library.kept, g.request.Earlier = append(earlier, g.library.kept...), nil
}

// heldScript returns a script that is gone from disk, but whose text the request holds. A saved
// game does not say in which of the places it lay, so one whose folder still has files comes first.
func (g *Game) heldScript(places []files.Place, savedName func(files.Script) string) (files.Script, bool) {
	var held []files.Script
	for _, place := range places {
		_, saved := g.request.Earlier[savedName(place.Script)]
		kept := g.library.keptCopy(fileKey{place.Folder.Name, place.Folder.Dir, place.File}) != nil
		if (saved || kept) && !place.Folder.BuiltIn() && !place.Exists() {
			held = append(held, place.Script)
		}
	}
	if len(held) == 0 {
		return files.Script{}, false
	}
	return held[max(0, slices.IndexFunc(held, func(s files.Script) bool { return len(s.Folder.Glob("*")) > 0 }))], true
}
