package games_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/spec/check"
)

func TestEveryGameAndVariantPlaysAlikeOnBothTiers(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			variants := append([]string{""}, files.VariantsIn(files.BuiltInVariants(id))...)
			if testing.Short() {
				variants = variants[:1]
			}
			for seed, variant := range variants {
				name := ruleset.Name{Game: id, Variants: strings.Fields(variant)}
				game, err := script.Open(name, script.Options{BuiltIn: true})
				require.NoError(t, err)
				require.NoError(t, check.CompareTiers(game, uint64(seed)), variant)
			}
		})
	}
}
