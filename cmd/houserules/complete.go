package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

// completer gives the words that may follow, from a command's arguments so far.
type completer func(command *cobra.Command, args []string, typed string) []string

// addCompletion teaches the shell a command's games, variants and params, from its usage line
// and the names of its flags.
func addCompletion(command *cobra.Command) {
	if words := strings.Fields(command.Use); len(words) > 1 && strings.Contains(words[1], "GAME") {
		command.ValidArgsFunction = completion(func(command *cobra.Command, args []string, typed string) []string {
			switch {
			case len(args) == 0:
				return files.Games()
			case len(words) > 2 && strings.Contains(words[2], "CANDIDATE"):
				return slices.Concat(completeVariants(command, args, typed), completeSets(command, args, typed))
			}
			return completeSets(command, args, typed)
		})
	}
	games := func(*cobra.Command, []string, string) []string { return files.Games() }
	flags := map[string]completer{"variant": completeVariants, "set": completeSets}
	if command.Name() == "new" {
		flags = map[string]completer{"variant": games, "from": games}
	}
	for name, complete := range flags {
		_ = command.RegisterFlagCompletionFunc(name, completion(complete)) // It fails only if there is no such flag.
	}
}

// completion falls back on file names when no word fits, as games and variants can be paths.
func completion(complete completer) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		words := slices.DeleteFunc(complete(command, args, typed), func(word string) bool {
			return !strings.HasPrefix(word, typed)
		})
		switch {
		case len(words) == 0:
			return nil, cobra.ShellCompDirectiveDefault
		case strings.HasSuffix(words[0], "="):
			return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

func completeVariants(_ *cobra.Command, args []string, _ string) []string {
	if len(args) == 0 {
		return nil
	}
	game, err := files.FindGame(args[0])
	if err != nil {
		return nil
	}
	return files.VariantsIn(files.VariantFolders(game)...)
}

func completeSets(command *cobra.Command, args []string, typed string) (words []string) {
	if len(args) == 0 {
		return nil
	}
	variants, _ := command.Flags().GetStringArray("variant")
	slices.Sort(variants) // cobra parses the flags twice while it completes.
	game, err := script.Open(ruleset.Name{Game: args[0], Variants: slices.Compact(variants)}, script.Options{})
	if err != nil {
		return nil
	}
	for _, param := range game.Params() {
		if !strings.HasPrefix(typed, param.Name+"=") {
			words = append(words, param.Name+"=")
			continue
		}
		for _, value := range param.Values {
			words = append(words, param.Name+"="+script.FormatParam(value))
		}
	}
	return words
}
