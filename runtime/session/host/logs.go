package host

import (
	"slices"

	"houserules/runtime/play/picture"
	"houserules/runtime/session"
)

const (
	// A page that joins is told of the last seatTurns turns divided by the number of players, since a turn
	// among many is long to tell, and each of them is told separately.
	seatTurns = 600
	// maxLines is the length at which a log is cut back to that.
	maxLines = 10_000
)

// logs keeps each viewer's log, so that only the present turn is told again after a move.
type logs struct {
	historyVersion int
	byViewer       map[int]*viewerLog
}

// viewerLog holds the lines before a turn, which began after some events.
type viewerLog struct {
	settled []picture.Line
	events  int
}

// of returns a viewer's log, in a new slice.
func (l *logs) of(s *session.Session, viewer int) ([]picture.Line, error) {
	if l.byViewer == nil || l.historyVersion != s.HistoryVersion() {
		l.historyVersion, l.byViewer = s.HistoryVersion(), map[int]*viewerLog{}
	}
	present, err := s.Log(viewer, s.TurnBegan())
	if err != nil {
		return nil, err
	}
	log := l.byViewer[viewer]
	if log != nil && log.events == s.TurnBegan() {
		return slices.Concat(log.settled, present), nil
	}

	var lines []picture.Line
	if log == nil || len(log.settled) > maxLines {
		lines, err = s.LogOfTurns(viewer, seatTurns/s.Game().Definition().Players)
	} else {
		lines, err = s.Log(viewer, log.events)
		lines = slices.Concat(log.settled, lines)
	}
	if err != nil {
		return nil, err
	}
	l.byViewer[viewer] = &viewerLog{settled: lines[:max(len(lines)-len(present), 0)], events: s.TurnBegan()}
	return lines, nil
}
