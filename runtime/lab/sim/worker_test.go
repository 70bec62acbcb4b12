package sim

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
)

func TestAWarmWorkerAllocatesNothingForADeal(t *testing.T) {
	picks := []string{"low", "high"}
	game := matchtest.Game{Players: 3, Turns: 6, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, picks)
		matchtest.Gain(m, float64(pick))
		m.Table.Track("picks", m.Seat, table.NumberValue(0.1))
		return err
	}}
	experiment := &Experiment{Arms: []Arm{{Game: game}, {Game: game}}, Games: 2000, Paired: true, Gauge: NewDetail,
		Sample: 2000}
	plan := experiment.Plan()
	w := &worker{experiment: experiment, plan: &plan, stopped: &atomic.Bool{}}
	require.NoError(t, w.seat())
	deal := 0
	assert.Zero(t, testing.AllocsPerRun(1000, func() {
		if err := w.playDeal(deal); err != nil {
			t.Error(err)
		}
		deal++
	}))
}
