package learn

import (
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
)

// comparingPlayer checks each of its decisions against an agent that has encoded nothing before.
type comparingPlayer struct {
	player
	t        *testing.T
	compared *int
}

func (p *comparingPlayer) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	choices := d.Options()
	if len(choices) > 1 && m.Decisions%3 == 0 {
		fresh := newAgent(m.Table.Layout, p.agent.encoder.schema)
		for _, a := range []*agent{p.agent, fresh} {
			a.consider(&p.policy.network, &p.memory, m, d, choices, new(table.Stream), nil)
		}
		require.Equal(p.t, digest(fresh.seen.features), digest(p.agent.seen.features))
		require.Equal(p.t, fresh.seen.lists, p.agent.seen.lists)
		*p.compared++
	}
	return p.player.Decide(m, d)
}

// All the seats share an agent, so whatever it kept from one seat's decision would leak to the next.
func TestFeaturesDoNotDependOnWhatWasEncodedBefore(t *testing.T) {
	for _, id := range append(files.BuiltInGames(), "secrets.lua") {
		policy, compared := untrained(), 0
		kind := bot.Kind{Watches: true, New: func(match.Game) (bot.Bot, error) {
			return &comparingPlayer{player{policy: policy}, t, &compared}, nil
		}}
		contest(t, open(t, id, 0), kind, kind, 2)
		require.Positive(t, compared, id)
	}
}
