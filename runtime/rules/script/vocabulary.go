package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/lint"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// engineTexts are what the engine hands to a script that has not spelt them out.
var engineTexts = []string{match.PassLabel, "left", "right", "top", "bottom", "card"}

// vocabulary returns the text that the rule set supplies. It includes the rows of a sheet that this
// rule set leaves out.
func (g *Game) vocabulary() lint.Vocabulary {
	texts := slices.Clone(engineTexts)
	add := func(values ...any) {
		for _, value := range values {
			if text, isText := value.(string); isText {
				texts = append(texts, text)
			}
		}
	}
	for _, param := range g.Params() {
		add(param.Value)
	}
	for _, face := range g.Unplayed().Layout.Faces {
		add(face.Name)
		for _, value := range face.Values {
			add(cellOf(value))
		}
	}
	for _, grid := range g.Unplayed().Layout.Grids {
		if grid.Network != nil {
			texts = append(texts, grid.Network.Names...)
		}
	}
	for _, file := range g.Files() {
		for _, sheet := range file.Sheets() {
			for _, column := range sheet.Columns {
				add(column.Name)
			}
			for _, row := range sheet.Rows {
				add(row.Cells...)
			}
		}
	}
	return lint.Vocabulary{Texts: texts, Scripts: slices.Clone(g.sources.Trees())}
}

// misspellings reports the likely slips in the user's own scripts.
func (g *Game) misspellings() []string {
	var own []*syntax.Tree
	for _, file := range g.Files() {
		if file.Chunk != nil && !file.Folder.IsStdlib() {
			own = append(own, file.Chunk.Tree())
		}
	}
	return g.vocabulary().Misspellings(own)
}

// UnknownWord returns a word of a label that no option of the game or of any of its variants could
// have, with a suggestion, or else "".
func (g *Game) UnknownWord(label string) (word, suggestion string) {
	if word, _ := g.labelWords().Unknown(label); word == "" {
		return "", ""
	}
	vocabulary := g.vocabulary()
	vocabulary.Scripts = append(vocabulary.Scripts, g.availableVariantTrees()...)
	return vocabulary.LabelWords().Unknown(label)
}

// availableVariantTrees skips a variant that cannot be read, which fails clearly when it is used.
func (g *Game) availableVariantTrees() []*syntax.Tree {
	var trees []*syntax.Tree
	for _, folder := range g.variantFolders() {
		for _, id := range files.VariantsIn(folder) {
			source, err := folder.ReadMain(id+".lua", g.options.Limits.ScriptBytes)
			if err != nil {
				continue
			}
			if tree, err := syntax.Parse(id, source, g.options.Limits.Nesting); err == nil {
				trees = append(trees, tree)
			}
		}
	}
	return trees
}

// CheckOptionWords refuses text that can name no option, since a bot's instruction with a slip in
// it would silently do nothing.
func (g *Game) CheckOptionWords(text string) error {
	if word, suggestion := g.UnknownWord(text); word != "" {
		return fault.Hintf(suggestion, "no option can match %q, as %s never says %q", text, g.Name(), word)
	}
	return nil
}

// checkOption is game.option.
func checkOption(c call) lua.LValue {
	if c.access != loadingBot {
		c.Fail("Call it at the top of a bot's file.", "game.option can be used only while a bot loads")
	}
	c.Check(c.game.CheckOptionWords(c.Text(1)))
	return c.Arg(1)
}
