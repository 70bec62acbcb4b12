package games_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/spec/check"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// TestConformance holds every built-in game to the engine's promises: alone, with each variant and
// with each ruling, at every player count; and with each pair of variants, in both orders.
func TestConformance(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			base := ruleset.Name{Game: id}
			variants := files.VariantsIn(files.BuiltInVariants(id))
			for _, request := range singleChanges(t, base, variants) {
				conformAtEveryCount(t, request)
			}
			for i, first := range variants {
				for _, second := range variants[i+1:] {
					if !testing.Short() {
						conformAsAPair(t, base, first, second)
					}
				}
			}
		})
	}
}

func loaded(t *testing.T, request ruleset.Name) *script.Game {
	game, err := script.Open(request, script.Options{BuiltIn: true})
	require.NoError(t, err, title(request))
	return game
}

func title(request ruleset.Name) string {
	return fmt.Sprint(request.Game, " ", request.Variants, request.Sets, " for ", request.Players)
}

// singleChanges returns the base game, each variant, and each other reading of a ruling of either.
func singleChanges(t *testing.T, base ruleset.Name, variants []string) []ruleset.Name {
	requests, readings := []ruleset.Name{}, map[string]bool{}
	for _, variant := range append([]string{""}, variants...) {
		request := base
		request.Variants = strings.Fields(variant)
		requests = append(requests, request)
		for _, reading := range check.OtherReadings(loaded(t, request)) {
			set, err := ruleset.ParseSetting(reading)
			require.NoError(t, err)
			if !readings[reading] {
				readings[reading] = true
				requests = append(requests, request.WithSets(set))
			}
		}
	}
	return requests
}

func conformAtEveryCount(t *testing.T, request ruleset.Name) {
	about := loaded(t, request).About()
	if testing.Short() {
		about.MaxPlayers = about.MinPlayers
	}
	for request.Players = about.MinPlayers; request.Players <= about.MaxPlayers; request.Players++ {
		t.Run(title(request), func(t *testing.T) {
			switch changed := len(request.Variants)+len(request.Sets) > 0; {
			case request.Players <= mostExamined || *everyCount:
				conform(t, loaded(t, request))
			case !changed || request.Players == about.MaxPlayers:
				playPlainGames(t, loaded(t, request), 1)
			default:
				t.Skip("run with -every-count")
			}
		})
	}
}

// mostExamined is the most players at which a game is replayed, labelled and recorded by default.
// Larger games, which cost minutes to examine, are played once for errors and lost cards: the base
// game at every count, and each variant and ruling at the largest.
const mostExamined = 6

var everyCount = flag.Bool("every-count", false, "examine games of every size in full in TestConformance")

// conformAsAPair allows one order to be refused for replacing what the other variant changed. Both
// may be refused only if they contradict: a variant declares so, or they set one param differently.
func conformAsAPair(t *testing.T, request ruleset.Name, first, second string) {
	t.Run(first+" with "+second, func(t *testing.T) {
		played, contradict := false, false
		for _, request.Variants = range [][]string{{first, second}, {second, first}} {
			game, err := script.Open(request, script.Options{BuiltIn: true})
			var usage *fault.Usage
			switch {
			case err != nil:
				require.ErrorContains(t, err, first)
				require.ErrorContains(t, err, second)
				contradict = errors.As(err, &usage)
				if !contradict {
					require.ErrorContains(t, err, "cannot replace")
				}
			case played:
				playPlainGames(t, game, plainGames)
			default:
				conform(t, game)
				played = true
			}
		}
		assert.True(t, played || contradict, "they load in neither order")
	})
}

// plainGames are played for errors alone, before the one that is examined.
const plainGames = 2

func conform(t *testing.T, game *script.Game) {
	rules := playPlainGames(t, game, plainGames)
	saved, positions := examinedGame(t, rules, match.New(rules), seedFor(game))
	replayEachStep(t, game, saved, positions)

	parsed, err := record.Parse("saved", saved.String())
	require.NoError(t, err)
	opened, replay, err := timeline.Open(func(record.RuleSet) (*script.Rules, error) { return rules, nil }, parsed)
	require.NoError(t, err)
	require.Equal(t, timeline.Replay{}, replay)
	require.Equal(t, saved.String(), opened.Whole().String())
	require.Equal(t, saved.WithoutFiles().String(), opened.Record().String())
}

func seedFor(game *script.Game) uint64 { return table.NameKey(title(game.RuleSet())) >> 12 }

// playPlainGames returns the Lua state that it used.
func playPlainGames(t *testing.T, game *script.Game, count uint64) *script.Rules {
	rules, err := game.Rules()
	require.NoError(t, err)
	m, seed := match.New(rules), seedFor(game)
	for more := range count {
		beginAtRandom(m, seed+1+more, 0)
		outcome, err := m.Play()
		require.NoError(t, err)
		require.True(t, outcome.Finished(), "seed %d never ends", seed+1+more)
		require.NoError(t, accountForCards(m.Table))
	}
	return rules
}

func beginAtRandom(m *match.Match, seed uint64, watched table.Seats) {
	random, _ := bot.Random.New(nil)
	m.Begin(seed, watched)
	random.Sit(m, 0, seed)
	m.SeatAll(random)
}

// step is a position, and the choices made in the step that began there.
type step struct {
	match.Position
	choices []match.Choice
}

// examinedGame plays one game with every check on, and returns its record and its steps. The last
// step is the final position.
func examinedGame(t *testing.T, rules *script.Rules, m *match.Match, seed uint64) (*record.Record, []*step) {
	var steps []*step
	save := func(m *match.Match) {
		steps = append(steps, &step{})
		m.Save(&steps[len(steps)-1].Position)
	}
	recorder := record.NewRecorder(rules.Game().Header(seed))
	m.Observe(recorder.Observer())
	m.Observe(match.Observer{StepBegan: save,
		Chose: func(_ *match.Match, decision *match.Decision, choice match.Choice) {
			steps[len(steps)-1].choices = append(steps[len(steps)-1].choices, choice)
			labels := slices.Sorted(slices.Values(match.Labels(decision.Labelled())))
			if count := len(labels); len(slices.Compact(labels)) != count {
				t.Errorf("%s: the labels repeat", m.When())
			}
		}})
	beginAtRandom(m, seed, table.AllSeats(m.Definition().Players))
	for !m.Over() {
		require.NoError(t, m.PlayStep())
		require.NoError(t, errors.Join(rules.CheckInvariants(m), accountForCards(m.Table)))
	}
	save(m)
	outcome, err := m.Outcome()
	require.NoError(t, err)
	require.True(t, outcome.Finished(), "seed %d never ends", seed)
	recorder.Finish(m, outcome)
	for _, position := range []*step{steps[len(steps)/2], steps[len(steps)-1]} {
		m.Restore(&position.Position)
		picturesFit(t, rules, m)
	}
	return &recorder.Record, steps
}

func picturesFit(t *testing.T, rules *script.Rules, m *match.Match) {
	for _, viewer := range []int{table.Omniscient, 0} {
		content, err := rules.Picture(m, viewer)
		require.NoError(t, err)
		for line := range strings.Lines(content) {
			if text.Width(strings.TrimSuffix(line, "\n")) > textview.Columns {
				t.Fatalf("the picture is wider than %d columns:\n%s", textview.Columns, content)
			}
		}
	}
}

// replayEachStep restores every position in another Lua state, last first, and plays one step.
func replayEachStep(t *testing.T, game *script.Game, saved *record.Record, steps []*step) {
	rules, err := game.Rules()
	require.NoError(t, err)
	m := match.New(rules)
	for index, from := range slices.Backward(steps[:len(steps)-1]) {
		m.Restore(&from.Position)
		m.SeatAll(match.DeciderFunc(func(m *match.Match, _ *match.Decision) (match.Choice, error) {
			if made := m.Decisions - from.Decisions; made < len(from.choices) {
				return from.choices[made], nil
			}
			return match.NoOption, errors.New("the replay asks more than the game did")
		}))
		require.NoError(t, m.PlayStep())
		if want := steps[index+1]; m.Progress != want.Progress || m.Table.Digest() != want.Table.Digest() {
			t.Fatalf("seed %d: replaying step %d reached another position", saved.Seed, index)
		}
	}
}

// accountForCards finds each card exactly once, and where the table says that it is.
func accountForCards(t *table.Table) error {
	found := make([]int, len(t.Layout.CardFaces))
	see := func(card table.Card, place table.Place) {
		found[card]++
		if t.PlaceOf(card) != place {
			found[card]++
		}
	}
	for pile := range table.Pile(t.PileCount()) {
		for _, card := range t.Cards(pile) {
			see(card, table.InPile(pile))
		}
	}
	for grid := range table.Grid(len(t.Layout.Grids)) {
		for _, space := range t.Select(nil, grid, table.OccupiedSpaces) {
			if card, isCard := t.At(space).Card(); isCard {
				see(card, table.OnSpace(space))
			}
		}
	}
	if card := slices.IndexFunc(found, func(count int) bool { return count != 1 }); card >= 0 {
		return fmt.Errorf("%s was lost or doubled", t.Layout.FaceOf(table.Card(card)).Name)
	}
	return nil
}
