package web

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/time/rate"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
	"houserules/runtime/session/host"
	"houserules/runtime/session/playtest"
)

func (c *client) points(seat int) int { return int(c.page.Table.Seats[seat].Points) }

func (c *client) playToTheEnd() {
	c.t.Helper()
	for c.untilAsked().Outcome == nil {
		c.choose(c.labels()[0])
	}
}

func (table *testTable) savedGame() (path string) {
	table.atPrompt(func(*session.Session) error {
		path = table.host.SavedGame()
		return nil
	})
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// sparring is the duel with a prize that keeps random bots from failing it.
var sparring = duel.WithSets(ruleset.Setting{Name: "prize", Value: "2"})

func TestAStaleOrDoubledClickChangesNothing(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, keptFor(0, 1))
	one := table.connect(0)
	one.choose("do plot")
	click := one.answer("scheme north")
	one.choose("scheme north")
	require.Contains(t, one.labels(), "scheme north")
	before := table.savedText()
	status, _ := one.post("choose", click)
	assert.Equal(t, http.StatusConflict, status)
	assert.Equal(t, before, table.savedText())

	table.connect(host.Designer).do("undo", request{})
	before = table.savedText()
	status, _ = one.post("choose", click)
	assert.Equal(t, http.StatusConflict, status, "the click was made before the undo")
	assert.Equal(t, before, table.savedText())
}

func TestSimultaneousChoicesAreMadeInAnyOrderAndSurviveARestart(t *testing.T) {
	useOwnState(t)
	rules := ruleset.Name{Game: duel.Game, Players: 3}
	table := serveGame(t, rules, 1, keptFor(0, 1, 2))
	one, three := table.connect(0), table.connect(2)
	one.choose("do bid")
	three.choose("bid 3")
	click := three.answer("times 1")
	three.choose("times 2")
	assert.Equal(t, []string{"bid 3", "times 2"}, three.page.Held)
	status, _ := three.post("choose", click)
	assert.Equal(t, http.StatusConflict, status)

	links := table.Links(3)
	table.close()
	table = serveGame(t, rules, 1, Options{})
	require.Equal(t, links, table.Links(3))
	one, two := table.connect(0), table.connect(1)
	two.choose("bid 2")
	one.choose("bid 1")
	two.choose("times 2")
	assert.NotContains(t, one.logText(), "bid 2")
	one.choose("times 1")
	assert.Equal(t, []int{1, 4, 6}, []int{one.points(0), one.points(1), one.points(2)})
}

func TestThePromptIsNotLeftAtADecisionThatTheHostPasses(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, ruleset.Name{Game: "testdata/open"}, 1, keptFor(0, 1))
	table.atPrompt(func(s *session.Session) error {
		err := s.Choose(0, "begin with nothing")
		assert.Equal(t, 1, s.Deciding())
		return err
	})
}

func TestBotsWaitForFriendsAndThenPlayTheEmptySeats(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, sparring, 1, Options{})
	two := table.connect(1)
	two.catchUp()
	assert.Equal(t, host.BotsWaiting, two.page.Bots)
	assert.NotContains(t, two.logText(), "chooses")
	two.do("ready", request{})
	two.playToTheEnd()
	assert.Equal(t, []host.Player{{}, {Person: true}}, two.page.Players)
}

func TestEveryMoveIsOnDiskBeforeItIsAcknowledged(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, keptFor(0, 1))
	one := table.connect(0)
	one.do("choose", one.answer("do plot"))
	assert.Contains(t, readFile(t, table.savedGame()), "do plot")
	assert.Contains(t, readFile(t, playtest.JournalPath(table.savedGame())), "do plot")
	assert.NotContains(t, readFile(t, table.savedGame()), table.host.Token(0))
}

func TestAFinishedPlaytestIsNeverWrittenOver(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, sparring, 1, Options{})
	designer, guest := table.connect(host.Designer), table.connect(0)
	guest.playToTheEnd()
	finished := table.savedGame()
	text := readFile(t, finished)

	designer.do("set", request{Name: "prize", Text: "3"})
	guest.do("rate", request{Number: 4})
	designer.do("jump", request{Number: 0})
	guest.until(func(page *host.Page) bool { return page.Outcome == nil })
	guest.choose("do plot")
	assert.NotEqual(t, finished, table.savedGame())
	assert.Equal(t, text, readFile(t, finished))
	assert.Contains(t, readFile(t, playtest.JournalPath(finished)), `"stars":4`)
}

func TestOnlyTheSameRequestCarriesOnAnUnfinishedGame(t *testing.T) {
	useOwnState(t)
	first := serveGame(t, duel, 1, keptFor(0, 1))
	first.connect(0).choose("do plot")
	saved, token := first.savedGame(), first.host.Token(0)
	first.close()

	assert.NotEqual(t, token, serveGame(t, duel, 2, Options{}).host.Token(0))
	byPath := serveGame(t, ruleset.Name{Game: saved}, 0, Options{})
	assert.Equal(t, token, byPath.host.Token(0))
	assert.Equal(t, saved, byPath.savedGame())
	byPath.close()
	fresh := serveGame(t, duel, 1, Options{Options: host.Options{Fresh: true}})
	assert.NotEqual(t, token, fresh.host.Token(0))
	assert.Contains(t, fresh.connect(0).labels(), "do plot")

	designer := fresh.connect(host.Designer)
	designer.do("set", request{Name: "prize", Text: "2"})
	designer.do("finish", request{})
	designer.until(func(page *host.Page) bool { return page.Outcome != nil })
	fresh.close()
	assert.False(t, serveGame(t, duel, 1, Options{}).host.Resumed(), "a game that was left behind came back")
}

func TestTheDesignerScrubsUnseenAndUndoesForEveryone(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, keptFor(0, 1))
	designer, one, two := table.connect(host.Designer), table.connect(0), table.connect(1)
	one.choose("do strike")
	two.choose("pass")
	before := table.savedText()

	var past answer
	require.NoError(t, json.Unmarshal([]byte(designer.do("look", request{Seat: 1, Number: 0})), &past))
	assert.Equal(t, 1, past.Page.Table.Viewer)
	assert.Zero(t, past.Page.Table.Seats[0].Points)
	assert.Equal(t, before, table.savedText())

	designer.do("jump", request{Number: 0})
	one.untilAsked()
	assert.NotContains(t, one.logText(), "strike")
	designer.do("redo", request{})
	one.until(func(*host.Page) bool { return strings.Contains(one.logText(), "strike") })
}

func TestUndoGoesBackPastTheBotsMoves(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, ruleset.Name{Game: "tictactoe"}, 1, Options{})
	designer, guest := table.connect(host.Designer), table.connect(0)
	guest.choose(guest.labels()[0])
	guest.untilAsked()
	require.Len(t, guest.labels(), 7)
	designer.do("undo", request{})
	guest.until(func(page *host.Page) bool { return len(page.Table.Options) == 9 })
}

func TestTheDesignerChangesRulesDealsAndOpensSavedGames(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, ruleset.Name{Game: "ushers", Players: 3}, 1, keptFor(0, 1, 2))
	designer, third := table.connect(host.Designer), table.connect(2)
	designer.do("variant", request{Name: "own-rows", On: true})
	third.until(func(page *host.Page) bool { return len(page.Variants) == 1 })
	assert.Contains(t, third.do("rules", request{}), "What is different")
	status, _ := designer.post("variant", request{Name: "testdata/duel/game.lua", On: true})
	assert.Equal(t, http.StatusConflict, status)
	status, refusal := designer.post("set", request{Name: "rows", Text: "many"})
	assert.Equal(t, http.StatusConflict, status)
	assert.Contains(t, refusal, "rows")

	designer.do("finish", request{})
	third.until(func(page *host.Page) bool { return page.Outcome != nil })
	saved := table.savedText()
	designer.do("deal", request{Text: "7", Number: 2})
	third.until(func(page *host.Page) bool { return page.Table == nil })
	designer.until(func(page *host.Page) bool { return page.Dashboard.Seed == "7" })

	status, _ = designer.post("open", []byte("not a saved game"))
	assert.Equal(t, http.StatusConflict, status)
	status, refusal = designer.post("open", []byte(saved))
	require.Equal(t, http.StatusOK, status, refusal)
	third.until(func(page *host.Page) bool { return page.Outcome != nil })
}

func TestTheDesignerGetsHintsAndBotMoves(t *testing.T) {
	useOwnState(t)
	designer := serveGame(t, ruleset.Name{Game: "tictactoe"}, 1, Options{}).connect(host.Designer)
	for _, square := range []int{0, 2, 0, 1} {
		designer.choose(designer.labels()[square])
	}
	var hint answer
	require.NoError(t, json.Unmarshal([]byte(designer.do("hint", request{})), &hint))
	assert.Equal(t, designer.labels()[0], hint.Advice[0].Label, "it completes the row")
	designer.do("step", request{})
	designer.until(func(page *host.Page) bool { return page.Dashboard.Move == 5 })
}

func TestASavedFileShowsInEveryPage(t *testing.T) {
	useOwnState(t)
	script := filepath.Join(t.TempDir(), "game.lua")
	source := readFile(t, "testdata/duel/game.lua")
	require.NoError(t, os.WriteFile(script, []byte(source), 0o600))
	options := Options{Options: host.Options{FollowFiles: true}}
	table := serveGame(t, ruleset.Name{Game: filepath.Dir(script)}, 1, options)
	designer, guest := table.connect(host.Designer), table.connect(0)

	require.NoError(t, os.WriteFile(script, []byte(source+"function ("), 0o600))
	designer.until(func(page *host.Page) bool { return strings.Contains(page.Dashboard.Problem, "game.lua") })
	require.NoError(t, os.WriteFile(script, []byte(strings.Replace(source, `"fail" }`, `"rest" }`, 1)), 0o600))
	guest.until(func(*host.Page) bool { return strings.Contains(strings.Join(guest.labels(), ";"), "do rest") })
	designer.until(func(page *host.Page) bool { return page.Dashboard.Problem == "" })
}

func TestLinksOutlastANewComponentAndARestart(t *testing.T) {
	useOwnState(t)
	script := filepath.Join(t.TempDir(), "game.lua")
	source := readFile(t, "testdata/duel/game.lua")
	require.NoError(t, os.WriteFile(script, []byte(source), 0o600))
	name := ruleset.Name{Game: filepath.Dir(script)}
	first := serveGame(t, name, 1, keptFor(0, 1))
	first.connect(0).choose("do plot")
	token := first.host.Token(0)
	first.close()

	require.NoError(t, os.WriteFile(script, []byte(source+"game.counter('spare')"), 0o600))
	again := serveGame(t, name, 1, Options{})
	assert.Equal(t, token, again.host.Token(0))
	assert.Contains(t, again.savedText(), "do plot")
}

// chooseInTurn makes some choices at a table where every seat has a client.
func chooseInTurn(table *testTable, clients []*client, choices int) {
	for made := range choices {
		var seat int
		table.atPrompt(func(s *session.Session) error {
			seat = s.Deciding()
			return nil
		})
		clients[seat].untilAsked()
		labels := clients[seat].labels()
		if made%5 == 0 {
			clients[seat].choose(labels[0])
		} else {
			clients[seat].choose(labels[len(labels)-1])
		}
	}
}

func fullTable(t testing.TB, players int) (*testTable, []*client) {
	table := serveGame(t, ruleset.Name{Game: "regent", Players: players}, 1, Options{})
	var clients []*client
	for seat := range players {
		clients = append(clients, table.connect(seat))
	}
	return table, clients
}

func TestThirtyTwoSeatsPlayOnThoughMostPagesAreNotRead(t *testing.T) {
	useOwnState(t)
	table, clients := fullTable(t, 32)
	chooseInTurn(table, clients, 40)
	for _, each := range clients {
		each.catchUp()
		assert.Contains(t, each.logText(), "act with")
		assert.Less(t, len(each.received[len(each.received)-3]), 32<<10)
	}
}

// BenchmarkChoice gives the time from a click until every seat's page has been made, and the game saved.
func BenchmarkChoice(b *testing.B) {
	for _, players := range []int{3, 32} {
		b.Run(strconv.Itoa(players)+" seats", func(b *testing.B) {
			useOwnState(b)
			table, clients := fullTable(b, players)
			for seat := range players {
				table.guard.limiters[seat].SetLimit(rate.Inf)
			}
			b.ResetTimer()
			chooseInTurn(table, clients, b.N)
		})
	}
}
