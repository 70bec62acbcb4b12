package rulebook

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	marktext "github.com/yuin/goldmark/text"
)

var converter = goldmark.New(goldmark.WithExtensions(extension.Table))

// Parse reads Markdown with tables. Links, images and HTML become their text, since a rulebook
// must stand alone and may be shown to guests.
func Parse(source []byte) ast.Node {
	document := converter.Parser().Parse(marktext.NewReader(source))
	flatten(document, source)
	return document
}

func flatten(parent ast.Node, source []byte) {
	var next ast.Node
	for node := parent.FirstChild(); node != nil; node = next {
		next = node.NextSibling()
		flatten(node, source)
		switch node := node.(type) {
		case *ast.Link, *ast.Image:
			for node.HasChildren() {
				parent.InsertBefore(parent, node, node.FirstChild())
			}
			parent.RemoveChild(parent, node)
		case *ast.AutoLink:
			parent.ReplaceChild(parent, node, ast.NewString(node.Label(source)))
		case *ast.RawHTML:
			parent.ReplaceChild(parent, node, ast.NewString(node.Segments.Value(source)))
		case *ast.HTMLBlock:
			code := ast.NewCodeBlock()
			code.SetLines(node.Lines())
			parent.ReplaceChild(parent, node, code)
		}
	}
}

// HTML returns the rulebook as part of a page. It has no script, link or image.
func (b *Book) HTML() string {
	var html bytes.Buffer
	source := []byte(b.markdown)
	_ = converter.Renderer().Render(&html, source, Parse(source)) // Writing to a buffer cannot fail.
	return html.String()
}

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Parse(pageSource))

// Page returns the rulebook as a whole page.
func (b *Book) Page() []byte {
	var page bytes.Buffer
	content := map[string]any{"Title": b.title, "Body": template.HTML(b.HTML())}
	_ = pageTemplate.Execute(&page, content) // Writing to a buffer cannot fail.
	return page.Bytes()
}
