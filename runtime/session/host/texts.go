package host

import (
	"errors"
	"slices"
	"strconv"
	"sync"

	"houserules/runtime/play/match"
	"houserules/runtime/publish/rulebook"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/explain"
)

// ruleTexts holds what is said of one rule set. Each part is worked out when it is first needed.
type ruleTexts struct {
	game  *script.Game
	title string
	// version changes whenever the rulebook does.
	version string
	inForce []string

	helps    map[string]string
	variants []Variant
	rulebook func() (string, error)
}

func (h *Host) texts() *ruleTexts {
	game := h.session.Game()
	if h.cachedTexts != nil && h.cachedTexts.game == game {
		return h.cachedTexts
	}
	fresh := &ruleTexts{
		game: game, title: h.session.Info().Title, helps: map[string]string{},
		version: game.Fingerprint() + " " + strconv.Itoa(h.players()),
	}
	variants, _ := h.session.RuleEditor.Variants()
	for _, variant := range variants {
		fresh.inForce = append(fresh.inForce, variant.ID)
	}
	fresh.rulebook = sync.OnceValues(func() (string, error) {
		book, err := rulebook.Of(game)
		if err != nil {
			return "", err
		}
		return book.HTML(), nil
	})
	h.cachedTexts = fresh
	return fresh
}

// help says what a kind of option does.
func (t *ruleTexts) help(offer string) string {
	help, known := t.helps[offer]
	if !known && offer != match.PassLabel {
		help = explain.OfferHelp(t.game, offer)
		t.helps[offer] = help
	}
	return help
}

// allVariants describes the variants in force, and the others that can be added.
func (t *ruleTexts) allVariants() []Variant {
	if t.variants != nil {
		return t.variants
	}
	t.variants = []Variant{}
	ids := slices.Concat(t.game.AvailableVariants(), t.inForce)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		t.variants = append(t.variants, Variant{Name: id, Summary: t.summaryOf(id), On: slices.Contains(t.inForce, id)})
	}
	return t.variants
}

func (t *ruleTexts) summaryOf(id string) string {
	game := t.game
	if !slices.Contains(t.inForce, id) {
		name := game.RuleSet()
		name.Variants, name.Edits, name.Sets, name.Players = []string{id}, nil, nil, 0
		varied, err := game.With(name)
		if err != nil {
			return ""
		}
		game = varied
	}
	for _, variant := range game.Variants() {
		if variant.ID == id {
			return variant.Summary
		}
	}
	return ""
}

// Rulebook returns the rules in force as HTML, with no script, link or image in it.
func (h *Host) Rulebook() (string, error) {
	var write func() (string, error)
	err := h.withLock(func() error {
		write = h.texts().rulebook
		return nil
	})
	if err != nil {
		return "", err
	}
	html, err := write()
	if err != nil {
		return "", errors.New("the rulebook cannot be written; houserules rulebook tells the designer why")
	}
	return html, nil
}
