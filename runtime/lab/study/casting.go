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

// casting supplies the bots of a study that must first be trained.
//
// A study is laid out twice. The first time, random players stand in for those bots, so that
// mistakes are refused at once, and the casting notes each part that has been asked for. Then it
// trains the learners, and the second layout gets the real bots.
type casting struct {
	trainer lineup.Trainer
	asked   []part
	trained bool
	// screened holds the rule sets to which no learner is to adapt.
	screened map[*script.Game]bool

	schools map[schoolKey]*school
}

// part is a bot that must be trained, at one rule set.
type part struct {
	name lineup.Learned
	// base is where the learners start from nothing, and game what they then adapt to.
	base, game *script.Game
}

// school holds the learners that start from one base with one budget.
type school struct {
	base   *script.Game
	budget int
	// trained holds them as they left the base, and adapted after each rule set, by its fingerprint.
	trained []*learn.Policy
	adapted map[string][]*learn.Policy
	// trials holds what was found out about them, for "auto" under true and "learned" under false.
	trials map[bool]*trials
}

type schoolKey struct {
	base   *script.Game
	budget int
}

func (p part) schoolKey() schoolKey { return schoolKey{p.base, p.name.Budget} }

// cast puts the bot for a part into an arm's description, and returns it.
func (c *casting) cast(wanted part, arm *sim.Arm) (bot.Kind, error) {
	if !c.trained {
		c.asked = append(c.asked, wanted)
		return bot.Kind{Name: wanted.name.String(), New: bot.Random.New}, nil
	}
	school := c.schools[wanted.schoolKey()]
	found := school.trials[wanted.name.Auto]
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
	policies, isAdapted := school.adapted[wanted.game.Fingerprint()]
	if !isAdapted {
		policies = school.adapted[wanted.base.Fingerprint()]
	}
	changes, isNamed := changesOfBase(wanted.base, wanted.game)
	if !isAdapted || !isNamed {
		arm.Rules.Opener = sim.NoOpener
	}
	arm.Unadapted = arm.Unadapted || !isAdapted
	arm.Training += digestOf(policies)
	return learnersKind(lineup.Learned{Budget: school.budget, Seed: c.trainer.Seed, Base: changes}, policies), nil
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

// train readies the bots for every part that has been asked for since it was last called.
func (c *casting) train(ctx context.Context) error {
	var schools []*school
	waiting := map[*school][]*script.Game{}
	for _, wanted := range c.asked {
		school, err := c.schoolFor(ctx, wanted)
		if err != nil {
			return err
		}
		if school.trials[wanted.name.Auto].Winner != "" || c.screened[wanted.game] {
			continue
		}
		if waiting[school] == nil {
			schools = append(schools, school)
		}
		waiting[school] = append(waiting[school], wanted.game)
	}
	for _, school := range schools {
		if err := c.adapt(ctx, school, waiting[school]...); err != nil {
			return err
		}
	}
	c.asked, c.trained = nil, true
	return nil
}

// schoolFor returns the learners of a part's base, once they have been trained and tried.
func (c *casting) schoolFor(ctx context.Context, wanted part) (*school, error) {
	found := c.schools[wanted.schoolKey()]
	if found == nil {
		trained, err := c.trainer.Train(ctx, wanted.base, wanted.name.Budget)
		if err != nil {
			return nil, err
		}
		found = &school{
			base: wanted.base, budget: wanted.name.Budget, trained: trained,
			adapted: map[string][]*learn.Policy{}, trials: map[bool]*trials{},
		}
		c.schools[wanted.schoolKey()] = found
	}
	// The base gets the same further training as every other rule set, or the two would differ by that.
	err := c.adapt(ctx, found, found.base)
	if err != nil || found.trials[wanted.name.Auto] != nil {
		return found, err
	}
	tried, err := tryLearners(ctx, &c.trainer, found, wanted.name.Auto)
	found.trials[wanted.name.Auto] = tried
	return found, err
}

// adapt adapts a school's learners to those of some rule sets that they have not met.
func (c *casting) adapt(ctx context.Context, s *school, games ...*script.Game) error {
	var unmet []*script.Game
	listed := map[string]bool{}
	for _, game := range games {
		fingerprint := game.Fingerprint()
		if s.adapted[fingerprint] == nil && !listed[fingerprint] {
			unmet, listed[fingerprint] = append(unmet, game), true
		}
	}
	if len(unmet) == 0 {
		return nil
	}
	adapted, err := c.trainer.Adapt(ctx, s.trained, s.budget, unmet...)
	if err != nil {
		return err
	}
	for index, game := range unmet {
		s.adapted[game.Fingerprint()] = adapted[index]
	}
	return nil
}
