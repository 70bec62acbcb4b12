package script

import (
	"maps"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// A secret block that draws a card on one choice and none on another would give the choice away by the
// sizes of the piles. To hide the sizes only when a card moves would do so too. So the table must know
// beforehand what each block may do, and that is found by playing some random games.

// secretSurvey gathers the effects of secret blocks, by where each is written.
type secretSurvey struct {
	effects map[fault.Location]*table.SecretEffects
	// firstRuns holds what a block did when it first began with some sizes of the piles.
	firstRuns map[blockStart]map[string]traffic
	runs      int
	// before is the table as the running block began.
	before *table.Table
}

type blockStart struct {
	block fault.Location
	sizes table.Digest
}

// traffic counts the cards that the piles of one name have gained and lost.
type traffic struct{ gained, lost int }

// surveySecrets plays the same random games each time. It plays each step with a secret block several times.
func (g *Game) surveySecrets() map[fault.Location]*table.SecretEffects {
	const mostGames, mostSteps, repeats = 200, 5000, 7
	rules, err := g.Rules()
	if err != nil {
		return nil // The real game reports any fault.
	}
	s := &secretSurvey{
		effects: map[fault.Location]*table.SecretEffects{}, firstRuns: map[blockStart]map[string]traffic{},
		before: rules.Unplayed().Clone(),
	}
	rules.survey = s
	var stream table.Stream
	var start match.Position
	m := match.New(rules)
	m.Quiet = true
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, d *match.Decision) (match.Choice, error) {
		return d.Draw(&stream), nil
	}))
	for games, steps := 0, 0; games < mostGames && steps < mostSteps; games++ {
		m.Begin(stream.Next(), 0)
		for err = nil; err == nil && !m.Over() && steps < mostSteps; steps++ {
			m.Save(&start)
			runs := s.runs
			err = m.PlayStep()
			for repeat := 0; repeat < repeats && s.runs > runs; repeat++ {
				m.Restore(&start)
				m.Table.Reseed(stream.Next())
				err = m.PlayStep()
				steps++
			}
		}
	}
	return s.effects
}

func (s *secretSurvey) begin(t *table.Table) { s.before.CopyFrom(t) }

// end compares a run of a block with the first one that began alike.
func (s *secretSurvey) end(t *table.Table, block fault.Location) {
	s.runs++
	start, run := blockStart{block: block}, map[string]traffic{}
	add := func(name string, before, after int) {
		if before != after {
			run[name] = traffic{run[name].gained + max(after-before, 0), run[name].lost + max(before-after, 0)}
		}
	}
	for pile := range table.Pile(t.PileCount()) {
		name, before := t.Spec(pile).Name, 0
		if int(pile) < s.before.PileCount() {
			before = s.before.Len(pile)
			start.sizes.Add(uint64(before))
			if s.before.OwnerOf(pile) != t.OwnerOf(pile) {
				include(&s.effectsOf(block).Owners, name)
			}
		}
		add(name, before, t.Len(pile))
	}
	add(table.GridCards, cardsOnHiddenGrids(s.before), cardsOnHiddenGrids(t))
	first, met := s.firstRuns[start]
	if !met {
		s.firstRuns[start] = run
		return
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(first)), slices.Collect(maps.Keys(run))) {
		if first[name] != run[name] {
			include(&s.effectsOf(block).Sizes, name)
		}
	}
}

func (s *secretSurvey) effectsOf(block fault.Location) *table.SecretEffects {
	if s.effects[block] == nil {
		s.effects[block] = &table.SecretEffects{}
	}
	return s.effects[block]
}

func include(names *[]string, name string) {
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
}

func cardsOnHiddenGrids(t *table.Table) (count int) {
	for card := range t.CardsOnGrids {
		space, _ := t.PlaceOf(card).Space()
		if t.Layout.Grids[space.Grid()].Visible != table.Everyone {
			count++
		}
	}
	return count
}
