package lineup

import (
	"context"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"houserules/runtime/play/heap"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/progress"
)

// Trainer makes the learners of a study. Only Seed decides how each of them comes to play.
type Trainer struct {
	Seed uint64
	// Learners is how many to train, or 0 for [learn.Learners]. More begin with the same ones.
	Learners int
	// Jobs is the number of cores to use, or 0 for all.
	Jobs     int
	Cache    *learn.Cache
	Progress *progress.Bar
}

// task is the training of one learner on one rule set. It starts from nothing if from is nil.
type task struct {
	learner int
	game    *script.Game
	from    *learn.Policy
	// learnt is the result.
	learnt *learn.Policy
}

// Train teaches each learner a game from nothing, with some times the default budget.
func (t *Trainer) Train(ctx context.Context, game *script.Game, budget int) ([]*learn.Policy, error) {
	count := t.Learners
	if count == 0 {
		count = learn.Learners
	}
	tasks := make([]task, count)
	for learner := range tasks {
		tasks[learner] = task{learner: learner, game: game}
	}
	err := t.runAll(ctx, "Training "+text.Counted(count, "learner"), tasks, budget)
	return learnt(tasks), err
}

// Adapt returns, for each rule set, the learners after further training on it. A learner has the
// same luck under all of them, so it comes out the same under rule sets that play the same.
func (t *Trainer) Adapt(
	ctx context.Context, learners []*learn.Policy, budget int, ruleSets ...*script.Game,
) ([][]*learn.Policy, error) {
	var tasks []task
	for _, game := range ruleSets {
		for learner, policy := range learners {
			tasks = append(tasks, task{learner: learner, game: game, from: policy})
		}
	}
	err := t.runAll(ctx, "Adapting to "+text.Counted(len(ruleSets), "rule set"), tasks, budget)
	adapted := make([][]*learn.Policy, len(ruleSets))
	for index := range adapted {
		adapted[index] = learnt(tasks[index*len(learners):][:len(learners)])
	}
	return adapted, err
}

// One returns the one learner that a name picks out, as a study of the game would make it.
func (t *Trainer) One(ctx context.Context, game *script.Game, name Learned) (*learn.Policy, error) {
	base, err := name.base(game)
	if err != nil {
		return nil, err
	}
	own := *t
	if name.Learner > 0 {
		own.Seed = name.Seed
	}
	tasks := []task{{learner: max(name.Learner-1, 0), game: base}}
	err = own.runAll(ctx, "Training a bot", tasks, name.Budget)
	if err != nil {
		return nil, err
	}
	tasks[0] = task{learner: tasks[0].learner, game: game, from: tasks[0].learnt}
	err = own.runAll(ctx, "Adapting the bot", tasks, name.Budget)
	return tasks[0].learnt, err
}

func learnt(tasks []task) []*learn.Policy {
	policies := make([]*learn.Policy, len(tasks))
	for i := range tasks {
		policies[i] = tasks[i].learnt
	}
	return policies
}

// taskWork is a task's length on a progress bar.
const taskWork = 1000

// runAll runs some tasks side by side, which scales better than many jobs within one.
func (t *Trainer) runAll(ctx context.Context, title string, tasks []task, budget int) error {
	return heap.Share(t.Jobs, func(jobs int, _ func() bool) error {
		stage := t.Progress.Begin(title, len(tasks)*taskWork)
		defer stage.End()
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(jobs)
		for index := range tasks {
			// Processes that share a cache start at different tasks, and so share the work.
			next := &tasks[(index+os.Getpid())%len(tasks)]
			group.Go(func() error {
				return t.run(ctx, next, budget, (jobs+len(tasks)-1)/len(tasks), stage)
			})
		}
		return group.Wait()
	})
}

func (t *Trainer) run(ctx context.Context, next *task, budget, jobs int, stage *progress.Stage) (err error) {
	shown := 0
	defer func() { stage.Skip(taskWork - shown) }()
	training := learn.Training{Jobs: jobs, Progress: func(done, total int) {
		reached := max(min(done*taskWork/max(total, 1), taskWork), shown)
		stage.Advance(reached - shown)
		shown = reached
	}}
	ruleSet := next.game.Fingerprint() + strings.Join(next.game.Options().Limits.Args(), " ")
	seed := table.Derive(table.Derive(t.Seed, table.NameKey("learners")), uint64(next.learner))
	if next.from == nil {
		training.Seed, training.Decisions = seed, budget*learn.TrainDecisions
		next.learnt, err = t.Cache.Train(ctx, ruleSet, next.game, training)
	} else {
		training.Seed, training.Decisions = table.Derive(seed, table.NameKey("adapting")), budget*learn.AdaptDecisions
		next.learnt, err = t.Cache.Adapt(ctx, next.from, ruleSet, next.game, training)
	}
	if err != nil {
		return err
	}
	weights, err := next.learnt.MarshalBinary()
	heap.Exempt(next.learnt, len(weights))
	return err
}
