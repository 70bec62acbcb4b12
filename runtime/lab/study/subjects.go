package study

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

const (
	// MostUnaskedCards is how many cards an [Impact] tries unless it is told to try them all.
	MostUnaskedCards = 24
	surveyedGames    = 40
	// surveyedBotGames is small, as bots may be slow. They reach options that random play does not.
	surveyedBotGames = 4
)

// Subject is some options or cards that are forbidden together.
type Subject []bot.Pattern

// ParseSubjects reads subjects whose patterns are joined with +, and drops any that repeats.
func ParseSubjects(texts []string, game *script.Game) ([]Subject, error) {
	var subjects []Subject
	for _, text := range texts {
		var subject Subject
		for part := range strings.SplitSeq(text, "+") {
			pattern, err := lineup.ParsePattern(part, game)
			if err != nil {
				return nil, err
			}
			subject = append(subject, pattern)
		}
		if !slices.ContainsFunc(subjects, func(other Subject) bool { return other.String() == subject.String() }) {
			subjects = append(subjects, subject)
		}
	}
	return subjects, nil
}

func (s Subject) String() string {
	parts := make([]string, len(s))
	for i, pattern := range s {
		parts[i] = pattern.String()
	}
	return strings.Join(parts, "+")
}

func (s Subject) matches(t *table.Table, decision *match.Decision, choice match.Choice) bool {
	return slices.ContainsFunc(s, func(pattern bot.Pattern) bool { return pattern.Matches(t, decision, choice) })
}

func (s Subject) forbid(kind bot.Kind) bot.Kind {
	for _, pattern := range s {
		kind = kind.Restricted(bot.Restriction{Pattern: pattern})
	}
	return kind
}

// FindSubjects lists what a seat can choose among other things, from a few games that are the same
// on every machine: every offer, legal or not; every word in an option but a row's ends, if they
// are few; and every card, if they are few or all are wanted.
func (i *Impact) FindSubjects(ctx context.Context, allCards bool) error {
	random := i.Base
	random.Bots = nil
	offers, words, cards := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, experiment := range []*sim.Experiment{{Arms: []sim.Arm{random}, Games: surveyedGames}, {Arms: []sim.Arm{i.Base}, Games: surveyedBotGames}} {
		experiment.Seed, experiment.Gauge, experiment.Sample = i.Seed, sim.NewDetail, experiment.Games
		result, err := sim.Pool{Jobs: 1}.Run(ctx, experiment)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if result.Finished(0) == 0 && result.Fault() != nil {
			return result.Fault()
		}
		noteChoices(result, offers, cards)
		for _, taken := range result.Measures(0, sim.WordTaken("", "")) {
			if result.Figure(0, taken).Mean < 1 && taken.Value != "left" && taken.Value != "right" {
				words[taken.Value] = true
			}
		}
	}
	for _, offer := range slices.Sorted(maps.Keys(offers)) {
		i.Subjects = append(i.Subjects, Subject{bot.OfferPattern(offer)})
	}
	for _, word := range slices.Sorted(maps.Keys(words)) {
		if pattern, err := bot.ParsePattern(word); err == nil && !offers[word] && len(words) <= MostUnaskedCards {
			i.Subjects = append(i.Subjects, Subject{pattern})
		}
	}
	if len(cards) > MostUnaskedCards && !allCards && len(offers) > 0 {
		i.CardsLeftOut = len(cards)
		return nil
	}
	for _, card := range slices.Sorted(maps.Keys(cards)) {
		i.Subjects = append(i.Subjects, Subject{bot.CardPattern(card)})
	}
	return nil
}

func noteChoices(result *sim.Result, offers, cards map[string]bool) {
	for _, decision := range result.Measures(0, sim.OptionsIn("")) {
		for offer := range strings.SplitSeq(decision.Name, ", ") {
			if offer != decision.Name {
				offers[offer] = true
			}
		}
	}
	for _, taken := range result.Measures(0, sim.Taken(""), sim.CardTaken("", "")) {
		switch {
		case taken.Name == match.PassLabel || result.Figure(0, taken).Mean == 1:
		case taken.Value != "":
			cards[taken.Value] = true
		case taken.Name != "":
			offers[taken.Name] = true
		}
	}
}
