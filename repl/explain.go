package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/table"
	"houserules/runtime/session/explain"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func explainCommands() []Command {
	return []Command{
		{
			Name: "card", Args: "NAME", Summary: "say what a card, an option or a rule does", run: cardCommand,
			words: topicWords, takesPhrase: true,
			Detail: "It shows the card's text and fields, and the comments of the rules that bear on it. A number " +
				"means that line of the menu. `:help NAME` does the same.",
		},
		{
			Name: "hint", Args: "[N]", Summary: "rank the options by chance of winning", run: hintCommand,
			Detail: "It plays N games (1,000) from here, using only what the deciding seat knows.",
		},
		{
			Name: "why", Args: "OPTION", Summary: "name the rule that forbids an option", run: whyCommand,
			words: labelWords, takesPhrase: true,
			Detail: "Give a label, or some of its parts. A number means that line of the menu.",
		},
	}
}

func topicWords(r *repl, _ []string) []string {
	if !r.session.IsOpen() {
		return nil
	}
	return slices.Concat(labelWords(r, nil), ruleWords(r, nil), cardWords(r, nil))
}

// menuWords returns what a line of the menu stands for, if words are its number, or else the words.
func menuWords(r *repl, words string) string {
	if _, err := strconv.Atoi(words); err != nil {
		return words
	}
	entry, err := entryNumbered(r, words)
	switch {
	case err != nil:
		return words
	case len(entry.labels) > 1:
		return strings.Join(entry.parts, " ")
	}
	return entry.labels[0]
}

func cardCommand(r *repl, a args) error {
	if a.text == "" {
		return a.wrong()
	}
	if !showTopics(r, a.text) {
		return fault.Hintf(fault.Suggest(a.text, topicWords(r, nil)), "there is no card, option or rule %q", a.text)
	}
	return nil
}

// showTopics explains all that some words name, and reports whether they name anything.
func showTopics(r *repl, words string) bool {
	if !r.session.IsOpen() {
		return false
	}
	topics := r.session.Reference.Explain(r.viewer(), menuWords(r, strings.Trim(words, `"`)))
	for _, topic := range topics {
		r.block(bold, wrap(fmt.Sprintf("%s (%s)", topic.Name, topic.Kind)))
		for _, line := range topic.Lines {
			r.say("  %s", line)
		}
		for _, rule := range topic.Rules {
			r.block(normal, text.Wrap("rules."+rule.Name+": "+rule.Doc, textview.Columns, "  ", "    "))
		}
		if len(topic.Lines)+len(topic.Rules) == 0 {
			r.note("  The game's scripts have no comment on it.")
		}
		if topic.Kind == explain.RuleTopic {
			r.note("  It is rules.%s. :source %s shows its Lua.", topic.Signature, topic.Name)
		}
	}
	return len(topics) > 0
}

func hintCommand(r *repl, a args) error {
	const mostRows = 10
	games, err := a.count(a.text, 0)
	if err != nil {
		return err
	}
	hints, err := r.session.Hint(r.ctx, r.viewer(), games)
	if err != nil {
		return err
	}
	rows, menu := [][]string{{"", "", "option", "wins", "95% interval"}}, r.menu()
	for _, row := range hints.Rows[:min(len(hints.Rows), mostRows)] {
		number := ""
		index := slices.IndexFunc(menu, func(e entry) bool { return slices.Equal(e.labels, []string{row.Label}) })
		if index >= 0 {
			number = fmt.Sprintf("%d)", index+1)
		}
		interval := fmt.Sprintf("%.0f%% to %.0f%%", 100*row.Low, 100*row.High)
		rows = append(rows, []string{"", number, row.Label, fmt.Sprintf("%.0f%%", 100*row.Win), interval})
	}
	r.block(normal, text.Columns(rows, 1, 3, 4))
	if extra := len(hints.Rows) - mostRows; extra > 0 {
		r.note("  and %d more", extra)
	}
	how := "of quick play"
	if hints.Learned {
		how = "played by a bot that has learnt the game"
	}
	r.note("From %s %s, using only what %s knows. Where intervals overlap the order may be luck; "+
		":hint %d looks harder.",
		text.Counted(hints.Games, "imagined game"), how, table.SeatLabel(hints.Seat), 10*hints.Games)
	if !hints.Learned && r.session.Seats.IsLearning() {
		r.note("A bot is teaching itself the game in the background, for later hints.")
	}
	if hints.CutOff > 0 {
		r.warn("%s of them were cut short, and counted as won by whoever led.", text.Count(hints.CutOff))
	}
	return nil
}

func whyCommand(r *repl, a args) error {
	decision, err := r.session.Decision(r.viewer())
	if err != nil {
		return err
	}
	if a.text == "" {
		return a.wrong()
	}
	if strings.EqualFold(a.text, match.PassLabel) && !slices.Contains(decision.Labels(), match.PassLabel) {
		r.say(`"pass" is no candidate: the rules ask with choose, and only may allows a pass.`)
		return nil
	}
	answer, err := r.session.Why(r.viewer(), menuWords(r, a.text))
	switch allowed := len(answer.Allowed); {
	case err != nil:
		return err
	case allowed == 1:
		r.say("%q is an option: nothing forbids it.", answer.Allowed[0])
	case allowed > 1:
		r.say("%d options match, such as %q.", allowed, answer.Allowed[0])
	case len(answer.Refusals) == 0:
		r.say("%q is no candidate: the rules do not offer it here, even to forbid it.\n%s", a.text, answer.Suggestion)
	}
	for _, offer := range answer.Offered {
		r.say("  offered: %s", offer)
	}
	for _, refusal := range answer.Refusals {
		showRefusal(r, refusal)
	}
	return nil
}

func showRefusal(r *repl, refusal explain.Refusal) {
	r.block(bold, wrap(fmt.Sprintf("%q is forbidden by %s, at %s", refusal.Label, refusal.By, refusal.Location)))
	for offset, line := range refusal.Lines {
		r.say("  %d | %s", refusal.Line+offset, strings.TrimSpace(line))
	}
	for _, call := range refusal.Calls {
		if call.From.File == "" {
			r.say("  rules.%s gave %s", call.Rule, call.Result)
		} else {
			r.say("  rules.%s(%s) gave %s, at %s", call.Rule, strings.Join(call.Arguments, ", "), call.Result,
				call.From)
		}
	}
	if refusal.Others > 0 {
		r.note("  That line also forbids %d more that match.", refusal.Others)
	}
}
