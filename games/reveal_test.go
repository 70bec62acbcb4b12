package games_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
)

// heard plays up to a count of turns with these choices. It returns the announcements, and the
// secrecy and label of each choice.
func heard(t *testing.T, name ruleset.Name, turns int, labels ...string) (*match.Match, []string) {
	rules, err := loaded(t, name).Rules()
	require.NoError(t, err)
	m := match.New(rules)
	var log []string
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		option, err := match.Find(decision.Labelled(), labels[0])
		labels = labels[1:]
		if decision.Secrecy == match.Secret {
			log = append(log, "secret")
		} else {
			log = append(log, option.Name)
		}
		return option.Choice, err
	}))
	m.Observe(match.Observer{Announced: func(m *match.Match, format string, values []table.Value) {
		for _, value := range values {
			format = strings.Replace(format, "%s", m.Table.Label(value, table.Omniscient), 1)
		}
		log = append(log, format)
	}})
	m.Begin(1, table.AllSeats(m.Definition().Players))
	require.NoError(t, m.PlayUntil(turns))
	return m, log
}

func TestBloodLinesRevealsOnePowerAtATime(t *testing.T) {
	_, log := heard(t, ruleset.Name{Game: "bloodlines", Players: 3}, 1,
		"pick Treasurer", "pick Grand Admiral", "pick Grand Admiral",
		"reinforce P2.territory2", "reinforce P3.territory3")
	assert.Equal(t, []string{
		"secret", "secret", "secret",
		"P2 reveals the Grand Admiral.", "P3 reveals the Grand Admiral.", "reinforce", "reinforce",
		"P1 reveals the Treasurer.",
	}, log)
}

func TestRegentsPlayersDeclareTheirRoyals(t *testing.T) {
	m, log := heard(t, ruleset.Name{Game: "regent"}, 0)
	require.Len(t, log, 3)
	starter, _ := m.NextSeat()
	count := func(declaration string) string { return declaration[len(declaration)-2:] }
	for _, declaration := range log {
		assert.Regexp(t, `^P\d declares the Royals in their hand: \d\.$`, declaration)
		assert.GreaterOrEqual(t, count(log[starter]), count(declaration))
	}
}
