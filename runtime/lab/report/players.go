package report

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/text"
)

// playersData is the part of every study's JSON that tells of bots that were trained or chosen.
type playersData struct {
	Learners int            `json:"learners,omitempty"`
	Strength []sim.Strength `json:"strength,omitempty"`
}

func newPlayersData(results ...*sim.Result) (data playersData) {
	for _, result := range results {
		data.Learners = max(data.Learners, result.Plan.Learners())
		data.Strength = appendNew(data.Strength, result.Plan.Strength...)
	}
	return data
}

// playersWords says who played some results and how strong they proved, if that was measured.
func playersWords(results ...*sim.Result) (paragraphs []string) {
	for _, result := range results {
		sentences := strengthSentences(&result.Plan)
		if len(sentences) == 0 {
			continue
		}
		if severalCounts(results) {
			sentences[0] = text.Counted(result.Plan.Arms[0].Players(), "player") + ": " + sentences[0]
		}
		paragraphs = appendNew(paragraphs, strings.Join(sentences, " "))
	}
	return paragraphs
}

func severalCounts(results []*sim.Result) bool {
	first := results[0].Plan.Arms[0].Players()
	return slices.ContainsFunc(results, func(result *sim.Result) bool { return result.Plan.Arms[0].Players() != first })
}

func strengthSentences(plan *sim.Plan) (sentences []string) {
	learners := plan.Learners()
	if learners > 0 && len(plan.Strength) > 0 {
		sentences = append(sentences, text.Counted(learners, "bot")+" taught themselves the game, and took turns.")
	}
	var beaten []string
	for _, match := range plan.Strength {
		switch {
		case match.Games == 0:
		case match.Against == bot.Random.Name:
			sentences = append(sentences, "Against random play, "+matchWords(match)+".")
		case match.Stronger:
			sentences = append(sentences, fmt.Sprintf("In a short match %s beat %s, and took its place: %s.",
				match.Bot, match.Against, matchWords(match)))
		default:
			beaten = append(beaten, match.Bot)
		}
	}
	return append(sentences, nonEmpty(sentenceOf("In a short match, %s proved no stronger.", beaten))...)
}

// matchWords is as in "a seat of learned wins 61% of games, and a seat of random 19%".
func matchWords(match sim.Strength) string {
	if match.Scale == stats.Mean {
		return fmt.Sprintf("%s scores %s, and %s scores %s",
			match.Bot, document.Number(match.Mean), match.Against, document.Number(match.OtherMean))
	}
	who := "a seat"
	if match.Metric == "games_won" {
		who = "a table"
	}
	return fmt.Sprintf("%s of %s wins %.0f%% of games, and %s of %s %.0f%%",
		who, match.Bot, 100*match.Mean, who, match.Against, 100*match.OtherMean)
}

// Weakness says so if the bots of some results proved no better than random.
func Weakness(results ...*sim.Result) (findings []string) {
	for _, result := range results {
		for _, match := range result.Plan.Strength {
			if match.Against != bot.Random.Name || match.Stronger || match.Games == 0 {
				continue
			}
			if match.LeftOut {
				findings = appendNew(findings, "So many games against random play were unfinished or failed "+
					"that the strength of these bots is unknown.")
				continue
			}
			findings = appendNew(findings, "These bots played no better than random, so read the figures as those of "+
				"players who do not try. Either choices hardly matter in this game, or the bots failed to learn it. "+
				"To train them for longer, add --bots learned:4.")
		}
	}
	return findings
}

// learnersNote explains the intervals of results that learners played.
func learnersNote(result *sim.Result) string {
	if result.Plan.Learners() == 0 {
		return ""
	}
	return "The intervals include the luck of training, as well as that of the deals. Where the learners differ, " +
		"more games cannot settle a verdict. --effort N trains N times as many of them, " +
		"and multiplies the default -n too."
}
