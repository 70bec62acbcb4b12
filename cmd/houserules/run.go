package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/script"
)

func newRunCommand() *cobra.Command {
	var limits limit.Set
	var seed uint64
	command := &cobra.Command{
		Use:     "run FILE.lua",
		Short:   "Run a Lua script in the sandbox",
		Example: "  houserules run scratch.lua\n  houserules run odds.lua --seed 7 --max-steps 1e9",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return script.RunFile(args[0], limits, seed, linePrinter(command.OutOrStdout()))
		},
	}
	command.Flags().Uint64Var(&seed, "seed", 1, "the seed of math.random")
	addLimitFlags(command, &limits)
	return command
}
