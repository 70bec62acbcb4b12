package learn

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"houserules/runtime/play/match"
)

// Cache keeps policies in a folder, and drops those least lately used when it grows too large. It
// only ever saves time: whatever it cannot read or write is worked out again. Several processes may
// share one folder. A nil Cache keeps nothing.
type Cache struct {
	folder string
	// limit is the most bytes that the entries may take.
	limit int64
	// under, if set, is asked for what this cache lacks.
	under *Cache
}

const (
	cacheLimit              = 512 << 20
	entrySuffix, lockSuffix = ".learnt", ".lock"
)

// NewCache returns a cache in a folder, which is made when it is first needed.
func NewCache(folder string) *Cache { return &Cache{folder: folder, limit: cacheLimit} }

// Over returns the cache with another under it, from which it copies what it lacks.
func (c *Cache) Over(other *Cache) *Cache {
	layered := *c
	layered.under = other
	return &layered
}

// UserCache returns the cache in the user's cache folder, or nil if there is no such folder.
func UserCache() *Cache {
	folder, err := os.UserCacheDir()
	chosen := os.Getenv("XDG_CACHE_HOME")
	if filepath.IsAbs(chosen) {
		folder, err = chosen, nil
	}
	if err != nil {
		return nil
	}
	return NewCache(filepath.Join(folder, "houserules", "learned"))
}

// Train is [Train] through the cache. RuleSet must differ between games that may play differently.
func (c *Cache) Train(ctx context.Context, ruleSet string, game match.Game, training Training) (*Policy, error) {
	return c.policy(ctx, "train", ruleSet, game, training, Train)
}

// Adapt is [Policy.Adapt] through the cache.
func (c *Cache) Adapt(
	ctx context.Context, from *Policy, ruleSet string, game match.Game, training Training,
) (*Policy, error) {
	return c.policy(ctx, "adapt "+from.Digest(), ruleSet, game, training, from.Adapt)
}

func (c *Cache) policy(
	ctx context.Context, origin, ruleSet string, game match.Game, training Training,
	learn func(context.Context, match.Game, Training) (*Policy, error),
) (*Policy, error) {
	definition := game.Definition()
	name := fmt.Sprintf("%s %q %d %d %d %d %d", origin, ruleSet, training.Seed, training.Decisions,
		definition.Players, definition.MaxTurns, definition.MaxCandidates)
	data, err := c.Remember(ctx, name, func() ([]byte, error) {
		policy, err := learn(ctx, game, training)
		if err != nil {
			return nil, err
		}
		return policy.MarshalBinary()
	})
	if err != nil {
		return nil, err
	}
	return Unmarshal(data)
}

// Remember returns what this build of the program has stored under a name, or else computes and
// stores it. If another process is computing it, Remember waits for that.
func (c *Cache) Remember(ctx context.Context, name string, compute func() ([]byte, error)) ([]byte, error) {
	if c == nil || build() == "" {
		return compute()
	}
	id := sha256.Sum256([]byte(build() + name))
	path := filepath.Join(c.folder, hex.EncodeToString(id[:16]))
	data, found := read(path, id[:])
	if found {
		return data, nil
	}
	unlock := c.lock(ctx, path)
	defer unlock()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	data, found = read(path, id[:])
	if found {
		return data, nil
	}
	data, err := c.under.Remember(ctx, name, compute)
	if err != nil {
		return nil, err
	}
	// A reader that meets half an entry finds its checksum wrong, and waits for the lock.
	_ = os.WriteFile(path+entrySuffix, seal(slices.Concat(id[:], data)), 0o644)
	c.trim()
	return data, nil
}

// read returns an entry if it is whole and begins with its id, and marks it as used.
func read(path string, id []byte) ([]byte, bool) {
	data, _ := os.ReadFile(path + entrySuffix)
	data, whole := unseal(data)
	if !whole || len(data) < len(id) || !slices.Equal(data[:len(id)], id) {
		return nil, false
	}
	_ = os.Chtimes(path+entrySuffix, time.Time{}, time.Now())
	return data[len(id):], true
}

// lock waits for an entry's lock, where the file system has locks, and returns how to release it.
func (c *Cache) lock(ctx context.Context, path string) (unlock func()) {
	const retry = 50 * time.Millisecond
	_ = os.MkdirAll(c.folder, 0o755)
	lock := flock.New(path + lockSuffix)
	_, _ = lock.TryLockContext(ctx, retry)
	return func() {
		held := lock.Locked()
		_ = lock.Close()
		if held {
			_ = os.Remove(lock.Path()) // At worst, two processes then compute the same entry.
		}
	}
}

// trim removes the entries least lately used, until the rest are within the limit.
func (c *Cache) trim() {
	const leastSize = 4096 // what a small file takes on disk
	files, _ := os.ReadDir(c.folder)
	var entries []os.FileInfo
	for _, file := range files {
		info, err := file.Info()
		if err == nil && (strings.HasSuffix(file.Name(), entrySuffix) || strings.HasSuffix(file.Name(), lockSuffix)) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		total += max(entry.Size(), leastSize)
		if total > c.limit {
			_ = os.Remove(filepath.Join(c.folder, entry.Name()))
		}
	}
}

// build returns a hash of the running program, or nothing if it cannot be read.
var build = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	if err != nil {
		return ""
	}
	return string(hash.Sum(nil))
})
