package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/scaffold"
	"houserules/runtime/text"
)

// newFlags are the flags of the new command.
type newFlags struct {
	variantOf, from string
	editor          bool
}

func newNewCommand() *cobra.Command {
	f := &newFlags{}
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a game or a variant",
		Long: "Start a small working game in the folder NAME, with a card sheet, a variant, tests and\n" +
			"editor settings. No file of yours is ever overwritten.",
		Example: `  houserules new duel
  houserules new --variant ushers long-rows
  houserules new --from belle my-belle
  houserules new --editor .`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.variantOf, "variant", "", "start a variant of a `GAME` instead")
	flags.StringVar(&f.from, "from", "", "copy a built-in `GAME` to edit")
	flags.BoolVar(&f.editor, "editor", false, "only add editor settings to the folder NAME, or update its annotations")
	command.MarkFlagsMutuallyExclusive("variant", "from", "editor")
	return command
}

func (f *newFlags) run(command *cobra.Command, args []string) (err error) {
	name, remark := filepath.Clean(args[0]), ""
	var written []string
	next := []string{"repl " + name, "sim " + name, "test " + name}
	switch {
	case f.editor:
		written, err = scaffold.Editor(name)
		next = nil
	case f.from != "":
		remark = scaffold.LeftBehind(f.from, name)
		written, err = scaffold.Copy(f.from, name)
	case f.variantOf != "":
		name = strings.TrimSuffix(name, ".lua")
		written, err = f.writeVariant(command, name)
		next = []string{"repl " + f.variantOf + " -v " + name, "compare " + f.variantOf + " " + name, "test"}
	default:
		written, err = scaffold.Game(name)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(command.OutOrStdout(), text.Text(describeNew(written, remark, next)))
	return err
}

func (f *newFlags) writeVariant(command *cobra.Command, name string) ([]string, error) {
	game, err := script.Open(ruleset.Name{Game: f.variantOf}, script.Options{Print: linePrinter(command.ErrOrStderr())})
	if err != nil {
		return nil, err
	}
	printNotes(command, game.Notes())
	return scaffold.Variant(game, name)
}

func describeNew(written []string, remark string, next []string) string {
	lines, annotations := "", ""
	for _, file := range written {
		if dir, _, inside := strings.Cut(file, scaffold.AnnotationsDir); inside {
			annotations = "wrote " + dir + scaffold.AnnotationsDir + " (annotations for your editor)\n"
		} else {
			lines += "wrote " + file + "\n"
		}
	}
	lines += annotations
	if remark != "" {
		lines += "\n" + text.Wrap(remark, textview.Columns, "", "")
	}
	if len(next) > 0 {
		lines += "\nTry:\n  houserules " + strings.Join(next, "\n  houserules ") + "\n"
	}
	return lines
}
