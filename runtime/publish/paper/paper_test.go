package paper_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/publish/kit"
	"houserules/runtime/publish/paper"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

var a4 = paper.Options{Paper: paper.Sizes["a4"]}

func open(t testing.TB, name ruleset.Name) *kit.Kit {
	game, err := script.Open(name, script.Options{})
	require.NoError(t, err)
	return kit.New(game, name.Players == 0)
}

func written(t testing.TB, declarations string) *kit.Kit { return writtenFor(t, "2", declarations) }

func writtenFor(t testing.TB, players, declarations string) *kit.Kit {
	file := filepath.Join(t.TempDir(), "game.lua")
	source := `local game = require("game"); game.about { title = "Test", players = ` + players + ` }
		function game.rules.turn() end `
	require.NoError(t, os.WriteFile(file, []byte(source+declarations), 0o600))
	return open(t, ruleset.Name{Game: file})
}

func printed(t *testing.T, box *kit.Kit, options paper.Options) ([]page, paper.Result) {
	var pdf bytes.Buffer
	result, err := paper.Write(&pdf, box, options)
	require.NoError(t, err)
	pages := readPDF(t, pdf.Bytes())
	require.Len(t, pages, result.Pages)
	return pages, result
}

// piecesOn returns the pieces of the pages whose captions name some contents.
func piecesOn(pages []page, contents ...string) (pieces []piece) {
	for _, p := range pages {
		for _, name := range contents {
			if strings.Contains(p.texts[0], "· "+name) {
				pieces = append(pieces, p.pieces...)
			}
		}
	}
	return pieces
}

func cardsOn(pages []page) []piece { return piecesOn(pages, "cards", "square tiles", "hex tiles") }

// nameOn returns the longest of some names with which a card's text begins.
func nameOn(card piece, names map[string]int) (longest string) {
	for name := range names {
		if strings.HasPrefix(card.text(), name) && len(name) > len(longest) {
			longest = name
		}
	}
	return longest
}

// TestEveryCardOfEveryGameIsPrinted counts the cards in the PDF against those on the table.
func TestEveryCardOfEveryGameIsPrinted(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		stacks := [][]string{nil}
		for _, variant := range files.VariantsIn(files.BuiltInVariants(id)) {
			if !testing.Short() {
				stacks = append(stacks, []string{variant})
			}
		}
		for _, variants := range stacks {
			game, err := script.Open(ruleset.Name{Game: id, Variants: variants}, script.Options{})
			require.NoError(t, err)
			box := open(t, ruleset.Name{Game: id, Variants: variants, Players: min(game.About().MaxPlayers, 3)})
			wanted, layout := map[string]int{}, box.Game.Unplayed().Layout
			for card := range table.Card(len(layout.CardFaces)) {
				wanted[squeeze(layout.FaceOf(card).Field(layout.FieldIndex("name")).Text)]++
			}
			for _, deck := range box.Game.Decks() {
				for _, card := range deck.Cards {
					if deck.Pile == table.NoPile {
						wanted[squeeze(card.Name())] += card.Copies
					}
				}
			}
			pages, result := printed(t, box, a4)
			found := map[string]int{}
			for _, card := range cardsOn(pages) {
				found[nameOn(card, wanted)]++
			}
			assert.Equal(t, wanted, found, box.Title())
			assert.Empty(t, result.Problems, box.Title())
			for _, p := range pages {
				assert.Contains(t, p.texts[0], box.Title()+", for "+box.Scope())
			}
		}
	}
}

func TestAKitServesEveryNumberOfPlayers(t *testing.T) {
	pages, _ := printed(t, open(t, ruleset.Name{Game: "belle"}), a4)
	marked := 0
	for _, tile := range piecesOn(pages, "square tiles") {
		marked += strings.Count(tile.text(), "3to4players")
	}
	assert.Len(t, piecesOn(pages, "square tiles"), 67)
	assert.Equal(t, 30, marked)
	assert.Len(t, piecesOn(pages, "cards"), 5)
	assert.Len(t, piecesOn(pages, "tokens"), 6)
	for board, spaces := range map[string]int{"ballroom for 2 players": 25, "ballroom for 3 to 4 players": 49} {
		var names []string
		for _, part := range piecesOn(pages, board) {
			names = append(names, part.texts...)
		}
		assert.Len(t, names, spaces, board)
	}
}

func TestPiecesAreTrueToSizeAndOnThePaper(t *testing.T) {
	box := written(t, `
		for _, shape in ipairs { "card", "square", "hex" } do
		  game.deck(shape, { { name = shape, qty = 40 } })
		  game.display { shapes = { [shape] = shape } }
		end`)
	sizes := map[string][2]float64{"cards": {63, 88}, "square tiles": {36, 36}, "hex tiles": {45, 51.96}}
	for _, sheet := range paper.Sizes {
		pages, _ := printed(t, box, paper.Options{Paper: sheet})
		for contents, size := range sizes {
			pieces := piecesOn(pages, contents)
			require.Len(t, pieces, 40)
			for _, p := range pieces {
				assert.InDeltaSlice(t, size[:], []float64{p.size.X, p.size.Y}, 0.02)
				assert.Greater(t, min(p.at.X, p.at.Y, sheet.X-p.at.X-p.size.X, sheet.Y-p.at.Y-p.size.Y), 7.0)
			}
		}
	}
}

func TestALinkedBoardIsPrintedWithPiecesAndItsSheetsAreNoCards(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"towns.csv":  "name,x,y\nAsh,0,0\nElm,1,0\nOak,5,0\n",
		"roads.csv":  "from,to,miles\nAsh,Elm,2\nElm,Oak,5\n",
		"prices.csv": "name,price\nsalt,2\n",
		"heroes.csv": "name\nRobin\n",
		"game.lua": `local game = require("game"); game.about { players = 2 }
			local map = game.board("map", { places = "towns.csv", links = "roads.csv" })
			game.sheet("prices.csv"); game.sheet("heroes.csv"); game.sheet("heroes.csv")
			game.display { hide = "prices" }
			game.endings { done = "" }
			function game.rules.turn(player) map.spaces[1]:put(player); game.finish("done") end`,
	} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	pages, _ := printed(t, open(t, ruleset.Name{Game: "."}), a4)
	require.Len(t, cardsOn(pages), 1)
	assert.Equal(t, "Robinheroes", cardsOn(pages)[0].text())
	assert.Len(t, piecesOn(pages, "tokens"), 4)
	require.Len(t, piecesOn(pages, "map"), 1, "it fits one page sideways")
	assert.Equal(t, "miles2miles5AshElmOak", piecesOn(pages, "map")[0].text())
}

func TestBacksLieBehindTheirFronts(t *testing.T) {
	pages, _ := printed(t, written(t, `game.deck("deck", { { name = "Ace", qty = 11 } })`),
		paper.Options{Paper: a4.Paper, Backs: true})
	require.Len(t, pages, 6)
	for front := 2; front < len(pages); front += 2 {
		require.Len(t, pages[front+1].pieces, len(pages[front].pieces))
		for i, card := range pages[front].pieces {
			back := pages[front+1].pieces[i]
			assert.Equal(t, "Test", back.text())
			assert.InDelta(t, a4.Paper.X-card.at.X-63, back.at.X, 0.02)
			assert.InDelta(t, card.at.Y, back.at.Y, 0.02)
		}
	}
}

func TestTextIsPrintedWholeOrReported(t *testing.T) {
	pages, result := printed(t, written(t, `game.deck("deck", {
		{ name = "Ångström (Łódź)", text = "Ζευς и e\204\129 \\ {cost}", cost = 3 },
		{ name = "Long", text = ("many words "):rep(60) .. ("x"):rep(200) },
		{ name = "Longer", text = ("many words "):rep(600) },
		{ name = "王 😀 שלום" },
	})`), a4)
	cards := cardsOn(pages)
	assert.Contains(t, cards[0].text(), "Ångström(Łódź)")
	assert.Contains(t, cards[0].text(), `Ζευςиé\3`)
	assert.Contains(t, cards[1].text(), strings.Repeat("manywords", 60)+strings.Repeat("x", 200))
	assert.Contains(t, cards[2].text(), "…")
	problems := strings.Join(result.Problems, "\n")
	assert.Equal(t, 1, strings.Count(problems, "cut short"))
	for _, words := range []string{`the card "Longer" does not fit`, "U+738B", "U+1F600", "U+05E9"} {
		assert.Contains(t, problems, words)
	}
	var rules strings.Builder
	for _, p := range pages {
		if strings.Contains(p.texts[0], "· rules") {
			rules.WriteString(squeeze(strings.Join(p.texts[1:], "")))
		}
	}
	assert.Contains(t, rules.String(), "Longer"+strings.Repeat("manywords", 600))
}

func TestOnlyWhatDiffersIsPrintedAgain(t *testing.T) {
	var first bytes.Buffer
	_, err := paper.Write(&first, written(t, `game.token("crown")
		game.deck("deck", { { name = "Ace", rank = 1, qty = 2 }, { name = "Two", rank = 2, qty = 3 }, { name = "Gone" } })`), a4)
	require.NoError(t, err)
	earlier, err := paper.ReadManifest(first.Bytes())
	require.NoError(t, err)

	box := written(t, `game.token("crown")
		game.deck("deck", { { name = "Ace", rank = 1, qty = 3 }, { name = "Two", rank = 5 }, { name = "New" } })`)
	pages, _ := printed(t, box, paper.Options{Paper: a4.Paper, Update: new(box.Since(earlier))})
	var names []string
	for _, card := range cardsOn(pages) {
		names = append(names, card.texts[0])
	}
	assert.Equal(t, []string{"Ace", "Two", "New"}, names)
	assert.Empty(t, piecesOn(pages, "tokens"))
	assert.Contains(t, strings.Join(pages[0].texts, "|"), "Take out|•|deck: 3 x Two|•|deck: Gone|Cut out and put in|")
}

const sampleGame = `game.token("crown"); game.grid("board", { width = 2, height = 2 })
	game.deck("deck", { { name = "Ace", suit = "hearts", rank = 1, wild = true, text = "Worth {rank}.", qty = 2 } })`

// The sample holds the metadata of a PDF of sampleGame, with a manifest of version 1.
func TestAnEarlierPrintingOfVersion1StillMatches(t *testing.T) {
	sample, err := os.ReadFile("testdata/manifest-v1.xmp")
	require.NoError(t, err)
	earlier, err := paper.ReadManifest(sample)
	require.NoError(t, err)
	require.Len(t, earlier.Entries, 3)
	update := written(t, sampleGame).Since(earlier)
	assert.Empty(t, update.TakeOut)
	assert.Empty(t, update.Print.Manifest().Entries)

	_, err = kit.ParseManifest([]byte(`{"version": 2}`))
	assert.ErrorContains(t, err, "version 2")
}

func TestTheSameRuleSetGivesTheSameBytes(t *testing.T) {
	var first, second bytes.Buffer
	for _, out := range []*bytes.Buffer{&first, &second} {
		_, err := paper.Write(out, open(t, ruleset.Name{Game: "court"}), a4)
		require.NoError(t, err)
	}
	assert.True(t, bytes.Equal(first.Bytes(), second.Bytes()))
}

// BenchmarkPrint lists and prints a deck in which every card is different.
func BenchmarkPrint(b *testing.B) {
	for _, cards := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(cards), func(b *testing.B) {
			game := written(b, fmt.Sprintf(`local cards = {}
				for i = 1, %d do cards[i] = { name = "Card " .. i, rank = i, text = "Draw " .. i .. " and discard one." } end
				game.deck("deck", cards)`, cards)).Game
			b.ReportAllocs()
			for b.Loop() {
				box := kit.New(game, true)
				_, err := paper.Write(io.Discard, box, a4)
				require.NoError(b, err)
			}
		})
	}
}
