// Package picture shows a game to one viewer: a seat, or [table.Omniscient].
//
// A [Scene] gathers a table, a viewer and the game's hints, and [Scene.View] turns it into a
// [View]: plain data that holds only what the viewer could know at a real table. That is the one
// place where a picture reads the table. A page draws the view itself, and package textview draws
// it for a terminal. A [Narrator] tells the same viewer what happens, in sentences.
//
// A game's fixed [Display] becomes a [Style], which gives each card its [Face] for the terminal, the
// page and the printer alike. An [Arrangement] says what lies beside what at one moment.
package picture
