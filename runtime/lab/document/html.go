package document

import (
	_ "embed" // for the page's template
	"html/template"
	"io"
	"strings"

	"houserules/runtime/text"
)

//go:embed page.html
var pageSource string

// WriteHTML writes the document as one page that needs no other file, no network and no script.
func (d *Document) WriteHTML(out io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"line": text.Line, "text": text.Text, "svg": (*Chart).svg, "class": cellClass,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(out, d)
}

// cellClass aligns numbers, and tints a verdict by its first word.
func cellClass(column Column, cell string) string {
	if column.Numeric {
		return "number"
	}
	if column.Title != VerdictTitle {
		return ""
	}
	for _, verdict := range []string{"higher", "lower", "met", "missed"} {
		if strings.HasPrefix(cell, verdict) {
			return "verdict " + verdict
		}
	}
	return "verdict"
}
