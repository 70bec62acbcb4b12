package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// leakDecisions is about how many decisions each block plays again in search of leaks. A short
// game therefore gets more tries than a long one.
const leakDecisions = 120

// leakSearch looks for what the rules tell a seat of things that it cannot see. It pairs a game
// with one that differs only in those, and compares the seat's log, options and picture.
type leakSearch struct {
	set        *ruleSet
	lookAlikes *infoset.LookAlikes
	// cardNames matches the name of any card, or is nil if there is none to match.
	cardNames *regexp.Regexp
	decisions int
}

// The beginnings of the lines that the search compares.
const (
	inLog     = "log: "
	inOptions = "options: "
	inPicture = "picture: "
)

// search tries one decision of a finished game, unless the block has had its share.
func (l *leakSearch) search(played *game, found *tally) (err error) {
	if l.decisions >= leakDecisions || len(played.choices) == 0 {
		return nil
	}
	if l.lookAlikes == nil {
		l.cardNames = cardNamePattern(l.set.game.Unplayed().Layout)
		l.lookAlikes, err = infoset.NewLookAlikes(l.set.game, infoset.Filter{Options: true, Text: l.withoutCardNames})
		if err != nil {
			return err
		}
	}
	stream := table.Stream(played.seed)
	target := stream.Below(min(len(played.choices), leakDecisions))
	l.decisions += len(played.choices)
	replay := match.DeciderFunc(func(m *match.Match, _ *match.Decision) (match.Choice, error) {
		return played.choices[m.Decisions], nil
	})
	evidence := *played
	stop := func(m *match.Match) bool {
		evidence.choices, evidence.turns = played.choices[:min(m.Decisions, len(played.choices))], m.Turns
		return m.Decisions >= target
	}
	seat := played.seats[target]
	comparison, err := l.lookAlikes.Compare(played.seed, seat, replay, stop, describeSeat)
	if comparison != nil && err == nil && comparison.Actual != comparison.LookAlike {
		found.add(l.occurrence(seat, comparison, &evidence))
	}
	return err
}

// cardNamePattern matches names as whole words. It leaves out numbers, which mostly mean something else.
func cardNamePattern(layout *table.Layout) *regexp.Regexp {
	var names []string
	for _, face := range layout.Faces {
		if strings.Trim(face.Name, "0123456789") != "" {
			names = append(names, regexp.QuoteMeta(face.Name))
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	pattern, err := regexp.Compile(`(^|[^\pL\pN])(?:` + strings.Join(names, "|") + `)($|[^\pL\pN])`)
	if err != nil || len(names) == 0 {
		return nil
	}
	return pattern
}

func (l *leakSearch) withoutCardNames(words string) string {
	if l.cardNames == nil {
		return words
	}
	return l.cardNames.ReplaceAllString(words, "${1}?${2}")
}

// describeSeat is a probe that lists, a line at a time, all that a person in a seat is shown.
func describeSeat(m *match.Match, seat int) func(*match.Decision) (string, error) {
	narrator := picture.NewNarrator(seat)
	var lines []string
	add := func(prefix string, added []string) {
		for _, line := range added {
			lines = append(lines, prefix+line)
		}
	}
	m.Observe(narrator.Observer())
	m.Observe(match.Observer{Asked: func(_ *match.Match, d *match.Decision) {
		if d.Seat == seat && !d.Empty() {
			add(inLog, narrator.Take())
			add(inOptions, []string{strings.Join(slices.Sorted(slices.Values(match.Labels(d.Labelled()))), "; ")})
		}
	}})
	return func(*match.Decision) (string, error) {
		drawn, err := m.Rules.(*script.Rules).Picture(m, seat)
		add(inPicture, strings.Split(drawn, "\n"))
		return strings.Join(lines, "\n"), err
	}
}

// occurrence reports the first line that differs. Options may depend on a secret by design, so they
// are an error only if they name a hidden card.
func (l *leakSearch) occurrence(seat int, comparison *infoset.Comparison, evidence *game) *occurrence {
	const longest = 160
	actual, other := firstDifference(comparison.Actual, comparison.LookAlike)
	where, actual, _ := strings.Cut(actual, ": ")
	_, other, _ = strings.Cut(other, ": ")
	s := &occurrence{kind: Leak, key: where, games: 1, set: l.set, shortest: evidence}
	hint := "If the player is meant to see a card, call card:reveal() or show_to first."
	if where+": " == inOptions && l.withoutCardNames(actual) != l.withoutCardNames(other) {
		s.kind, hint = PossibleLeak, "The options give it away. If they are meant to, show the player the card first."
	} else if where+": " == inLog {
		hint += ` Otherwise give game.announce the card, not its name: game.announce("%s draws %s.", player, card)`
	}
	s.message = fmt.Sprintf("a secret leaks to %s through the %s\n  In this game: %s\n"+
		"  If only secrets differ: %s\n  %s",
		table.SeatLabel(seat), where, text.Clip(actual, longest), text.Clip(other, longest), hint)
	return s
}

func firstDifference(a, b string) (inA, inB string) {
	linesA, linesB := strings.Split(a, "\n"), strings.Split(b, "\n")
	index := 0
	for index < min(len(linesA), len(linesB))-1 && linesA[index] == linesB[index] {
		index++
	}
	return linesA[index], linesB[index]
}
