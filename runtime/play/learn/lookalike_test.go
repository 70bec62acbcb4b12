package learn

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/infoset"
	"houserules/runtime/play/infoset/infosettest"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
)

// featureProbe describes every feature that a policy reads, and the option that it takes. With
// secrets, it adds the features that are meant only for the critic.
func featureProbe(policy *Policy, secrets bool) infoset.Probe {
	return func(m *match.Match, seat int) func(*match.Decision) (string, error) {
		p := &player{policy: policy}
		p.Sit(m, seat, 7)
		return func(d *match.Decision) (string, error) {
			choice, err := p.Decide(m, d)
			var lead *float32
			if secrets {
				lead = new(float32)
			}
			p.agent.consider(&policy.network, &p.memory, m, d, d.Options(), &p.stream, lead)
			seen := &p.agent.seen
			var options []key
			for _, o := range p.agent.options.distinct {
				options = append(options, o.key+key(o.twins))
			}
			slices.Sort(options)
			return fmt.Sprint(digest(seen.features[:seen.secretsEnd]), options, d.Key(choice, seat)), err
		}
	}
}

func untrained() *Policy {
	stream := table.Stream(1)
	return &Policy{network: newNetwork(&stream), history: history{TurnCutoff: 1000}}
}

func TestGamesThatLookAlikeHaveTheSameFeatures(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		game := open(t, id, 0)
		differing := infosettest.RequireNoLeak(t, game, 14, featureProbe(untrained(), false))
		if len(game.Unplayed().Layout.Faces) > 1 {
			assert.Positive(t, differing, id)
		}
	}
}

func TestNoKindOfSecretReachesTheFeatures(t *testing.T) {
	game := open(t, "secrets.lua", 3)
	assert.Greater(t, infosettest.RequireNoLeak(t, game, 60, featureProbe(untrained(), false)), 30)
}

func TestTheCriticsSecretsWouldBeCaught(t *testing.T) {
	comparisons := infosettest.Compare(t, open(t, "wedding", 2), 4, featureProbe(untrained(), true))
	assert.True(t, slices.ContainsFunc(comparisons, func(c infoset.Comparison) bool { return c.Actual != c.LookAlike }))
}

func TestAGuidedSearchIsAsFair(t *testing.T) {
	game := open(t, "wedding", 2)
	kind := bot.Guided("guided", 4, trained(t, game, 500).Guidance(0.2, true))
	infosettest.RequireNoLeak(t, game, 6, func(m *match.Match, seat int) func(*match.Decision) (string, error) {
		search, err := kind.New(game)
		require.NoError(t, err)
		search.Sit(m, seat, 7)
		return func(d *match.Decision) (string, error) {
			choice, err := search.Decide(m, d)
			return fmt.Sprint(d.Key(choice, seat)), err
		}
	})
}

func TestTheOrderOfAHiddenHandCannotBeLearnt(t *testing.T) {
	game := open(t, "position.lua", 2)
	learner := trained(t, game, 5000).Bot()
	assert.InDelta(t, 0.25, contest(t, game, learner, learner, 1000).score, 0.05)
}

func TestPointsGainedInSecretReachNoFeature(t *testing.T) {
	game := open(t, "bribe.lua", 2)
	assert.Positive(t, infosettest.RequireNoLeak(t, game, 30, featureProbe(untrained(), false)))
}
