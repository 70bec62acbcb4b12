package script

import (
	"fmt"
	"strings"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// If each player in turn buries a card in secret, everyone may see each card leave its hand. If a hidden
// traitor buries one, the same sight would name the traitor. So the moves that follow a secret pick of a card
// are hidden, unless they prove to be the same in games that a seat cannot tell apart without them.

// secretPick is a decision, in the random game with a seed, at which a card was picked in secret.
type secretPick struct {
	seed     uint64
	decision int
}

// findPlainRoutes sets [table.SecretEffects].PlainRoutes for the blocks in which a card is picked.
func (s *secretSurvey) findPlainRoutes() {
	var plain []fault.Location
	for block := range s.picks {
		if len(s.effectsOf(block).Sizes) == 0 && s.hasPlainRoutes(block) {
			plain = append(plain, block)
		}
	}
	// These are set last, so that no result depends on the order of the blocks.
	for _, block := range plain {
		s.effects[block].PlainRoutes = true
	}
}

// hasPlainRoutes compares some games with look-alikes, each at a seat's next decision after a pick.
// It reports whether it found any look-alike, and all had the same routes.
func (s *secretSurvey) hasPlainRoutes(block fault.Location) (plain bool) {
	const mostTries, mostDecisions = 64, 2000
	lookAlikes, err := infoset.NewLookAlikes(s, infoset.Filter{})
	if err != nil {
		return false
	}
	var stream table.Stream
	picks := s.picks[block]
	for try, decisions := 0, 0; try < mostTries && decisions < mostDecisions; try++ {
		pick, seat := picks[stream.Below(len(picks))], try%s.Definition().Players
		decisions += pick.decision
		afterPick := func(m *match.Match) bool { return m.Decisions > pick.decision }
		found, err := lookAlikes.Compare(pick.seed, seat, randomChoices(pick.seed), afterPick, s.routesOf(block))
		if err != nil || found == nil {
			continue
		}
		if found.Actual != found.LookAlike {
			return false
		}
		plain = true
	}
	return plain
}

// routesOf returns a probe that lists who chooses in secret, and which places are involved, from each start of
// a block until another begins or the step ends.
func (s *secretSurvey) routesOf(block fault.Location) infoset.Probe {
	return func(m *match.Match, _ int) func(*match.Decision) (string, error) {
		var routes strings.Builder
		m.Observe(match.Observer{
			StepBegan: func(*match.Match) { s.block = fault.Location{} },
			Chose: func(m *match.Match, d *match.Decision, choice match.Choice) {
				if s.block == block && d.Secrecy == match.Secret {
					routes.WriteString(routeOfChoice(m.Table, d, choice))
				}
			},
			Changed: func(m *match.Match, event table.Event) {
				if s.block == block {
					routes.WriteString(routeOfEvent(m.Table, event))
				}
			},
		})
		return func(*match.Decision) (string, error) { return routes.String(), nil }
	}
}

func routeOfChoice(t *table.Table, d *match.Decision, choice match.Choice) string {
	if choice < 0 || !d.PicksOneCardOfPile() {
		return fmt.Sprintln("choice", d.Seat)
	}
	_, values := d.Values(nil, choice)
	return fmt.Sprintln("pick", d.Seat, placeOfValue(t, values[0]))
}

func routeOfEvent(t *table.Table, event table.Event) string {
	switch event.Kind {
	case table.Moved:
		return fmt.Sprintln(event.Kind, event.From, event.To)
	case table.Shown, table.Shuffled, table.Reversed:
		return fmt.Sprintln(event.Kind, placeOfValue(t, event.Subject), event.Audience)
	default:
		return ""
	}
}

// placeOfValue returns the place of a card or a pile.
func placeOfValue(t *table.Table, value table.Value) table.Place {
	if value.Kind == table.KindCard {
		return t.PlaceOf(table.Card(value.ID()))
	}
	return table.InPile(table.Pile(value.ID()))
}
