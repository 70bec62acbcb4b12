package sim

// Winning says how the seats of a game win, which decides the right measure of doing well.
type Winning int

// The ways of winning.
const (
	// Rivalry has one seat or team win. A win that several have is a tie, and they share it.
	Rivalry Winning = iota
	// Sides has the rules name several winners, such as all the loyal seats. Each has won in full.
	Sides
	// Together is a solo or co-operative game: every seat wins, or none does.
	Together
)

// sidesShare is how many games must have several named winners before those count as sides.
// Rules also name several winners to settle a rare tie.
const sidesShare = 0.1

// Winning tells from an arm's finished games how its seats win.
func (r *Result) Winning(arm int) Winning {
	finished := r.Finished(arm)
	allWon, allLost := r.Count(arm, AllWin), r.Count(arm, NoWinner)
	// Where nobody ever won, only the scores can show that the seats were rivals.
	wereRivals := allWon == 0 && r.Figure(arm, Spread).Mean > 0
	switch {
	case r.Plan.Arms[arm].Players() == 1:
		return Together
	case finished > 0 && allWon+allLost == finished && !wereRivals:
		return Together
	case float64(r.Count(arm, SideWins)-allWon) > sidesShare*float64(finished):
		return Sides
	}
	return Rivalry
}
