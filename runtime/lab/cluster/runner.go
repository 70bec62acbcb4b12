package cluster

import (
	"context"
	"errors"
	"io"
	"os"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/text/progress"
)

// Runner is the [sim.Runner] of a command. It plays one shard of each experiment in turn, and
// must be closed.
type Runner struct {
	Jobs  int
	Shard Shard
	// Checkpoint, if set, stores progress, and is where each experiment starts from.
	Checkpoint *Checkpoint
	// KeepRows spools every game for [Runner.WriteCSV].
	KeepRows bool
	Progress progress.Bar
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
		if _, err := r.Run(ctx, experiment); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) expect(plan sim.Plan) {
	r.Progress.Expect(r.Shard.Span(&plan).Len() * plan.GamesPerDeal())
	r.expected++
}

// Run plays the runner's shard of the next experiment.
func (r *Runner) Run(ctx context.Context, experiment *sim.Experiment) (*sim.Result, error) {
	result := sim.NewResult(experiment.Plan())
	if len(r.Results) == r.expected {
		r.expect(result.Plan)
	}
	r.Results = append(r.Results, result)
	if err := r.openSpool(); err != nil {
		return nil, err
	}
	var saver *saver
	if r.Checkpoint != nil {
		var err error
		if saver, err = r.Checkpoint.resume(len(r.Results), experiment, result, r.spool); err != nil {
			return nil, err
		}
	}
	perDeal, counted := result.Plan.GamesPerDeal(), result.Played
	r.Progress.Skip(counted * perDeal)
	pool := sim.Pool{Jobs: r.Jobs, KeepRows: r.KeepRows, Advanced: func(result *sim.Result, rows []sim.Row) error {
		r.Progress.Advance((result.Played - counted) * perDeal)
		counted = result.Played
		if r.KeepRows {
			if err := report.SpoolRows(r.spool, &result.Plan, rows); err != nil {
				return err
			}
		}
		return saver.saveIfDue()
	}}
	span := r.Shard.Span(&result.Plan)
	span.From += result.Played
	if err := pool.Extend(ctx, experiment, result, span); err != nil {
		return nil, err
	}
	return result, saver.save()
}

// Complete reports whether every experiment so far was played to the end of the shard.
func (r *Runner) Complete() bool {
	for _, result := range r.Results {
		if result.Played < r.Shard.Span(&result.Plan).Len() {
			return false
		}
	}
	return true
}

func (r *Runner) openSpool() (err error) {
	if !r.KeepRows || r.spool != nil {
		return nil
	}
	opened := &spool{}
	if r.Checkpoint != nil {
		opened.file, err = os.OpenFile(r.Checkpoint.path("rows.csv"), os.O_RDWR|os.O_CREATE, 0o666)
	} else if opened.file, err = os.CreateTemp("", "houserules-rows-"); err == nil {
		// Where the system allows it, even a killed run then leaves nothing behind.
		opened.removeLater = os.Remove(opened.file.Name()) != nil
	}
	if err == nil {
		r.spool = opened
	}
	return err
}

// WriteCSV writes a row for each game played. It needs KeepRows.
func (r *Runner) WriteCSV(out io.Writer) error {
	if err := r.openSpool(); err != nil {
		return err
	}
	return report.WriteCSV(out, func() io.Reader { return io.NewSectionReader(r.spool.file, 0, r.spool.size) })
}

// Close lets go of the spooled rows.
func (r *Runner) Close() error {
	if r.spool == nil {
		return nil
	}
	err := r.spool.file.Close()
	if r.spool.removeLater {
		err = errors.Join(err, os.Remove(r.spool.file.Name()))
	}
	return err
}

// spool holds rows on disk. What lies past its size is from a killed run, and is written again.
type spool struct {
	file        *os.File
	size        int64
	removeLater bool
}

func (s *spool) Write(data []byte) (int, error) {
	written, err := s.file.WriteAt(data, s.size)
	s.size += int64(written)
	return written, err
}
