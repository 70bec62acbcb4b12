package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/infoset/infosettest"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
)

// searchProbe describes all that a small search does. cheat, unless it is nil, adds to its seed.
func searchProbe(t *testing.T, game match.Game, cheat func(m *match.Match, seat int) uint64) infoset.Probe {
	searches := map[*match.Match]*search{}
	return func(m *match.Match, seat int) func(*match.Decision) (string, error) {
		if searches[m] == nil {
			searches[m] = newBot(t, MCTS(6), game).(*search)
		}
		s := searches[m]
		s.Sit(m, seat, 7)
		return func(d *match.Decision) (string, error) {
			if cheat != nil {
				s.stream ^= table.Stream(cheat(m, seat))
			}
			s.list(d, d.Options())
			err := s.think(m, d)
			return fmt.Sprint(s.field, s.tree.edges, s.stream, s.imagined.Table.Digest()), err
		}
	}
}

func TestGamesThatLookAlikeGetTheSameSearch(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		game := load(t, id)
		differing := infosettest.RequireNoLeak(t, game, scaled(8), searchProbe(t, game, nil))
		if len(game.Unplayed().Layout.Faces) > 1 {
			assert.Positive(t, differing, id)
		}
	}
}

func TestABotThatCheatsIsCaught(t *testing.T) {
	for name, cheat := range map[string]func(m *match.Match, seat int) uint64{
		"knows the chance to come": func(m *match.Match, _ int) uint64 { return m.Table.Seed() + 1 },
		"looks at the cards": func(m *match.Match, seat int) uint64 {
			return uint64(m.Table.Look((seat + 1) % len(m.Deciders)))
		},
	} {
		game := load(t, "wedding")
		differs := func(c infoset.Comparison) bool { return c.Actual != c.LookAlike }
		assert.True(t, slices.ContainsFunc(infosettest.Compare(t, game, 4, searchProbe(t, game, cheat)), differs), name)
	}
}

// searchesByLog plays many games of a small one, and groups seat 2's searches by the log and the
// options that a person would read.
func searchesByLog(
	t *testing.T, game match.Game, cheat func(*match.Match, int) uint64,
) (map[string]map[string]bool, int) {
	m, probe := newMatch(t, game), searchProbe(t, game, cheat)
	searches, decisions := map[string]map[string]bool{}, 0
	for seed := range uint64(scaled(150)) {
		begin(m, seed)
		narrator, read := picture.NewNarrator(1), ""
		m.Observe(narrator.Observer())
		describe := probe(m, 1)
		atDecisions(m, 1, func(d *match.Decision) error {
			read += strings.Join(narrator.Take(), "\n") + "\n" + strings.Join(match.Labels(d.Labelled()), ";")
			if searches[read] == nil {
				searches[read] = map[string]bool{}
			}
			search, err := describe(d)
			searches[read][search] = true
			decisions++
			return err
		})
		_, err := m.Play()
		require.NoError(t, err)
	}
	return searches, decisions
}

func TestASearchDependsOnlyOnWhatAPersonWouldRead(t *testing.T) {
	games := map[string]match.Game{"a hidden card in a local": load(t, "guess.lua")}
	for _, secret := range []string{"response", "twin", "slip", "bid", "vow", "purse", "stain", "blind"} {
		games[secret] = load(t, "parlour.lua", "secret="+secret)
	}
	for name, game := range games {
		searches, decisions := searchesByLog(t, game, nil)
		assert.Less(t, len(searches), decisions/2, "%s: too few games read alike", name)
		for read, distinct := range searches {
			assert.Len(t, distinct, 1, "%s, after:\n%s", name, read)
		}
	}
}

func TestABotThatCountsSilentResponsesIsCaught(t *testing.T) {
	cheat := func(m *match.Match, _ int) uint64 { return uint64(m.Decisions) }
	searches, _ := searchesByLog(t, load(t, "parlour.lua", "secret=response"), cheat)
	most := 0
	for _, distinct := range searches {
		most = max(most, len(distinct))
	}
	assert.Greater(t, most, 1)
}
