package match

import "houserules/runtime/play/table"

// Observer hears what happens in a match. Any of its functions may be nil. Observers hear
// everything, so one that serves a seat must do its own hiding.
type Observer struct {
	// StepBegan is called just before a step, when [Match.Save] gives its position.
	StepBegan func(m *Match)
	// StepEnded is called after a step that ran to its end, once Step names the coming one.
	StepEnded func(m *Match)
	// Asked is called just before a decision is put to its decider.
	Asked func(m *Match, decision *Decision)
	// Chose is called before a choice takes effect, while the decision can still be read.
	Chose func(m *Match, decision *Decision, choice Choice)
	// Disclosed is called when the choices of a simultaneous decision come into the open.
	Disclosed func(m *Match)
	// Restored is called when the match has been put at another position.
	Restored func(m *Match)
	// Changed is called for each change to the table.
	Changed func(m *Match, event table.Event)
	// Rolled is called for each roll. It is cheaper than Changed, which hears them too.
	Rolled func(m *Match, event table.Event)
	// Announced is called with a remark by the rules, whose values fill each %s in turn.
	Announced func(m *Match, format string, values []table.Value)
	// Dropped is called as the observer is removed.
	Dropped func()
}

// Observe adds an observer, which stays for later games.
func (m *Match) Observe(observer Observer) {
	m.observers = append(m.observers, observer)
	if observer.Changed != nil && m.Table.Listener == nil {
		m.Table.Listener = m.tellChange
	}
	if observer.Rolled != nil && m.Table.RollListener == nil {
		m.Table.RollListener = m.tellRoll
	}
}

// DropObservers removes every observer.
func (m *Match) DropObservers() {
	for i := range m.observers {
		if dropped := m.observers[i].Dropped; dropped != nil {
			dropped()
		}
	}
	m.observers = m.observers[:0]
	m.Table.Listener, m.Table.RollListener = nil, nil
}

func (m *Match) tellChange(event table.Event) {
	for i := range m.observers {
		if changed := m.observers[i].Changed; changed != nil {
			changed(m, event)
		}
	}
}

func (m *Match) tellRoll(event table.Event) {
	defer m.Table.NoteReads(m.Table.NoteReads(false))
	for i := range m.observers {
		if rolled := m.observers[i].Rolled; rolled != nil {
			rolled(m, event)
		}
	}
}

// Announce passes a remark by the rules to the observers.
func (m *Match) Announce(format string, values []table.Value) {
	defer m.Table.NoteReads(m.Table.NoteReads(false))
	m.Table.NoticeAnnounced(values)
	for i := range m.observers {
		if announced := m.observers[i].Announced; announced != nil {
			announced(m, format, values)
		}
	}
}
