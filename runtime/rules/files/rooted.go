package files

import (
	"os"
	"path/filepath"
)

// RootVariable names the environment variable that moves absolute paths under a folder. A cluster
// job sets it, to read its frozen copies of the user's files by the names that the user gave.
const RootVariable = "HOUSERULES_FILES"

// rooted returns where to look for a path of the user's.
func rooted(path string) string {
	if root := os.Getenv(RootVariable); root != "" && filepath.IsAbs(path) {
		return filepath.Join(root, path)
	}
	return path
}
