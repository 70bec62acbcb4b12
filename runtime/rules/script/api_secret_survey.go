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
	*Game
	effects map[fault.Location]*table.SecretEffects
	// firstRuns holds what a block did when it first began with some sizes of the piles.
	firstRuns map[blockStart]map[string]traffic
	runs      int
	picks     map[fault.Location][]secretPick
	stream    table.Stream
	// block is the latest to begin, and before is the table as it did so.
	block  fault.Location
	before *table.Table
}

type blockStart struct {
	block fault.Location
	sizes table.Digest
}

// traffic counts the cards that the piles of one name have gained and lost.
type traffic struct{ gained, lost int }

// NewRules makes rules that report to the survey.
func (s *secretSurvey) NewRules() (match.Rules, error) {
	rules, err := s.Rules()
	if err != nil {
		return nil, err
	}
	rules.survey = s
	return rules, nil
}

// surveySecrets plays the same random games each time.
func (g *Game) surveySecrets() map[fault.Location]*table.SecretEffects {
	const mostGames, mostSteps = 200, 5000
	s := &secretSurvey{
		Game: g, effects: map[fault.Location]*table.SecretEffects{}, firstRuns: map[blockStart]map[string]traffic{},
		picks: map[fault.Location][]secretPick{}, before: g.Unplayed().Clone(),
	}
	rules, err := s.NewRules()
	if err != nil {
		return nil // The real game reports any fault.
	}
	m := match.New(rules)
	m.Quiet = true
	for seed, steps := uint64(0), 0; seed < mostGames && steps < mostSteps; seed++ {
		steps += s.play(m, seed, mostSteps-steps)
	}
	s.findPlainRoutes()
	return s.effects
}

// randomChoices returns a decider whose choices follow from a seed.
func randomChoices(seed uint64) match.Decider {
	stream := table.Stream(seed)
	return match.DeciderFunc(func(_ *match.Match, d *match.Decision) (match.Choice, error) {
		return d.Draw(&stream), nil
	})
}

// play plays one game for up to about so many steps, and returns how many it took. It plays each step that
// has a secret block several more times, with other choices and luck.
func (s *secretSurvey) play(m *match.Match, seed uint64, mostSteps int) (steps int) {
	const repeats = 7
	choices := randomChoices(seed)
	notePicks := match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if d.Secrecy == match.Secret && d.PicksOneCardOfPile() {
			s.picks[s.block] = append(s.picks[s.block], secretPick{seed, m.Decisions})
		}
		return choices.Decide(m, d)
	})
	var start, end match.Position
	var err error
	m.Begin(seed, 0)
	for ; err == nil && !m.Over() && steps < mostSteps; steps++ {
		m.Save(&start)
		m.SeatAll(notePicks)
		runs := s.runs
		err = m.PlayStep()
		if s.runs == runs {
			continue
		}
		m.Save(&end)
		m.SeatAll(randomChoices(s.stream.Next()))
		for range repeats {
			m.Restore(&start)
			m.Table.Reseed(s.stream.Next())
			_ = m.PlayStep() // The real game reports any fault.
		}
		steps += repeats
		m.Restore(&end)
	}
	return steps
}

func (s *secretSurvey) begin(t *table.Table, block fault.Location) {
	s.block = block
	if t.Watched() {
		t.ExpectEffects(s.effects[block])
	} else {
		s.before.CopyFrom(t)
	}
}

// end compares a run of a block with the first one that began alike.
func (s *secretSurvey) end(t *table.Table) {
	s.runs++
	block := s.block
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
