package spec

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sheet"
)

var watchedExtensions = append([]string{".lua", record.Extension}, sheet.Extensions...)

// Watch calls run, and calls it again whenever a script, sheet or playthrough changes under some
// paths or in a game that their tests belong to, until ctx ends.
func Watch(ctx context.Context, paths []string, run func()) error {
	var watcher files.Watcher
	saves := watcher.Saves(ctx)
	for {
		folders := watchedFolders(paths)
		watcher.FollowList(func() []string { return watchedFiles(folders) })
		run()
		for !watcher.Changed() {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-saves:
			}
		}
	}
}

func watchedFiles(folders []string) (paths []string) {
	for _, root := range folders {
		// A folder that cannot be read is the run's to report.
		_ = walkFolders(root, func(folder string) error {
			entries, _ := os.ReadDir(folder)
			for _, entry := range entries {
				if slices.Contains(watchedExtensions, strings.ToLower(filepath.Ext(entry.Name()))) {
					paths = append(paths, filepath.Join(folder, entry.Name()))
				}
			}
			return nil
		})
	}
	return paths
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
