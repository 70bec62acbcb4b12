package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertOnlyFile(t *testing.T, path, want string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(data))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestOnlyCommitReplacesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	require.NoError(t, Write(path, []byte("old")))
	require.NoError(t, Check(path))
	assertOnlyFile(t, path, "old")

	file, err := Create(path)
	require.NoError(t, err)
	_, err = file.Write([]byte("half"))
	require.NoError(t, err)
	file.Discard()
	require.Error(t, file.Commit())
	assertOnlyFile(t, path, "old")

	require.NoError(t, Write(path, []byte("new")))
	assertOnlyFile(t, path, "new")
}

func TestCheckNamesTheCause(t *testing.T) {
	folder := t.TempDir()
	require.EqualError(t, Check(folder), "cannot write "+folder+": it is a folder")
	require.ErrorContains(t, Check(filepath.Join(folder, "no", "x")), "there is no folder "+filepath.Join(folder, "no"))
	require.ErrorContains(t, Check(""), "the file name is empty")
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	path, link := filepath.Join(t.TempDir(), "real"), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, Write(link, []byte("first")))
	require.NoError(t, os.Chmod(path, 0o600))
	require.NoError(t, Write(link, []byte("second")))
	assertOnlyFile(t, path, "second")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestRedirectedOutputIsAddedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	log, err := os.Create(path)
	require.NoError(t, err)
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = log

	_, err = log.WriteString("table ")
	require.NoError(t, err)
	require.NoError(t, Write(path, []byte("rows")))
	require.NoError(t, log.Close())
	assertOnlyFile(t, path, "table rows")
}
