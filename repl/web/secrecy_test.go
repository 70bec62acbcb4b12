package web

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
	"houserules/runtime/session/host"
	"houserules/runtime/session/timeline"
)

var duel = ruleset.Name{Game: "testdata/duel", Players: 2}

// lookAlikeDeals returns two seeds that give P1 the same hand. P2 holds a Shield only in the first.
func lookAlikeDeals(t *testing.T) (withShield, without uint64) {
	t.Helper()
	s := session.New(session.Options{})
	_, err := s.Open(duel, 1)
	require.NoError(t, err)
	seen := func(seat int) string {
		view, err := s.View(seat)
		require.NoError(t, err)
		log, err := s.Log(seat, timeline.Beginning)
		require.NoError(t, err)
		data, _ := json.Marshal([]any{view.Table.Faces, log})
		return string(data)
	}
	seeds := map[bool]map[string]uint64{true: {}, false: {}}
	for seed := uint64(987_654_000); ; seed++ {
		_, err := s.Deal(seed, 0)
		require.NoError(t, err)
		own := seen(0)
		seeds[strings.Contains(seen(1), "Shield")][own] = seed
		if seeds[true][own] != 0 && seeds[false][own] != 0 {
			return seeds[true][own], seeds[false][own]
		}
	}
}

// catchUp makes sure that a client has every update so far, by waiting for a note of its own.
func (c *client) catchUp() {
	c.t.Helper()
	notes := len(c.page.Notes)
	c.do("note", request{Text: "here"})
	c.until(func(page *host.Page) bool { return len(page.Notes) > notes })
}

func TestLookAlikeGamesSendASeatTheSameBytes(t *testing.T) {
	useOwnState(t)
	play := func(seed uint64, schemes int, bid string) (first, second []string) {
		table := serveGame(t, duel, seed, keptFor(0, 1))
		one, two := table.connect(0), table.connect(1)
		one.do("rules", request{})
		one.post("choose", one.answer("do fail"))
		one.until(func(page *host.Page) bool { return page.Stopped })

		one.choose("do strike")
		one.catchUp()
		two.choose("pass")
		one.until(func(page *host.Page) bool { return page.Deciding != nil })

		two.choose("do plot")
		one.until(func(page *host.Page) bool { return page.Deciding == nil })
		for range schemes {
			two.choose("scheme north")
		}
		two.do("note", request{Text: "my seed is " + strconv.FormatUint(seed, 10)})
		one.catchUp()
		two.choose("pass")

		one.choose("do bid")
		two.choose(bid)
		if schemes > 0 {
			two.choose("times 2")
		}
		one.catchUp()
		one.post("choose", request{Question: "guess", Seat: 1, Option: bid})
		one.post("look", request{Seat: 1})
		return append(one.received, connect(t, table.Link(0), "?view=1").received...), two.received
	}

	withShield, without := lookAlikeDeals(t)
	first, rival := play(withShield, 0, "bid 1")
	second, otherRival := play(without, 3, "bid 3")
	for i := range min(len(first), len(second)) {
		require.Equal(t, first[i], second[i], "message %d", i)
	}
	assert.Len(t, second, len(first))
	assert.NotContains(t, strings.Join(first, ""), "987654")
	assert.Contains(t, strings.Join(rival, ""), "block Shield")
	assert.NotContains(t, strings.Join(otherRival, ""), "block Shield")
}

func TestAnotherSeatsSimultaneousChoiceChangesNoByte(t *testing.T) {
	useOwnState(t)
	for _, game := range []string{"bloodlines", "court", "hubert"} {
		play := func(pick int) []string {
			table := serveGame(t, ruleset.Name{Game: game, Players: 2}, 5, keptFor(0, 1))
			table.atPrompt(func(s *session.Session) error {
				return s.Play.Bots(t.Context(), func() (bool, error) { return s.PendingInfo().Together, nil })
			})
			table.connect(host.Designer).do("bots", request{On: true})
			one, two := table.connect(0), table.connect(1)
			require.NotNil(t, two.page.Question, game)
			one.choose(one.labels()[pick])
			two.catchUp()
			return append(two.received, table.connect(1).received...)
		}
		assert.Equal(t, play(0), play(1), game)
	}
}

func TestASeatWithNoResponseIsAskedLikeAnyOther(t *testing.T) {
	useOwnState(t)
	_, without := lookAlikeDeals(t)
	table := serveGame(t, duel, without, keptFor(0, 1))
	one, two := table.connect(0), table.connect(1)
	one.choose("do strike")
	assert.True(t, two.untilAsked().Question.Empty)
	assert.Equal(t, []string{"pass"}, two.labels())
	assert.Nil(t, one.page.Deciding)
	assert.Zero(t, one.page.Table.Seats[0].Points)

	table.close()
	again := serveGame(t, duel, without, Options{})
	two = again.connect(1)
	require.NotNil(t, two.page.Question, "a restart must not answer for the seat")
	two.choose("pass")
	assert.InDelta(t, 1, two.page.Table.Seats[0].Points, 0)
}

func TestASeatWithNoOptionIsAskedOnlyOnceThereIsASecret(t *testing.T) {
	useOwnState(t)
	for _, secret := range []string{"nothing", "a peek", "a secret choice"} {
		table := serveGame(t, ruleset.Name{Game: "testdata/open"}, 1, keptFor(0, 1))
		one, two := table.connect(0), table.connect(1)
		one.choose("begin with " + secret)
		if secret == "a secret choice" {
			one.choose("plan north")
		}
		two.catchUp()
		if secret == "nothing" {
			assert.Nil(t, one.page.Question, "P1 was stopped only to pass")
			assert.Equal(t, new(1), one.page.Deciding)
			assert.Equal(t, []string{"answer yes", "pass"}, two.labels())
		} else {
			assert.True(t, one.page.Question.Empty, secret)
			assert.Nil(t, two.page.Deciding, secret)
		}
	}
}

func TestABotWithNoResponseIsWaitedForToo(t *testing.T) {
	useOwnState(t)
	_, without := lookAlikeDeals(t)
	table := serveGame(t, duel, without, Options{})
	table.connect(host.Designer).do("bots", request{On: false})
	one := table.connect(0)
	one.choose("do strike")
	assert.Zero(t, one.page.Table.Seats[0].Points, "the strike landed before the bot had its time")
}

func TestOnlyTheDesignerSeesAFault(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, Options{})
	designer, guest := table.connect(host.Designer), table.connect(0)
	status, refusal := guest.post("choose", guest.answer("do fail"))
	assert.Equal(t, http.StatusConflict, status)
	assert.NotContains(t, refusal, "top card")
	page := designer.until(func(page *host.Page) bool { return page.Dashboard.Problem != "" })
	assert.Contains(t, page.Dashboard.Problem, "the top card is")

	designer.do("set", request{Name: "prize", Text: "2"})
	guest.until(func(page *host.Page) bool { return page.Stopped })
	guest.until(func(page *host.Page) bool { return !page.Stopped })
	guest.choose("do fail")
	assert.NotContains(t, strings.Join(guest.received, ""), "top card")
}
