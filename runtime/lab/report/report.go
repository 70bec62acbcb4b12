// Package report puts the results of studies into words and data.
//
// A command's result is a [Report]: a value for JSON, and a [doc.Document] for people.
// [Describe] starts a document with what every result must say.
package report

import (
	"encoding/json"
	"io"

	"houserules/runtime/lab/document"
)

// Report is one command's result.
type Report struct {
	// Data is what --json prints.
	Data     any
	Document *document.Document
}

// WriteJSON writes the report's data.
func (r Report) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r.Data)
}
