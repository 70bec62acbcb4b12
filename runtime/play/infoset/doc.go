// Package infoset finds the games that a seat cannot tell from the real one: its information set.
//
// A [Log] watches the real match, and keeps the seat's observations. It is the only thing here
// that touches that match. A [Determinizer] keeps one imagined history of the whole game, on rules
// of its own, that gives just the same observations. Each point at which the history could have
// gone another way is a fork: a shuffle, a roll, a random pick or a choice.
//
// To catch up with the log, the determinizer replays each new step, and repairs the history
// wherever the step shows something else. A repair is a weighted local search: it may break an earlier
// step to mend a later one, and goes on until none is broken or its budget is spent.
//
// To give a search many worlds, the determinizer changes the history at random, by the Metropolis
// rule. Both kinds of change are checked by replaying the steps that read a changed card, so every
// [World] agrees with all that the seat has seen.
//
// There are two exceptions. A repair may change the order of a hidden hand, if nothing else will do. And
// to fit many clues at once can take any amount of work, so a step may stay broken: see [Determinizer.Forgets].
//
// Where no history from the game's beginning can be had, as after an edit by hand, a new one starts
// from the seat's view of the table at a later step.
package infoset
