package paper

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"houserules/runtime/publish/kit"
)

// The manifest is JSON in base 64, between these tags of the PDF's XMP metadata, which is not compressed.
const (
	manifestStart = "<houserules:kit>"
	manifestEnd   = "</houserules:kit>"
)

const metadataFormat = `<x:xmpmeta xmlns:x="adobe:ns:meta/">` +
	`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
	`<rdf:Description rdf:about="" xmlns:houserules="urn:houserules:print">%s</rdf:Description>` +
	`</rdf:RDF></x:xmpmeta>`

func metadataOf(manifest kit.Manifest) []byte {
	data, _ := json.Marshal(manifest) // It holds only text and whole numbers.
	return fmt.Appendf(nil, metadataFormat, manifestStart+base64.StdEncoding.EncodeToString(data)+manifestEnd)
}

// ReadManifest returns what was in the box once a PDF of [Write] had been printed.
func ReadManifest(pdf []byte) (kit.Manifest, error) {
	_, rest, _ := bytes.Cut(pdf, []byte(manifestStart))
	encoded, _, found := bytes.Cut(rest, []byte(manifestEnd))
	if !found {
		return kit.Manifest{}, errors.New("it has no list of components, so it is not as houserules print wrote it")
	}
	data, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return kit.Manifest{}, fmt.Errorf("its list of components is damaged: %w", err)
	}
	return kit.ParseManifest(data)
}
