package study

import (
	"cmp"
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

// arm seats some bots at a rule set.
func (s *Study) arm(name string, game *script.Game, bots []string) (sim.Arm, error) {
	players := game.Definition().Players
	if len(bots) > players {
		return sim.Arm{}, fault.Usagef("--bots names %d bots, but there are only %s; ask for more with -p",
			len(bots), text.Counted(players, "seat"))
	}
	return s.armOfAny(name, game, bots)
}

// armOfAny is like arm, but takes any number of bots.
func (s *Study) armOfAny(name string, game *script.Game, bots []string) (sim.Arm, error) {
	reader := lineup.Reader{Game: game}
	kinds, err := reader.Parse(bots)
	if err != nil {
		return sim.Arm{}, err
	}
	s.ruleSets.botFiles = s.ruleSets.botFiles.Merge(reader.Files)
	for _, kind := range kinds {
		for path := range kind.Files {
			s.ruleSets.addInput(path)
		}
	}
	return sim.Arm{Name: name, Game: game, Rules: describe(game), Bots: kinds}, nil
}

// games returns the number of games that each rule set plays, when an arm's bots play them.
func (s *Study) games(arm sim.Arm) int {
	usual := s.spec.Kind.DefaultGames()
	thinks := slices.ContainsFunc(arm.Bots, func(kind bot.Kind) bool { return kind.Name != bot.Random.Name })
	if thinks && s.spec.Kind != KindSim && s.spec.Kind != KindSkill {
		usual /= thinkingShare
	}
	return cmp.Or(s.spec.Games, usual)
}
