package textview

import (
	"strings"

	"houserules/runtime/play/picture"
)

// runningText returns an item as pieces of text, between which a line may break. Bars part what lies
// side by side, and a tree's branches follow their root in braces.
func (d drawer) runningText(item picture.Item) (pieces []phrase) {
	switch {
	case item.Kind != picture.GroupItem:
		const unlimited = 1 << 20
		for _, line := range d.items([]picture.Item{item}, unlimited) {
			pieces = appendAfter(pieces, ";", line.splitAfter(", ")...)
		}
		return pieces
	case item.Layout == picture.Tree && len(item.Items) > 1:
		branches := joinWith(" ", d.runTogether(item.Items[1:], ","))
		pieces = append(d.runningText(item.Items[0]), join(plain("{"), branches, plain("}")))
	case item.Layout == picture.Across:
		pieces = d.runTogether(item.Items, " |")
	default:
		pieces = d.runTogether(item.Items, ";")
	}
	switch {
	case item.Label == "":
	case len(pieces) == 0:
		pieces = []phrase{title(item)}
	default:
		pieces[0] = join(beforeList(title(item)), pieces[0])
	}
	return pieces
}

func (d drawer) runTogether(items []picture.Item, separator string) (pieces []phrase) {
	for _, item := range items {
		pieces = appendAfter(pieces, separator, d.runningText(item)...)
	}
	return pieces
}

// appendAfter adds more pieces to some, with a separator between the two if both have any.
func appendAfter(pieces []phrase, separator string, more ...phrase) []phrase {
	if len(pieces) > 0 && len(more) > 0 {
		pieces[len(pieces)-1] = join(pieces[len(pieces)-1], plain(separator))
	}
	return append(pieces, more...)
}

// splitAfter breaks a phrase after each separator, and drops the spaces that end each part.
func (p phrase) splitAfter(separator string) (parts []phrase) {
	for _, text := range strings.SplitAfter(p.String(), separator) {
		var part phrase
		part, p = p.split(len(text))
		parts = append(parts, part.trimmed())
	}
	return parts
}
