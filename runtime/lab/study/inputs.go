package study

import "houserules/runtime/rules/script"

// InputsOf returns the paths of the user's files that a rule set was read from.
func InputsOf(game *script.Game) []string {
	var read ruleSets
	read.addInputs(game)
	return read.inputs
}
