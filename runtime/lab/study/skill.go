package study

import (
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/text/fault"
)

// SkillMargin is the default edge that counts as none: in a game for two, 55 wins to 45.
const SkillMargin = 0.1

// Skill plays each of some bots against each other.
type Skill struct {
	SkillSettings
	// Base gives the rule set, and its Bots are those to rank, from the one expected to be weakest.
	Base  sim.Arm
	Seed  uint64
	Games int
}

// SkillSettings say how the results of a [Skill] are read.
type SkillSettings struct {
	// Names lists the bots. [Skill.Experiments] fills it in.
	Names []string `json:"names"`
	EdgeSettings
	// Ladder says that each bot is the one before it with more thinking.
	Ladder bool `json:"ladder,omitempty"`
}

// Ranking is what a [Skill] found.
type Ranking struct {
	SkillSettings
	Results []*sim.Result
	// Criterion is what the bots were judged by.
	Criterion Criterion
	// MatchUps holds one seat of each bot against a table of each other or, if the bots play
	// together, each bot's games against each earlier one's.
	MatchUps []MatchUp
	// Steps holds each bot against the one before it.
	Steps       []MatchUp
	Comparisons int
	// Inseparable reports that the seats always won and lost together, so no bot could beat another.
	Inseparable bool
	// NeverWon reports that the bots were judged by wins against each other, and no game had a winner.
	NeverWon bool
	// Unwon is the largest share of games with no winner in any match-up of unlike bots.
	Unwon float64
}

// MatchUp is one bot against another. Its change is Mean minus OtherMean.
type MatchUp struct {
	Bot     string `json:"bot"`
	Against string `json:"against"`
	Games   int    `json:"games"`
	// WinShare and OtherShare are for one seat of each or, if the bots play together, for the table.
	WinShare   stats.Estimate `json:"win_share"`
	OtherShare stats.Estimate `json:"other_win_share"`
	Levels
	Change
}

// Experiments plans the match-ups.
func (s *Skill) Experiments() ([]*sim.Experiment, error) {
	s.Names = nil
	for _, kind := range s.Base.Bots {
		if slices.Contains(s.Names, kind.Name) {
			return nil, fault.Usagef("the bot %s is named twice", kind.Name)
		}
		s.Names = append(s.Names, kind.Name)
	}
	if len(s.Base.Bots) < 2 {
		return nil, fault.Usagef("skill needs two bots or more")
	}
	seat := func(name string, bots ...bot.Kind) sim.Arm {
		arm := s.Base
		arm.Name, arm.Bots = name, bots
		return arm
	}
	var arms []sim.Arm
	if s.Together {
		for _, kind := range s.Base.Bots {
			arms = append(arms, seat(kind.Name, kind))
		}
		experiments := make([]*sim.Experiment, len(arms)-1)
		for first := range experiments {
			experiments[first] = &sim.Experiment{
				Arms: arms[first:], Seed: s.Seed, FirstDeal: first * s.Games, Games: s.Games, Paired: true,
			}
		}
		return experiments, nil
	}
	for i, kind := range s.Base.Bots {
		for j, other := range s.Base.Bots {
			if j < i || j > i && s.Base.Game.Definition().Players > 2 {
				arms = append(arms, seat(kind.Name+" against "+other.Name, kind, other))
			}
		}
	}
	return []*sim.Experiment{{Arms: arms, Seed: s.Seed, Games: s.Games}}, nil
}

// Analyse reads the results of [Skill.Experiments].
func (s SkillSettings) Analyse(results []*sim.Result) *Ranking {
	ranking := &Ranking{SkillSettings: s, Results: results, Criterion: s.criterion(results[0])}
	if s.Together {
		ranking.readTeams()
	} else {
		ranking.readDuels(results[0])
	}
	for i, name := range s.Names[1:] {
		ranking.Steps = append(ranking.Steps, *ranking.Find(name, s.Names[i]))
	}
	return ranking
}

func (r *Ranking) readTeams() {
	r.Comparisons = len(r.Names) * (len(r.Names) - 1) / 2
	for _, result := range r.Results {
		arms := result.Plan.Arms
		for _, arm := range allArms(result)[1:] {
			played := MatchUp{Bot: arms[arm].Name, Against: arms[0].Name, Games: result.Games(arm)}
			played.WinShare, played.OtherShare = gamesWon(result, arm).Estimate(), gamesWon(result, 0).Estimate()
			played.Levels, played.Change = r.Criterion.judge(result, arm, stats.Corrected(r.Comparisons))
			r.MatchUps = append(r.MatchUps, played)
		}
	}
}

func (r *Ranking) readDuels(result *sim.Result) {
	r.Comparisons, r.Inseparable = len(result.Plan.Arms), !r.Criterion.IsMean()
	r.NeverWon = r.Criterion.ByWins() && neverWon(result)
	for index, arm := range result.Plan.Arms {
		r.Inseparable = r.Inseparable && inseparable(result, index)
		unwon := result.Figure(index, sim.NoWinner).Mean
		if unwon > r.Unwon {
			r.Unwon = unwon
		}
		played := MatchUp{Bot: arm.Bots[0], Against: arm.Bots[1], Games: result.Games(index)}
		played.WinShare = result.Figure(index, sim.BotWins(0)).Estimate()
		played.OtherShare = result.Figure(index, sim.BotWins(1)).Estimate()
		played.Levels, played.Change = r.Criterion.judge(result, index, stats.Corrected(r.Comparisons))
		r.MatchUps = append(r.MatchUps, played)
	}
}

// inseparable reports whether some games were won, and none had both a winner and a loser or a tie.
func inseparable(result *sim.Result, arm int) bool {
	if result.Winning() == sim.Together {
		return true
	}
	return result.Figure(arm, sim.SeatWins(0)).Mean > 0 && result.Chances(arm, sim.Margin) == 0
}

// Find returns the match-up of one bot against another, or nil if it was not played that way round.
func (r *Ranking) Find(name, against string) *MatchUp {
	index := slices.IndexFunc(r.MatchUps, func(m MatchUp) bool { return m.Bot == name && m.Against == against })
	if index >= 0 {
		return &r.MatchUps[index]
	}
	return nil
}

// Plateau returns the first bot from which no later one clearly beats an earlier, and the
// match-ups that say so. Looking at single steps would miss small gains that add up.
func (r *Ranking) Plateau() (name string, above []MatchUp) {
	for first := len(r.Names) - 1; first > 0; first-- {
		var over []MatchUp
		for _, later := range r.Names[first:] {
			played := r.Find(later, r.Names[first-1])
			if played != nil {
				over = append(over, *played)
			}
		}
		if slices.ContainsFunc(over, func(m MatchUp) bool { return m.Verdict == Higher }) {
			return r.Names[first], above
		}
		above = append(above, over...)
	}
	return r.Names[0], above
}
