package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var updateReference = flag.Bool("update", false, "rewrite docs/commands.md from the commands")

func TestTheCommandReferenceIsGeneratedFromTheCommands(t *testing.T) {
	var text strings.Builder
	text.WriteString(`# Commands

<!-- Generated from the commands' own help. See architecture.md. -->

GAME is a path, an id under the current folder's ` + "`games/`" + `, or a built-in id, tried in that order.
VARIANT is [found in a similar way](writing-games.md#variants). Results go to standard output, and progress to standard error. The exit code
is 0 on success, 1 when a test, check or script fails, 2 for wrong usage, and 130 when interrupted.
Every command that runs a script also takes the [flags that raise its limits](lua.md).
`)
	for _, command := range newRootCommand().Commands() {
		if command.Hidden {
			continue
		}
		assert.Contains(t, command.Example, "houserules "+command.Name(), "every command's help has an example")
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		command.Flags().VisitAll(func(f *pflag.Flag) {
			if !strings.HasPrefix(f.Name, "max-") {
				flags.AddFlag(f)
			}
		})
		fmt.Fprintf(&text, "\n## %s\n\n%s.\n", command.Name(), command.Short)
		if command.Long != "" {
			fmt.Fprintf(&text, "\n%s\n", command.Long)
		}
		fmt.Fprintf(&text, "\n```text\nhouserules %s\n\n%s\nExamples:\n%s\n```\n", command.Use, flags.FlagUsagesWrapped(100), command.Example)
	}
	const page = "../../docs/commands.md"
	if *updateReference {
		require.NoError(t, os.WriteFile(page, []byte(text.String()), 0o600))
	}
	kept, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Equal(t, text.String(), string(kept), "run: go test ./cmd/houserules -run Reference -update")
}
