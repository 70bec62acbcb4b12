package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// Call is one run of a rule, or of a decision's filter.
type Call struct {
	// Rule is "" for a filter.
	Rule      string
	Arguments []string
	Result    string
	Truthy    bool
	// Place is the last of the function's own lines to run.
	Place fault.Location
	// Last is the last rule that it called from that line, or nil.
	Last *Call

	bodies []RuleVersion
}

// Tracer is a Lua state of a rule set that can say how a filter came to its answer.
type Tracer struct {
	*Rules
	running *Call
}

// Tracer loads the rule set again, with every line and every rule's call reported.
func (g *Game) Tracer() (*Tracer, error) {
	options := g.Options()
	options.Files, options.Cover, options.Print = g.Snapshot(), true, nil
	covered, err := Open(g.RuleSet(), options)
	if err != nil {
		return nil, err
	}
	t := &Tracer{Rules: newRules(covered)}
	if err := t.load(); err != nil {
		return nil, err
	}
	for _, rule := range t.ruleList {
		t.watch(rule)
	}
	t.freeze()
	t.OnLine = t.reach
	return t, nil
}

// Follow traces the calls of rules from now on. Call it as each step begins.
func (t *Tracer) Follow() { t.running = &Call{} }

// Running returns the innermost call of a rule that is being traced. Its Rule is "" outside any.
func (t *Tracer) Running() *Call { return t.running }

// Trace runs the filter on a candidate of a decision that these rules are asking.
func (t *Tracer) Trace(decision *match.Decision, choice match.Choice) *Call {
	root := &Call{}
	if filter := t.asking.offers[decision.Candidate(choice).Offer].filter; filter != nil {
		root.bodies = []RuleVersion{changeBy(nil, "", filter)}
	}
	t.running = root
	defer func() { t.running = nil }()
	root.Truthy = decision.Allows(choice)
	return root
}

func (t *Tracer) reach(file string, line int) {
	inside := func(body RuleVersion) bool { return body.File == file && body.Line <= line && line <= body.LastLine }
	if call := t.running; call != nil && slices.ContainsFunc(call.bodies, inside) {
		call.Place, call.Last = fault.Location{File: file, Line: line}, nil
	}
}

func (t *Tracer) watch(rule *Rule) {
	inner := *rule.function
	rule.layers = append(rule.layers, &inner)
	*rule.function = *t.newFunction("rules."+rule.Name, func(c call) lua.LValue {
		caller, traced := t.running, &Call{Rule: rule.Name, Result: "nil", bodies: rule.Changes}
		for _, argument := range c.Args() {
			traced.Arguments = append(traced.Arguments, nameOf(argument))
		}
		if caller != nil {
			t.running = traced
		}
		results := c.CallAll(&inner, c.Args()...)
		t.running = caller
		if caller != nil {
			caller.Last = traced
		}
		if len(results) > 0 {
			traced.Result, traced.Truthy = sandbox.ToString(results[0]), lua.LVAsBool(results[0])
		}
		return c.Results(results...)
	})
}

// nameOf names a value as a label would.
func nameOf(value lua.LValue) string {
	if t, isTable := value.(*lua.LTable); isTable && t.RawGetString("name") != lua.LNil {
		value = t.RawGetString("name")
	}
	return sandbox.ToString(value)
}
