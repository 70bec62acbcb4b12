package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/text"
)

// Describe starts the document of some results with what every result must say: its games, bots
// and seed, the rules' fingerprints, and a warning of each thing that may mislead.
func Describe(title string, results ...*sim.Result) *document.Document {
	doc := &document.Document{Title: title, Players: playersWords(results...)}
	var games, unfinished, failed int
	var bots []string
	for _, result := range results {
		for index, arm := range result.Plan.Arms {
			games += result.Games(index)
			unfinished += result.Count(index, sim.Unfinished)
			failed += result.Count(index, sim.Failed)
			bots = appendNew(bots, arm.Bots...)
			doc.AddRuleSet(document.RuleSet{Title: arm.Rules.Title, Fingerprint: arm.Rules.Fingerprint,
				Differences: arm.Rules.Differences})
		}
	}
	doc.Subtitle = fmt.Sprintf("%s (%s unfinished, %s failed); bots: %s", text.Counted(games, "game"),
		text.Count(unfinished), text.Count(failed), text.List(bots))
	if len(results) > 0 {
		doc.Subtitle += fmt.Sprintf("; seed %d", results[0].Plan.Seed)
	}
	if slices.ContainsFunc(results, (*sim.Result).Partial) {
		doc.Title += " (partial)"
	}
	doc.Warnings = Warnings(results...)
	return doc
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Warnings says what may make the figures of some results mislead.
func Warnings(results ...*sim.Result) []string {
	warnings := []string{}
	var played, planned int
	onlyRandom := true
	for _, result := range results {
		played += result.Played * result.Plan.GamesPerDeal()
		planned += result.Plan.Deals * result.Plan.GamesPerDeal()
		for index, arm := range result.Plan.Arms {
			for _, warning := range armWarnings(result, index) {
				if len(results) > 1 || len(result.Plan.Arms) > 1 {
					warning = arm.Name + ": " + warning
				}
				warnings = appendNew(warnings, warning)
			}
			onlyRandom = onlyRandom && slices.Equal(arm.Bots, []string{bot.Random.Name})
		}
	}
	if slices.ContainsFunc(results, (*sim.Result).Outdated) {
		warnings = append(warnings, "An earlier release stored some of these games, and tallied less. "+
			"So seats that win as a side divide the win, and a mean that a few huge values decide "+
			"may have too narrow an interval. If either applies to this game, run the study afresh.")
	}
	if played < planned {
		warnings = slices.Insert(warnings, 0, fmt.Sprintf("This result is partial: "+
			"the run was interrupted after %s of %s.", text.Count(played), text.Counted(planned, "game")))
	}
	if onlyRandom {
		warnings = append(warnings,
			"Random play may mislead, since people try to win. Check what matters with --bots auto.")
	}
	return warnings
}

func armWarnings(result *sim.Result, arm int) []string {
	var warnings []string
	games := text.Counted(result.Games(arm), "game")
	failed := result.Count(arm, sim.Failed)
	if failed > 0 {
		warnings = append(warnings, fmt.Sprintf("%s of %s failed with an error. The figures leave them out, "+
			"and may be biased by that.", text.Count(failed), games))
	}
	unfinished := result.Count(arm, sim.Unfinished)
	if unfinished > 0 {
		warnings = append(warnings, fmt.Sprintf("%s of %s reached the turn limit unfinished. "+
			"The figures leave them out, so games are longer than shown.", text.Count(unfinished), games))
	}
	for _, ending := range result.Plan.Arms[arm].Endings {
		stopped := result.Count(arm, sim.Ending(ending.Name))
		if ending.Limit && stopped > 0 {
			warnings = append(warnings, fmt.Sprintf("%s of %s ended by %s, which only stops a game from running "+
				"for ever. The figures count them as finished.", text.Count(stopped), games, ending.Name))
		}
	}
	warnings = append(warnings, nonEmpty(tailWarning(result, arm))...)
	if result.Figure(arm, sim.Margin).Estimate().High < 0 {
		warnings = append(warnings, "Winners tend to have lower scores than losers, "+
			"but search bots and the figures on leads take a high score "+
			"for a good one. If the lowest should win, return the score negated from rules.score.")
	}
	for index, name := range result.Plan.Arms[arm].Bots {
		guesses := result.Count(arm, sim.BotGuesses(index))
		if guesses > 0 {
			warnings = append(warnings, fmt.Sprintf("%s found no deal that fitted all that it had seen at %s in %s, "+
				"so it ignored a clue or chose at random.", name, text.Counted(guesses, "decision"), games))
		}
	}
	return warnings
}

// Replay returns the command that opens one game of an arm in the REPL, or "" if none can.
func Replay(arm *sim.ArmPlan, game sim.Example) string {
	flags := []string{
		"--seed", strconv.FormatUint(game.Seed, 10), "--bots", strings.Join(botsOf(arm, game), ","), "--auto",
	}
	switch arm.Rules.Opener {
	case sim.InShell:
		return text.Shell(slices.Concat([]string{"houserules", "repl"}, arm.Rules.Args, flags)...)
	case sim.AtPrompt:
		return ":new " + text.Shell(flags...)
	}
	return ""
}

// botsOf names the bots of one game. The long name of a learner that has every seat is given once.
func botsOf(arm *sim.ArmPlan, game sim.Example) []string {
	bots := arm.BotsOf(game)
	if len(arm.Bots) == 1 && len(arm.Learners) > 0 {
		return bots[:1]
	}
	return bots
}

// FailedGameSections returns sections that name the failed and unfinished games of some results, if any.
func FailedGameSections(results ...*sim.Result) []document.Section {
	failed, unfinished := document.Section{Title: "Failed games"}, document.Section{Title: "Unfinished games"}
	for _, result := range results {
		for index, tally := range result.Tallies {
			arm := &result.Plan.Arms[index]
			listIn(&failed, arm, tally.Failed, result.Count(index, sim.Failed))
			listIn(&unfinished, arm, tally.Unfinished, result.Count(index, sim.Unfinished))
		}
	}
	return slices.DeleteFunc([]document.Section{failed, unfinished}, func(s document.Section) bool {
		return len(s.Listings) == 0
	})
}

// listIn adds the commands that open some games. Those with one fault share a listing.
func listIn(s *document.Section, arm *sim.ArmPlan, games []sim.Example, total int) {
	listed := map[string]int{}
	for _, game := range games {
		headline, _, _ := strings.Cut(game.Fault, "\n")
		opening := cmp.Or(Replay(arm, game), fmt.Sprint("the game with seed ", game.Seed))
		if at, seen := listed[headline]; seen {
			s.Listings[at].Text += "\n" + opening
			continue
		}
		listed[headline] = len(s.Listings)
		s.Listings = append(s.Listings,
			document.Listing{Caption: arm.Name + ":", Text: strings.TrimSpace(game.Fault + "\n" + opening)})
	}
	if total > len(games) {
		s.Notes = append(s.Notes, fmt.Sprintf("%s has %s more; --csv lists them all.", arm.Name,
			text.Count(total-len(games))))
	}
}
