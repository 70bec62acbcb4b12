package picture_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

func TestTheLogTellsOfSizesThatHiddenMovesChange(t *testing.T) {
	after := func(moves int) []string {
		return narrate(t, 0, func(m *match.Match, p *parlour) {
			m.Table.Draw(p.deck, p.hands[1], table.Top)
			outer := m.Conceal(match.Secret)
			m.Table.KeepSecret(table.Only(1), table.Moves)
			m.Disclose(outer)
			for range moves {
				m.Table.Move(m.Table.Next(p.deck), p.hands[1], table.Top)
			}
		})
	}
	const draw = "P2 draws card 12 from deck."
	assert.Equal(t, []string{draw}, after(0))
	assert.Equal(t, []string{draw, "deck now holds 9 cards.", "P2.hand now holds 3 cards."}, after(2))
}
