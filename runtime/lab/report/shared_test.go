package report

import (
	"bytes"
	"encoding/csv"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

func TestFiguresAreRoundedByTheirIntervals(t *testing.T) {
	for want, cells := range map[string][]string{
		"58.5% 57.5% to 59.5%": document.Cells(stats.Share,
			stats.Estimate{Mean: 0.5849, Low: 0.5752, High: 0.5946}),
		"0.003% 0.000% to 0.009%": document.Cells(stats.Share, stats.Estimate{Mean: 0.00003, High: 0.00009}),
		"+2.0 -0.5 to +4.5":       document.Cells(stats.Edge, stats.Estimate{Mean: 0.02, Low: -0.005, High: 0.045}),
		"21.31 21.17 to 21.46": document.Cells(stats.Mean,
			stats.Estimate{Mean: 21.3123, Low: 21.168, High: 21.457}),
		"1234568 1234000 to 1235000": document.Cells(stats.Mean,
			stats.Estimate{Mean: 1234567.8, Low: 1234000, High: 1235000}),
		"48 never varied":    document.Cells(stats.Mean, stats.Estimate{Mean: 48, Low: 48, High: 48}),
		"12.25 never varied": document.Cells(stats.Mean, stats.Estimate{Mean: 12.25, Low: 12.25, High: 12.25}),
	} {
		assert.Equal(t, want, strings.Join(cells, " "))
	}
	assert.Equal(t, "99.99%", document.Percent(0.9999))
	assert.Equal(t, "-123,456", text.Count(-123456))
}

func TestShellQuotesWhatAShellWouldRead(t *testing.T) {
	assert.Equal(t, `sim a=1 '' 'my game' 'it'"'"'s' '$(x)' '~'`,
		text.Shell("sim", "a=1", "", "my game", "it's", "$(x)", "~"))
}

func TestUsersTextStaysText(t *testing.T) {
	const name = "=SUM(A1)\x1b[2J\n,\""
	game := matchtest.Game{Players: 2, Turns: 1, Endings: []match.Ending{{Name: name}},
		Turn: func(m *match.Match) error {
			if matchtest.Chance(m, 0.5) {
				m.Table.Track(name, 1, table.TextValue(name))
				m.Table.Track("debt", table.NoSeat, table.NumberValue(-2))
			}
			return nil
		}}
	var spool, text, sheet bytes.Buffer
	pool := sim.Pool{
		KeepRows: true,
		Advanced: func(result *sim.Result, rows []sim.Row) error { return SpoolRows(&spool, &result.Plan, rows) },
	}
	result, err := pool.Run(t.Context(), &sim.Experiment{
		Arms: []sim.Arm{{Name: name, Game: game, Rules: sim.RuleSet{Title: name}}}, Games: 20, By: name,
	})
	require.NoError(t, err)

	shown, err := Sim([]*sim.Result{result})
	require.NoError(t, err)
	require.NoError(t, shown.Document.WriteText(&text))
	assert.Contains(t, text.String(), `=SUM(A1)\x1b[2J\n`)
	assert.NotContains(t, text.String(), "\x1b")

	require.NoError(t, WriteCSV(&sheet, func() io.Reader { return bytes.NewReader(spool.Bytes()) }))
	rows, err := csv.NewReader(&sheet).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 21)
	metrics := map[string]bool{}
	for _, row := range rows[1:] {
		for _, cell := range row {
			assert.NotRegexp(t, "^=|\x1b", cell)
		}
		metrics[strings.Join(row[len(row)-2:], " ")] = true
	}
	assert.Equal(t, map[string]bool{"0 ": true, `-2 '=SUM(A1)\x1b[2J\n,"`: true}, metrics)
}

func TestAFairGameRarelyGetsASeatFinding(t *testing.T) {
	accused := func(game match.Game, runs uint64) (count int) {
		for seed := range runs {
			result, err := sim.Pool{Jobs: 1}.Run(t.Context(), &sim.Experiment{
				Arms: []sim.Arm{{Game: game}}, Seed: seed, Games: 400,
			})
			require.NoError(t, err)
			if strings.HasPrefix(newSimRun(result).seatFinding().text, "The seat matters") {
				count++
			}
		}
		return count
	}
	assert.LessOrEqual(t, accused(matchtest.Dice(4, 1, 20), 200), 10)
	assert.Equal(t, 10, accused(matchtest.Coin(0.65), 10))
}
