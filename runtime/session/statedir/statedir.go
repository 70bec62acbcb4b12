// Package statedir is the folder for what lasts from one session to the next.
package statedir

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/files/atomicfile"
)

// Path returns a path, which may not exist yet, in the state folder.
func Path(parts ...string) string {
	top := os.Getenv("HOUSERULES_STATE")
	if top == "" {
		top = filepath.Join(userStateDir(), "houserules")
	}
	return filepath.Join(top, filepath.Join(parts...))
}

func userStateDir() string {
	if dir := os.Getenv("XDG_STATE_HOME"); dir != "" {
		return dir
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		if dir, err := os.UserConfigDir(); err == nil {
			return dir
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".local", "state")
	}
	return os.TempDir()
}

// Write writes a file in the state folder, whole or not at all.
func Write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text))
}

var unsafeInNames = regexp.MustCompile(`[^\w-]+`)

// SafeName returns a name with no character that a file system might refuse.
func SafeName(name string) string { return unsafeInNames.ReplaceAllString(name, "_") }

// GameName returns the name of the folders of the game with some main script. No other game has it,
// even one with the same id.
func GameName(main files.Script) string {
	sum := sha256.Sum256([]byte(filepath.Join(main.Folder.Dir, main.File)))
	return fmt.Sprintf("%s-%x", SafeName(main.ID), sum[:4])
}
