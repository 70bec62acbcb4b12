package session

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

// StateDir returns a path, which may not exist yet, in the folder for what lasts from one session to the next.
func StateDir(parts ...string) string {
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

// WriteState writes a file in the state folder, whole or not at all.
func WriteState(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text))
}

var unsafeInNames = regexp.MustCompile(`[^\w-]+`)

func fileSafe(name string) string { return unsafeInNames.ReplaceAllString(name, "_") }

// StateName returns the name of the open game's folders in the state folder. No other game has it,
// even one with the same id.
func (s *Session) StateName() string { return StateNameOf(s.Game().Script()) }

// StateNameOf is [Session.StateName] for the game with some main script.
func StateNameOf(main files.Script) string {
	sum := sha256.Sum256([]byte(filepath.Join(main.Folder.Dir, main.File)))
	return fmt.Sprintf("%s-%x", fileSafe(main.ID), sum[:4])
}
