package fault

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestErrorShowsEveryPartInOneShape(t *testing.T) {
	err := &Error{
		Location: Location{"game.lua", 7}, Text: "  dek:shuffle()", Message: `"dek" is not defined`,
		Hint: `Did you mean "deck"?`, Callers: []Location{{"game.lua", 20}}, During: "seed 4, turn 2, seat 1",
	}
	assert.Equal(t, `game.lua:7: "dek" is not defined
  7 | dek:shuffle()
  Did you mean "deck"?
  called from game.lua:20
  seed 4, turn 2, seat 1`, err.Error())
}

func TestChoicesSuggestOnlyCloseNames(t *testing.T) {
	valid := []string{"deck", "discard"}
	assert.Equal(t, `Did you mean "deck"? Choose from: deck, discard.`, Choices("Dekc", valid))
	assert.Equal(t, "Choose from: deck, discard.", Choices("ballroom", valid))
}
