package ruleset

import (
	"strings"

	"houserules/runtime/text/fault"
)

// CardPrefix begins the name of a setting that changes a card.
const CardPrefix = "card."

// Setting gives a value to a param, or to a field of a card.
type Setting struct {
	// Name is PARAM or card.NAME.FIELD.
	Name string
	// Value is as the user typed it. The param or field decides its type.
	Value string
}

// ParseSetting reads PARAM=VALUE or card.NAME.FIELD=VALUE. Its error is a [fault.Usage].
func ParseSetting(text string) (Setting, error) {
	name, value, hasValue := strings.Cut(text, "=")
	set := Setting{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)}
	if !hasValue || set.Name == "" {
		return Setting{}, fault.Usagef("a setting is PARAM=VALUE or card.NAME.FIELD=VALUE, not %q", text)
	}
	_, _, isCard := set.Card()
	if !isCard && strings.HasPrefix(set.Name, CardPrefix) {
		return Setting{}, fault.Usagef("a card's setting is card.NAME.FIELD=VALUE, not %q", text)
	}
	return set, nil
}

// ParseSettings is [ParseSetting] for a list.
func ParseSettings(texts []string) ([]Setting, error) {
	var sets []Setting
	for _, text := range texts {
		set, err := ParseSetting(text)
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// Card returns the card and the field that the setting changes, unless it sets a param.
func (s Setting) Card() (card, field string, isCard bool) {
	target, isCard := strings.CutPrefix(s.Name, CardPrefix)
	dot := strings.LastIndex(target, ".")
	if !isCard || dot < 1 {
		return "", "", false
	}
	return target[:dot], strings.ToLower(target[dot+1:]), true
}

// String writes the setting as --set takes it.
func (s Setting) String() string { return s.Name + "=" + s.Value }

// MarshalText stores the setting as NAME=VALUE.
func (s Setting) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads NAME=VALUE.
func (s *Setting) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSetting(string(text))
	return err
}
