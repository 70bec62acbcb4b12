package spec

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
)

// coverage says, by file and line, whether each statement has run.
type coverage map[string]map[int]bool

// FileCoverage is how much of one script the tests reached.
type FileCoverage struct {
	File string
	// Lines counts the lines on which a statement starts, and Missed lists those never reached.
	Lines  int
	Missed []int
}

func (c coverage) reach(file string, line int) {
	if lines := c[file]; lines != nil {
		lines[line] = true
	}
}

func (c coverage) addChunk(chunk *sandbox.Chunk) {
	if c[chunk.Name()] != nil {
		return
	}
	c[chunk.Name()] = map[int]bool{}
	for _, line := range chunk.Lines() {
		c[chunk.Name()][line] = false
	}
}

// add takes in a game's scripts, and the lines that loading them runs.
func (c coverage) add(game *script.Game) error {
	for _, file := range game.Files() {
		if file.Chunk != nil && file.Folder.Name != files.Stdlib.Name {
			c.addChunk(file.Chunk)
		}
	}
	return game.CoverLoading(c.reach)
}

// sumCoverage joins what each file's tests reached. A script that no test loaded counts as missed.
func (s *Suite) sumCoverage(parts []coverage, limits limit.Set) []FileCoverage {
	whole := coverage{}
	for _, part := range parts {
		for file, lines := range part {
			if whole[file] == nil {
				whole[file] = map[int]bool{}
			}
			for line, reached := range lines {
				whole[file][line] = whole[file][line] || reached
			}
		}
	}
	for _, script := range s.scripts {
		text, _ := script.folder.Read(script.name, limits.ScriptBytes)
		chunk, err := sandbox.Compile(script.show(), text, sandbox.CompileOptions{Limits: limits, Cover: true})
		if err == nil {
			whole.addChunk(chunk)
		}
	}
	var files []FileCoverage
	for _, file := range sortedKeys(whole) {
		covered := FileCoverage{File: file, Lines: len(whole[file])}
		for line, reached := range whole[file] {
			if !reached {
				covered.Missed = append(covered.Missed, line)
			}
		}
		slices.Sort(covered.Missed)
		files = append(files, covered)
	}
	return files
}

// Covered returns how many lines the tests reached, out of how many.
func (r *Report) Covered() (reached, lines int) {
	for _, file := range r.Coverage {
		reached, lines = reached+file.Lines-len(file.Missed), lines+file.Lines
	}
	return reached, lines
}

// spans writes ascending numbers as "3, 7-9".
func spans(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		part := fmt.Sprint(numbers[0])
		if length > 1 {
			part += fmt.Sprint("-", numbers[length-1])
		}
		parts, numbers = append(parts, part), numbers[length:]
	}
	return strings.Join(parts, ", ")
}
