package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/play/limit"
)

// addLimitFlags sets limits to the defaults, and declares the --max-* flags that change them.
func addLimitFlags(command *cobra.Command, limits *limit.Set) {
	*limits = limit.Defaults()
	for _, flag := range limits.Flags() {
		command.Flags().Var(flag, flag.Name, "limit "+flag.Usage)
	}
}
