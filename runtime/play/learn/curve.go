package learn

import "houserules/runtime/play/table"

// curve collects the points of a learning curve.
type curve struct {
	points []Stretch
	games  int
}

// curvePoints is the most points in a curve.
const curvePoints = 10

// add takes in a batch that began when a part of the budget had been used.
func (c *curve) add(episodes []*episode, part float32) {
	if len(c.points) <= min(int(part*curvePoints), curvePoints-1) {
		c.points = append(c.points, Stretch{})
	}
	c.games += len(episodes)
	point := &c.points[len(c.points)-1]
	point.Games = c.games
	for _, e := range episodes {
		switch {
		case e.failed:
		case e.trial != table.NoSeat:
			point.Trials++
			point.Share += (float64(e.shares[e.trial]) - point.Share) / float64(point.Trials)
		default:
			point.SelfPlay++
			point.Score += (e.meanScore - point.Score) / float64(point.SelfPlay)
			point.Turns += (float64(e.turns) - point.Turns) / float64(point.SelfPlay)
		}
	}
}
