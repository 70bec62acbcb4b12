package progress

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAStageHasItsOwnTimeLeftAndDoesNotSlowTheGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var bar Bar
		assert.Empty(t, bar.Line())
		bar.Expect(1000)
		bar.Skip(400)
		time.Sleep(2 * time.Second)
		bar.Advance(100)

		stage := bar.Begin("Training", 10)
		stage.Skip(5)
		time.Sleep(30 * time.Second)
		stage.Advance(1)
		assert.Equal(t, "Training [############        ] 60%, about 2 min left", bar.Line())
		stage.End()

		assert.Equal(t, "[##########          ] 500 of 1,000 games, about 10 s left", bar.Line())
		assert.Equal(t, 2*time.Second, bar.PlayingTime())
	})
}
