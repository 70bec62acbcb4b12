package rulebook

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"

	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/lazy"
)

const readmeFile = "README.md"

// forPlayers matches the headings of the sections of a README that the rulebook takes.
var forPlayers = lazy.Regexp(`(?i)^(how (it plays|to play)|(the )?rules|(our )?rulings)$`)

// readmeSections returns the sections of the game's README that are for players, as Markdown.
func readmeSections(game *script.Game) (string, error) {
	folder := game.Script().Folder
	if game.Script().File != "game.lua" || !folder.Has(readmeFile) {
		return "", nil
	}
	data, err := folder.Read(readmeFile, game.Options().Limits.ScriptBytes)
	if err != nil {
		return "", fmt.Errorf("reading the game's %s: %w", readmeFile, err)
	}
	source := []byte(text.Text(strings.ReplaceAll(text.Decode(data), "\r\n", "\n")))
	var sections bytes.Buffer
	start, level := -1, 0
	for node := Parse(source).FirstChild(); node != nil; node = node.NextSibling() {
		heading, isHeading := node.(*ast.Heading)
		if !isHeading || heading.Lines().Len() == 0 || start >= 0 && heading.Level > level {
			continue
		}
		title := heading.Lines().At(0)
		lineStart := bytes.LastIndexByte(source[:title.Start], '\n') + 1
		if start >= 0 {
			sections.Write(source[start:lineStart])
		}
		start = -1
		if forPlayers().Match(bytes.TrimSpace(title.Value(source))) {
			start, level = lineStart, heading.Level
		}
	}
	if start >= 0 {
		sections.Write(source[start:])
	}
	return strings.TrimSpace(sections.String()), nil
}
