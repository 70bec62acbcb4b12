package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inProject makes a new current folder, in which each file holds its own name.
func inProject(t *testing.T, names ...string) {
	t.Chdir(t.TempDir())
	for _, name := range names {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o750))
		require.NoError(t, os.WriteFile(name, []byte(name), 0o600))
	}
}

// link makes a link that holds an absolute path.
func link(t *testing.T, name, target string) {
	absolute, err := filepath.Abs(target)
	require.NoError(t, err)
	if err := os.Symlink(absolute, name); err != nil {
		t.Skip("links cannot be made here:", err)
	}
}

func TestAFileIsReadHoweverItsPathIsSpelt(t *testing.T) {
	inProject(t, "g/data/cards.csv")
	link(t, "g/linked.csv", "g/data/cards.csv")
	link(t, "g/linked", "g/data")
	link(t, "shortcut", "g")
	for _, folder := range []Folder{OnDisk("g"), OnDisk("shortcut")} {
		for _, name := range []string{"./data/cards.csv", "data//cards.csv", "x/../linked.csv", "linked/cards.csv"} {
			data, err := folder.Read(name, 100)
			require.NoError(t, err, name)
			assert.Equal(t, "g/data/cards.csv", string(data))
		}
	}
}

func TestReadsStayInsideTheFolder(t *testing.T) {
	inProject(t, "g/game.lua", "other/notes.txt", "other/mine.lua")
	link(t, "g/notes.lua", "other/notes.txt")
	link(t, "g/mine.lua", "other/mine.lua")
	link(t, "g/other", "other")
	folder := OnDisk("g")
	for _, name := range []string{"../other/notes.txt", "/other/notes.txt", "notes.lua", "mine.lua",
		"other/notes.txt"} {
		_, err := folder.Read(name, 100)
		assert.ErrorIs(t, err, ErrOutside, name)
	}
	_, err := folder.ReadMain("notes.lua", 100)
	assert.ErrorIs(t, err, ErrOutside)
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	inProject(t, "g/game.lua", "g/data/cards.csv")
	link(t, "g/broken.csv", "g/gone.csv")
	folder := OnDisk("g")
	_, err := folder.Read("game.lua", 3)
	assert.ErrorIs(t, err, ErrTooLarge)
	_, err = folder.Read("game.lua/inner.lua", 100)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = folder.Read("data", 100)
	assert.ErrorContains(t, err, "not a file")
	_, err = folder.Read("broken.csv", 100)
	assert.ErrorContains(t, err, "gone.csv, which does not exist")
}

func TestAVariantMayBeALinkToAnotherFolder(t *testing.T) {
	inProject(t, "variants/ushers/other.lua", "elsewhere/shared.lua")
	link(t, "variants/ushers/mine.lua", "elsewhere/shared.lua")
	game, err := FindGame("ushers")
	require.NoError(t, err)
	for _, name := range []string{"mine", "variants/ushers/mine.lua"} {
		variant, err := FindVariant(game, name, VariantFolders(game))
		require.NoError(t, err)
		data, err := variant.Folder.ReadMain(variant.File, 100)
		require.NoError(t, err)
		assert.Equal(t, []string{"mine", "elsewhere/shared.lua"}, []string{variant.ID, string(data)})
	}
}

func TestAGameIsFoundByItsIDFromInsideItsFolder(t *testing.T) {
	inProject(t, "duel/game.lua", "duel/variants/quick.lua")
	for _, step := range [][2]string{{"duel", "game.lua"}, {"variants", "../game.lua"}} {
		t.Chdir(step[0])
		game, err := FindGame("duel")
		require.NoError(t, err)
		assert.Equal(t, []string{"duel", step[1]}, []string{game.ID, game.Show()})
		assert.Equal(t, []string{"quick"}, VariantsIn(VariantFolders(game)...))
	}
	_, err := FindGame("duet")
	assert.ErrorContains(t, err, "there is no game")
}

func TestANameThatMeansTwoScriptsGetsANote(t *testing.T) {
	inProject(t, "pig/game.lua", "variants/ushers/no-merge.lua")
	pig, err := FindGame("pig")
	require.NoError(t, err)
	assert.Equal(t, "pig/game.lua hides the built-in pig", pig.note)

	ushers, _ := BuiltInGame("ushers")
	variant, err := FindVariant(ushers, "no-merge", VariantFolders(ushers))
	require.NoError(t, err)
	assert.Contains(t, variant.note, "hides the built-in no-merge")

	t.Chdir("pig")
	pig, err = FindGame("pig")
	require.NoError(t, err)
	assert.True(t, pig.Folder.BuiltIn())
	assert.Contains(t, pig.note, "For your own, name its folder: .")
}
