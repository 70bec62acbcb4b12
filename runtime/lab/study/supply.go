package study

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/rules/script"
)

// botSupply supplies the bots of a study that must first be trained.
//
// A study is laid out twice. The first time, random players stand in for those bots, so that
// mistakes are refused at once, and the supply notes each request. Then it
// trains the learners, and the second layout gets the real bots.
type botSupply struct {
	trainer lineup.Trainer
	asked   []botRequest
	trained bool
	// screened holds the rule sets to which no learner is to adapt.
	screened map[*script.Game]bool

	populations map[populationKey]*population
}

// botRequest is a bot that must be trained, at one rule set.
type botRequest struct {
	name lineup.Learned
	// base is where the learners start from nothing, and game what they then adapt to.
	base, game *script.Game
}

// population holds the learners that start from one base with one budget.
type population struct {
	base   *script.Game
	budget int
	// trained holds them as they left the base, and adapted after each rule set, by its fingerprint.
	trained []*learn.Policy
	adapted map[string][]*learn.Policy
	// trials holds what was found out about them, for "auto" under true and "learned" under false.
	trials map[bool]*trials
}

type populationKey struct {
	base   *script.Game
	budget int
}

func (r botRequest) populationKey() populationKey { return populationKey{r.base, r.name.Budget} }

// kindFor puts the bot for a request into an arm's description, and returns it.
func (b *botSupply) kindFor(wanted botRequest, arm *sim.Arm) (bot.Kind, error) {
	if !b.trained {
		b.asked = append(b.asked, wanted)
		return bot.Kind{Name: wanted.name.String(), New: bot.Random.New}, nil
	}
	own := b.populations[wanted.populationKey()]
	found := own.trials[wanted.name.Auto]
	for _, strength := range found.Strength {
		if !slices.Contains(arm.Strength, strength) {
			arm.Strength = append(arm.Strength, strength)
		}
	}
	if found.Winner != "" {
		arm.Slowness = found.Slowness
		kinds, err := lineup.Parse([]string{found.Winner}, wanted.game)
		if err != nil {
			return bot.Kind{}, err
		}
		return kinds[0], nil
	}
	policies, isAdapted := own.adapted[wanted.game.Fingerprint()]
	if !isAdapted {
		policies = own.adapted[wanted.base.Fingerprint()]
	}
	changes, isNamed := changesOfBase(wanted.base, wanted.game)
	if !isAdapted || !isNamed {
		arm.Rules.Opener = sim.NoOpener
	}
	arm.Unadapted = arm.Unadapted || !isAdapted
	arm.Training += digestOf(policies)
	return learnersKind(lineup.Learned{Budget: own.budget, Seed: b.trainer.Seed, Base: changes}, policies), nil
}

// changesOfBase says how a command can get from a rule set back to its base, if it can.
func changesOfBase(base, game *script.Game) (changes *lineup.Changes, ok bool) {
	if game.Fingerprint() == base.Fingerprint() {
		return nil, true
	}
	from := base.RuleSet()
	changes = &lineup.Changes{Variants: len(from.Variants), Sets: len(from.Sets), Edits: len(from.Edits)}
	name, ok := changes.Of(game.RuleSet())
	files := game.Snapshot().Files
	for path, data := range base.Snapshot().Files {
		own, isShared := files[path]
		ok = ok && (!isShared || bytes.Equal(own, data))
	}
	return changes, ok && name.Equal(from)
}

// learnersKind returns some learners as one kind of bot. The name says how they were trained.
func learnersKind(name lineup.Learned, policies []*learn.Policy) bot.Kind {
	kind := policies[0].Bot()
	kind.Name = lineup.Learned{Budget: name.Budget}.String()
	for index, policy := range policies {
		name.Learner = index + 1
		learner := policy.Bot()
		learner.Name = name.String()
		kind.Learners = append(kind.Learners, learner)
	}
	return kind
}

func digestOf(policies []*learn.Policy) string {
	var digests strings.Builder
	for _, policy := range policies {
		digests.WriteString(policy.Digest())
	}
	return digests.String()
}

// train readies the bots for every request made since it was last called.
func (b *botSupply) train(ctx context.Context) error {
	var populations []*population
	waiting := map[*population][]*script.Game{}
	for _, wanted := range b.asked {
		own, err := b.populationFor(ctx, wanted)
		if err != nil {
			return err
		}
		if own.trials[wanted.name.Auto].Winner != "" || b.screened[wanted.game] {
			continue
		}
		if waiting[own] == nil {
			populations = append(populations, own)
		}
		waiting[own] = append(waiting[own], wanted.game)
	}
	for _, own := range populations {
		err := b.adapt(ctx, own, waiting[own]...)
		if err != nil {
			return err
		}
	}
	b.asked, b.trained = nil, true
	return nil
}

// populationFor returns the learners of a request's base, once they have been trained and tried.
func (b *botSupply) populationFor(ctx context.Context, wanted botRequest) (*population, error) {
	found := b.populations[wanted.populationKey()]
	if found == nil {
		trained, err := b.trainer.Train(ctx, wanted.base, wanted.name.Budget)
		if err != nil {
			return nil, err
		}
		found = &population{
			base: wanted.base, budget: wanted.name.Budget, trained: trained,
			adapted: map[string][]*learn.Policy{}, trials: map[bool]*trials{},
		}
		b.populations[wanted.populationKey()] = found
	}
	// The base gets the same further training as every other rule set, or the two would differ by that.
	err := b.adapt(ctx, found, found.base)
	if err != nil || found.trials[wanted.name.Auto] != nil {
		return found, err
	}
	tried, err := tryLearners(ctx, &b.trainer, found, wanted.name.Auto)
	found.trials[wanted.name.Auto] = tried
	return found, err
}

// adapt adapts a population's learners to those of some rule sets that they have not met.
func (b *botSupply) adapt(ctx context.Context, p *population, games ...*script.Game) error {
	var unmet []*script.Game
	listed := map[string]bool{}
	for _, game := range games {
		fingerprint := game.Fingerprint()
		if p.adapted[fingerprint] == nil && !listed[fingerprint] {
			unmet, listed[fingerprint] = append(unmet, game), true
		}
	}
	if len(unmet) == 0 {
		return nil
	}
	adapted, err := b.trainer.Adapt(ctx, p.trained, p.budget, unmet...)
	if err != nil {
		return err
	}
	for index, game := range unmet {
		p.adapted[game.Fingerprint()] = adapted[index]
	}
	return nil
}
