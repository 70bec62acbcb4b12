package sim

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Row is one game, for a table of them all.
type Row struct {
	Arm int
	Example
	// Outcome is nil if the game failed.
	Outcome *match.Outcome
	Metrics []table.Metric
}

func newRow(arm int, played *game, m *match.Match) Row {
	row := Row{Arm: arm, Example: played.Example}
	if played.outcome != nil {
		outcome := *played.outcome
		outcome.Scores, outcome.Shares = slices.Clone(outcome.Scores), slices.Clone(outcome.Shares)
		row.Outcome, row.Metrics = &outcome, slices.Clone(m.Table.Metrics())
	}
	return row
}
