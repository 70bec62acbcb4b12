package spec

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/files"
)

// settling is how long a burst of changes, such as an editor's save, is given to end.
const settling = 100 * time.Millisecond

var watchedExtensions = []string{".lua", ".csv", ".tsv", ".xlsx", record.Extension}

// Watch calls run, and calls it again whenever a script, sheet or playthrough changes under some
// paths or in a game that their tests belong to, until ctx ends. It watches folders rather than
// files, as editors save by renaming.
func Watch(ctx context.Context, paths []string, run func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	for due := time.After(0); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-watcher.Errors:
			return err
		case event := <-watcher.Events:
			extension := strings.ToLower(filepath.Ext(event.Name))
			if event.Op != fsnotify.Chmod && (slices.Contains(watchedExtensions, extension) || isFolder(event.Name)) {
				due = time.After(settling)
			}
		case <-due:
			for _, root := range watchedFolders(paths) {
				if err := walkFolders(root, watcher.Add); err != nil && isFolder(root) {
					return err
				}
			}
			run()
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func watchedFolders(paths []string) (folders []string) {
	for _, name := range paths {
		if !isFolder(name) {
			name = filepath.Dir(name)
		}
		folders = append(folders, name)
	}
	if suite, err := Find(paths...); err == nil {
		for _, test := range suite.tests {
			if game, err := files.FindGame(test.game); err == nil && !game.Folder.BuiltIn() {
				folders = append(folders, game.Folder.Name)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
