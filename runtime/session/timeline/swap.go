package timeline

import (
	"houserules/runtime/play/record"
	"houserules/runtime/rules/script"
)

// Swapped says what a change of rules did to the position.
type Swapped struct {
	Replay
	// Restarted reports that the components changed, so the game was played again from its start.
	Restarted bool
	// TableChanged reports that the table is not as it was.
	TableChanged bool
}

// Swap plays on under another rule set of the same game. If they have the
// same components, only the current turn is played again; otherwise the whole game is. Either
// stops at the first choice that is no longer legal. If it fails, nothing has changed.
func (s *Timeline) Swap(game *script.Game) (Swapped, error) {
	rules, err := game.Rules()
	if err != nil {
		return Swapped{}, err
	}
	next := newEngine(HeaderOf(game, s.header.Seed).Rules, rules)
	before := record.Summary(s.Match().Table)
	swapped := Swapped{Restarted: !s.Match().Table.Layout.Compatible(next.match.Table.Layout)}
	err = s.attempt(func() error {
		r := s.upTo(len(s.events), next)
		if swapped.Restarted {
			r = &run{script: withoutRuleChanges(s.events)}
			s.begin(next)
		}
		err := s.play(r)
		swapped.Replay = r.Replay
		return err
	})
	swapped.TableChanged = before != record.Summary(s.Match().Table)
	return swapped, err
}
