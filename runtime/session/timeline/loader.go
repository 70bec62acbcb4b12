package timeline

import (
	"fmt"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/script"
)

// Loading returns the loader that lays rules over a request's game, players and limits.
func Loading(request script.Request) Loader {
	return func(rules record.Rules) (*script.Rules, error) {
		game, err := script.Load(Under(request, rules))
		if err != nil {
			return nil, err
		}
		return game.Rules()
	}
}

// Under returns a request with its variants, settings, edits and earlier files replaced.
func Under(request script.Request, rules record.Rules) script.Request {
	request.Variants, request.Sets, request.Edits = rules.Variants, rules.Sets, nil
	for index, source := range rules.Edits {
		request.Edits = append(request.Edits, script.Edit{Name: fmt.Sprintf("edit %d", index+1), Source: source})
	}
	request.Earlier = map[string][]byte{}
	for _, file := range rules.Files {
		request.Earlier[file.Name] = []byte(file.Text)
	}
	return request
}

// HeaderOf returns how a record of a game under a loaded rule set begins.
func HeaderOf(game *script.Game, seed uint64) record.Header {
	request := game.Request()
	rules := record.Rules{Variants: request.Variants, Sets: request.Sets, Fingerprint: game.Fingerprint()}
	for _, edit := range request.Edits {
		rules.Edits = append(rules.Edits, edit.Source)
	}
	return record.Header{Game: request.Game, Players: request.Players, Seed: seed, Rules: rules}
}
