package repl

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/session/host"
)

func TestThePromptAndTheBrowserShareOneGame(t *testing.T) {
	d := workshop(t, "tictactoe")
	links := d.do(":serve")
	t.Cleanup(d.stopServing)
	assert.Len(t, regexp.MustCompile(`(?m)^(designer|P1|P2) http://127\.0\.0\.1:\d+/\w+/$`).FindAllString(links, -1), 3)
	assert.Equal(t, links, d.do(":serve"))

	table := d.serving.server.Host()
	feed := table.Follow(1, 1)
	defer feed.Close()
	feed.Next(t.Context())
	d.do("b2")
	page := feed.Next(t.Context()).Page
	require.Len(t, page.Table.Options, 8)

	require.NoError(t, table.Choose(1, 1, page.Question.ID, page.Table.Options[0].Label))
	assert.Contains(t, d.fails("1"), "moved on in the browser")
	<-d.browserMoves()
	d.screen.Reset()
	d.followBrowser(t.Context())
	assert.Contains(t, d.screen.String(), "P2 chooses: "+page.Table.Options[0].Label)
	assert.Contains(t, d.screen.String(), "P1 to choose")
	d.do("1")

	d.do("function rules.ending() return nil end")
	for rules := page.Rules; page.Rules == rules; {
		page = feed.Next(t.Context()).Page
	}
	assert.Contains(t, d.says(":serve stop"), "The table is closed")
	assert.Error(t, table.Choose(host.Designer, 1, page.Question.ID, page.Table.Options[0].Label))
}

func TestUndoAtThePromptGoesBackPastTheTablesBots(t *testing.T) {
	d := workshop(t, "tictactoe")
	d.do(":bots random", ":serve --pace 0s", ":seat 1")
	t.Cleanup(d.stopServing)
	feed := d.serving.server.Host().Follow(host.Designer, host.Designer)
	defer feed.Close()
	waitForMove := func(move int) (page *host.Page) {
		for page == nil || page.Dashboard.Move != move {
			page = feed.Next(t.Context()).Page
		}
		return page
	}
	d.do("b2")
	assert.Equal(t, []host.Player{{Person: true}, {}}, waitForMove(2).Players)

	assert.Contains(t, d.says(":undo"), "Took back P1's choice")
	assert.Equal(t, host.BotsWaiting, waitForMove(0).Bots)
	d.do(":redo")
	page := waitForMove(1)
	assert.Equal(t, []any{host.BotsWaiting, 2}, []any{page.Bots, page.Dashboard.Moves}, "the bot's move is kept")
}

func TestThePageIsToldAllThatThePromptIsOfAChange(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2 turns", "function rules.worth() return 1 end", ":serve")
	t.Cleanup(d.stopServing)
	rewrite(t, "masque/game.lua", "card.rank + params.bonus", "card.rank")
	rewrite(t, "masque/masks.csv", "Crow,3", "Yak,1\nCrow,3")
	said, err := d.serving.server.Host().Controls().Reload()
	require.NoError(t, err)
	assert.Contains(t, said, "The position is kept.\nNew, at the bottom: Yak in deck.")
	assert.Contains(t, said, "Note: your edit of rules.worth still overrules the file.")
}

func TestASeatCannotServeItselfTheDesignersPage(t *testing.T) {
	inWorkshop(t)
	d := drive(t, playing("masque", 0), &screen{})
	assert.Contains(t, d.fails(":serve"), ":reveal")
	assert.Contains(t, d.fails(":serve stop"), "not being served")
}
