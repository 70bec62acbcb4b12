package repl

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"houserules/runtime/text/fault"
)

// Command is one thing that can be typed after a colon.
type Command struct {
	Group, Name string
	// Args shows what follows the name, and Summary says in a few words what the command does.
	Args, Summary string
	// Detail says the rest, for :help NAME.
	Detail string

	run func(r *repl, args args) error
	// words lists what may follow the arguments so far.
	words func(r *repl, args []string) []string
	// takesPhrase marks a command whose argument may have spaces in it, and takesLua one whose argument is Lua.
	takesPhrase, takesLua bool
	// anyTime marks a command that works with no game open.
	anyTime bool
}

// Usage shows how the command is typed.
func (c Command) Usage() string { return strings.TrimSpace(":" + c.Name + " " + c.Args) }

// Description says all that the command does, in sentences.
func (c Command) Description() string {
	return strings.TrimSpace(strings.ToUpper(c.Summary[:1]) + c.Summary[1:] + ". " + c.Detail)
}

// args is what follows a command's name.
type args struct {
	text string
	// forced is set by a "!" after the name, and answers any question with yes.
	forced  bool
	command *Command
}

// Commands lists every command, in the order of :help.
func Commands() []Command {
	return slices.Concat(
		inGroup("Play", playCommands()), inGroup("Understand", explainCommands()), inGroup("Rules", ruleCommands()),
		inGroup("Time travel", travelCommands()), inGroup("Measure", measureCommands()),
		inGroup("Keep", keepCommands()), inGroup("Share", serveCommands()), inGroup("Session", sessionCommands()))
}

func inGroup(group string, commands []Command) []Command {
	for i := range commands {
		commands[i].Group = group
	}
	return commands
}

func commandNames() (names []string) {
	for _, command := range Commands() {
		names = append(names, ":"+command.Name)
	}
	return names
}

var shortNames = map[string]string{
	"q": "quit", "exit": "quit", "h": "help", "?": "help", "u": "undo", "a": "auto", "s": "show",
}

// findCommand reads a line as a command. If it is none, it gives the name that was typed.
func findCommand(line string) (*Command, args, string) {
	typedName, rest := cutWord(line)
	name, isCommand := strings.CutPrefix(strings.ToLower(typedName), ":")
	name, forced := strings.CutSuffix(name, "!")
	for _, command := range Commands() {
		if isCommand && (command.Name == name || command.Name == shortNames[name]) {
			return &command, args{rest, forced, &command}, typedName
		}
	}
	return nil, args{}, typedName
}

func runCommand(r *repl, line string) error {
	command, args, name := findCommand(line)
	switch {
	case command == nil:
		return noSuchCommand(name)
	case !r.session.IsOpen() && !command.anyTime:
		return fault.Hintf("Open one with :game NAME or :load FILE.", "no game is open")
	case command.Args == "" && args.text != "":
		return args.wrong()
	}
	return command.run(r, args)
}

func noSuchCommand(name string) error {
	hint := strings.TrimSpace(fault.Suggest(name, commandNames()) + " :help lists them all.")
	return fault.Hintf(hint, "there is no command %s", name)
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// verb takes the first word off the arguments. It may end in "!" too.
func (a *args) verb() string {
	word, rest := cutWord(a.text)
	word, forced := strings.CutSuffix(word, "!")
	a.text, a.forced = rest, a.forced || forced
	return word
}

func (a args) wrong() error {
	hint := fmt.Sprintf("Type: %s    (:help %s says more)", a.command.Usage(), a.command.Name)
	return fault.Hintf(hint, ":%s cannot be used like that", a.command.Name)
}

// count reads a whole number from 1 up, or gives the fallback for no text.
func (a args) count(text string, fallback int) (int, error) {
	if text == "" {
		return fallback, nil
	}
	count, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	if err != nil || count < 1 {
		return 0, fault.Hintf("Type: "+a.command.Usage(), "%q is not a whole number from 1 up", text)
	}
	return count, nil
}

// flags reads a command's flags, and returns its other words.
func (a args) flags(declare func(flags *pflag.FlagSet)) ([]string, error) {
	flags := pflag.NewFlagSet(a.command.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	declare(flags)
	words := strings.Fields(a.text)
	for i, word := range words {
		words[i] = strings.Trim(word, `'"`)
	}
	if err := flags.Parse(words); err != nil {
		return nil, fault.Hintf("Type: "+a.command.Usage(), "%v", err)
	}
	return flags.Args(), nil
}
