package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/text/fault"
)

// commands returns every command, each with fresh flags.
func commands() []*cobra.Command {
	all := []*cobra.Command{
		newCheckCommand(),
		newLearnCommand(),
		newListCommand(),
		newMergeCommand(),
		newNewCommand(),
		newPlayCommand(),
		newPlaytestsCommand(),
		newPrintCommand(),
		newREPLCommand(),
		newRulebookCommand(),
		newRunCommand(),
		newServeCommand(),
		newSlurmCommand(),
		newSlurmTaskCommand(),
		newTestCommand(),
	}
	for _, study := range studyCommands() {
		all = append(all, study.Command)
	}
	return all
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:              "houserules",
		Short:            "A scriptable sandbox for tabletop rules and their variants",
		Example:          "  houserules compare ushers no-merge own-rows -p 3",
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		Args:             cobra.ArbitraryArgs,
		RunE:             refuseUnknownCommand,
		PersistentPreRun: outliveClosedPipe,
	}
	root.SetFlagErrorFunc(usageError)
	root.Flags().Bool("version", false, "print the version") // Without this, cobra takes -v.
	for _, command := range commands() {
		if checkArgs := command.Args; checkArgs != nil {
			command.Args = func(command *cobra.Command, args []string) error {
				return usageError(command, explainArgs(command, args, checkArgs(command, args)))
			}
		}
		command.PreRunE = checkFlagGroups(command.PreRunE)
		addCompletion(command)
		root.AddCommand(command)
	}
	return root
}

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return root.Help()
	}
	var names []string
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	return fault.Usagef("there is no command %q. %s", args[0], fault.Choices(args[0], names))
}

// explainArgs words the refusal of a wrong number of arguments by the command's usage line.
func explainArgs(command *cobra.Command, args []string, refusal error) error {
	operands := strings.Fields(command.Use)[1:]
	if refusal == nil || len(operands) == 0 {
		return refusal
	}
	switch {
	case len(args) == 0, len(args) == 1 && len(operands) > 1 && strings.HasSuffix(operands[1], "..."):
		return missingOperand(command, strings.TrimSuffix(operands[len(args)], "..."))
	case len(args) == 1 || strings.Contains(command.Use, "..."):
		return refusal
	case !strings.Contains(operands[0], "GAME"):
		return fmt.Errorf("%q is one argument too many", args[1])
	case strings.Contains(args[1], "="):
		return fmt.Errorf("%q is one argument too many. To set a param, put --set before it", args[1])
	}
	return fmt.Errorf("%q is one argument too many. To apply a variant, put -v before it", args[1])
}

func missingOperand(command *cobra.Command, name string) error {
	_, err := os.Stat("game.lua")
	if err == nil && name == "GAME" {
		return fmt.Errorf("GAME is missing. For the game in this folder, write: %s", command.CommandPath()+" .")
	}
	return fmt.Errorf("%s is missing", name)
}

func usageError(command *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fault.Usagef("%v\nUsage: %s\nSee: %s --help", err, command.UseLine(), command.CommandPath())
}

// checkFlagGroups runs cobra's checks of required and exclusive flags early, so that they exit with 2.
func checkFlagGroups(next func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := cmp.Or(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil || next == nil {
			return usageError(command, err)
		}
		return next(command, args)
	}
}
