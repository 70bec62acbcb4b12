package bot

import (
	"regexp"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// Pattern picks out options, in any letter case. It is safe for concurrent use.
type Pattern struct {
	// prefix is offerPrefix, cardPrefix, wordPrefix or empty.
	prefix, glob string
	expression   *regexp.Regexp
	// within, if set, is the pattern of the only offers that can match.
	within *Pattern
}

const (
	offerPrefix = "offer="
	cardPrefix  = "card="
	wordPrefix  = "word="
)

// ParsePattern reads "offer=GLOB", which matches an option by the name of its offer; "card=GLOB",
// by the name of a card in it; "word=GLOB", by a value that is text; or a bare GLOB, by its offer,
// any one of its values or its whole label. "OFFER/card=GLOB" and "OFFER/word=GLOB" look in one offer.
// In a glob, * stands for any text, [1-9] for one digit of a range, and a comma counts as a space.
func ParsePattern(text string) (Pattern, error) {
	if parts := withinOffer.FindStringSubmatch(text); parts != nil {
		pattern, err := ParsePattern(parts[2])
		return pattern.Within(parts[1]), err
	}
	prefix := ""
	for _, known := range []string{offerPrefix, cardPrefix, wordPrefix} {
		if strings.HasPrefix(text, known) {
			prefix = known
		}
	}
	pattern := newPattern(prefix, text[len(prefix):])
	if pattern.glob == "" {
		return Pattern{}, fault.Usagef(
			"the pattern %q is empty. Name an option or a card, as in pass, offer=draw or card=Joker", text)
	}
	return pattern, nil
}

// OfferPattern matches the options of the offers with a name.
func OfferPattern(name string) Pattern { return newPattern(offerPrefix, name) }

// CardPattern matches the options in which the deciding seat can see a card with a name.
func CardPattern(name string) Pattern { return newPattern(cardPrefix, name) }

// WordPattern matches the options that have some text as one of their values.
func WordPattern(word string) Pattern { return newPattern(wordPrefix, word) }

// Within narrows a pattern to the options of the offers with a name.
func (p Pattern) Within(offer string) Pattern {
	p.within = new(OfferPattern(offer))
	return p
}

var withinOffer = regexp.MustCompile(`^([^=]+)/((?:card|word)=.*)$`)

var quotedRange = regexp.MustCompile(`\\\[\d-\d\\\]`)

func newPattern(prefix, glob string) Pattern {
	glob = strings.Join(strings.Fields(strings.ToValidUTF8(strings.ReplaceAll(glob, ",", " "), "*")), " ")
	expression := strings.NewReplacer(`\*`, `.*`, " ", `[\s,]+`).Replace(regexp.QuoteMeta(glob))
	expression = quotedRange.ReplaceAllStringFunc(expression, func(digits string) string {
		return "[" + string(min(digits[2], digits[4])) + "-" + string(max(digits[2], digits[4])) + "]"
	})
	return Pattern{prefix, glob, regexp.MustCompile(`(?is)^[\s,]*` + expression + `[\s,]*$`), nil}
}

// String returns the pattern as [ParsePattern] reads it. It has no comma.
func (p Pattern) String() string {
	if p.within != nil {
		return p.within.glob + "/" + p.prefix + p.glob
	}
	return p.prefix + p.glob
}

// Bare reports whether the pattern has no prefix, and so matches offers, cards and words alike.
func (p Pattern) Bare() bool { return p.prefix == "" }

// Glob returns the pattern without its prefix.
func (p Pattern) Glob() string { return p.glob }

// OnlyCards reports whether the pattern matches by cards alone.
func (p Pattern) OnlyCards() bool { return p.prefix == cardPrefix }

// MatchesText reports whether the glob matches a name.
func (p Pattern) MatchesText(name string) bool { return p.expression.MatchString(name) }

// Matches reports whether a choice of a decision at a table matches, as its seat sees it.
func (p Pattern) Matches(t *table.Table, d *match.Decision, choice match.Choice) bool {
	matchesOffers := p.Bare() || p.prefix == offerPrefix
	if choice < 0 {
		return choice == match.Pass && matchesOffers && p.MatchesText(match.PassLabel)
	}
	var buffer [match.MaxParts]table.Value
	label, values := d.Values(buffer[:0], choice)
	if matchesOffers && p.MatchesText(label) {
		return true
	}
	if p.prefix == offerPrefix || p.within != nil && !p.within.MatchesText(label) {
		return false
	}
	spansParts := p.prefix == "" && strings.ContainsAny(p.glob, " *")
	for _, value := range values {
		if p.OnlyCards() && value.Kind != table.KindCard || p.prefix == wordPrefix && value.Kind != table.KindText {
			continue
		}
		part := d.PartLabel(value)
		if p.MatchesText(part) {
			return true
		}
		if spansParts {
			label += " " + part
		}
	}
	return spansParts && p.MatchesText(label)
}

// Offered reports whether any option of a decision matches.
func (p Pattern) Offered(t *table.Table, d *match.Decision) bool {
	for _, choice := range d.Options() {
		if p.Matches(t, d, choice) {
			return true
		}
	}
	return false
}
