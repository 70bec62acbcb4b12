package main

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/rules/sandbox"
)

// block is a fenced block of a page, with the prose before it.
type block struct{ before, language, text string }

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n")
	saveAs   = regexp.MustCompile("as\\s+`([^`]+)`:\\s*$")
	linkedTo = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
)

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(filepath.Join("../..", page))
	require.NoError(t, err)
	return string(text)
}

func blocksOf(text string) (blocks []block) {
	end := 0
	for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
		blocks = append(blocks, block{text[end:at[0]], text[at[2]:at[3]], text[at[4]:at[5]]})
		end = at[1]
	}
	return blocks
}

func runCommand(t *testing.T, line, input string) string {
	var stdout, stderr bytes.Buffer
	code := execute(strings.Fields(line), strings.NewReader(input), &stdout, &stderr)
	require.Zero(t, code, "houserules %s\n%s%s", line, &stdout, &stderr)
	return stdout.String()
}

// runConsole runs each "$ houserules" line of a block, with its "> " lines as input. The other
// lines must be its output, in which "..." stands for any lines.
func runConsole(t *testing.T, text string) {
	for _, session := range strings.Split("\n"+text, "\n$ houserules ")[1:] {
		lines := strings.Split(strings.TrimRight(session, "\n"), "\n")
		input, pattern := "", `\A`
		for _, line := range lines[1:] {
			if typed, isInput := strings.CutPrefix(line, "> "); isInput {
				input += typed + "\n"
			} else if line == "..." {
				pattern += `(?:.*\n)*`
			} else {
				pattern += regexp.QuoteMeta(line) + `\n`
			}
		}
		line := lines[0]
		if !*trained && !strings.Contains(line, "--bots") {
			line, pattern = withoutTraining(line, pattern)
		}
		assert.Regexp(t, pattern+`\z`, filepath.ToSlash(runCommand(t, line, input)), "houserules %s", line)
	}
}

var trained = flag.Bool("trained", false, "check the manual's figures from bots that train, which takes minutes")

// withoutTraining makes a command of the manual quick. A study must then only run, since random
// bots give other figures.
func withoutTraining(line, pattern string) (quickLine, quickPattern string) {
	switch strings.Fields(line)[0] {
	case "sim", "compare", "sweep", "tune", "impact":
		return line + " --bots random -n 100", `(?s).+`
	case "repl", "check":
		return line + " --bots random", pattern
	}
	return line, pattern
}

func TestTheReadmeAndTutorialDoWhatTheySay(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays thousands of games")
	}
	for _, page := range []string{"README.md", "docs/tutorial.md"} {
		blocks := blocksOf(readPage(t, page))
		t.Run(page, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv("HOUSERULES_STATE", t.TempDir())
			for _, block := range blocks {
				switch block.language {
				case "console":
					runConsole(t, block.text)
				case "lua":
					file := saveAs.FindStringSubmatch(block.before)
					require.NotNil(t, file, "the page must say where to save:\n%s", block.text)
					require.NoError(t, os.WriteFile(file[1], []byte(block.text), 0o600))
				}
			}
		})
	}
}

func checkGame(t *testing.T, source string) {
	file := filepath.Join(t.TempDir(), "recipe.lua")
	require.NoError(t, os.WriteFile(file, []byte(source), 0o600))
	var out bytes.Buffer
	assert.Zero(t, execute([]string{"check", file, "-n", "10"}, nil, &out, &out), "%s\n%s", source, &out)
}

func TestTheManualsGamesPassCheck(t *testing.T) {
	checkGame(t, blocksOf(readPage(t, "docs/writing-games.md"))[0].text)
	recipes := blocksOf(readPage(t, "docs/recipes.md"))
	for _, recipe := range recipes[1:] {
		checkGame(t, recipes[0].text+recipe.text)
	}
}

func TestTheManualsLinksLeadSomewhereAndItsLuaCompiles(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../../README.md") {
		text := readPage(t, strings.TrimPrefix(filepath.ToSlash(page), "../../"))
		for _, link := range linkedTo.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
			assert.NoError(t, err, page)
		}
		for _, block := range blocksOf(text) {
			if block.language == "lua" {
				_, err := sandbox.Compile(page, []byte(block.text), sandbox.CompileOptions{})
				assert.NoError(t, err)
			}
		}
	}
}
