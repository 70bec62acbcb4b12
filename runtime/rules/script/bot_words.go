package script

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/files"
	"houserules/runtime/text/fault"
)

var wordPattern = regexp.MustCompile(`[\pL\pN_*]+`)

// CheckOptionWords refuses text that can name no option, since a bot's instruction with a slip in
// it would silently do nothing. Offers are named only as the rules run, so it checks that each
// word stands somewhere in the game, its cards or its variants. A word with a digit or * passes.
func (g *Game) CheckOptionWords(text string) error {
	said := g.wording()
	for _, word := range wordPattern.FindAllString(strings.ToLower(text), -1) {
		if strings.ContainsAny(word, "*0123456789") || hasWord(said, word) || hasWord(g.variantWording(), word) {
			continue
		}
		return faultf(fault.Suggest(word, wordPattern.FindAllString(said, -1)), "no option can match %q, as %s never says %q", text, g.Name(), word)
	}
	return nil
}

func hasWord(text, word string) bool {
	for candidate := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		if candidate == word {
			return true
		}
	}
	return false
}

// wording returns all that a label could be made of, in lower case.
func (g *Game) wording() string {
	texts := slices.Concat([]string{match.PassLabel, "left right true false"}, g.request.Sets)
	for _, face := range g.Unplayed().Layout.Faces {
		texts = append(texts, face.Name)
	}
	for _, file := range g.Files() {
		texts = append(texts, string(file.Data))
	}
	for _, edit := range g.request.Edits {
		texts = append(texts, edit.Source)
	}
	return strings.ToLower(strings.Join(texts, " "))
}

// variantWording lets one bot play both a game and a variant that adds an option.
func (g *Game) variantWording() string {
	var text strings.Builder
	for _, folder := range g.variantFolders() {
		for _, id := range files.VariantsIn(folder) {
			if data, err := folder.Read(id+".lua", g.request.Limits.ScriptBytes); err == nil {
				text.WriteString(strings.ToLower(string(data)) + " ")
			}
		}
	}
	return text.String()
}

// checkOption is game.option.
func checkOption(c call) int {
	if c.access != loadingBot {
		c.fail("Call it at the top of a bot's file.", "game.option can be used only while a bot loads")
	}
	c.check(c.game.CheckOptionWords(c.text(1)))
	return c.push(c.L.Get(1))
}
