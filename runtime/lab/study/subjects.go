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
	surveyedBotGames     = 4
	surveyedLearnerGames = 120
	// fewestChances is how often random play must take something, and never shun it, to show that it had to.
	fewestChances = 8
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
		subjects = appendSubject(subjects, subject)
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

// role is a card or a word in the options of one offer.
type role struct {
	offer, name string
	isWord      bool
}

func (r role) pattern() bot.Pattern {
	if r.isWord {
		return bot.WordPattern(r.name).Within(r.offer)
	}
	return bot.CardPattern(r.name).Within(r.offer)
}

// choices is what a seat could choose among other things, in a few games.
type choices struct {
	offers map[string]bool
	// roles lists the roles of each card or word, by its name in lower case, as patterns read it.
	roles map[string][]role
	// unavoidable holds what even random play always took. What only a better bot always takes is a
	// choice, and may be the strongest thing in the game.
	unavoidable map[sim.Measure]bool
}

// surveyChoices plays a few games that are the same on every machine.
func (i *Impact) surveyChoices(ctx context.Context) (*choices, error) {
	random := i.Base
	random.Bots = nil
	botGames := surveyedBotGames
	if i.Base.Training != "" {
		botGames = surveyedLearnerGames
	}
	found := &choices{map[string]bool{}, map[string][]role{}, map[sim.Measure]bool{}}
	for _, experiment := range []*sim.Experiment{
		{Arms: []sim.Arm{random}, Games: surveyedGames},
		{Arms: []sim.Arm{i.Base}, Games: botGames},
	} {
		experiment.Seed, experiment.Gauge, experiment.Sample = i.Seed, sim.NewDetail, experiment.Games
		result, err := sim.Pool{Jobs: 1}.Run(ctx, experiment)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return nil, err
		}
		if result.Finished(0) == 0 && result.Fault() != nil {
			return nil, result.Fault()
		}
		found.note(result)
	}
	return found, nil
}

func (c *choices) note(result *sim.Result) {
	for _, decision := range result.Measures(0, sim.OptionsIn("")) {
		for offer := range strings.SplitSeq(decision.Name, ", ") {
			if offer != decision.Name {
				c.offers[offer] = true
			}
		}
	}
	for _, taken := range result.Measures(0, sim.Taken(""), sim.CardTaken("", ""), sim.WordTaken("", "")) {
		found := role{taken.Name, taken.Value, taken.Like(sim.WordTaken("", ""))}
		key := strings.ToLower(found.name)
		atRandom := result.Plan.Arms[0].Bots[0] == bot.Random.Name
		always := result.Figure(0, taken).Mean == 1
		if atRandom && always && result.Chances(0, taken) >= fewestChances {
			c.unavoidable[taken] = true
		}
		switch {
		case taken.Name == match.PassLabel || always && (atRandom || c.unavoidable[taken]):
		case found.isWord && (found.name == "left" || found.name == "right" || strings.TrimSpace(found.name) == ""):
		case found.name != "" && !slices.Contains(c.roles[key], found):
			c.roles[key] = append(c.roles[key], found)
		case found.name == "" && found.offer != "":
			c.offers[found.offer] = true
		}
	}
}

// subjects returns a subject for each role of a name. Playing a card and naming it are worth
// different things, and so are buying and discarding it.
func (c *choices) subjects(key string) (subjects []Subject) {
	roles := c.roles[key]
	if len(roles) > 1 || c.offers[roles[0].name] {
		for _, each := range roles {
			subjects = append(subjects, Subject{each.pattern()})
		}
		return subjects
	}
	if !roles[0].isWord {
		return []Subject{{bot.CardPattern(roles[0].name)}}
	}
	pattern, err := bot.ParsePattern(roles[0].name)
	if err != nil || !pattern.Bare() {
		pattern = bot.WordPattern(roles[0].name)
	}
	return []Subject{{pattern}}
}

// FindSubjects lists what a seat can choose among other things: every offer, legal or not; every
// word in an option but a row's ends, if they are few; and every card, if they are few or all are wanted.
func (i *Impact) FindSubjects(ctx context.Context, allCards bool) error {
	found, err := i.surveyChoices(ctx)
	if err != nil {
		return err
	}
	for _, offer := range slices.Sorted(maps.Keys(found.offers)) {
		i.Subjects = append(i.Subjects, Subject{bot.OfferPattern(offer)})
	}
	var words, cards []string
	for _, key := range slices.Sorted(maps.Keys(found.roles)) {
		if slices.ContainsFunc(found.roles[key], func(r role) bool { return !r.isWord }) {
			cards = append(cards, key)
		} else {
			words = append(words, key)
		}
	}
	if len(words) > MostUnaskedCards {
		words = nil
	}
	if len(cards) > MostUnaskedCards && !allCards && len(found.offers) > 0 {
		i.CardsLeftOut, cards = len(cards), nil
	}
	for _, key := range slices.Concat(words, cards) {
		i.Subjects = append(i.Subjects, found.subjects(key)...)
	}
	return nil
}

// SplitSubjects replaces each bare name that the user gave with a subject for each of its roles,
// if it has several.
func (i *Impact) SplitSubjects(ctx context.Context) error {
	isBare := func(subject Subject) bool { return len(subject) == 1 && subject[0].Bare() }
	if !slices.ContainsFunc(i.Subjects, isBare) {
		return nil
	}
	found, err := i.surveyChoices(ctx)
	if err != nil {
		return err
	}
	var split []Subject
	for _, subject := range i.Subjects {
		parts, name := []Subject{subject}, subject[0].Glob()
		key := strings.ToLower(name)
		if isBare(subject) && len(found.roles[key]) > 1 && !found.offers[name] {
			parts = found.subjects(key)
		}
		for _, part := range parts {
			split = appendSubject(split, part)
		}
	}
	i.Subjects = split
	return nil
}

func appendSubject(subjects []Subject, subject Subject) []Subject {
	if slices.ContainsFunc(subjects, func(other Subject) bool { return other.String() == subject.String() }) {
		return subjects
	}
	return append(subjects, subject)
}
