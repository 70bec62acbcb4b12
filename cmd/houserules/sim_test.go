package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnOdditysCommandReplaysThatGame(t *testing.T) {
	t.Setenv("HOUSERULES_STATE", t.TempDir())
	printed := func(line string) []byte {
		var stdout, stderr bytes.Buffer
		require.Zero(t, execute(strings.Fields(line)[1:], strings.NewReader(""), &stdout, &stderr), stderr.String())
		return stdout.Bytes()
	}
	var result struct {
		Oddities []struct {
			Kind, Command string
			Value         int
		}
	}
	require.NoError(t, json.Unmarshal(printed("houserules sim pig -p 3 --set goal=20 --bots mcts:3,random -n 12 --json"), &result))
	require.Len(t, result.Oddities, 3)
	for _, oddity := range result.Oddities[:2] {
		assert.Contains(t, string(printed(oddity.Command)), fmt.Sprintf("after %d turns", oddity.Value), oddity.Kind)
	}
}
