package paper

import (
	"strconv"

	"github.com/yuin/goldmark/ast"
	extension "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"houserules/runtime/publish/art"
	"houserules/runtime/publish/rulebook"
)

// listIndent is how far each level of a list is set in, up to deepestIndent.
const (
	listIndent    = 6.0
	deepestIndent = 60.0
)

// typesetter sets Markdown on pages.
type typesetter struct {
	*flow
	source []byte
}

func (d *document) addRules(markdown string) {
	t := typesetter{d.newFlow("rules"), []byte(markdown)}
	t.blocks(rulebook.Parse(t.source), 0)
}

func (t typesetter) blocks(parent ast.Node, indent float64) {
	indent = min(indent, deepestIndent)
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			t.heading(node)
		case *ast.List:
			t.list(node, indent)
		case *ast.Blockquote:
			t.blocks(node, indent+listIndent)
		case *extension.Table:
			t.table(t.cells(node))
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				t.paragraph(t.plain(string(line.Value(t.source)), tableFont), indent+listIndent)
			}
		default:
			t.paragraph(t.inline(node, bodyFont), indent)
		}
	}
}

// heading keeps a few lines with it.
func (t typesetter) heading(node *ast.Heading) {
	font := headingFonts[min(node.Level, len(headingFonts))-1]
	if t.top > textMargin {
		t.top += 0.7 * font.Leading()
	}
	t.need(font.Leading() + 4*bodyFont.Leading())
	t.paragraph(t.inline(node, font), 0)
}

func (t typesetter) list(list *ast.List, indent float64) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + "."
			number++
		}
		t.need(2 * bodyFont.Leading())
		t.write(t.plain(marker, bodyFont), t.left+indent+1, t.top)
		t.blocks(item, indent+listIndent)
	}
	t.top++
}

func (t typesetter) cells(table *extension.Table) [][][]run {
	var rows [][][]run
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		font := tableFont
		font.Bold = row.Kind() == extension.KindTableHeader
		var cells [][]run
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, t.inline(cell, font))
		}
		rows = append(rows, cells)
	}
	return rows
}

// inline returns the text within a block. All emphasis is bold.
func (t typesetter) inline(parent ast.Node, font art.Font) []run {
	var runs []run
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			runs = append(runs, t.plain(t.textOf(node), font)...)
		case *ast.String:
			runs = append(runs, t.plain(string(node.Value), font)...)
		case *ast.Emphasis:
			runs = append(runs, t.inline(node, art.Font{Size: font.Size, Bold: true})...)
		default:
			runs = append(runs, t.inline(node, font)...)
		}
	}
	return runs
}

func (t typesetter) textOf(node *ast.Text) string {
	value := node.Value(t.source)
	if !node.IsRaw() {
		value = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(value)))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		return string(value) + " "
	}
	return string(value)
}
