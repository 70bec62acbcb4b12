package repl

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/table"
)

// assertKeptFrom fails if text names a card that a seat does not know, or a rival's purse.
func assertKeptFrom(d *driver, seat int, text string) {
	d.t.Helper()
	t := d.timeline().Match().Table
	for card := range table.Card(len(t.Layout.CardFaces)) {
		if !t.Knows(seat, card) {
			assert.NotContains(d.t, text, t.Layout.FaceOf(card).Name)
		}
	}
	if secret := t.Count(table.Counter(1 - seat)); secret != t.Count(table.Counter(seat)) {
		assert.NotContains(d.t, text, fmt.Sprint(secret))
	}
}

func TestPlayShowsOnlyWhatTheSeatKnows(t *testing.T) {
	inWorkshop(t)
	probes := []string{
		":show", ":show deck", ":show P2.hand", ":log", ":options", ":hint 10", ":why play", ":why " +
			"1", ":view 2", ":view all", ":seat 2", ":reveal",
		"deck", "deck:top()", "deck[1].rank", "hand", "hand[P2]:cards()", "for _, card in " +
			"ipairs(hand[P2]) do print(card) end", "purse", "purse[P2]:get()",
		"game.depict()", "deck:reveal()", "hand[P2]:show_to(P1)", ":before deck:reveal()", ":sim 2 " +
			"here", ":auto until error(tostring(deck:top()))",
		"function rules.playable() error(deck:top().name) " +
			"end", `variant.wrap("turn", function() error(deck:top().name) end)`,
		"params.bonus = deck:top().name", "function look() return deck:top() end", "look()", ":save! " +
			"game.record", ":load game.record",
	}
	for seed := range uint64(3) {
		o := playing("masque", 0)
		o.Seed = seed
		d := drive(t, o, &screen{})
		assertKeptFrom(d, 0, d.screen.String())
		for d.timeline().Match().Turns < 5 {
			for _, probe := range probes {
				text, _ := d.try(probe)
				_, words := complete(d.repl, "")
				assertKeptFrom(d, 0, text+strings.Join(words, " "))
			}
			text := d.do("1")
			assertKeptFrom(d, 0, text)
			assert.NotContains(t, text, "P2 passes")
		}
	}
}

func TestViewShowsOneSeatsKnowledge(t *testing.T) {
	d := workshop(t, "masque")
	text := d.do(":view 2", ":log", "hand")
	assertKeptFrom(d, 1, text)
	assert.Contains(t, text, "not P2's decision")
	assert.Contains(t, d.fails("deck:shuffle()"), ":view all")
	assert.Contains(t, d.fails(":view 3"), "only 2 seats")
	assert.Contains(t, d.do(":view all"), d.value("deck:top().name"))
}

func TestUndoPastARevealedCardSaysSo(t *testing.T) {
	inWorkshop(t)
	d := drive(t, playing("masque", 0), &screen{})
	before := d.position()
	assert.Regexp(t, `goes back past \d revealed cards`, d.says("1", ":undo"))
	assert.Equal(t, before, d.position())
	assert.Contains(t, d.says(":redo", ":jump 1"), "goes back past")

	assert.Regexp(t, `goes back past \d+ rolls?`, drive(t, playing("pig", 0), &screen{}).says("roll", ":undo"))

	d = drive(t, playing("tictactoe", 0), &screen{})
	assert.NotContains(t, d.says("1", ":undo"), "goes back past")
}

func TestRevealEndsTheSecrecy(t *testing.T) {
	inWorkshop(t)
	d := drive(t, playing("masque", 0), &screen{})
	assert.Equal(t, "?", d.value("deck:top()"))
	d.do(":reveal!")
	assert.NotEqual(t, "?", d.value("deck:top().name"))
}

// onlookersSee plays P1's first turn at a shared keyboard, passing if P2 can block, and returns the
// prompts that both people see.
func onlookersSee(t *testing.T, seed uint64) (prompts []string, couldBlock bool) {
	o := playing("masque", 0, 1)
	o.Rules.Players, o.People, o.Seed = 3, []int{0, 1, 2}, seed
	d := drive(t, o, &screen{terminal: true})
	d.do("secret = hand[P1][1].name")
	assert.Equal(t, "<clear>", d.do("1"), "nothing shows between a move and the handover")
	prompts = append(prompts, d.prompt())
	text := d.do("")
	require.Equal(t, 1, d.viewer())
	assert.False(t, d.session.Prompt.IsVariable("secret"))
	if couldBlock = strings.Contains(text, "block"); couldBlock {
		assertKeptFrom(d, 1, text)
		d.do("pass")
	}
	assert.Empty(t, d.screen.remembered)
	return prompts, couldBlock
}

func TestTheKeyboardGoesRoundWhetherOrNotThereIsAResponse(t *testing.T) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", "player.seat % #game.players + 1]",
		"player.seat % #game.players + 1]\n  game.players[3]:take_next_turn()")
	seen := map[bool][]string{}
	for seed := range uint64(8) {
		prompts, couldBlock := onlookersSee(t, seed)
		seen[couldBlock] = prompts
	}
	require.Len(t, seen, 2)
	assert.Equal(t, []string{"Pass the keyboard to P2, then press Enter. "}, seen[true])
	assert.Equal(t, seen[true], seen[false])
}

func TestAnOpenGameNeedsNoHandover(t *testing.T) {
	inWorkshop(t)
	d := drive(t, playing("tictactoe", 0, 1), &screen{terminal: true})
	assert.Contains(t, d.do("1"), "Turn 2: P2 to choose")
	assert.False(t, d.awaitsHandover())
}

func TestAValueWrittenInSecretKeepsTheKeyboardGoingRound(t *testing.T) {
	inWorkshop(t)
	require.NoError(t, os.WriteFile("guess.lua", []byte(`local game = require("game")
		game.about { title = "Guess", players = 2 }
		local number = game.counter("number")
		function game.rules.turn(player)
			if game.turn() > 1 then return player:choose("say", { "high", "low" }) end
			game.secretly(function() number:set(player:choose("pick", { 1, 2 })) end)
		end`), 0o600))
	d := drive(t, playing("guess.lua", 0, 1), &screen{terminal: true})
	for range 2 {
		d.do("1")
		require.True(t, d.awaitsHandover())
		d.do("")
	}
}

func TestAnotherGameIsANewDealUnlessASeedWasGiven(t *testing.T) {
	inWorkshop(t)
	for _, anySeed := range []bool{false, true} {
		o := playing("masque", 0)
		o.Seed, o.AnySeed = 7, anySeed
		d := drive(t, o, &screen{})
		first := d.timeline().Seed()
		d.do(":game masque")
		assert.Equal(t, anySeed, d.timeline().Seed() != first)
	}
}

func TestTheSeedIsSecretUntilTheEnd(t *testing.T) {
	inWorkshop(t)
	o := playing("masque", 0)
	o.Seed = 987654321
	d := drive(t, o, &screen{})
	said := d.screen.String() + d.do("1", ":set hand_size 2", ":save game.record", ":load game.record", ":show")
	assert.Contains(t, said, "Setup is over")
	assert.NotContains(t, said, "987654321")
	assert.Contains(t, d.do(":auto rest"), "987654321")
	assert.Contains(t, drive(t, o, &screen{}).do(":reveal!"), "987654321")
}
