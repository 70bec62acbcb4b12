package session

import (
	"slices"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
)

// blindPicks leaves it to chance which card a person gets of those that they cannot see.
type blindPicks struct {
	// positions holds the numbers that stand for places in hidden hands under a rule set.
	positions infoset.Positions
	rules     *script.Game
}

// pick returns the option to take for the one that a viewer chose.
func (b *blindPicks) pick(game *timeline.Timeline, viewer int, option match.Option) (match.Option, error) {
	option = pickAmongAlike(game, viewer, option)
	if viewer == table.Omniscient {
		return option, nil
	}
	if b.rules != game.Game() {
		idle, err := game.Game().Rules()
		if err != nil {
			return option, err
		}
		b.positions, b.rules = infoset.FindPositions(idle), game.Game()
	}
	if len(b.positions) == 0 {
		return option, nil
	}
	options := game.Pending().Options
	err := game.Inspect(nil, func(_ *match.Match, decision *match.Decision) error {
		choice := b.positions.Blind(decision, option.Choice, blindStream(game))
		option = options[slices.IndexFunc(options, func(other match.Option) bool { return other.Choice == choice })]
		return nil
	})
	return option, err
}

// pickAmongAlike returns the option to take. Where the viewer cannot tell it from
// others that do differ, such as the cards in a rival's hand, chance picks among them.
func pickAmongAlike(game *timeline.Timeline, viewer int, option match.Option) match.Option {
	groupOf := func(viewer int) []match.Option {
		for _, group := range game.Pending().Alike(viewer) {
			if slices.Contains(match.Labels(group), option.Label) {
				return group
			}
		}
		return nil
	}
	alike := groupOf(viewer)
	if len(alike) <= len(groupOf(table.Omniscient)) {
		return option
	}
	return alike[blindStream(game).Below(len(alike))]
}

// blindStream is the same whenever the game stands where it does, so an undo brings no other card.
func blindStream(game *timeline.Timeline) *table.Stream {
	return new(table.Stream(table.Derive(game.Seed(), table.NameKey("blind pick")+uint64(game.Len()))))
}
