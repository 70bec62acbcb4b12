package cluster

import (
	"context"
	"io"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/text/progress"
)

// Runner is a [sim.Runner] that plays one shard of each experiment in turn. It must be closed.
type Runner struct {
	Jobs  int
	Shard Shard
	// Checkpoint, if set, stores progress, and is where each experiment starts from.
	Checkpoint *Checkpoint
	// KeepRows spools every game for [Runner.WriteCSV].
	KeepRows bool
	Progress *progress.Bar
	// Results holds what each Run returned.
	Results []*sim.Result

	expected int // experiments that Progress already counts
	spool    *spool
}

// RunAll plays experiments in order. Those that an interruption left out have empty results.
func (r *Runner) RunAll(ctx context.Context, experiments []*sim.Experiment) error {
	for _, experiment := range experiments {
		r.expect(experiment.Plan())
	}
	for _, experiment := range experiments {
		_, err := r.Run(ctx, experiment)
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) expect(plan sim.Plan) {
	r.Progress.Expect(r.Shard.Span(&plan).Len() * plan.GamesPerDeal())
	r.expected++
}

// Run plays the runner's shard of the next experiment. It adds no games to an outdated checkpoint.
func (r *Runner) Run(ctx context.Context, experiment *sim.Experiment) (*sim.Result, error) {
	described, err := r.describe(experiment)
	if err != nil {
		return nil, err
	}
	if len(r.Results) == r.expected {
		r.expect(described.Plan)
	}
	result, saver, err := r.resume(described)
	if err == nil {
		err = r.checkBuild(ctx, experiment, result)
	}
	if err != nil || r.outdated() {
		return result, err
	}
	perDeal, counted := result.Plan.GamesPerDeal(), result.Played
	r.Progress.Skip(counted * perDeal)
	pool := sim.Pool{Jobs: r.Jobs, KeepRows: r.KeepRows, Advanced: func(result *sim.Result, rows []sim.Row) error {
		r.Progress.Advance((result.Played - counted) * perDeal)
		counted = result.Played
		if r.KeepRows {
			err := report.SpoolRows(r.spool, &result.Plan, rows)
			if err != nil {
				return err
			}
		}
		return saver.saveIfDue()
	}}
	span := r.Shard.Span(&result.Plan)
	span.From += result.Played
	err = pool.Extend(ctx, experiment, result, span)
	if err != nil {
		return nil, err
	}
	return result, saver.save()
}

// checkBuild marks the checkpoint as outdated if games would be added to others that this build
// plays differently.
func (r *Runner) checkBuild(ctx context.Context, experiment *sim.Experiment, held *sim.Result) error {
	if r.outdated() || held.Played == 0 || held.Played == r.Shard.Span(&held.Plan).Len() {
		return nil
	}
	same, err := experiment.Reproduces(ctx, held)
	r.Checkpoint.outdated = !same
	return err
}

// describe describes the next experiment. It is probed only if a checkpoint needs that.
func (r *Runner) describe(experiment *sim.Experiment) (Experiment, error) {
	switch next := len(r.Results); {
	case r.Checkpoint == nil:
		return Experiment{Plan: experiment.Plan()}, nil
	case next < len(r.Checkpoint.manifest.Experiments):
		return r.Checkpoint.manifest.Experiments[next], nil
	}
	return Describe(experiment)
}

// resume starts the result of the next experiment, with any games that the checkpoint holds.
func (r *Runner) resume(described Experiment) (*sim.Result, *saver, error) {
	result := sim.NewResult(described.Plan)
	r.Results = append(r.Results, result)
	err := r.openSpool()
	if err != nil || r.Checkpoint == nil {
		return result, nil, err
	}
	saver, err := r.Checkpoint.resume(len(r.Results), described, result, r.spool)
	return result, saver, err
}

func (r *Runner) outdated() bool { return r.Checkpoint != nil && r.Checkpoint.outdated }

// Complete reports whether every experiment so far was played to the end of the shard.
func (r *Runner) Complete() bool {
	for _, result := range r.Results {
		if result.Played < r.Shard.Span(&result.Plan).Len() {
			return false
		}
	}
	return true
}

func (r *Runner) openSpool() error {
	if !r.KeepRows || r.spool != nil {
		return nil
	}
	opened, err := openSpool(r.Checkpoint)
	if err == nil {
		r.spool = opened
	}
	return err
}

// WriteCSV writes a row for each game played. It needs KeepRows.
func (r *Runner) WriteCSV(out io.Writer) error {
	err := r.openSpool()
	if err != nil {
		return err
	}
	return report.WriteCSV(out, r.spool.reader)
}

// Close lets go of the spooled rows.
func (r *Runner) Close() error { return r.spool.close() }
