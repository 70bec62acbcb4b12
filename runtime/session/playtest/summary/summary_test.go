package summary

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/study"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/session"
	"houserules/runtime/session/playtest"
	"houserules/runtime/session/statedir"
)

// In purse, each of two players takes 1 or 3 points, twice.
const purse = `
local game = require("game")
game.about { players = 2 }
game.endings { done = "Four turns." }
local params = game.params { bonus = 0 }
function game.rules.turn(player)
  player:offer("copper")
  player:offer("gold")
  player:gain(params.bonus + (player:choose() == "gold" and 3 or 1))
end
function game.rules.ending() return game.turn() == 4 and "done" or nil end
`

// archive is a folder of playtests of purse.
type archive struct {
	t            *testing.T
	game, folder string
	games        int
}

func newArchive(t *testing.T) *archive {
	a := &archive{t: t, game: filepath.Join(t.TempDir(), "purse.lua"), folder: t.TempDir()}
	require.NoError(t, os.WriteFile(a.game, []byte(purse), 0o600))
	return a
}

// add keeps a game of some steps, with people in some seats who take a minute over each choice. A step is a
// label, or a setting.
func (a *archive) add(steps string, people []int, remarks ...playtest.Entry) {
	s := session.New(session.Options{})
	_, err := s.Open(ruleset.Name{Game: a.game}, 1)
	require.NoError(a.t, err)
	a.games++
	journal := &playtest.Journal{Path: filepath.Join(a.folder, fmt.Sprintf("%02d%s", a.games, playtest.Extension))}
	at := time.Date(2026, 1, 1, 20, 0, 0, 0, time.UTC)
	for _, step := range strings.Fields(steps) {
		name, value, isSetting := strings.Cut(step, "=")
		if isSetting {
			_, err = s.RuleEditor.Set(name, value)
			require.NoError(a.t, err)
			continue
		}
		if slices.Contains(people, s.Deciding()+1) {
			at = at.Add(time.Minute)
			journal.Add(playtest.Entry{
				At: at, Kind: playtest.Choice, Seat: s.Deciding() + 1, Event: s.Events(), Text: step,
				Rules: s.Game().Fingerprint(),
			})
		}
		require.NoError(a.t, s.Choose(s.Deciding(), step))
	}
	for _, remark := range remarks {
		journal.Add(remark)
	}
	require.NoError(a.t, journal.Flush())
	require.NoError(a.t, statedir.Write(journal.SavedGame(), s.Saves.Text(journal.SavedGame())))
}

func read(t *testing.T, folder string) *Summary {
	summary, err := Read(t.Context(), "purse", folder, script.Options{})
	require.NoError(t, err)
	return summary
}

func textOf(t *testing.T, summary *Summary) string {
	var text strings.Builder
	require.NoError(t, summary.Report().Document.WriteText(&text))
	_, err := json.Marshal(summary.Report().Data)
	require.NoError(t, err)
	return strings.Join(strings.Fields(text.String()), " ")
}

func rating(seat, stars int) playtest.Entry {
	return playtest.Entry{Kind: playtest.Rating, Seat: seat, Stars: stars}
}

func TestFiguresCountOnlyWhatPeopleDid(t *testing.T) {
	a := newArchive(t)
	a.add("gold copper gold copper", []int{1}, rating(1, 1), rating(1, 5))
	a.add("gold copper copper copper", []int{1, 2}, rating(1, 2), rating(2, 2))
	a.add("gold copper", []int{1})
	summary := read(t, a.folder)
	bots := study.Spec{Bots: []string{"random"}, Games: 400}
	require.NoError(t, summary.AddBots(t.Context(), bots, study.Environment{Jobs: 1}))

	require.Empty(t, summary.Problems)
	require.Len(t, summary.RuleSets, 1)
	set := summary.RuleSets[0]
	for name, c := range map[string]struct {
		figure Figure
		games  int
		mean   float64
	}{
		"minutes": {set.Minutes, 2, (1 + 3) / 2.0}, "turns": {set.Turns, 2, 4}, "score": {set.Score, 2,
			(6 + 4 + 2) / 3.0},
		"wins": {set.WinShare, 1, 1}, "rating": {set.Rating, 2, (5 + 2 + 2) / 3.0},
		"gold": {set.Taken[1].Figure, 3, 4 / 7.0},
	} {
		assert.Equal(t, c.games, c.figure.Games, name)
		assert.InDelta(t, c.mean, c.figure.People.Mean, 1e-9, name)
	}
	assert.True(t, set.Score.Bots.Covers(4))
	assert.True(t, set.Taken[1].Bots.Covers(0.5))
	assert.Contains(t, textOf(t, summary), "3 games, 2 finished; 2.0 minutes a game; 3.0 out of 5 from 3 ratings.")
	assert.Contains(t, textOf(t, summary), "gold 4 of 7")
	assert.Contains(t, textOf(t, summary), "An even share is 50.0%.")
}

func TestSmallSamplesClaimNoPrecision(t *testing.T) {
	a := newArchive(t)
	a.add("gold gold gold gold", []int{1, 2}, rating(1, 5), rating(2, 5))
	set := read(t, a.folder).RuleSets[0]
	for _, figure := range []Figure{set.Minutes, set.Score, set.Rating, set.Taken[1].Figure} {
		assert.True(t, math.IsInf(figure.People.High, 1), "one game gave %v", figure.People)
	}

	a.add("gold gold gold gold", []int{1, 2}, rating(1, 5), rating(2, 5))
	summary := read(t, a.folder)
	assert.Less(t, summary.RuleSets[0].Taken[1].People.Low, 0.5, "eight choices are only two games")
	assert.NotContains(t, textOf(t, summary), "never varied")
	assert.Contains(t, textOf(t, summary), "small sample")
}

func TestEachRuleSetStandsApartAndOutlivesItsFiles(t *testing.T) {
	a := newArchive(t)
	a.add("gold gold gold gold", []int{1})
	a.add("bonus=10 gold gold gold gold", []int{1})
	a.add("gold gold bonus=10 gold gold", []int{1})
	require.NoError(t, os.WriteFile(a.game, []byte(strings.Replace(purse, "and 3", "and 5", 1)), 0o600))
	a.add("gold gold gold gold", []int{1})
	require.NoError(t, os.Remove(a.game))

	summary := read(t, a.folder)
	require.NoError(t, summary.AddBots(t.Context(), study.Spec{Bots: []string{"greedy"}, Games: 4},
		study.Environment{Jobs: 1}))
	require.Empty(t, summary.Problems)
	var found []string
	names := map[string]bool{}
	for _, set := range summary.RuleSets {
		found = append(found, fmt.Sprint(set.Changed, set.Score.People.Mean, set.Score.Bots.Mean))
		names[summary.nameOf(set)] = true
	}
	assert.Equal(t, []string{"false 6 6", "false 26 26", "true 16 26", "false 10 10"}, found)
	assert.Len(t, names, 4)
}

func TestADamagedPlaytestIsNamedAndTheOthersCount(t *testing.T) {
	a := newArchive(t)
	a.add("gold gold gold gold", []int{1}, playtest.Entry{Kind: playtest.Note, Seat: 1, Text: "\x1b[2Jfun"})
	a.add("gold gold gold gold", []int{1})
	require.NoError(t, os.Remove(filepath.Join(a.folder, "02.record")))
	text := textOf(t, read(t, a.folder))
	assert.Contains(t, text, "02.record")
	assert.Contains(t, text, "1 game, 1 finished")
	assert.Contains(t, text, `P1: \x1b[2Jfun`)
	assert.Contains(t, textOf(t, read(t, filepath.Join(a.folder, "none"))), "Nobody has played it yet")
}

func TestAPlaytestOfVersion1Opens(t *testing.T) {
	summary := read(t, "../testdata/v1")
	require.Empty(t, summary.Problems)
	game := summary.RuleSets[0].Games[0]
	assert.Equal(t, []int{1}, game.People)
	assert.Equal(t, []int{4}, game.Ratings)
	assert.Equal(t, []Note{{Author: "Ann (P1)", Turn: 3, Text: "The middle is too strong."}}, game.Notes)
	assert.NotNil(t, game.Minutes)
}
