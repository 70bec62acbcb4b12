package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
	"houserules/runtime/publish/catalogue"
	"houserules/runtime/publish/kit"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func newListCommand() *cobra.Command {
	var (
		flags  gameFlags
		cards  bool
		export string
	)
	command := &cobra.Command{
		Use:   "list [GAME]",
		Short: "List the games, or one game's params, rules, variants and endings",
		Example: `  houserules list
  houserules list ushers -v wild-guests
  houserules list ushers --cards --export guests.csv`,
		Args: cobra.MaximumNArgs(1),
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		out := command.OutOrStdout()
		if len(args) == 0 {
			if command.Flags().NFlag() > 0 {
				return fault.Usagef("those flags need a game: houserules list GAME")
			}
			_, err := fmt.Fprint(out, catalogue.Games())
			return err
		}
		game, err := flags.load(command, args[0])
		if err != nil {
			return err
		}
		if !cards && export == "" {
			_, err = fmt.Fprint(out, catalogue.Game(game))
			return err
		}
		box := kit.Cards(game, flags.players == 0)
		noteScope(command, box, &flags)
		if export != "" {
			return exportCards(command, box, export)
		}
		_, err = fmt.Fprint(out, catalogue.Cards(box))
		return err
	}
	flags.add(command)
	flags.addPlayers(command)
	command.Flag("players").Usage = "the number of players (default: the fewest, or for cards, " + anyCountHelp + ")"
	command.Flags().BoolVar(&cards, "cards", false, "show the cards as they were read, with any variant's changes")
	command.Flags().StringVar(&export, "export", "", "write those cards to a CSV `FILE`")
	return command
}

func exportCards(command *cobra.Command, box *kit.Kit, file string) error {
	err := checkOutputs(study.InputsOf(box.Game), file)
	if err != nil {
		return err
	}
	err = writeFile(file, func(out io.Writer) error { return sheet.Write(out, catalogue.Sheet(box)) })
	if err != nil {
		return err
	}
	command.PrintErrln(text.Line(fmt.Sprintf("Wrote %s: %s.", file, box.Contents())))
	return nil
}
