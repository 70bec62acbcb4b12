package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
	"houserules/runtime/publish/rulebook"
	"houserules/runtime/rules/files/atomicfile"
)

func newRulebookCommand() *cobra.Command {
	var (
		flags gameFlags
		html  string
	)
	command := &cobra.Command{
		Use:   "rulebook GAME",
		Short: "Write the rules for people, with what each variant changes",
		Example: `  houserules rulebook ushers -v own-rows
  houserules rulebook belle --html belle.html`,
		Args: cobra.ExactArgs(1),
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		box, err := flags.loadKit(command, args[0])
		if err != nil {
			return err
		}
		err = checkOutputs(study.InputsOf(box.Game), html)
		if err != nil {
			return err
		}
		book, err := rulebook.New(box)
		if err != nil {
			return err
		}
		if html != "" {
			return atomicfile.Write(html, book.Page())
		}
		_, err = fmt.Fprint(command.OutOrStdout(), book.Markdown())
		return err
	}
	flags.addForKit(command)
	command.Flags().StringVar(&html, "html", "", "write a page to a `FILE`, in place of Markdown on standard output")
	return command
}
