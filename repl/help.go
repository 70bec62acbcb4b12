package repl

import (
	"slices"
	"strings"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func sessionCommands() []Command {
	return []Command{
		{
			Name: "game", Args: "GAME", Summary: "open another game", run: gameCommand, words: gameWords, anyTime: true,
			Detail: "GAME is an id or a path. Unsaved edits to the present game are kept for :recover.",
		},
		{
			Name: "help", Args: "[COMMAND|NAME]", Summary: "list the commands, or explain one", run: helpCommand,
			words: helpWords, takesPhrase: true, anyTime: true,
			Detail: "It also explains a card, an option, a rule or a param.",
		},
		{
			Name: "quit", Summary: "leave; so does Ctrl-D", anyTime: true,
			Detail: "Unsaved edits are saved automatically, and offered when you next open the game.",
			run: func(r *repl, _ args) error {
				r.leaving = true
				return nil
			},
		},
	}
}

func helpWords(r *repl, _ []string) (words []string) {
	for _, command := range Commands() {
		words = append(words, command.Name)
	}
	return slices.Concat(words, topicWords(r, nil))
}

const introduction = `Type an option's number or label to choose it. Anything else is Lua:
  #deck                                      look at the table
  discard:add(deck:top())                    rearrange it
  function rules.NAME(...) ... end           change a rule, at once
:help NAME explains a card, an option or a rule.
Tab completes. Ctrl-C stops a long command.`

func helpCommand(r *repl, a args) error {
	if a.text == "" {
		listCommands(r)
		return nil
	}
	name, onlyCommand := strings.CutPrefix(a.text, ":")
	command, rest, _ := findCommand(":" + name)
	if command != nil && (onlyCommand || rest.text == "") {
		r.block(bold, command.Usage())
		r.say("  %s", command.Description())
		if !onlyCommand {
			showTopics(r, name)
		}
		return nil
	}
	if onlyCommand {
		return noSuchCommand(a.text)
	}
	if !showTopics(r, name) {
		hint := strings.TrimSpace(fault.Suggest(name, helpWords(r, nil)) + " :help lists the commands.")
		return fault.Hintf(hint, "there is no command, card, option or rule %q", name)
	}
	return nil
}

func listCommands(r *repl) {
	const usageWidth = 34
	r.block(normal, introduction)
	group := ""
	for _, command := range Commands() {
		if command.Group != group {
			group = command.Group
			r.block(bold, "\n"+group)
		}
		r.block(normal, "  "+text.Pad(command.Usage(), usageWidth)+" "+command.Summary)
	}
}
