package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Kind says what a [Topic] is about.
type Kind string

// The kinds of topic.
const (
	CardTopic   Kind = "card"
	OptionTopic Kind = "option"
	RuleTopic   Kind = "rule"
	ParamTopic  Kind = "param"
)

// Topic says what one thing does.
type Topic struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Signature gives a rule's arguments, as in "take(player, row)".
	Signature string `json:"signature,omitempty"`
	// Lines are its own words, such as a card's fields and text.
	Lines []string `json:"lines,omitempty"`
	// Rules are those that bear on it.
	Rules []RuleNote `json:"rules,omitempty"`
}

// RuleNote is a rule, with the comments on the versions of it that are in force.
type RuleNote struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
}

// mostCards is how many cards are described for words that are only part of their names.
const mostCards = 8

// Topics explains all that some words name: a card, an offer, a rule or a param. It also explains
// the offers of some options and, if there is only one, the cards in it.
func Topics(game *script.Game, words string, options []match.Option) (topics []Topic) {
	offers, cards := []string{words}, []string{words}
	if cardTopics(game, func(name string) bool { return strings.EqualFold(name, words) }) != nil {
		options = nil // The question is about the card, not the options that hold it.
	}
	for _, option := range options {
		offers = append(offers, option.Name)
		for _, part := range option.Parts {
			if len(options) == 1 {
				cards = append(cards, bracketed.ReplaceAllString(part, ""))
			}
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(offers))) {
		if topic, isOffered := offerTopic(game, name); isOffered {
			topics = append(topics, topic)
		}
	}
	topics = append(topics, cardTopics(game, func(name string) bool {
		return slices.ContainsFunc(cards, func(wanted string) bool { return strings.EqualFold(name, wanted) })
	})...)
	if rule := ruleCalled(game, strings.TrimPrefix(words, "rules.")); rule != nil && !mentions(topics, rule.Name) {
		topics = append(topics, ruleTopic(game, rule))
	}
	param := game.ParamNamed(strings.TrimPrefix(words, "params."))
	if param != nil {
		topics = append(topics, Topic{Kind: ParamTopic, Name: param.Name, Lines: []string{paramLine(param)}})
	}
	if len(topics) == 0 && words != "" {
		topics = cardTopics(game, func(name string) bool {
			return strings.Contains(strings.ToLower(name), strings.ToLower(words))
		})
	}
	return topics[:min(len(topics), mostCards)]
}

func mentions(topics []Topic, rule string) bool {
	return slices.ContainsFunc(topics, func(topic Topic) bool {
		return slices.ContainsFunc(topic.Rules, func(note RuleNote) bool { return note.Name == rule })
	})
}

// ruleCalled returns the rule with a name, which may have capitals, and spaces for underscores.
func ruleCalled(game *script.Game, words string) *script.Rule {
	if rule := game.RuleNamed(words); rule != nil {
		return rule
	}
	return game.RuleNamed(strings.ReplaceAll(strings.ToLower(words), " ", "_"))
}

func paramLine(param *script.Param) string {
	return strings.TrimSpace(fmt.Sprintf("%s is %s. %s", param.Name, script.FormatParam(param.Value), param.Doc))
}

// ruleTopic gives a rule's comment, the params that it reads and the rules that it calls.
func ruleTopic(game *script.Game, rule *script.Rule) Topic {
	topic := Topic{Kind: RuleTopic, Name: rule.Name, Signature: game.Signature(rule)}
	if doc := wording.RuleText(game, rule); doc != "" {
		topic.Lines = []string{doc}
	}
	var called []string
	for _, change := range rule.InForce() {
		tree, function := game.FunctionOf(change)
		if function == nil {
			continue
		}
		called = append(called, rulesIn(tree, function.Expr)...)
		for _, param := range game.Params() {
			if syntax.Reads(function.Expr, param.Name) && !slices.Contains(topic.Lines, paramLine(param)) {
				topic.Lines = append(topic.Lines, paramLine(param))
			}
		}
	}
	topic.Rules = notes(game, slices.DeleteFunc(called, func(name string) bool { return name == rule.Name }))
	return topic
}

// rulesIn lists the rules that a node names.
func rulesIn(tree *syntax.Tree, within syntax.Node) (names []string) {
	syntax.Walk(within, func(node syntax.Node) bool {
		if field, isField := node.(*ast.AttrGetExpr); isField {
			names = append(names, syntax.RuleName(tree.Path(field)))
		}
		return true
	})
	return names
}

// notes returns, once each, those of some rules that have a comment.
func notes(game *script.Game, names []string) (notes []RuleNote) {
	for i, name := range names {
		if rule := game.RuleNamed(name); rule != nil && slices.Index(names, name) == i &&
			wording.RuleText(game, rule) != "" {
			notes = append(notes, RuleNote{name, wording.RuleText(game, rule)})
		}
	}
	return notes
}

// asks reports whether a method puts an offer, named by its first argument, to a player.
func asks(method string) bool {
	return strings.HasPrefix(method, "offer") || strings.HasPrefix(method, "choose") || strings.HasPrefix(method, "may")
}

// OfferHelp says in a sentence what taking an offer does, or returns "". The sentence begins the comment on the
// offer, on the rule of that name, or on the last rule that the offer names, which is its effect if it has one.
// A rule's comment that begins with the name and a colon comes before those.
func OfferHelp(game *script.Game, name string) string {
	topic, _ := offerTopic(game, name)
	help := ""
	for _, tree := range game.OwnTrees() {
		for _, offer := range offersIn(tree, name) {
			for _, note := range notes(game, rulesIn(tree, offer)) {
				help = note.Doc
			}
		}
	}
	named := ruleCalled(game, name)
	if named != nil {
		help = cmp.Or(wording.RuleText(game, named), help)
	}
	if len(topic.Lines) > 0 {
		help = topic.Lines[0]
	}
	for _, rule := range game.RuleList() {
		rest, isHeaded := strings.CutPrefix(wording.RuleText(game, rule), name+": ")
		if isHeaded {
			help = rest
		}
	}
	sentence, _, goesOn := strings.Cut(help, ". ")
	if goesOn {
		return sentence + "."
	}
	return help
}

// offerTopic explains an offer by the rule of its name, the rule that makes it, and the rules in
// its filter and its effect.
func offerTopic(game *script.Game, name string) (topic Topic, isOffered bool) {
	if name == match.PassLabel {
		return Topic{Kind: OptionTopic, Name: name, Lines: []string{"Take none of the other options."}}, true
	}
	var related []string
	if rule := ruleCalled(game, name); rule != nil {
		related = append(related, rule.Name)
	}
	for _, tree := range game.OwnTrees() {
		for _, offer := range offersIn(tree, name) {
			owner := ruleAt(game, placeOf(tree, offer))
			if owner != nil && !isInForce(owner, tree, offer) {
				continue
			}
			isOffered = true
			if doc := tree.Doc(offer.Line()); doc != "" && !slices.Contains(topic.Lines, doc) && owner != nil &&
				doc != wording.RuleText(game, owner) {
				topic.Lines = append(topic.Lines, doc)
			}
			related = append(related, rulesIn(tree, offer)...)
			if owner != nil {
				related = append(related, owner.Name)
			}
		}
	}
	topic.Kind, topic.Name, topic.Rules = OptionTopic, name, notes(game, related)
	return topic, isOffered
}

// offersIn finds where a script makes an offer: in a call, with any that are chained to it, or in
// a table that gives its name beside some rules.
func offersIn(tree *syntax.Tree, name string) (offers []syntax.Node) {
	is := func(expression ast.Expr) bool {
		literal, isLiteral := syntax.Literal(expression)
		return isLiteral && strings.EqualFold(literal, name)
	}
	syntax.Walk(tree.Main.Expr, func(node syntax.Node) bool {
		found := false
		switch node := node.(type) {
		case *ast.FuncCallExpr:
			for call := node; call != nil && !found; call, _ = call.Receiver.(*ast.FuncCallExpr) {
				found = asks(call.Method) && len(call.Args) > 0 && is(call.Args[0])
			}
		case *ast.TableExpr:
			found = slices.ContainsFunc(node.Fields, func(field *ast.Field) bool { return is(field.Value) }) &&
				slices.ContainsFunc(rulesIn(tree, node), func(rule string) bool { return rule != "" })
		}
		if found {
			offers = append(offers, node)
		}
		return !found
	})
	return offers
}

func placeOf(tree *syntax.Tree, node syntax.Node) fault.Location {
	return fault.Location{File: tree.Name, Line: node.Line()}
}

// isInForce reports whether a node lies in a version of a rule that has not been replaced.
func isInForce(rule *script.Rule, tree *syntax.Tree, node syntax.Node) bool {
	return slices.ContainsFunc(rule.InForce(), func(change script.RuleVersion) bool {
		return change.File == tree.Name && change.Line <= node.Line() && node.Line() <= change.LastLine
	})
}

// cardTopics describes the cards, and the rows of the game's other sheets, whose names pass a test.
func cardTopics(game *script.Game, wanted func(name string) bool) (topics []Topic) {
	for _, deck := range game.Decks() {
		for _, card := range deck.Cards {
			if wanted(card.Face.Name) {
				topic := cardTopic(game, card)
				topic.Lines = append(topic.Lines,
					fmt.Sprintf("%s, from %s.", text.Counted(card.Copies, "copy"), deck.Name))
				topics = append(topics, topic)
			}
		}
	}
	return topics
}

// cardTopic gives a card's text and fields, the rules that its fields name, and those that name it.
func cardTopic(game *script.Game, card script.DeckCard) Topic {
	face := card.Face
	topic := Topic{Kind: CardTopic, Name: face.Name}
	if face.Text != "" {
		topic.Lines = []string{face.Text}
	}
	var fields, related []string
	for _, field := range card.Fields.Names {
		value := card.Fields.Get(field)
		if rule := ruleCalled(game, value.Text); rule != nil {
			related = append(related, rule.Name)
		}
		words := strings.ReplaceAll(field, "_", " ")
		switch {
		case slices.Contains([]string{"name", "short", "text"}, field):
		case value == table.BoolValue(true):
			fields = append(fields, words)
		case value.Kind != table.None && value.Kind != table.KindBool:
			fields = append(fields, words+" "+game.Unplayed().Label(value, table.Omniscient))
		}
	}
	if len(fields) > 0 {
		topic.Lines = append(topic.Lines, strings.Join(fields, ", "))
	}
	for _, rule := range game.RuleList() {
		for _, change := range rule.InForce() {
			if _, function := game.FunctionOf(change); function != nil && quotes(function.Expr, face.Name) {
				related = append(related, rule.Name)
			}
		}
	}
	topic.Rules = slices.DeleteFunc(notes(game, related), func(note RuleNote) bool { return note.Doc == face.Text })
	return topic
}

// quotes reports whether a node holds some text as a string, and not as the name of a field.
func quotes(within syntax.Node, words string) (found bool) {
	keys := map[syntax.Node]bool{}
	syntax.Walk(within, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *ast.AttrGetExpr:
			keys[node.Key] = true
		case *ast.StringExpr:
			found = found || node.Value == words && !keys[node]
		}
		return !found
	})
	return found
}
