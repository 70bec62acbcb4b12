package sim

import (
	"math/bits"
	"slices"

	"houserules/runtime/lab/stats"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Stages are the points of a game, in percent of its turns, at which [LeaderWins] is measured.
var Stages = []int{25, 50, 75}

const halfway = 50

// The measures of [NewDetail].
var (
	// LeadChanges counts the times that one sole leader took over from another.
	LeadChanges = mean("lead_changes").perChance()
	// Comebacks is the share of won games in which no winner was leading, even jointly, halfway.
	Comebacks = share("comebacks").perChance()
	// Options is the number of options in a decision, a pass included.
	Options = mean("options").perChance()
)

// LeaderWins is the win share of whoever led alone at one of the [Stages].
func LeaderWins(stage int) Measure { return share("stage%d_leader_wins").at(stage).perChance() }

// OptionsIn is [Options] for the decisions with one name.
func OptionsIn(decision string) Measure { return mean("options_in").of(decision, "").perChance() }

// Taken is how often a kind of option was taken, in the decisions that offered it among others.
func Taken(offer string) Measure { return share("taken").of(offer, "").perChance() }

// CardTaken is [Taken] for the options of a kind that name a card which the seat can see.
func CardTaken(offer, card string) Measure {
	return Measure{Kind: "card_taken", Name: offer, Value: card, Scale: stats.Share, Per: PerChance}
}

// WordTaken is [Taken] for the options of a kind that name a word, such as "place mine". Text with
// a digit is no word, and decisions with very many options are left out: either could need
// tallies without end.
func WordTaken(offer, word string) Measure { return share("word_taken").of(offer, word).perChance() }

// TakenBy narrows [Taken], [CardTaken] or [WordTaken] to one bot. Only unlike bots have it.
func TakenBy(bot int, taken Measure) Measure {
	taken.Kind = botTakenKinds[taken.Kind]
	return taken.at(bot)
}

var botTakenKinds = map[string]string{
	"taken": "bot%d_taken", "card_taken": "bot%d_card_taken", "word_taken": "bot%d_word_taken",
}

// DetailSample returns how many of a run's deals [NewDetail] should see by default: enough to
// go by, at a small part of the run's time.
func DetailSample(deals int) int { return min(max(deals/200, 200), 5000) }

// NewDetail returns the [Gauge] that follows the lead and lists every decision's options.
func NewDetail(int) Gauge {
	d := &detail{optionsIn: map[table.Digest]*counted{}, options: counted{measure: Options}}
	d.observer = match.Observer{StepBegan: d.followLead, Chose: d.countOptions}
	return d
}

type detail struct {
	observer match.Observer
	takes
	options   counted
	optionsIn map[table.Digest]*counted // by the decision's offers

	// bots gives each seat's bot, and is nil if they are all alike.
	bots []int

	// leads holds who led after each turn, unless the rules failed to say and the lead was lost.
	leads   []lead
	lost    bool
	amounts []amount
}

type lead struct {
	seats table.Seats
	alone bool // one seat or team leads, and others trail
}

type amount struct {
	of    *counted
	value float64
}

// counted is a measure, with its place in the gauge's accumulator once that is known.
type counted struct {
	measure Measure
	column  column
	placed  bool
}

func (d *detail) Begin(m *match.Match, bots []int) {
	d.bots = nil
	if slices.Max(bots) > 0 {
		d.bots = bots
	}
	d.leads, d.lost, d.amounts = d.leads[:0], false, d.amounts[:0]
	m.Observe(d.observer)
}

// followLead notes the lead once for each turn. A score that cannot be worked out before the end
// is no fault of the game, so it only ends the following.
func (d *detail) followLead(m *match.Match) {
	if d.lost || len(d.leads) == m.Turns {
		return
	}
	standings, err := m.Standings()
	if err != nil {
		d.lost = true
		return
	}
	now := lead{seats: m.Leaders(standings)}
	now.alone = now.seats != 0 && now.seats.Count() < len(standings)
	for seat := range now.seats.All {
		now.alone = now.alone && standings[seat].Team == standings[now.first()].Team
	}
	d.leads = append(d.leads, now)
}

func (l lead) first() int { return bits.TrailingZeros64(uint64(l.seats)) }

func (d *detail) countOptions(m *match.Match, decision *match.Decision, choice match.Choice) {
	options := decision.Options()
	count := float64(len(options))
	d.amounts = append(d.amounts, amount{&d.options, count}, amount{d.optionsOf(decision), count})
	for _, kind := range d.list(m, decision, choice) {
		taken := oneIf(d.took(kind))
		d.amounts = append(d.amounts, amount{&kind.counted, taken})
		if d.bots != nil {
			d.amounts = append(d.amounts,
				amount{&counted{measure: TakenBy(d.bots[decision.Seat], kind.measure)}, taken})
		}
	}
}

// optionsOf returns [OptionsIn] for a decision.
func (d *detail) optionsOf(decision *match.Decision) *counted {
	var offers table.Digest
	for i := range decision.Offers {
		if name := decision.Offers[i].Name; i == 0 || name != decision.Offers[i-1].Name {
			offers.AddText(name)
		}
	}
	found := d.optionsIn[offers]
	if found == nil {
		found = &counted{measure: OptionsIn(decision.Name())}
		d.optionsIn[offers] = found
	}
	return found
}

func (d *detail) End(m *match.Match, outcome *match.Outcome, accumulator *Accumulator) {
	for _, amount := range d.amounts {
		if !amount.of.placed {
			amount.of.column, amount.of.placed = accumulator.columns.find(amount.of.measure), true
		}
		accumulator.entries[amount.of.column].used = true
		accumulator.add(amount.of.column, amount.value)
	}
	d.followLead(m)
	if d.lost || len(d.leads) == 0 {
		return
	}
	accumulator.Add(LeadChanges, float64(d.leadChanges()))
	for stage, percent := range Stages {
		turns := len(d.leads) * percent / 100
		if turns == 0 {
			continue
		}
		then := d.leads[turns-1]
		if percent == halfway && outcome.Winners != 0 {
			accumulator.AddIf(Comebacks, then.seats&outcome.Winners == 0)
		}
		if then.alone && wonBySide(outcome) {
			accumulator.AddIf(LeaderWins(stage), outcome.Winners.Has(then.first()))
		} else if then.alone {
			accumulator.Add(LeaderWins(stage), outcome.Shares[then.first()])
		}
	}
}

func (d *detail) leadChanges() int {
	changes := 0
	var leader table.Seats
	for _, now := range d.leads {
		if !now.alone {
			continue
		}
		if leader != 0 && leader&now.seats == 0 {
			changes++
		}
		leader = now.seats
	}
	return changes
}
