package files

import (
	"context"
	"hash/maphash"
	"io"
	"maps"
	"os"
	"sync"
	"time"
)

const (
	// pollInterval is also how long an editor is given to finish a save.
	pollInterval = 100 * time.Millisecond
	// idleFactor keeps the reading of many or large files to a small part of one core.
	idleFactor = 20
)

// Watcher notices that the contents of files have changed. It reads them, and does not wait for
// the system's events, which network drives and shared folders do not send. Its zero value
// follows nothing. It is safe for concurrent use.
type Watcher struct {
	mutex sync.Mutex
	list  func() []string
	seen  digests
}

// digests holds a hash of each file's contents, by path. Missing and empty files are left out.
type digests map[string]uint64

var digestSeed = maphash.MakeSeed()

// Follow watches just these files. One that is new to the watcher is taken to hold the contents
// given, so that a save made since it was read is not missed.
func (w *Watcher) Follow(contents map[string][]byte) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	followed := map[string]bool{}
	for _, path := range w.paths() {
		followed[path] = true
	}
	var paths []string
	seen := digests{}
	for path, data := range contents {
		paths = append(paths, path)
		digest, known := w.seen[path]
		switch {
		case known:
			seen[path] = digest
		case !followed[path] && len(data) > 0:
			seen[path] = maphash.Bytes(digestSeed, data)
		}
	}
	w.list = func() []string { return paths }
	w.seen = seen
}

// FollowList watches whichever files list names when it is called, starting from how they are now.
func (w *Watcher) FollowList(list func() []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.list = list
	w.seen = w.read()
}

// Changed reports whether any file differs from when it was last asked.
func (w *Watcher) Changed() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	before := w.seen
	w.seen = w.read()
	return !maps.Equal(before, w.seen)
}

// Saves returns a channel that says when it is worth asking [Watcher.Changed]: some file has
// changed, and none is still changing. It stops with the context.
func (w *Watcher) Saves(ctx context.Context) <-chan struct{} {
	saves := make(chan struct{}, 1)
	go w.poll(ctx, saves)
	return saves
}

func (w *Watcher) poll(ctx context.Context, saves chan<- struct{}) {
	var previous digests
	wait := pollInterval
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		began := time.Now()
		now, changed := w.peek()
		wait = min(max(pollInterval, idleFactor*time.Since(began)), idleFactor*pollInterval)
		if changed && maps.Equal(now, previous) {
			select {
			case saves <- struct{}{}:
			default:
			}
		}
		previous = now
	}
}

// peek reads the files without marking them as seen.
func (w *Watcher) peek() (now digests, changed bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	now = w.read()
	return now, !maps.Equal(now, w.seen)
}

func (w *Watcher) paths() []string {
	if w.list == nil {
		return nil
	}
	return w.list()
}

func (w *Watcher) read() digests {
	now := digests{}
	for _, path := range w.paths() {
		digest, exists := digestOf(path)
		if exists {
			now[path] = digest
		}
	}
	return now
}

func digestOf(path string) (digest uint64, exists bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() { // opening a pipe would block
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	size, err := io.Copy(&hash, file)
	return hash.Sum64(), err == nil && size > 0
}
