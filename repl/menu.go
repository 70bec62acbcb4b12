package repl

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// longestMenu is the most options that are listed whole.
const longestMenu = 20

// entry is one numbered line of a menu: an option, or all those that begin alike.
type entry struct {
	// parts are the name and the first parts that the options share.
	parts   []string
	options []match.Option
}

func partsOf(option match.Option) []string { return slices.Concat([]string{option.Name}, option.Parts) }

func labelOf(parts []string) string {
	return strings.TrimSpace(parts[0] + " " + strings.Join(parts[1:], ", "))
}

func (e entry) String() string {
	if len(e.options) == 1 {
		return e.options[0].Label
	}
	return fmt.Sprintf("%s ... (%d)", labelOf(e.parts), len(e.options))
}

// onOffer returns the options that are left by the parts picked so far.
func (r *repl) onOffer() []match.Option {
	return slices.DeleteFunc(slices.Clone(r.decision().Options), func(option match.Option) bool {
		return len(r.picked) > 0 && !slices.Contains(r.picked, option.Label)
	})
}

// menu lists a few options whole. Of many it lists the values of the first part that differs.
func (r *repl) menu() []entry {
	options := r.onOffer()
	if len(options) > longestMenu {
		for depth := 1; depth <= match.MaxParts; depth++ {
			entries := grouped(options, depth)
			if groups := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return len(e.options) == 1 }); len(groups) > 1 ||
				len(groups) == 1 && len(entries)-1 > longestMenu/4 {
				return entries
			}
		}
	}
	return singly(options)
}

func singly(options []match.Option) []entry {
	entries := make([]entry, len(options))
	for i := range options {
		entries[i] = entry{partsOf(options[i]), options[i : i+1]}
	}
	return entries
}

func grouped(options []match.Option, depth int) (entries []entry) {
	indexes := map[string]int{}
	for _, option := range options {
		parts := partsOf(option)
		parts = parts[:min(depth, len(parts))]
		key := strings.Join(parts, "\x00")
		if _, seen := indexes[key]; !seen {
			indexes[key], entries = len(entries), append(entries, entry{parts: parts})
		}
		entries[indexes[key]].options = append(entries[indexes[key]].options, option)
	}
	return entries
}

func (r *repl) drawMenu(entries []entry) {
	cells := make([]string, len(entries))
	for i, entry := range entries {
		cells[i] = fmt.Sprintf("%*d) %s", len(strconv.Itoa(len(entries))), i+1, entry)
	}
	r.drawColumns(cells)
}

// drawColumns lists a few cells one below another, and many side by side.
func (r *repl) drawColumns(cells []string) {
	const tallestSingleColumn = 8
	width := 0
	for _, cell := range cells {
		width = max(width, text.Width(text.Line(cell))+2)
	}
	columns := max(min(picture.Columns/width, (len(cells)-1)/tallestSingleColumn+1), 1)
	height := (len(cells) + columns - 1) / columns
	for row := range height {
		line := "  "
		for i := row; i < len(cells); i += height {
			line += text.Pad(text.Line(cells[i]), width)
		}
		r.say("%s", strings.TrimRight(line, " "))
	}
}

func (r *repl) listOptions(args) error {
	pending, err := r.needDecision()
	if err == nil {
		r.drawColumns(match.Labels(pending.Options))
	}
	return err
}

// emptyLine leaves a half-picked option. At a terminal it also takes the only option there is.
func (r *repl) emptyLine() error {
	switch pending := r.decision(); {
	case pending == nil:
	case len(r.picked) > 0:
		r.picked = nil
		r.drawDecision()
	case len(pending.Options) == 1 && r.console.interactive():
		return r.choose(pending.Options[0])
	}
	return nil
}

// takeWords acts on a line that names an option, or that is no Lua either.
func (r *repl) takeWords(text string) (handled bool, err error) {
	if r.session == nil {
		return r.takeGameName(text)
	}
	if _, err := strconv.ParseUint(text, 10, 64); err == nil {
		return true, r.takeNumber(text)
	}
	var found []match.Option
	if r.decision() != nil {
		if found = r.matching(r.onOffer(), text); len(found) == 0 {
			found = r.matching(r.decision().Options, text)
		}
	}
	switch {
	case len(found) > 0 && r.isDefined(text) && found[0].Label != text && len(r.picked) == 0:
		if !slices.Contains(r.variables, text) {
			r.note("That is Lua. To choose, type a number, or a label such as: %s", found[0].Label)
		}
		return false, nil
	case len(found) > 0:
		return true, r.narrow(text, found)
	case r.looksLikeLua(text):
		return false, nil
	}
	return true, r.noOption(text)
}

func (r *repl) takeNumber(text string) error {
	if _, err := r.needDecision(); err != nil {
		return err
	}
	entry, err := r.entryNumbered(text)
	if err != nil {
		return err
	}
	return r.pick(entry.options)
}

func (r *repl) entryNumbered(text string) (entry, error) {
	entries := r.menu()
	number, _ := strconv.Atoi(text)
	if number < 1 || number > len(entries) {
		return entry{}, faultf(fmt.Sprintf("Choose from 1 to %d.", len(entries)), "there is no option %s", text)
	}
	return entries[number-1], nil
}

// narrow takes the options that some words name. Only a long list can be narrowed step by step.
func (r *repl) narrow(text string, found []match.Option) error {
	if len(found) > 1 && len(r.decision().Options) <= longestMenu {
		return faultf("It could be: "+strings.Join(match.Labels(found), "; ")+".", "%q names more than one option", text)
	}
	return r.pick(found)
}

func (r *repl) pick(options []match.Option) error {
	if len(options) == 1 {
		return r.choose(options[0])
	}
	r.picked = match.Labels(options)
	r.drawMenu(r.menu())
	r.note("(an empty line goes back)")
	return nil
}

func (r *repl) noOption(text string) error {
	if command, _, _ := findCommand(":" + text); command != nil {
		return faultf("Commands begin with a colon: :"+text, "%q is not an option", text)
	}
	pending, err := r.needDecision()
	if err != nil {
		return err
	}
	hint := fault.Suggest(text, slices.Concat(match.Labels(pending.Options), r.definedNames()))
	return faultf(strings.TrimSpace(hint+" To learn why not, type :why "+text), "%q is not an option, nor a name in Lua", text)
}

// matching returns the options that text names: by its whole label, or else by some of its parts.
func (r *repl) matching(options []match.Option, text string) []match.Option {
	if option, err := match.Find(options, text); err == nil {
		return []match.Option{option}
	}
	words, own := wordsOf(text), strings.ToLower(table.SeatLabel(r.session.Pending().Seat))+"."
	return slices.DeleteFunc(slices.Clone(options), func(option match.Option) bool {
		if len(words) == 0 {
			return true
		}
		abbreviated := strings.HasPrefix(strings.ToLower(option.Name), words[0]) && spells(words[1:], option.Parts, own)
		return !abbreviated && !spells(words, partsOf(option), own)
	})
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r == ',' })
}

var spot = regexp.MustCompile(`(^| )\(.*\)$`)

// spells reports whether words are some of the parts, whole and in order. A part may go without
// the seat's own name, or without what it has in brackets, or be that alone.
func spells(words, parts []string, own string) bool {
	if len(words) == 0 || len(parts) == 0 {
		return len(words) == 0
	}
	part := strings.ToLower(parts[0])
	place := spot.FindString(part)
	for _, form := range []string{part, strings.TrimSuffix(part, place), strings.TrimPrefix(part, own), place, strings.Trim(place, " ()")} {
		if whole := wordsOf(form); len(whole) > 0 && len(whole) <= len(words) && slices.Equal(whole, words[:len(whole)]) && spells(words[len(whole):], parts[1:], own) {
			return true
		}
	}
	return spells(words, parts[1:], own)
}

func noSuch(what, name string, valid []string) error {
	return faultf(fault.Choices(name, valid), "there is no %s %q", what, name)
}
