package cluster

import (
	"context"
	"errors"
	"fmt"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

// Options say how one process plays a study. None of them changes the study's result.
type Options struct {
	Jobs int
	// Shard, unless it is the zero Shard, is the only part to play.
	Shard Shard
	// Checkpoint, unless it is empty, is the folder in which to keep progress.
	Checkpoint string
	// Rows keeps every game for [Runner.WriteCSV].
	Rows     bool
	Progress *progress.Bar
}

// Played is what one process made of a study. It must be closed.
type Played struct {
	*Runner
	// Line is the command that repeats the study.
	Line string
	// Outcome is that of the whole study, perhaps partial. It is nil if only a shard was played.
	Outcome *study.Outcome
	// Experiments can play the games of Results again. It is nil for a search, and if another build
	// played those games.
	Experiments []*sim.Experiment
	// Part is the result of a shard that was played to its end, or nil.
	Part *ShardResult
}

// Play plays a study, or a shard of it, until it is done or the context ends.
func Play(ctx context.Context, opened *study.Study, options Options) (*Played, error) {
	kind, sharded := opened.Spec().Kind, options.Shard != Shard{}
	if sharded && kind.Adaptive() {
		return nil, fault.Usagef("%s chooses its games as it goes, so it cannot be split into shards; "+
			"it can resume with --checkpoint", kind)
	}
	runner := &Runner{Jobs: options.Jobs, Shard: Whole, KeepRows: options.Rows, Progress: options.Progress}
	if sharded {
		runner.Shard = options.Shard
	}
	if options.Checkpoint != "" {
		checkpoint, err := OpenCheckpoint(options.Checkpoint, runner.Shard)
		if err != nil {
			return nil, err
		}
		runner.Checkpoint = checkpoint
	}
	played := &Played{Runner: runner, Line: opened.Spec().Command()}
	err := played.play(ctx, opened, sharded)
	if err != nil {
		return nil, errors.Join(err, played.Close())
	}
	return played, nil
}

func (p *Played) play(ctx context.Context, opened *study.Study, sharded bool) error {
	manifest, err := p.manifest(ctx, opened, sharded)
	if err != nil {
		return err
	}
	if manifest.Kind.Adaptive() {
		p.Outcome, err = opened.Run(ctx, p.Runner)
		return err
	}
	err = p.playPlan(ctx, opened)
	if err != nil {
		return err
	}
	if !sharded {
		p.Outcome, err = study.Analyse(manifest.Kind, manifest.Settings, p.Results)
	} else if p.Complete() {
		p.Part = NewPart(*manifest, p.Shard, p.Results)
	}
	return err
}

// manifest describes the study, as its checkpoint does if it has one. The experiments are left
// out unless the results will be stored.
func (p *Played) manifest(ctx context.Context, opened *study.Study, sharded bool) (*Manifest, error) {
	if p.Checkpoint == nil && !sharded {
		plan, err := opened.Plan(ctx)
		if err != nil {
			return nil, err
		}
		return &Manifest{Kind: opened.Spec().Kind, Settings: plan.Settings}, nil
	}
	if p.Checkpoint != nil && opened.Trains() {
		err := p.Checkpoint.refuseIfRandom()
		if err != nil {
			return nil, err
		}
	}
	manifest, err := NewManifest(ctx, opened)
	if err != nil || p.Checkpoint == nil {
		return manifest, err
	}
	err = p.Checkpoint.Adopt(manifest, p.KeepRows)
	return p.Checkpoint.manifest, err
}

func (p *Played) playPlan(ctx context.Context, opened *study.Study) error {
	if p.outdated() {
		for _, described := range p.Checkpoint.manifest.Experiments {
			_, _, err := p.resume(described)
			if err != nil {
				return err
			}
		}
		return nil
	}
	plan, err := opened.Plan(ctx)
	if err != nil {
		return err
	}
	err = p.RunAll(ctx, plan.Experiments)
	if !p.outdated() {
		p.Experiments = plan.Experiments
	}
	return err
}

// Stuck says why an unfinished checkpoint cannot go on, or returns nil if it can.
func (p *Played) Stuck() error {
	if !p.outdated() || p.Complete() {
		return nil
	}
	games := 0
	for _, result := range p.Results {
		games += result.Played * result.Plan.GamesPerDeal()
	}
	return &fault.Error{
		Message: fmt.Sprintf("the checkpoint in %s holds %s, and cannot go on: another build of houserules began it, "+
			"and this one would play other games", p.Checkpoint.folder, text.Counted(games, "game")),
		Hint: "Finish it with that build, or name another folder to start again.",
	}
}

// Close lets go of the rows and the checkpoint.
func (p *Played) Close() error {
	err := p.Runner.Close()
	if p.Checkpoint != nil {
		err = errors.Join(err, p.Checkpoint.Close())
	}
	return err
}
