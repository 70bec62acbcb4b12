// Package picture shows a game to one viewer: a seat, or [table.Omniscient].
//
// A [Scene] gathers a table, a viewer and the game's hints, and [Scene.View] turns it into a
// [View]: plain data that holds only what the viewer could know at a real table. That is the one
// place where a picture reads the table. A page draws the view itself, and [View.Draw] draws it
// for a terminal. A [Narrator] tells the same viewer what happens, in sentences.
//
// A game's fixed [Hints] become a [Style], which gives each card its [Face] for the terminal, the
// page and the printer alike. An [Arrangement] says what lies beside what at one moment.
package picture

import "houserules/runtime/play/table"

// Table draws every component for a terminal, with no hints and no colour.
func Table(t *table.Table, viewer int) string {
	return Scene{Table: t, Viewer: viewer}.View().Draw(Terminal{})
}

// Component is [Scene.Component] with no hints and no colour.
func Component(t *table.Table, viewer int, value table.Value) string {
	return Scene{Table: t, Viewer: viewer}.Component(value, Terminal{})
}
