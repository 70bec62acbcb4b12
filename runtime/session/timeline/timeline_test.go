package timeline

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

var (
	parlour = Loading(script.Options{})
	randoms = []bot.Kind{bot.Random, bot.Random}
)

// atTurn plays a game at random up to the first decision of a turn.
func atTurn(t *testing.T, turn int) *Timeline {
	s, err := Start(parlour, record.Header{Seed: 3, RuleSet: edits()})
	require.NoError(t, err)
	require.NoError(t, s.Auto(t.Context(), randoms, func() (bool, error) { return s.Match().Turns >= turn, nil }))
	return s
}

// snapshot is all that says where a timeline stands.
func snapshot(s *Timeline) []any {
	return []any{s.Match().Table.Digest(), s.Match().Progress, s.Pending(), s.Record().String(),
		textview.Table(s.Match().Table, 0)}
}

func chooseFirst(t *testing.T, s *Timeline) {
	require.NoError(t, s.Choose(s.Pending().Options[0].Label))
}

func reopen(t *testing.T, s *Timeline) (*Timeline, Replay) {
	saved, err := record.Parse("saved", s.Record().String())
	require.NoError(t, err)
	opened, replay, err := Open(parlour, saved)
	require.NoError(t, err)
	return opened, replay
}

func TestUndoAndRedoRestoreEverything(t *testing.T) {
	s := atTurn(t, 0)
	history := [][]any{snapshot(s)}
	for step := 0; s.Outcome() == nil; step++ {
		switch step {
		case 3:
			require.NoError(t, s.Edit("deck:shuffle()"))
		case 5:
			require.NoError(t, s.FixDie("die", "6", "1"))
		default:
			chooseFirst(t, s)
		}
		history = append(history, snapshot(s))
	}
	opened, replay := reopen(t, s)
	assert.Equal(t, Replay{}, replay)
	assert.Equal(t, snapshot(s), snapshot(opened))

	for _, want := range slices.Backward(history[:len(history)-1]) {
		_, err := s.Rewind(s.LastMove(s.Len()))
		require.NoError(t, err)
		require.Equal(t, want, snapshot(s))
	}
	assert.Equal(t, -1, s.LastMove(s.Len()))
	for _, want := range history[1:] {
		replay, err := s.Forward(slices.IndexFunc(s.Undone(), Event.IsMove) + 1)
		require.NoError(t, err)
		require.Nil(t, replay.First)
		require.Equal(t, want, snapshot(s))
	}
}

func TestJumpGoesBothWays(t *testing.T) {
	s := atTurn(t, 9)
	for _, turn := range []int{4, 7, 0, 1, 9, 8, 9} {
		require.True(t, jump(t, s, turn))
		require.Equal(t, snapshot(atTurn(t, turn)), snapshot(s), turn)
	}
	assert.False(t, jump(t, s, 10))
}

func TestAnEditChangesTheOptionsAndAFailedOneNothing(t *testing.T) {
	s := atTurn(t, 1)
	require.NoError(t, s.Edit("hand[P1]:add(deck:top())"))
	assert.Len(t, s.Pending().Options, 5)

	before := snapshot(s)
	assert.ErrorContains(t, s.Edit("deck:shuffle() oops()"), "oops")
	assert.ErrorContains(t, s.FixDie("die", "1", "7"), `no face "7"`)
	assert.ErrorContains(t, s.Choose("dance"), "not an option")
	assert.Equal(t, before, snapshot(s))
}

func edits(sources ...string) record.RuleSet {
	return record.RuleSet{Name: ruleset.Name{Game: "../../spec/testdata/parlour", Edits: sources}}
}

// jump goes to the first decision of a turn, and reports whether the game has one.
func jump(t *testing.T, s *Timeline, turn int) bool {
	for count, event := range append([]Event{{Event: record.Event{Kind: record.Turn}}}, s.Line()...) {
		if event.Kind != record.Turn {
			continue
		}
		if turn == 0 {
			_, err := s.GoTo(count)
			require.NoError(t, err)
			return true
		}
		turn--
	}
	return false
}

func TestSwapKeepsThePosition(t *testing.T) {
	s := atTurn(t, 5)
	swapped, err := swapTo(s, edits("function rules.worth(card) return 100 end"))
	require.NoError(t, err)
	assert.Equal(t, Swapped{}, swapped)
	points := s.Match().Table.Points(0)
	chooseFirst(t, s)
	assert.InDelta(t, points+100, s.Match().Table.Points(0), 0)

	opened, replay := reopen(t, s)
	assert.Equal(t, Replay{}, replay)
	assert.Equal(t, snapshot(s), snapshot(opened))

	require.True(t, jump(t, s, 2))
	assert.Len(t, s.Game().RuleSet().Edits, 1, "going back keeps the rules in force")
}

func TestSwapSaysWhenTheTurnPlaysDifferently(t *testing.T) {
	s := atTurn(t, 5)
	swapped, err := swapTo(s, edits(`variant.wrap("turn", function(base, player) player:gain(1) base(player) end)`))
	require.NoError(t, err)
	assert.Equal(t, Swapped{TableChanged: true}, swapped)
}

func TestSwapToOtherComponentsReplaysTheGame(t *testing.T) {
	s := atTurn(t, 5)
	swapped, err := swapTo(s, edits(`game.pile("spare")`))
	require.NoError(t, err)
	assert.Equal(t, Swapped{Restarted: true}, swapped)

	swapped, err = swapTo(s,
		edits(`variant.wrap("turn", function(base, player) if game.turn() == 3 then player:choose("rest") end base(player) end)`))
	require.NoError(t, err)
	assert.Equal(t, Swapped{}, swapped, "playing it all again would cut the game short")
	assert.Equal(t, 5, s.Match().Turns)
}

func TestBrokenRulesCostNothing(t *testing.T) {
	s := atTurn(t, 5)
	before := snapshot(s)
	for _, source := range []string{"function (", "function rules.turn() oops() end",
		`game.pile("x") function rules.turn() oops() end`} {
		_, err := swapTo(s, edits(source))
		assert.Error(t, err)
		assert.Equal(t, before, snapshot(s))
	}

	_, err := swapTo(s, edits("function rules.worth() oops() end"))
	require.NoError(t, err)
	before = snapshot(s)
	assert.ErrorContains(t, s.Choose(s.Pending().Options[0].Label), "oops")
	assert.Equal(t, before, snapshot(s))
	assert.ErrorContains(t, s.Auto(t.Context(), randoms, nil), "oops")
	assert.NotNil(t, s.Pending())
	assert.Len(t, s.Game().RuleSet().Edits, 1)
}

func TestOpenStandsBeforeAFault(t *testing.T) {
	s := atTurn(t, 1)
	chooseFirst(t, s)
	saved := s.Record()
	saved.Edits = []string{"function rules.worth() oops() end"}
	opened, replay, err := Open(parlour, saved)
	require.NoError(t, err)
	assert.ErrorContains(t, replay.Fault, "oops")
	assert.True(t, replay.RulesChanged)
	assert.Equal(t, atTurn(t, 1).Pending(), opened.Pending())
}

func TestAutoStopsForAPersonOrACancel(t *testing.T) {
	s := atTurn(t, 0)
	require.NoError(t, s.Auto(t.Context(), []bot.Kind{bot.Random, {}}, nil))
	assert.Equal(t, 1, s.Pending().Seat)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	before := snapshot(s)
	assert.ErrorIs(t, s.Auto(ctx, randoms, nil), context.Canceled)
	assert.Equal(t, before, snapshot(s))
}

func TestNarrateAndInspectLeaveTheGameAlone(t *testing.T) {
	s := atTurn(t, 3)
	count, label := s.Len(), s.Pending().Options[0].Label
	chooseFirst(t, s)
	before := snapshot(s)

	narrator := picture.NewNarrator(table.Omniscient)
	require.NoError(t, s.Retell(count, narrator.Observer(), func() { narrator.Take() }))
	assert.Equal(t, "P1 chooses: "+label+".", narrator.Take()[0])
	require.NoError(t, s.Inspect(nil, func(m *match.Match, decision *match.Decision) error {
		assert.Equal(t, before[2].(*Pending).Options, decision.Labelled())
		m.Table.SetPoints(0, 99)
		return nil
	}))
	assert.Equal(t, before, snapshot(s))
}

func swapTo(s *Timeline, spec record.RuleSet) (Swapped, error) {
	rules, err := parlour(spec)
	if err != nil {
		return Swapped{}, err
	}
	return s.Swap(rules.Game())
}
