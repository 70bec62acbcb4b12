package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// DigestOf identifies one version of a rule, whatever its comments and spacing. It may be "".
func (g *Game) DigestOf(change RuleVersion) string {
	tree, function := g.FunctionOf(change)
	if function == nil {
		return ""
	}
	return tree.Digest(function)
}

// copyNote says which version of a game's rule a variant was written to replace.
type copyNote struct {
	rule, digest string
	place        fault.Location
}

// variantCopied is variant.copied.
func variantCopied(c call) lua.LValue {
	digests := c.luaTable(1)
	if c.game.settled {
		return nil
	}
	for rule, digest := range sandbox.Entries(digests) {
		note := copyNote{sandbox.ToString(rule), sandbox.ToString(digest), sandbox.Caller(c.Thread())}
		others := slices.DeleteFunc(c.running.copied, func(old copyNote) bool { return old.rule == note.rule })
		c.running.copied = append(others, note)
	}
	return nil
}

// Copy is a variant's replacement of one of the game's own rules. It hides later changes to that rule.
type Copy struct {
	Variant files.Script
	Rule    *Rule
	// Own is the digest of the variant's version, and Original that of the game's as it is now.
	Own, Original string
	// Noted is where variant.copied says which version of the game's was replaced. It is the zero
	// value if the variant does not say.
	Noted fault.Location
	// From is the digest of that version, or "" if it is not known.
	From string
}

// Copies lists the rules that the variants replace.
func (g *Game) Copies() (copies []Copy) {
	for _, v := range g.variants {
		for _, rule := range g.RuleList() {
			found := Copy{Variant: v.script, Rule: rule}
			noted := slices.IndexFunc(v.copied, func(note copyNote) bool { return note.rule == rule.Name })
			if noted >= 0 {
				found.Noted, found.From = v.copied[noted].place, v.copied[noted].digest
			}
			// A saved variant has to replace by a wrap if an earlier one has changed the rule.
			own := slices.IndexFunc(rule.Changes, func(version RuleVersion) bool {
				return version.Variant == v.script.ID && (version.How == Replaces || noted >= 0)
			})
			if own < 0 || rule.Changes[0].Variant != "" {
				continue
			}
			found.Own, found.Original = g.DigestOf(rule.Changes[own]), g.DigestOf(rule.Changes[0])
			copies = append(copies, found)
		}
	}
	return copies
}

// StaleNotes points out those of some copies whose rule the game has changed since they were made.
func StaleNotes(copies []Copy) (notes []string) {
	for _, c := range copies {
		if c.From == "" || c.From == c.Original {
			continue
		}
		field := fmt.Sprintf("%s = %q", syntax.Key(c.Rule.Name), c.Original)
		advice := fmt.Sprintf("Once it is up to date, write %s at %s", field, c.Noted)
		if c.Noted == (fault.Location{}) {
			advice = "If it needs no change, add to it: variant.copied { " + field + " }"
		}
		notes = append(notes, fmt.Sprintf("%s replaces rules.%s, which has changed in the game (%s) "+
			"since it was copied. %s", c.Variant.ID, c.Rule.Name, c.Rule.Changes[0].Location, advice))
	}
	return notes
}

func (g *Game) staleCopies() []string { return StaleNotes(g.Copies()) }
