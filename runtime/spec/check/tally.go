package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// tally is what some games showed.
type tally struct {
	games       int
	occurrences []*occurrence
	usage
}

// occurrence is one fault, and the games that had it.
type occurrence struct {
	kind Kind
	// key is the same for the same fault in any game.
	key     string
	message string
	games   int
	sets    []string
	// set and shortest are the shortest game that shows it. shortest is nil if set would not load.
	set      *ruleSet
	shortest *game
	variety  int
}

func newTally() *tally { return &tally{usage: newUsage()} }

func errorOccurrence(err error, set *ruleSet, played *game) *occurrence {
	s := &occurrence{kind: ScriptError, key: err.Error(), message: err.Error(), set: set, shortest: played}
	var placed *fault.Error
	if errors.As(err, &placed) {
		s.key = cmp.Or(placed.String(), placed.Message)
	}
	switch {
	case errors.Is(err, match.ErrNoOption):
		s.kind = NoOption
	case errors.Is(err, script.ErrInvariant):
		s.kind = Invariant
	case errors.Is(err, errReplay):
		s.kind = ReplayDiffers
	}
	return s
}

// noteGame notes how one game came out.
func (t *tally) noteGame(set *ruleSet, played *game, m *match.Match, err error) {
	if m.Ending >= 0 {
		t.endings[m.Definition().Endings[m.Ending].Name] = true
	}
	s := &occurrence{set: set, shortest: played}
	switch {
	case err != nil:
		s = errorOccurrence(err, set, played)
	case m.Ending == match.Unfinished:
		s.kind, s.variety = NeverEnds, played.variety()
		s.message = fmt.Sprintf("the game had not ended after the limit of %d turns\n"+
			"  Add an ending, or raise the limit with --max-turns.", m.Definition().MaxTurns)
	case m.Definition().Endings[m.Ending].Limit:
		s.kind, s.key, s.variety = Limit, m.Definition().Endings[m.Ending].Name, played.variety()
		s.message = fmt.Sprintf("the game ended only by the limit %q", s.key)
	default:
		return
	}
	s.games = 1
	t.add(s)
}

func (t *tally) add(s *occurrence) {
	if s.sets == nil {
		s.sets = []string{s.set.name}
	}
	same := func(other *occurrence) bool { return other.kind == s.kind && other.key == s.key }
	index := slices.IndexFunc(t.occurrences, same)
	if index < 0 {
		t.occurrences = append(t.occurrences, s)
		return
	}
	known := t.occurrences[index]
	games, sets := known.games+s.games, known.sets
	for _, name := range s.sets {
		if !slices.Contains(sets, name) {
			sets = append(sets, name)
		}
	}
	if s.shorterThan(known) {
		*known = *s
	}
	known.games, known.sets = games, sets
}

func (t *tally) hasError() bool {
	return slices.ContainsFunc(t.occurrences, func(s *occurrence) bool { return !s.kind.Warning() })
}

func (s *occurrence) shorterThan(other *occurrence) bool {
	a, b := s.shortest, other.shortest
	return a != nil && b != nil && cmp.Or(a.turns-b.turns, s.variety-other.variety, len(a.choices)-len(b.choices)) < 0
}

func (t *tally) merge(other *tally) {
	t.games += other.games
	for _, s := range other.occurrences {
		t.add(s)
	}
	maps.Copy(t.endings, other.endings)
	for name, taken := range other.offers {
		t.offers[name] = t.offers[name] || taken
	}
	for name, use := range other.cards {
		t.cards[name] |= use
	}
	for file, lines := range other.lines {
		for line, reached := range lines {
			if reached {
				t.reach(file, line)
			}
		}
	}
}

// usage is what play has reached, by name, since layouts differ between rule sets.
type usage struct {
	endings map[string]bool
	// offers holds the name of each offer made, and whether it was ever taken.
	offers map[string]bool
	cards  map[string]cardUse
	lines  map[string][]bool
}

// cardUse is a set of things that have happened to a card.
type cardUse uint8

const (
	moved cardUse = 1 << iota
	// displayed: it came into everyone's sight.
	displayed
	// offered: it was a candidate, legal or not.
	offered
	chosen
)

func newUsage() usage {
	return usage{
		endings: map[string]bool{}, offers: map[string]bool{}, cards: map[string]cardUse{}, lines: map[string][]bool{},
	}
}

func (u *usage) reach(file string, line int) {
	lines := u.lines[file]
	if line >= len(lines) {
		lines = append(lines, make([]bool, line+1)...)
		u.lines[file] = lines
	}
	lines[line] = true
}

func (u *usage) observer(unplayed *table.Table) match.Observer {
	uses := make([]cardUse, len(unplayed.Layout.Faces))
	note := func(value table.Value, use cardUse) {
		if value.Kind != table.KindCard {
			return
		}
		if face := unplayed.Layout.CardFaces[value.ID()]; uses[face]&use == 0 {
			uses[face] |= use
			u.cards[unplayed.Layout.Faces[face].Name] |= use
		}
	}
	return match.Observer{
		Chose: func(_ *match.Match, decision *match.Decision, choice match.Choice) {
			for index, offer := range decision.Offers {
				u.offers[offer.Name] = u.offers[offer.Name] || choice >= 0 && decision.Candidate(choice).Offer == index
				for part, size := range offer.Sizes[:offer.Parts] {
					for item := range size {
						note(decision.Source.Value(index, part, item), offered)
					}
				}
			}
			if choice >= 0 {
				_, values := decision.Values(nil, choice)
				for _, value := range values {
					note(value, chosen)
				}
			}
		},
		Changed: func(m *match.Match, event table.Event) {
			if event.Kind == table.Moved {
				note(event.Subject, moved)
			}
			if event.Kind == table.Shown || event.Kind == table.Moved && inPlainSight(m.Table, event.To) {
				note(event.Subject, displayed)
			}
		},
	}
}

func inPlainSight(t *table.Table, place table.Place) bool {
	pile, inPile := place.Pile()
	return !inPile || t.Spec(pile).Visible == table.Everyone
}
