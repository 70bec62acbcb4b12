package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/limit"
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
)

// planted returns the name of the sound game with pairs of old and new text replaced.
func planted(t *testing.T, changes ...string) ruleset.Name {
	text, err := os.ReadFile("testdata/sound.lua")
	require.NoError(t, err)
	for i := 0; i < len(changes); i += 2 {
		require.Contains(t, string(text), changes[i])
	}
	file := filepath.Join(t.TempDir(), "planted.lua")
	require.NoError(t, os.WriteFile(file, []byte(strings.NewReplacer(changes...).Replace(string(text))), 0o600))
	return ruleset.Name{Game: file}
}

func tightLimits() script.Options {
	limits := limit.Defaults()
	limits.Turns, limits.Steps = 100, 10_000
	return script.Options{Limits: limits}
}

func checked(t *testing.T, request ruleset.Name, jobs int) *Report {
	found, err := Run(t.Context(), request, tightLimits(), Options{Games: 25, Seed: 1, Rulings: true, Jobs: jobs})
	require.NoError(t, err)
	return found
}

func TestASoundGameHasNoFindings(t *testing.T) {
	found := checked(t, planted(t), 0)
	assert.Empty(t, found.Findings)
	assert.Equal(t, 25*3*2, found.Games)
}

func TestSecretGoalsNeedOnlyBeDealt(t *testing.T) {
	found := checked(t, planted(t,
		"-- declarations", `local goals, held = game.deck("goals", { { name = "fame" }, { name = "love" } }), game.pile("held", { visible = "nobody" })`,
		"-- turn", `if #goals > 0 then held:add(goals:top()) end if game.turn() == 3 then game.card("fame"):reveal() end`), 0)
	assert.Empty(t, found.Findings, found.Text())
}

func TestLargerCountsGetFewerGames(t *testing.T) {
	counts := []int{2, 4, 64}
	assert.Equal(t, []int{799, 200, 5},
		[]int{shareOfGames(2, counts), shareOfGames(4, counts), shareOfGames(64, counts)})
}

func TestPlantedFaults(t *testing.T) {
	const turn, declarations = "-- turn", "-- declarations"
	for name, test := range map[string]struct {
		changes []string
		kind    Kind
		want    string
	}{
		"a rare error":        {[]string{turn, `if player:points() == 20 then player:gain(nil) end`}, ScriptError, "player:gain needs a number"},
		"at one player count": {[]string{turn, `if player.seat == 4 then oops() end`}, ScriptError, "with -p 4; -p 4 --set bonus=double\n"},
		"under one ruling":    {[]string{turn, `if params.bonus == "double" then oops() end`}, ScriptError, "with -p 2 --set bonus=double;"},
		"on loading":          {[]string{declarations, `if #game.players == 3 then oops() end`}, ScriptError, "does not load with -p 3"},
		"in the picture":      {[]string{declarations, `function rules.picture() return oops() end`}, ScriptError, "oops"},
		"in the score":        {[]string{declarations, `function rules.score() return "high" end`}, ScriptError, "rules.score must return a number"},
		"an endless loop":     {[]string{turn, `while #deck == 0 do end`}, ScriptError, "steps"},
		"state in a global":   {[]string{turn, `last = card`}, ScriptError, `the global "last" cannot be assigned`},
		"state in a local":    {[]string{declarations, `local count = 0`, turn, `count = count + 1`}, ScriptError, `"count" was declared while the game loaded`},
		"state in a table":    {[]string{declarations, `local seen = {}`, turn, `seen[player] = true`}, ScriptError, "a table made while the game loaded"},
		"no legal option":     {[]string{turn, `player:choose("keep", hand[player])`}, NoOption, "has no legal option"},
		"no end":              {[]string{"#discard == 12", "#discard == 13"}, NeverEnds, "limit of 100 turns"},
		"a broken invariant":  {[]string{turn, `if card and card.rank == 9 and #deck > 0 then hand[player]:add(deck:top()) end`}, Invariant, `"no hand has over three cards" is broken`},
		"a limit": {[]string{
			declarations, `game.endings { too_long = { limit = true } }`,
			turn, `if game.turn() == 8 and card.rank == 9 then game.finish("too_long") end`,
		}, Limit, `only by the limit "too_long"`},
		"a dead card": {[]string{"card.rank > 0", "card.rank > 1", "#discard == 12", "game.turn() == 12",
			"[player] > 3", "[player] > 12"}, DeadCard, "1 card never played: ace\n"},
		"a dead deck":      {[]string{declarations, `game.deck("events", { { name = "flood" } })`}, DeadCard, "1 card never played: flood\n"},
		"a dead decision":  {[]string{turn, `if #deck > 99 then player:may("boast") end`}, DeadDecision, `1 decision never asked: "boast" (`},
		"a useless option": {[]string{turn, `player:may("boast", hand[player], function(c) return c.rank > 9 end)`}, DeadDecision, `never with an option that was taken: "boast"`},
		"a dead rule":      {[]string{declarations, `function rules.tribute(player) player:gain(1) end`}, DeadRule, "1 rule never reached: rules.tribute ("},
		"misspelt text":    {[]string{turn, `if card and card.name == "King" then player:gain(1) end`}, Doubt, `looks for "King"`},
		"a dead ending":    {[]string{declarations, `game.endings { revolt = "The people rise." }`}, DeadEnding, "1 ending never reached: revolt\n"},
	} {
		t.Run(name, func(t *testing.T) {
			request := planted(t, test.changes...)
			found := checked(t, request, 0)
			require.Len(t, found.Findings, 1, found.Text())
			finding := found.Findings[0]
			assert.Equal(t, test.kind, finding.Kind)
			assert.Equal(t, test.kind.Warning(), finding.Warning)
			assert.Contains(t, found.Text(), test.want)
			if finding.Games > 0 {
				showsTheFault(t, finding)
			}
		})
	}
}

// showsTheFault opens a finding's saved game, and looks for the fault there.
func showsTheFault(t *testing.T, finding Finding) {
	saved, err := record.Parse("evidence", finding.Evidence.String())
	require.NoError(t, err)
	opened, replay, err := timeline.Open(timeline.Loading(tightLimits()), saved)
	require.NoError(t, err)
	assert.Nil(t, replay.First)
	switch finding.Kind {
	case Invariant:
		assert.ErrorIs(t, opened.Rules().CheckInvariants(opened.Match()), script.ErrInvariant)
	case NeverEnds:
		assert.False(t, opened.Outcome().Finished())
	case Limit:
		assert.Contains(t, saved.Outcome, "too_long")
	default:
		if replay.Fault == nil {
			_, replay.Fault = opened.Rules().Picture(opened.Match(), 0)
		}
		require.Error(t, replay.Fault)
		where, _, _ := strings.Cut(replay.Fault.Error(), "\n")
		assert.Contains(t, finding.Message, where)
	}
}

func TestTheEvidenceIsTheShortestWhateverTheWorkers(t *testing.T) {
	request := planted(t, "-- turn", `if card.rank == 9 then oops() end`)
	found := checked(t, request, 1)
	assert.Equal(t, 1, found.Findings[0].Turns)
	assert.Equal(t, found, checked(t, request, 3))
}

// remembering is rules with a memory that the sandbox would never allow.
type remembering struct {
	match.Rules
	runs int
}

func (r *remembering) Run(m *match.Match) error {
	if m.Step == match.Turn && m.Turns == 3 {
		if r.runs++; r.runs == 2 {
			m.Table.SetPoints(0, -1)
		}
	}
	return r.Rules.Run(m)
}

func TestAReplayThatDiffersIsFound(t *testing.T) {
	loaded, err := script.Open(planted(t), tightLimits())
	require.NoError(t, err)
	rules, err := loaded.Rules()
	require.NoError(t, err)
	m, played := match.New(rules), &game{seed: 1}
	random, _ := bot.Random.New(loaded)
	m.Begin(played.seed, 0)
	m.SeatAll(random)
	require.NoError(t, played.play(m, rules))

	look := func(*match.Match) error { return nil }
	require.NoError(t, played.replay(match.New(rules), look))
	err = played.replay(match.New(&remembering{Rules: rules}), look)
	assert.Equal(t, ReplayDiffers, errorOccurrence(err, nil, played).kind)
	assert.ErrorContains(t, err, "turn 3, seat 1")
}
