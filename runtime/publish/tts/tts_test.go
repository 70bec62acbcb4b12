package tts

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/publish/kit"
	"houserules/runtime/rules/script"
)

func TestEveryGridIsWithinTheLimits(t *testing.T) {
	for cells := 2; cells <= 70; cells++ {
		columns, rows := gridFor(cells)
		assert.True(t, columns >= 2 && columns <= 10 && rows >= 2 && rows <= 7 && columns*rows >= cells, cells)
	}
}

func readImage(t *testing.T, path string) image.Image {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer func() { assert.NoError(t, file.Close()) }()
	read, err := png.Decode(file)
	require.NoError(t, err)
	return read
}

// inkOf tells what a cell holds by a line across its middle: "red" or "blue" for a card, "grey" for a back.
func inkOf(sheet image.Image, s DeckImage, index int) string {
	width, height := sheet.Bounds().Dx()/s.Width, sheet.Bounds().Dy()/s.Height
	ink := "blank"
	for x := range width {
		red, _, blue, _ := sheet.At(index%s.Width*width+x, index/s.Width*height+height/2).RGBA()
		switch {
		case red > 2*blue:
			return "red"
		case blue > 2*red:
			return "blue"
		case red < 0x9000:
			ink = "grey"
		}
	}
	return ink
}

func TestALargeDeckFillsSheetsInOrderWithTheBackLast(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "game.lua")
	require.NoError(t, os.WriteFile(file, []byte(`local game = require("game")
		game.about { title = "Test", players = 2 }
		game.deck("../My Deck", { { name = "A", colour = "red", qty = 12 }, { name = "B", colour = "blue", qty = 59 } })
		game.grid("board", { width = 3, height = 2 })
		function game.rules.turn() end`), 0o600))
	game, err := script.Open(ruleset.Name{Game: file}, script.Options{})
	require.NoError(t, err)
	box := kit.New(game, true)

	result, err := Write(filepath.Join(folder, "out"), box)
	require.NoError(t, err)
	assert.Equal(t, []DeckImage{
		{"my-deck-1.png", "my-deck-back.png", 10, 7, 69},
		{"my-deck-2.png", "my-deck-back.png", 2, 2, 2},
	}, result.Sheets)
	assert.Equal(t, []string{"board-board.png"}, result.Boards)

	inks := []map[int]string{
		{0: "red", 11: "red", 12: "blue", 68: "blue", 69: "grey"},
		{0: "blue", 1: "blue", 2: "blank", 3: "grey"},
	}
	for i, s := range result.Sheets {
		sheet := readImage(t, filepath.Join(folder, "out", s.Face))
		size := sheet.Bounds().Size()
		assert.LessOrEqual(t, max(size.X, size.Y), 4096)
		assert.Zero(t, size.X%s.Width+size.Y%s.Height)
		assert.InDelta(t, 63.0/88, float64(size.X/s.Width)/float64(size.Y/s.Height), 0.003)
		for index, ink := range inks[i] {
			assert.Equal(t, ink, inkOf(sheet, s, index), "%s, cell %d", s.Face, index)
		}
	}
}
