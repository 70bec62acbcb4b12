package picture

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Question is what a [Scene] needs of a decision. It outlives the decision, and is good while the
// table stays as it was.
type Question struct {
	seat    int
	options []match.Option
	// values holds the parts of each option.
	values [][]table.Value
}

// NewQuestion keeps some options of a decision that is still open.
func NewQuestion(decision *match.Decision, options []match.Option) *Question {
	q := &Question{seat: decision.Seat, options: options, values: make([][]table.Value, len(options))}
	for i, option := range options {
		if option.Choice >= 0 {
			_, q.values[i] = decision.Values(nil, option.Choice)
		}
	}
	return q
}

// options must be called after every item is built, as it links only to items that are in the view.
func (b *builder) options() []Option {
	if b.question == nil {
		return nil
	}
	options := make([]Option, len(b.question.options))
	for i, option := range b.question.options {
		options[i] = Option{Label: option.Label, Name: option.Name}
		for part, text := range option.Parts {
			options[i].Parts = append(options[i].Parts, Part{Text: text, ID: b.pointAt(b.question.values[i][part])})
		}
	}
	return options
}

func (b *builder) pointAt(value table.Value) ID {
	id := lastingID(value)
	if value.Kind == table.KindCard {
		card := table.Card(value.ID())
		id = b.entry(card).ID
		if !b.RecognisesOption(b.viewer, card) && !b.SeesBack(b.viewer, card) {
			id = lastingID(placeValue(b.PlaceOf(card))) // The pick is blind.
		}
	}
	if !b.drawn[id] {
		return ""
	}
	return id
}
