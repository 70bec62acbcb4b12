package study

import (
	"context"
	"slices"
	"strings"

	"houserules/runtime/bot"
	"houserules/runtime/fault"
	"houserules/runtime/match"
	"houserules/runtime/sim"
)

const (
	// MostUnaskedCards is how many cards an [Impact] tries unless it is told to try them all.
	MostUnaskedCards = 24
	surveyedGames    = 40
	// surveyedBotGames is small, as bots may be slow. They reach options that random play does not.
	surveyedBotGames = 4
)

// Survey lists what a game offers, from a few games that are the same on every machine.
type Survey struct {
	// Offers and Cards name those that a seat could choose among others. Offers includes those
	// that were never legal.
	Offers, Cards []string
	// names has those that were no choice too.
	names []string
}

// NewSurvey plays the games.
func NewSurvey(ctx context.Context, base sim.Arm, seed uint64) (*Survey, error) {
	random, survey := base, &Survey{}
	random.Bots = nil
	for _, experiment := range []*sim.Experiment{{Arms: []sim.Arm{random}, Games: surveyedGames}, {Arms: []sim.Arm{base}, Games: surveyedBotGames}} {
		experiment.Seed, experiment.Gauge, experiment.Sample = seed, sim.NewDetail, experiment.Games
		result, err := sim.Pool{Jobs: 1}.Run(ctx, experiment)
		if err != nil {
			return nil, err
		}
		survey.add(result)
	}
	for _, list := range []*[]string{&survey.Offers, &survey.Cards, &survey.names} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return survey, nil
}

func (s *Survey) add(result *sim.Result) {
	for _, decision := range result.Measures(0, sim.OptionsIn("")) {
		offers := strings.Split(decision.Name, ", ")
		if s.names = append(s.names, offers...); len(offers) > 1 {
			s.Offers = append(s.Offers, offers...)
		}
	}
	for _, taken := range result.Measures(0, sim.Taken("")) {
		if taken.Name != match.PassLabel && result.Figure(0, taken).Mean < 1 {
			s.Offers = append(s.Offers, taken.Name)
		}
	}
	for _, taken := range result.Measures(0, sim.CardTaken("", "")) {
		s.Cards, s.names = append(s.Cards, taken.Value), append(s.names, taken.Value)
	}
	s.names = append(s.names, match.PassLabel)
}

// Subjects returns every offer, and every card if they are few or all are wanted. It also counts
// the cards that it left out.
func (s *Survey) Subjects(allCards bool) (subjects []bot.Pattern, cardsLeftOut int) {
	for _, offer := range s.Offers {
		subjects = append(subjects, bot.OfferPattern(offer))
	}
	if len(s.Cards) > MostUnaskedCards && !allCards && len(subjects) > 0 {
		return subjects, len(s.Cards)
	}
	for _, card := range s.Cards {
		subjects = append(subjects, bot.CardPattern(card))
	}
	return subjects, 0
}

// Parse reads subjects as [bot.ParsePattern] does. It refuses a bare name that looks misspelt;
// one that the survey merely never met may be rare, and is kept.
func (s *Survey) Parse(texts []string) ([]bot.Pattern, error) {
	var subjects []bot.Pattern
	for _, text := range texts {
		subject, err := bot.ParsePattern(text)
		if err != nil {
			return nil, err
		}
		if bare := subject.String() == subject.Glob(); bare && !slices.ContainsFunc(s.names, subject.MatchesText) && fault.Nearest(text, s.names) != "" {
			return nil, fault.Usagef("no option or card was named %q. %s\nIf it is only rare, write offer=NAME or card=NAME.", text, fault.Choices(text, s.names))
		}
		if !slices.ContainsFunc(subjects, func(other bot.Pattern) bool { return other.String() == subject.String() }) {
			subjects = append(subjects, subject)
		}
	}
	return subjects, nil
}
