package script

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

var wordPattern = regexp.MustCompile(`[\pL\pN_*]+`)

func wordsOf(text string) []string { return wordPattern.FindAllString(strings.ToLower(text), -1) }

// CheckOptionWords refuses text that can name no option, since a bot's instruction with a slip in
// it would silently do nothing. Offers are named only as the rules run, so it checks that each
// word is in some text of the game, its cards or its variants. A word with a digit or * passes.
func (g *Game) CheckOptionWords(text string) error {
	known := g.labelWords()
	for _, word := range wordsOf(text) {
		if strings.ContainsAny(word, "*0123456789") || known[word] || g.variantWords()[word] {
			continue
		}
		hint := fault.Suggest(word, slices.Sorted(maps.Keys(known)))
		return fault.Hintf(hint, "no option can match %q, as %s never says %q", text, g.Name(), word)
	}
	return nil
}

// wordSet holds words in lower case.
type wordSet map[string]bool

func (s wordSet) add(text string) {
	for _, word := range wordsOf(strings.ReplaceAll(text, "*", " ")) {
		s[word] = true
	}
}

func (s wordSet) addScript(tree *syntax.Tree) {
	for _, text := range tree.Texts() {
		if !text.IsName {
			s.add(text.Value)
		}
	}
}

// labelWords returns all that a label could be made of.
func (g *Game) labelWords() wordSet {
	words := wordSet{"true": true, "false": true}
	for text := range g.textOnTheTable() {
		words.add(text)
	}
	for _, face := range g.Unplayed().Layout.Faces {
		words.add(face.Name)
	}
	for _, tree := range g.sources.Trees() {
		words.addScript(tree)
	}
	return words
}

// variantWords lets one bot play both a game and a variant that adds an option. It skips a variant
// that cannot be read, which fails clearly when it is used.
func (g *Game) variantWords() wordSet {
	words, limits := wordSet{}, g.options.Limits
	for _, folder := range g.variantFolders() {
		for _, id := range files.VariantsIn(folder) {
			source, err := folder.Read(id+".lua", limits.ScriptBytes)
			if err != nil {
				continue
			}
			if tree, err := syntax.Parse(id, source, limits.Nesting); err == nil {
				words.addScript(tree)
			}
		}
	}
	return words
}

// checkOption is game.option.
func checkOption(c call) lua.LValue {
	if c.access != loadingBot {
		c.Fail("Call it at the top of a bot's file.", "game.option can be used only while a bot loads")
	}
	c.Check(c.game.CheckOptionWords(c.Text(1)))
	return c.Arg(1)
}
