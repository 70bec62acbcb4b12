package rulebook

import (
	"html"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

func bookOf(t *testing.T, source, readme string) *Book {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "game.lua"), []byte(source), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "README.md"), []byte(readme), 0o600))
	game, err := script.Open(ruleset.Name{Game: folder}, script.Options{})
	require.NoError(t, err)
	book, err := Of(game)
	require.NoError(t, err)
	return book
}

func TestARulebookHasEachPart(t *testing.T) {
	book := bookOf(t, `local game = require("game")
game.about { title = "Duel", designer = "A designer", summary = "Play high.", players = 2 }
game.params { hand_size = { default = 5, doc = "Cards in a hand." } }
game.endings { out = "The deck is empty." }
game.deck("deck", { { name = "Spy", cost = 1, looks = 2, text = "Look at {looks} of {hand_size}.", qty = 3 } })
game.die("weather", { "sun", "rain" })
game.token("crown")
game.counter("pot")
game.mark("wounds")
--- Play a card from your `+"`hand`"+`.
function game.rules.turn() end
--- For bots.
function game.rules.evaluate() return 0 end
`, "\ufeff# Duel\r\n\r\n## Notes\r\n\r\nTo do.\r\n\r\n## How to play\r\n\r\nTake turns.\r\n\r\n### Ties\r\n\r\n```\r\n# Share.\r\n```\r\n\r\n## Files\r\n\r\nOne.\r\n")

	assert.Equal(t, `# Duel

For 2 players. Designer: A designer.

Play high.

## How to play

Take turns.

### Ties

`+"```\n# Share.\n```"+`

## Components for 2 players

- deck: 3 cards. The number at the top of each is its cost.
- Tokens: crown.
- weather: use dice with 2 sides. Read 1 as sun and 2 as rain.
- Pencil and paper, to keep track of pot and wounds.

## The rules in detail

- **turn:** Play a card from your `+"`hand`"+`.

## How the game ends

- The deck is empty.

## Numbers and options

| param | value | meaning |
| --- | --- | --- |
| hand_size | 5 | Cards in a hand. |

## What the cards say

| card | text |
| --- | --- |
| Spy | Look at 2 of 5. |
`, book.Markdown())
}

func TestUsersTextStaysText(t *testing.T) {
	for _, content := range []string{
		"<script>alert(1)</script>", "*a* _b_ __c__ `d` [e](f) ![g](h) ~~i~~ &amp; \\*", "1. first", "2) second",
		"- item", "+1 card", "# heading", "> quote", "a | b", "---", "===",
	} {
		book := &Book{markdown: literal(content)}
		assert.Equal(t, "<p>"+html.EscapeString(content)+"</p>\n", book.HTML())
	}
}

func TestAPageMakesNoRequestAndRunsNothing(t *testing.T) {
	page := string(bookOf(t, `local game = require("game")
		game.about { title = "</title><b>", players = 2 }
		function game.rules.turn() end`,
		"## Rules\n\n![map](http://example.com/a.png) [more](javascript:x) <http://example.com> <img src=x>\n\n<script>x</script>\n").Page())
	for _, tag := range []string{"<img", "<a ", "<script", "<b>"} {
		assert.NotContains(t, page, tag)
	}
	assert.Contains(t, page, "map more http://example.com &lt;img src=x&gt;")
}
