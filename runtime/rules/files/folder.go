// Package files finds games and variants, on disk or built in, and reads their files without
// letting a script out of its folder.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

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

// ErrTooLarge is returned for a file above the size that the caller allows.
var ErrTooLarge = errors.New("the file is too large")

// OnDisk returns a folder of the user's.
func OnDisk(dir string) Folder {
	absolute, err := filepath.Abs(rooted(dir))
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

func (f Folder) use(action func(files fs.FS) error) error {
	if f.BuiltIn() {
		if f.embedded == nil {
			return fs.ErrNotExist
		}
		return action(f.embedded)
	}
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return action(root.FS())
}

// Read returns a regular file inside the folder, named with slashes. Links may not lead out.
func (f Folder) Read(name string, maxBytes int) (data []byte, err error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%q is outside the folder %s", name, f.Name)
	}
	err = f.use(func(files fs.FS) error {
		info, err := fs.Stat(files, name)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a file", f.Show(name))
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		if data, err = io.ReadAll(io.LimitReader(file, int64(maxBytes)+1)); err == nil && len(data) > maxBytes {
			return ErrTooLarge
		}
		return err
	})
	return data, err
}

// Has reports whether the folder holds a file.
func (f Folder) Has(name string) bool {
	return f.use(func(files fs.FS) error {
		_, err := fs.Stat(files, name)
		return err
	}) == nil
}

// Glob returns the names of the folder's files that match a pattern, in order.
func (f Folder) Glob(pattern string) (names []string) {
	_ = f.use(func(files fs.FS) (err error) {
		names, err = fs.Glob(files, pattern)
		return err
	})
	return names
}
