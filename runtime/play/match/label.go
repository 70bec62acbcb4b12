package match

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// PassLabel is the label of a pass.
const PassLabel = "pass"

// Option is a choice in words, as the deciding seat sees it. It outlives its decision.
type Option struct {
	Choice Choice
	// Name is the offer's name, or PassLabel.
	Name  string
	Parts []string
	// Label is unique in its decision: "seat P1.row2, left". A second option that would read
	// the same, such as one with an identical card, ends in " #2".
	Label string
}

// Labelled returns the options in words. Labels name only cards that the seat knows, so they
// repeat only between games that watch the same seats; records watch them all.
func (d *Decision) Labelled() []Option { return d.Label(d.Options()) }

// Label puts choices into words, whether or not they are legal.
func (d *Decision) Label(choices []Choice) []Option { return d.label(choices, d.PartLabel) }

// Version1Labels returns the options as version 1 of the record has them, with cards by their short names.
func (d *Decision) Version1Labels() []Option {
	return d.label(d.Options(), func(value table.Value) string {
		label := d.PartLabel(value)
		if value.Kind == table.KindCard && label != table.HiddenLabel {
			return d.match.Table.Layout.FaceOf(table.Card(value.ID())).ShortName
		}
		return label
	})
}

func (d *Decision) label(choices []Choice, partLabel func(table.Value) string) []Option {
	options := make([]Option, len(choices))
	domains := make([][][]string, len(d.Offers))
	uses := make(map[string]int, len(choices))
	for i, choice := range choices {
		option := Option{Choice: choice, Name: PassLabel}
		if choice != Pass {
			candidate := *d.Candidate(choice)
			offer := &d.Offers[candidate.Offer]
			option.Name = offer.Name
			for part, index := range candidate.Picks[:offer.Parts] {
				if len(domains[candidate.Offer]) == part {
					domains[candidate.Offer] = append(domains[candidate.Offer],
						d.domainLabels(candidate.Offer, part, partLabel))
				}
				option.Parts = append(option.Parts, domains[candidate.Offer][part][index])
			}
		}
		plain := strings.TrimSpace(option.Name + " " + strings.Join(option.Parts, ", "))
		option.Label = plain
		for uses[option.Label] > 0 {
			uses[plain]++
			option.Label = fmt.Sprintf("%s #%d", plain, uses[plain])
		}
		uses[option.Label] = 1
		options[i] = option
	}
	return options
}

// domainLabels names each value of a domain. A card also says where it lies if it is unknown,
// or if a card of the same name lies somewhere else.
func (d *Decision) domainLabels(offer, part int, partLabel func(table.Value) string) []string {
	labels := make([]string, d.Offers[offer].Sizes[part])
	spots := make([]string, len(labels))
	firstSpot, scattered := map[string]string{}, map[string]bool{table.HiddenLabel: true}
	for index := range labels {
		value := d.Source.Value(offer, part, index)
		label := partLabel(value)
		labels[index] = label
		if value.Kind != table.KindCard {
			continue
		}
		spots[index] = d.spotLabel(table.Card(value.ID()))
		if first, seen := firstSpot[label]; !seen {
			firstSpot[label] = spots[index]
		} else if first != spots[index] {
			scattered[label] = true
		}
	}
	for index, label := range labels {
		if scattered[label] && spots[index] != "" {
			labels[index] = fmt.Sprintf("%s (%s)", label, spots[index])
		}
	}
	return labels
}

// PartLabel names one value of an option, as the deciding seat sees it.
func (d *Decision) PartLabel(value table.Value) string {
	t := d.match.Table
	if value.Kind == table.KindCard && !t.RecognisesOption(d.Seat, table.Card(value.ID())) {
		return table.HiddenLabel
	}
	return t.Label(value, d.Seat)
}

// spotLabel says where a card lies, or nothing if it is known and in the seat's own hand.
func (d *Decision) spotLabel(card table.Card) string {
	t := d.match.Table
	place, position := spot(t, card, d.Seat)
	if position >= 0 {
		return fmt.Sprintf("%s #%d", t.SeenPlaceLabel(d.Seat, place), position+1)
	}
	pile, inPile := place.Pile()
	if inPile && t.Spec(pile).Shape == table.Hand && t.OwnerOf(pile) == d.Seat && t.Knows(d.Seat, card) {
		return ""
	}
	return t.SeenPlaceLabel(d.Seat, place)
}

// spot returns a card's place, and its position there if that tells it apart to a viewer, or -1.
func spot(t *table.Table, card table.Card, viewer int) (table.Place, int) {
	place := t.PlaceOf(card)
	pile, inPile := place.Pile()
	if !inPile {
		return place, -1
	}
	if shape := t.Spec(pile).Shape; shape == table.Row || shape == table.Stack && !t.Knows(viewer, card) {
		return place, t.Position(pile, card)
	}
	return place, -1
}

// Key stands for a choice as a viewer sees it, at a fraction of a label's cost. Choices that the
// viewer cannot tell apart, such as identical cards in one hand, share a key.
func (d *Decision) Key(choice Choice, viewer int) uint64 {
	if choice < 0 {
		return uint64(-choice)
	}
	t := d.match.Table
	var buffer [MaxParts]table.Value
	name, values := d.Values(buffer[:0], choice)
	var key table.Digest
	key.AddText(name)
	for _, value := range values {
		if value.Kind != table.KindCard {
			key.AddValue(t.SeenHandle(viewer, value))
			continue
		}
		card := table.Card(value.ID())
		place, position := spot(t, card, viewer)
		key.Add(uint64(uint32(t.SeenPlace(viewer, place)))<<32 | uint64(uint32(position)))
		if t.RecognisesOption(viewer, card) {
			addKnownCard(&key, t, card, viewer)
		}
	}
	return uint64(key)
}

// addKnownCard adds a card's face, and the marks and tokens that tell it from its twins.
func addKnownCard(key *table.Digest, t *table.Table, card table.Card, viewer int) {
	value := table.HandleValue(table.KindCard, card)
	key.Add(uint64(t.Layout.CardFaces[card]))
	for mark := range table.Mark(len(t.Layout.Marks)) {
		marking, _ := t.SeenMark(viewer, mark, value)
		if marking.Kind != table.KindCard {
			key.AddValue(t.SeenHandle(viewer, marking))
		} else if t.Recognises(viewer, table.Card(marking.ID())) {
			key.Add(uint64(t.Layout.CardFaces[marking.ID()]))
		}
	}
	for token := range table.Token(len(t.Layout.Tokens)) {
		if t.SeenToken(viewer, token) == value {
			key.Add(uint64(token))
		}
	}
}

// Labels returns the options' labels.
func Labels(options []Option) []string {
	labels := make([]string, len(options))
	for i, option := range options {
		labels[i] = option.Label
	}
	return labels
}

// Find returns the option that text names: its label, or its label without the offer's name, in
// any letter case and with or without commas.
func Find(options []Option, text string) (Option, error) {
	if index := slices.IndexFunc(options, func(o Option) bool { return o.Label == text }); index >= 0 {
		return options[index], nil
	}
	var whole, nameless []Option
	for _, option := range options {
		if sameWords(option.Label, text) {
			whole = append(whole, option)
		} else if len(option.Parts) > 0 && sameWords(strings.TrimPrefix(option.Label, option.Name), text) {
			nameless = append(nameless, option)
		}
	}
	if len(whole) == 0 {
		whole = nameless
	}
	switch len(whole) {
	case 0:
		return Option{}, &fault.Error{Message: fmt.Sprintf("%q is not an option", text),
			Hint: listOptions(options, text)}
	case 1:
		return whole[0], nil
	}
	return Option{}, &fault.Error{Message: fmt.Sprintf("%q names more than one option", text),
		Hint: listOptions(whole, "")}
}

func sameWords(a, b string) bool {
	separates := func(r rune) bool { return r == ' ' || r == ',' }
	return slices.EqualFunc(strings.FieldsFunc(a, separates), strings.FieldsFunc(b, separates), strings.EqualFold)
}

func listOptions(options []Option, near string) string {
	const mostListed = 20
	labels := Labels(options)
	listed := strings.Join(labels[:min(len(labels), mostListed)], "; ")
	if len(labels) > mostListed {
		listed += fmt.Sprintf("; and %d more", len(labels)-mostListed)
	}
	return strings.TrimSpace(fault.Suggest(near, labels) + " The options are: " + listed + ".")
}
