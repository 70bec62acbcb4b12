package script_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// preamble is lines 1 to 9 of a small game, so a test's own Lua begins on line 10.
const preamble = `local game = require("game")
game.about { title = "Test", players = { 2, 3 } }
local rules = game.rules
local params = game.params { size = { default = 3, min = 1, max = 9 }, mode = { values = { "calm", "wild" } } }
game.endings { done = "It is over." }
local deck = game.deck("deck", { { name = "Ace", rank = 1, qty = params.size }, { name = "King", rank = 13, royal = true } }, { shuffled = false })
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")
local coins = game.counter("coins", { min = 0 })
`

// project is a folder with a game named "g", and what its scripts have printed.
type project struct {
	t       *testing.T
	printed []string
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o750))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	return &project{t: t}
}

// asked is what a test lays over the game, with settings as --set takes them.
type asked struct {
	Variants, Edits, Sets []string
	Players               int
}

func (p *project) load(request asked) (*script.Game, error) {
	p.printed = nil
	sets, err := ruleset.ParseSettings(request.Sets)
	if err != nil {
		return nil, err
	}
	name := ruleset.Name{Game: "g", Variants: request.Variants, Edits: request.Edits, Sets: sets,
		Players: request.Players}
	return script.Open(name, script.Options{Print: func(line string) { p.printed = append(p.printed, line) }})
}

// play plays one game, watching every seat. It takes the labelled options in turn, and then
// always the first. Each decision is added to what was printed.
func (p *project) play(request asked, labels ...string) (*match.Match, error) {
	game, err := p.load(request)
	if err != nil {
		return nil, err
	}
	rules, err := game.Rules()
	require.NoError(p.t, err)
	m := match.New(rules)
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		options := decision.Labelled()
		p.printed = append(p.printed, table.SeatLabel(decision.Seat)+": "+strings.Join(match.Labels(options), "; "))
		if len(options) == 0 {
			return match.NoOption, nil
		}
		if len(labels) == 0 {
			return options[0].Choice, nil
		}
		option, err := match.Find(options, labels[0])
		labels = labels[1:]
		return option.Choice, err
	}))
	m.Begin(5, table.AllSeats(game.Definition().Players))
	_, err = m.Play()
	return m, err
}

func (p *project) output() string { return strings.Join(p.printed, "\n") }

// oneTurn is a game that ends after one turn, whose body is on line 11 if there is no top.
func oneTurn(top, body string) map[string]string {
	return map[string]string{"g/game.lua": preamble + top + "function rules.turn(player)\n" + body +
		"\ngame.finish('done')\nend\n"}
}
