package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/text/fault"
)

// commandMakers holds a constructor for each command, so that every run gets fresh flags.
var commandMakers []func() *cobra.Command

// register adds a command. Call it as: var _ = register(newListCommand).
func register(maker func() *cobra.Command) bool {
	commandMakers = append(commandMakers, maker)
	return true
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "houserules",
		Short:         "A scriptable sandbox for tabletop rules and their variants",
		Example:       "  houserules compare ushers no-merge own-rows -p 3",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE:          refuseUnknownCommand,
	}
	root.SetFlagErrorFunc(usageError)
	root.Flags().Bool("version", false, "print the version") // Without this, cobra takes -v.
	for _, maker := range commandMakers {
		command := maker()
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

// explainArgs puts cobra's complaint at a number of arguments in the words of the usage line.
func explainArgs(command *cobra.Command, args []string, err error) error {
	if err == nil || !strings.Contains(err.Error(), "arg(s)") {
		return err
	}
	wanted := strings.Fields(command.Use)[1:]
	switch {
	case len(wanted) == 0:
		return err
	case strings.HasPrefix(err.Error(), "requires") || len(args) == 0:
		missing := strings.TrimSuffix(wanted[min(len(args), len(wanted)-1)], "...")
		if _, err := os.Stat("game.lua"); err == nil && missing == "GAME" {
			return fmt.Errorf("GAME is missing. For the game in this folder, write: %s .", command.CommandPath()) //nolint:revive,staticcheck // The dot is a path.
		}
		return fmt.Errorf("%s is missing", missing)
	case !strings.Contains(wanted[0], "GAME"):
		return fmt.Errorf("%q is one argument too many", args[1])
	case strings.Contains(args[1], "="):
		return fmt.Errorf("%q is one argument too many. To set a param, put --set before it", args[1])
	}
	return fmt.Errorf("%q is one argument too many. To apply a variant, put -v before it", args[1])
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
