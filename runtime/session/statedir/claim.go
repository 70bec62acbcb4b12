package statedir

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Claim marks a file of the state folder as one that a running program is writing. It ends with the
// program, however that ends. On a file system without locks, every claim succeeds.
type Claim struct{ lock *flock.Flock }

func lockPath(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".lock" }

// TryClaim claims a file, which need not exist yet. It returns nil if the file is claimed already.
func TryClaim(path string) *Claim {
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // Writing the file says why it cannot be written.
	lock := flock.New(lockPath(path))
	taken, err := lock.TryLock()
	if err == nil && !taken {
		return nil
	}
	return &Claim{lock}
}

// Release ends a claim, which may be nil.
func (c *Claim) Release() {
	if c != nil {
		_ = c.lock.Unlock()
		_ = os.Remove(c.lock.Path()) // A file that nobody has locked claims nothing.
	}
}

// IsClaimed reports whether a running program, this one included, has claimed a file.
func IsClaimed(path string) bool {
	_, err := os.Stat(lockPath(path))
	if err != nil {
		return false
	}
	claim := TryClaim(path)
	claim.Release()
	return claim == nil
}
