package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/rules/script"
	"houserules/runtime/scaffold"
	"houserules/runtime/text"
)

func newNewCommand() *cobra.Command {
	var variantOf, from string
	var editor bool
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a game or a variant",
		Long:  "Start a small working game in the folder NAME, with a card sheet, a variant, tests and\neditor settings. No file of yours is ever overwritten.",
		Example: `  houserules new duel
  houserules new --variant ushers long-rows
  houserules new --from belle my-belle
  houserules new --editor .`,
		Args: cobra.ExactArgs(1),
	}
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		name := filepath.Clean(args[0])
		var written []string
		next := []string{"repl " + name, "sim " + name, "test " + name}
		switch {
		case editor:
			written, err = scaffold.Editor(name)
			next = nil
		case from != "":
			written, err = scaffold.Copy(from, name)
		case variantOf != "":
			var game *script.Game
			if game, err = loadGame(command, script.Request{Game: variantOf}); err == nil {
				name = strings.TrimSuffix(name, ".lua")
				written, err = scaffold.Variant(game, name)
			}
			next = []string{"repl " + variantOf + " -v " + name, "compare " + variantOf + " " + name, "test"}
		default:
			written, err = scaffold.Game(name)
		}
		if err == nil {
			_, err = fmt.Fprint(command.OutOrStdout(), text.Text(describeNew(written, next)))
		}
		return err
	}
	command.Flags().StringVar(&variantOf, "variant", "", "start a variant of a `GAME` instead")
	command.Flags().StringVar(&from, "from", "", "copy a built-in `GAME` to edit")
	command.Flags().BoolVar(&editor, "editor", false, "only add editor settings to the folder NAME, or update its annotations")
	command.MarkFlagsMutuallyExclusive("variant", "from", "editor")
	return command
}

func describeNew(written, next []string) string {
	text, annotations := "", ""
	for _, file := range written {
		if dir, _, inside := strings.Cut(file, scaffold.AnnotationsDir); inside {
			annotations = "wrote " + dir + scaffold.AnnotationsDir + " (annotations for your editor)\n"
		} else {
			text += "wrote " + file + "\n"
		}
	}
	text += annotations
	if len(next) > 0 {
		text += "\nTry:\n  houserules " + strings.Join(next, "\n  houserules ") + "\n"
	}
	return text
}
