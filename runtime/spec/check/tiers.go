package check

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// mostComparedSteps bounds a comparison, since the interpreter is slow and some games never end.
const mostComparedSteps = 2000

// CompareTiers plays one random game with the rules compiled, and again on the interpreter. It
// returns an error for the first step in which the two differ: in a choice, the table, the
// standings or an error.
func CompareTiers(game *script.Game, seed uint64) error {
	return compare(game, game.Interpreted(), seed)
}

func compare(game, reference *script.Game, seed uint64) error {
	compiled, err := newTierGame(game, seed)
	if err != nil {
		return err
	}
	interpreted, err := newTierGame(reference, seed)
	if err != nil {
		return err
	}
	for range mostComparedSteps {
		step := compiled.Step
		got, want := compiled.playStep(), interpreted.playStep()
		if got.failure != want.failure || got.end != want.end || !slices.Equal(got.choices, want.choices) {
			compiled.Step = step
			return compiled.Locate(tiersDiffer(got, want))
		}
		if got.failure != "" || compiled.Over() {
			break
		}
	}
	return nil
}

// tierGame is a random game on one tier.
type tierGame struct {
	*match.Match
	stream  table.Stream
	choices []match.Choice
}

// tierStep is all that the tiers must agree on in one step.
type tierStep struct {
	// choices holds each decision's number of candidates, and then its choice.
	choices []match.Choice
	end     stepEnd
	// failure is the step's error or, after the last step, the outcome in words.
	failure string
}

func newTierGame(game *script.Game, seed uint64) (*tierGame, error) {
	rules, err := game.Rules()
	if err != nil {
		return nil, err
	}
	g := &tierGame{Match: match.New(rules), stream: table.Stream(seed)}
	g.Quiet = true
	g.Begin(seed, 0)
	g.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		choice := decision.Draw(&g.stream)
		g.choices = append(g.choices, match.Choice(decision.Candidates()), choice)
		return choice, nil
	}))
	return g, nil
}

func (g *tierGame) playStep() tierStep {
	g.choices = g.choices[:0]
	err := g.PlayStep()
	step := tierStep{choices: g.choices, end: endOf(g.Match)}
	if err == nil && g.Over() {
		var outcome *match.Outcome
		outcome, err = g.Outcome()
		if err == nil {
			step.failure = fmt.Sprint("the scores ", outcome.Scores, " and the shares ", outcome.Shares)
		}
	}
	var placed *fault.Error
	switch {
	case errors.As(err, &placed) && errors.Is(err, sandbox.ErrLimit):
		// The tiers may reach a limit at different lines of the same endless loop.
		return tierStep{failure: placed.Message}
	case err != nil:
		step.failure = err.Error()
	}
	return step
}

func tiersDiffer(compiled, interpreted tierStep) error {
	message := "the compiled rules and the interpreter disagree"
	if compiled.failure != interpreted.failure {
		message += fmt.Sprintf(": one gives %q, and the other %q", compiled.failure, interpreted.failure)
	}
	return fault.Hintf("This is a fault in Houserules, not in your files. Please report it, with the game.", "%s",
		message)
}
