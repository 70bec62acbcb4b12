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

func TestASeatCannotServeItselfTheDesignersPage(t *testing.T) {
	inWorkshop(t)
	d := drive(t, playing("masque", 0), &screen{})
	assert.Contains(t, d.fails(":serve"), ":reveal")
	assert.Contains(t, d.fails(":serve stop"), "not being served")
}
