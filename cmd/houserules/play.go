package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/session"
)

func newPlayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "play GAME | SAVED",
		Short: "Play from one seat against bots, or with friends at one keyboard",
		Example: `  houserules play regent -p 3
  houserules play regent -p 4 --seat 1,2 --bots greedy`,
		Args: cobra.ExactArgs(1),
	}
	addSessionFlags(command, "1",
		session.Opponent+", and at a terminal a stronger bot once it is trained").Hidden = true
	return command
}
