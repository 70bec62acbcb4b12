package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/rules/files"
)

func TestAWatcherBelievesOnlyContents(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.lua")
	save := func(content string) { require.NoError(t, os.WriteFile(path, []byte(content), 0o600)) }
	save("one")
	var watcher files.Watcher
	watcher.Follow(map[string][]byte{path: []byte("one"), "no/such/folder/x.lua": nil})
	save("one")
	assert.False(t, watcher.Changed(), "saved with no change")

	save("two")
	watcher.Follow(map[string][]byte{path: []byte("two")})
	assert.True(t, watcher.Changed(), "following it again does not hide a change")
	assert.False(t, watcher.Changed())

	require.NoError(t, os.Remove(path))
	assert.True(t, watcher.Changed())
	watcher.Follow(map[string][]byte{path: []byte("two")})
	assert.False(t, watcher.Changed(), "a deleted file is reported once")
}

func TestAWatcherNoticesASaveMadeBeforeItBegan(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.lua")
	require.NoError(t, os.WriteFile(path, []byte("new"), 0o600))
	var watcher files.Watcher
	watcher.Follow(map[string][]byte{path: []byte("old")})
	<-watcher.Saves(t.Context())
	assert.True(t, watcher.Changed())
}

func TestAWatcherNoticesANewFileInAList(t *testing.T) {
	folder := t.TempDir()
	var watcher files.Watcher
	watcher.FollowList(func() []string {
		paths, _ := filepath.Glob(filepath.Join(folder, "*.tab"))
		return paths
	})
	assert.False(t, watcher.Changed())
	require.NoError(t, os.WriteFile(filepath.Join(folder, "cards.tab"), []byte("name"), 0o600))
	assert.True(t, watcher.Changed())
}
