package study

import (
	"cmp"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
)

const (
	// RarelyUsed is the share of seats below which a bot hardly ever takes something.
	RarelyUsed = 0.05
	// countedDeals is how many deals have their offers counted, which means listing every option.
	countedDeals = 400
)

// The verdicts that only [Impact] gives, in place of one that would mislead.
const (
	// NotExercised means that the bot hardly ever takes the subject, so a ban cannot show its worth.
	NotExercised Verdict = "not exercised"
	// NoChoice means that the subject was taken only when there was nothing else.
	NoChoice Verdict = "no choice"
	// NeedsTogether means that the twins share in what the ban does, so the gap to them hides it.
	NeedsTogether Verdict = "needs --together"
)

// Impact measures what options and cards are worth. Each is forbidden to one bot, which then
// plays against its unrestricted twins in every seat.
type Impact struct {
	ImpactSettings
	// Base has one kind of bot.
	Base     sim.Arm
	Subjects []Subject
	Seed     uint64
	Games    int
}

// ImpactSettings say how the result of an [Impact] is read.
type ImpactSettings struct {
	EdgeSettings
	// CardsLeftOut counts the cards that were too many to try unasked.
	CardsLeftOut int `json:"cards_left_out,omitempty"`
}

// Valuation is what an [Impact] found.
type Valuation struct {
	ImpactSettings
	Result *sim.Result
	// Criterion is what a ban's cost was judged by.
	Criterion Criterion
	// Worths goes from the greatest loss, with the subjects that could not be measured last.
	Worths []Worth
	// Inseparable reports that the seats always won and lost together, so no twin could gain.
	Inseparable bool
}

// Worth is what came of forbidding one subject. Its change is Mean, which is without it, minus OtherMean.
type Worth struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	// Without and With are the win shares of one restricted seat and one unrestricted seat or, if
	// all seats play together, the shares of games that anyone won.
	Without stats.Estimate `json:"win_share_without"`
	With    stats.Estimate `json:"win_share_with"`
	Levels
	Change
	// Score is the restricted seat's score minus an unrestricted seat's. It has no verdict, and its
	// interval is corrected for the other scores only.
	Score stats.Estimate `json:"score_difference"`
	// Offers counts the decisions in which an unrestricted seat could both take and avoid the
	// subject, and Uses those in which it took it. Forced counts the times that the restricted
	// seat had to take it anyway. All are for one seat in one game.
	Offers stats.Estimate `json:"offers"`
	Uses   stats.Estimate `json:"uses"`
	Forced stats.Estimate `json:"forced"`
	// Users is the share of unrestricted seats that chose it at all.
	Users stats.Estimate `json:"users"`
	// Correlation is no measure of worth: a seat that is already ahead may be likelier to take it.
	Correlation Correlation `json:"correlation"`
}

// Correlation holds the win shares of the unrestricted seats that chose a subject, and of the rest.
type Correlation struct {
	Users  stats.Estimate `json:"win_share_of_users"`
	Others stats.Estimate `json:"win_share_of_others"`
	// UsersRate and OthersRate count a win in full, however many seats have it.
	UsersRate  stats.Estimate `json:"win_rate_of_users"`
	OthersRate stats.Estimate `json:"win_rate_of_others"`
}

// bots returns the unrestricted bot, and then its twin without each subject.
func (i *Impact) bots() []bot.Kind {
	free := bot.Random
	if len(i.Base.Bots) > 0 {
		free = i.Base.Bots[0]
	}
	bots := []bot.Kind{free}
	for _, subject := range i.Subjects {
		bots = append(bots, subject.forbid(free))
	}
	return bots
}

// Experiment plans an unrestricted arm, and then an arm for each subject.
func (i *Impact) Experiment() *sim.Experiment {
	bots := i.bots()
	experiment := &sim.Experiment{
		Arms: []sim.Arm{i.Base}, Seed: i.Seed, Games: i.Games, Paired: i.Together, Sample: countedDeals,
	}
	for index, subject := range i.Subjects {
		arm := i.Base
		arm.Name, arm.Bots = subject.String(), []bot.Kind{bots[index+1]}
		if !i.Together {
			arm.Bots = append(arm.Bots, bots[0])
		}
		experiment.Arms = append(experiment.Arms, arm)
	}
	experiment.Gauge = func(arm int) sim.Gauge {
		if arm == 0 {
			return &useGauge{subjects: i.Subjects}
		}
		return &banGauge{subject: i.Subjects[arm-1]}
	}
	return experiment
}

// Analyse reads the result of [Impact.Experiment].
func (s ImpactSettings) Analyse(result *sim.Result) *Valuation {
	valuation := &Valuation{ImpactSettings: s, Result: result, Criterion: s.criterion(result)}
	valuation.Inseparable = !s.Together && !valuation.Criterion.IsMean() && inseparable(result, 0)
	for _, arm := range allArms(result)[1:] {
		valuation.Worths = append(valuation.Worths, valuation.worth(arm))
	}
	slices.SortStableFunc(valuation.Worths, func(a, b Worth) int {
		if a.Measured() && b.Measured() {
			return cmp.Compare(a.Difference.Mean, b.Difference.Mean)
		}
		return cmp.Compare(slices.Index(unmeasured, a.Verdict), slices.Index(unmeasured, b.Verdict))
	})
	return valuation
}

var unmeasured = []Verdict{NeedsTogether, NotExercised, NoChoice}

// Measured reports whether the ban could say anything of the subject's worth.
func (w *Worth) Measured() bool { return !slices.Contains(unmeasured, w.Verdict) }

func (v *Valuation) worth(arm int) Worth {
	result := v.Result
	name := result.Plan.Arms[arm].Name
	free := func(measure func(string) sim.Measure) stats.Estimate {
		return result.Figure(0, measure(name)).Estimate()
	}
	without, with := result.Figure(arm, sim.BotWins(0)), result.Figure(arm, sim.BotWins(1))
	score := result.BoundedFigure(arm, scoreEdge)
	if v.Together {
		without, with, score = gamesWon(result, arm), gamesWon(result, 0), result.Contrast(arm, sim.Score)
	}
	level := stats.Corrected(len(result.Plan.Arms) - 1)
	worth := Worth{
		Name: name, Games: result.Games(arm), Without: without.Estimate(), With: with.Estimate(),
		Score: intervalOf(score, level), Forced: result.Figure(arm, forcedUses).Estimate(),
		Offers: free(offersOf), Uses: free(usesOf), Users: free(usersOf),
		Correlation: Correlation{free(winsOfUsers), free(winsOfOthers), free(rateOfUsers), free(rateOfOthers)},
	}
	worth.Levels, worth.Change = v.Criterion.judge(result, arm, level)
	changesWinsOfAll := verdictOn(intervalOf(gainInGamesWon(result, arm), level), v.Margin).Moved()
	hiddenByTwins := !v.Together && !v.Criterion.IsMean() && (v.Inseparable || changesWinsOfAll)
	switch {
	case worth.Offers.Mean == 0 && worth.Forced.Mean > 0:
		worth.Verdict = NoChoice
	case hiddenByTwins && !worth.Verdict.Moved():
		worth.Verdict = NeedsTogether
	case worth.Users.Mean == 0, worth.Users.Mean < RarelyUsed && !worth.Verdict.Moved():
		worth.Verdict = NotExercised
	}
	if !worth.Measured() {
		worth.GamesNeeded, worth.Doubt = 0, ""
	}
	return worth
}
