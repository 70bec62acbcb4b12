package study

import (
	"cmp"
	"context"
	"slices"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// thinkingShare divides the default number of games of a study whose bots are slow.
const thinkingShare = 20

// arm seats some bots at a rule set. No names means auto.
func (s *Study) arm(ctx context.Context, name string, game *script.Game, bots []string) (sim.Arm, error) {
	players := game.Definition().Players
	if len(bots) > players {
		return sim.Arm{}, fault.Usagef("--bots names %d bots, but there are only %s; ask for more with -p",
			len(bots), text.Counted(players, "seat"))
	}
	return s.armOfAny(ctx, name, game, bots)
}

// armOfAny is like arm, but takes any number of bots.
func (s *Study) armOfAny(ctx context.Context, name string, game *script.Game, bots []string) (sim.Arm, error) {
	arm := sim.Arm{Name: name, Game: game, Rules: describe(game)}
	arm.Rules.Opener = s.opener(game)
	reader := lineup.Reader{Game: game, Trained: func(learned lineup.Learned) (bot.Kind, error) {
		kind, err := s.trainedBot(ctx, learned, game, &arm)
		if learned.Auto && slices.Contains(bots, kind.Name) && kind.Name != lineup.Auto {
			kind.Name = lineup.ChosenPrefix + kind.Name
		}
		return kind, err
	}}
	var err error
	if len(bots) == 0 {
		arm.Bots = make([]bot.Kind, 1)
		arm.Bots[0], err = reader.Trained(lineup.Learned{Auto: true, Budget: 1})
	} else {
		arm.Bots, err = reader.Parse(bots)
	}
	s.ruleSets.botFiles = s.ruleSets.botFiles.Merge(reader.Files)
	for _, kind := range arm.Bots {
		for path := range kind.Files {
			s.ruleSets.addInput(path)
		}
	}
	return arm, err
}

// opener says how a reader can open a game of a rule set.
func (s *Study) opener(game *script.Game) sim.Opener {
	isInForce := s.spec.Kind == KindSim || game != s.ruleSets.base
	if s.env.Resume != nil || s.env.Opener == sim.AtPrompt && !isInForce {
		return sim.NoOpener
	}
	return s.env.Opener
}

// trainedBot returns a bot that must be trained, for an arm of a rule set.
func (s *Study) trainedBot(
	ctx context.Context, name lineup.Learned, game *script.Game, arm *sim.Arm,
) (bot.Kind, error) {
	if name.Learner > 0 {
		return s.supply.trainer.OnFirstUse(ctx, game, name), nil
	}
	wanted := botRequest{name: name, base: s.ruleSets.base, game: game}
	switch {
	case s.spec.Origin != nil:
		origin, err := s.ruleSets.candidate(*s.spec.Origin)
		if err != nil {
			return bot.Kind{}, err
		}
		wanted.base = origin
	case s.spec.Kind == KindSim: // Each number of players is a game of its own.
		wanted.base = game
	}
	return s.supply.kindFor(wanted, arm)
}

// games returns the number of games that each rule set plays, when an arm's bots play them.
func (s *Study) games(arm sim.Arm) int {
	isSlow := func(kind bot.Kind) bool { return kind.Name != bot.Random.Name && len(kind.Learners) == 0 }
	slowness := 1
	switch {
	case s.spec.Kind == KindSkill:
	case arm.Slowness > 0 && (len(arm.Bots) == 1 || s.spec.Kind == KindSim):
		slowness = arm.Slowness
	case s.spec.Kind != KindSim && slices.ContainsFunc(arm.Bots, isSlow):
		slowness = thinkingShare
	}
	usual := cmp.Or(s.spec.DefaultGames, s.spec.Kind.DefaultGames())
	return cmp.Or(s.spec.Games, usual/slowness*s.spec.effort())
}

// adaptArms returns some arms with their learners adapted to their own rule sets. Until then, those
// of an arm that was made after the study was planned are the base's.
func (s *Study) adaptArms(ctx context.Context, arms []sim.Arm) ([]sim.Arm, error) {
	reseat := func() (seated []sim.Arm, err error) {
		for _, arm := range arms {
			again, err := s.arm(ctx, arm.Name, arm.Game.(*script.Game), s.spec.Bots)
			if err != nil {
				return nil, err
			}
			seated = append(seated, again)
		}
		return seated, nil
	}
	s.supply.trained = false
	_, err := reseat()
	if err == nil {
		err = s.supply.train(ctx)
	}
	s.supply.trained = true
	if err != nil {
		return nil, err
	}
	return reseat()
}
