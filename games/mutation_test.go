package games_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/source"
	"houserules/runtime/spec"
)

var (
	mutants     = flag.Int("mutants", 0, "break this many rule lines, one at a time, in TestScenariosCatchBrokenLines")
	mutantSeed  = flag.Uint64("mutant-seed", 1, "the seed that draws the lines to break")
	mutantGames = flag.String("mutant-games", "", "draw only from these games, separated by commas")
)

// ruleLine is a statement that runs in play.
type ruleLine struct {
	game   string
	file   *source.File
	number int
}

// TestScenariosCatchBrokenLines measures the scenarios. A survivor is a hole in them, unless a
// reader finds that the break cannot change play.
func TestScenariosCatchBrokenLines(t *testing.T) {
	if *mutants == 0 {
		t.Skip("run with -mutants 40")
	}
	work := t.TempDir()
	for _, folder := range []string{"games", "variants"} {
		require.NoError(t, os.CopyFS(filepath.Join(work, folder), os.DirFS(filepath.Join("..", folder))))
	}
	t.Chdir(work)
	lines, chance, survivors := ruleLines(t), table.Stream(*mutantSeed), 0
	for broken := 0; broken < *mutants; {
		require.NotEmpty(t, lines, "there are not that many lines to break")
		index := chance.Below(len(lines))
		line := lines[index]
		lines = slices.Delete(lines, index, index+1)
		breaks := line.breaks()
		if len(breaks) == 0 {
			continue
		}
		broken++
		if text := breaks[chance.Below(len(breaks))]; line.survives(t, text) {
			survivors++
			t.Errorf("no scenario notices %s:%d\n  - %s\n  + %s", line.file.Show(), line.number,
				strings.TrimSpace(line.file.Line(line.number)), strings.TrimSpace(text))
		}
	}
	t.Logf("%d of %d survived", survivors, *mutants)
}

var (
	// These rules, files and calls serve pictures, bots and reports, and are no part of play.
	rulesAside = []string{"picture", "evaluate", "weight", "narrow_deal"}
	fileAside  = regexp.MustCompile(`picture|bots?\b`)
	lineAside  = regexp.MustCompile(`[.:](track|announce)\(`)
)

func ruleLines(t *testing.T) (lines []ruleLine) {
	for _, id := range files.BuiltInGames() {
		if *mutantGames != "" && !slices.Contains(strings.Split(*mutantGames, ","), id) {
			continue
		}
		require.True(t, scenariosPass(t, id), "%s fails its scenarios unbroken", id)
		listed := map[string]bool{}
		for _, variant := range append([]string{""}, files.VariantsIn(files.BuiltInVariants(id))...) {
			game, err := script.Open(ruleset.Name{Game: id, Variants: strings.Fields(variant)},
				script.Options{Cover: true})
			require.NoError(t, err)
			aside := linesAside(t, game)
			for _, file := range game.Files() {
				isOwnScript := file.Chunk != nil && !file.Folder.BuiltIn()
				if !isOwnScript || listed[file.Show()] || fileAside.MatchString(file.Name) {
					continue
				}
				listed[file.Show()] = true
				for _, number := range file.Chunk.Lines() {
					if !aside[fmt.Sprint(file.Show(), ":", number)] && !lineAside.MatchString(file.Line(number)) {
						lines = append(lines, ruleLine{id, file, number})
					}
				}
			}
		}
	}
	return lines
}

// linesAside returns the places that run while a game loads, or lie in a rule that is no part of play.
func linesAside(t *testing.T, game *script.Game) map[string]bool {
	aside := map[string]bool{}
	add := func(file string, line int) { aside[fmt.Sprint(file, ":", line)] = true }
	require.NoError(t, game.CoverLoading(add))
	for _, rule := range game.RuleList() {
		for _, change := range rule.Changes {
			for line := change.Line; line <= change.LastLine && slices.Contains(rulesAside, rule.Name); line++ {
				add(change.File, line)
			}
		}
	}
	return aside
}

var (
	slips = [][2]string{
		{" == ", " ~= "}, {" ~= ", " == "}, {" < ", " <= "}, {" <= ", " < "}, {" > ", " >= "}, {" >= ", " > "},
		{" and ", " or "}, {" or ", " and "}, {" + ", " - "}, {" - ", " + "}, {" * ", " + "}, {"not ", ""},
		{"true", "false"}, {"false", "true"}, {"math.min", "math.max"}, {"math.max", "math.min"},
	}
	wholeNumber = regexp.MustCompile(`\b\d+\b`)
	condition   = regexp.MustCompile(`^(\s*if )(.*?)( then\b.*)$`)
)

// breaks returns the ways to break a line that still compile: a slip, a number off by one, a
// condition turned round, or a statement left out.
func (l ruleLine) breaks() []string {
	code, _, _ := strings.Cut(l.file.Line(l.number), "--")
	breaks := []string{condition.ReplaceAllString(code, "${1}not (${2})${3}")}
	if !strings.HasPrefix(strings.TrimSpace(code), "local ") {
		breaks = append(breaks, "")
	}
	for _, slip := range slips {
		breaks = append(breaks, strings.Replace(code, slip[0], slip[1], 1))
	}
	if at := wholeNumber.FindStringIndex(code); at != nil {
		number, _ := strconv.Atoi(code[at[0]:at[1]])
		breaks = append(breaks, code[:at[0]]+strconv.Itoa(number+1)+code[at[1]:])
	}
	return slices.DeleteFunc(breaks, func(text string) bool {
		_, err := sandbox.Compile("mutant", l.replacedBy(text), sandbox.CompileOptions{})
		return text == code || err != nil
	})
}

func (l ruleLine) replacedBy(text string) []byte {
	lines := strings.Split(string(l.file.Data), "\n")
	lines[l.number-1] = text
	return []byte(strings.Join(lines, "\n"))
}

func (l ruleLine) survives(t *testing.T, text string) bool {
	require.NoError(t, os.WriteFile(l.file.Show(), l.replacedBy(text), 0o600))
	passed := scenariosPass(t, l.game)
	require.NoError(t, os.WriteFile(l.file.Show(), l.file.Data, 0o600))
	return passed
}

func scenariosPass(t *testing.T, id string) bool {
	folders, _ := filepath.Glob(filepath.Join("*", id))
	suite, err := spec.Find(folders...)
	require.NoError(t, err)
	return suite.Run(t.Context(), spec.Options{ScenariosOnly: true}).Passed()
}
