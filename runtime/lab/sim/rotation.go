package sim

import "slices"

// Rotations returns the number of games in a deal: the line-up moves on one seat at a time,
// until it is as it began.
func (a *ArmPlan) Rotations() int {
	rotations := 1
	for !slices.Equal(rotate(a.LineUp, rotations), a.LineUp) {
		rotations++
	}
	return rotations
}

// Reverses reports whether the line-up is another one when it runs the other way round the table.
// Half of the deals are then played so, or some bot would always have the last word over another.
func (a *ArmPlan) Reverses() bool {
	backwards := reversed(a.LineUp)
	for by := range a.LineUp {
		if slices.Equal(rotate(backwards, by), a.LineUp) {
			return false
		}
	}
	return true
}

// seatings counts the rotations of all deals. Those of the reversed line-up come after the others.
func (a *ArmPlan) seatings() int {
	if a.Reverses() {
		return 2 * a.Rotations()
	}
	return a.Rotations()
}

// RotationsOf returns the rotations in which the deal with a seed is played.
func (a *ArmPlan) RotationsOf(seed uint64) []int {
	rotations, first := make([]int, a.Rotations()), 0
	if seed%2 == 1 && a.Reverses() {
		first = len(rotations)
	}
	for i := range rotations {
		rotations[i] = first + i
	}
	return rotations
}

// SeatedBots names the bot at each seat, in one rotation.
func (a *ArmPlan) SeatedBots(rotation int) []string {
	var names []string
	for _, index := range arrange(a, a.LineUp, rotation) {
		names = append(names, a.Bots[index])
	}
	return names
}

// arrange moves what each seat has in the first rotation to its seat in another.
func arrange[T any](a *ArmPlan, seats []T, rotation int) []T {
	if forwards := a.Rotations(); rotation >= forwards {
		return rotate(reversed(seats), rotation-forwards)
	}
	return rotate(seats, rotation)
}

func rotate[T any](seats []T, by int) []T {
	cut := len(seats) - by%len(seats)
	return slices.Concat(seats[cut:], seats[:cut])
}

func reversed[T any](seats []T) []T {
	seats = slices.Clone(seats)
	slices.Reverse(seats)
	return seats
}
