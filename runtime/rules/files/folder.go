// Package files finds games and variants, on disk or built in, and reads their files without
// letting a script out of its folder.
package files

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"houserules/stdlib"
)

// Folder is a folder whose files a script may read.
type Folder struct {
	// Name is the folder as messages show it.
	Name string
	// Dir is the folder's absolute path, or "" if it is built in.
	Dir string

	embedded fs.FS
}

// Stdlib holds the modules that any script can require.
var Stdlib = Folder{Name: "stdlib", embedded: stdlib.Files}

var (
	// ErrTooLarge is returned for a file above the size that the caller allows.
	ErrTooLarge = errors.New("the file is too large")
	// ErrOutside is returned for a path or a link that leads out of the folder.
	ErrOutside = errors.New("outside the folder")
)

// OnDisk returns a folder of the user's.
func OnDisk(dir string) Folder {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		absolute = dir
	}
	return Folder{Name: filepath.ToSlash(filepath.Clean(dir)), Dir: absolute}
}

func builtIn(files fs.FS, top, id string) Folder {
	folder, _ := fs.Sub(files, id) // Sub fails only on a malformed id, and then nothing is found.
	return Folder{Name: path.Join(top, id), embedded: folder}
}

// BuiltIn reports whether the folder is part of the program.
func (f Folder) BuiltIn() bool { return f.Dir == "" }

// Show names a file of the folder for messages.
func (f Folder) Show(name string) string { return path.Join(f.Name, name) }

// IsStdlib reports whether the folder is [Stdlib].
func (f Folder) IsStdlib() bool { return f.Key() == Stdlib.Key() }

// Key is the same for two folders only if they are one, however their paths were spelt.
func (f Folder) Key() string { return cmp.Or(f.Dir, f.Name) }

// Read returns a regular file inside the folder, named with slashes. Links may not lead out.
func (f Folder) Read(name string, maxBytes int) ([]byte, error) { return f.read(name, maxBytes, false) }

// ReadMain is [Folder.Read] for a script that the user has named. That may be a link to a Lua
// file anywhere.
func (f Folder) ReadMain(name string, maxBytes int) ([]byte, error) {
	return f.read(name, maxBytes, true)
}

func (f Folder) read(name string, maxBytes int, isMain bool) ([]byte, error) {
	name = path.Clean(name)
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%q is %w %s", name, ErrOutside, f.Name)
	}
	if f.BuiltIn() {
		return readRegular(f.listing(), name, maxBytes)
	}
	dir, target, err := f.followLinks(name)
	if err != nil {
		return nil, err
	}
	if isMain && filepath.Ext(target) == ".lua" {
		dir = filepath.Dir(target)
	}
	inside, err := filepath.Rel(dir, target)
	if err != nil || !filepath.IsLocal(inside) {
		return nil, fmt.Errorf("it is a link that leads %w %s", ErrOutside, f.Name)
	}
	// The root still confines the read if a link is changed after it was followed.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return readRegular(root.FS(), filepath.ToSlash(inside), maxBytes)
}

// followLinks returns the real paths of the folder and of one of its files.
func (f Folder) followLinks(name string) (dir, target string, err error) {
	dir, err = filepath.EvalSymlinks(f.Dir)
	if err != nil {
		return "", "", err
	}
	file := filepath.Join(dir, filepath.FromSlash(name))
	target, err = filepath.EvalSymlinks(file)
	if errors.Is(err, syscall.ENOTDIR) {
		return "", "", fs.ErrNotExist
	}
	if errors.Is(err, fs.ErrNotExist) {
		if destination, linkErr := os.Readlink(file); linkErr == nil {
			return "", "", fmt.Errorf("it is a link to %s, which does not exist", destination)
		}
	}
	return dir, target, err
}

func readRegular(files fs.FS, name string, maxBytes int) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(maxBytes)+1))
	if len(data) > maxBytes {
		return nil, ErrTooLarge
	}
	return data, err
}

// listing returns the folder for looking at names. It follows links anywhere, so it is not for reading.
func (f Folder) listing() fs.FS {
	switch {
	case !f.BuiltIn():
		return os.DirFS(f.Dir)
	case f.embedded == nil:
		return embed.FS{}
	}
	return f.embedded
}

// Has reports whether the folder has a file or a link of some name. Reading it may still fail.
func (f Folder) Has(name string) bool {
	info, err := fs.Lstat(f.listing(), path.Clean(name))
	return err == nil && !info.IsDir()
}

// Glob returns the names of the folder's files that match a pattern, in order.
func (f Folder) Glob(pattern string) []string {
	names, _ := fs.Glob(f.listing(), pattern) // Only a malformed pattern fails, and it matches nothing.
	return names
}

// AllFiles returns the names of the files in the folder and in all folders below it, in order.
func (f Folder) AllFiles() (names []string) {
	_ = fs.WalkDir(f.listing(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() { // A folder that cannot be listed has none.
			names = append(names, name)
		}
		return nil
	})
	return names
}
