// Package art lays out cards, tiles, tokens and boards as lines and text, at their true size.
//
// An [Artist] turns a component into a [Drawing], which a PDF and an image then copy alike. It
// fits all text to its room, and keeps a note of whatever could not be drawn as it was written.
// Lengths are in millimetres, with y down, and the sizes of fonts are in points.
package art

import (
	"math"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/kit"
)

// The inks that are no part of a game.
const (
	Black picture.Colour = "#000000"
	Grey  picture.Colour = "#666666"
	Faint picture.Colour = "#b4b4b4"
	White picture.Colour = "#ffffff"
)

// Hairline is the width of a line to cut along.
const Hairline = 0.12

// Point is a place, or a size.
type Point struct{ X, Y float64 }

// Path is a line through some points. With three or more it is closed.
type Path struct {
	Points       []Point
	Stroke, Fill picture.Colour
	Width        float64
}

// Label is one line of text. At is the left end of its baseline.
type Label struct {
	At     Point
	Text   string
	Font   Font
	Colour picture.Colour
}

// Drawing is some paths, with labels over them.
type Drawing struct {
	Size   Point
	Paths  []Path
	Labels []Label
}

// Add draws a line.
func (d *Drawing) Add(points []Point, stroke picture.Colour, width float64) {
	d.Paths = append(d.Paths, Path{Points: points, Stroke: stroke, Width: width})
}

// Box is a rectangle.
type Box struct{ Left, Top, Width, Height float64 }

func (b Box) centre() Point { return Point{b.Left + b.Width/2, b.Top + b.Height/2} }

func boxAround(centre Point, width, height float64) Box {
	return Box{centre.X - width/2, centre.Y - height/2, width, height}
}

// Corners returns the box as a closed path.
func (b Box) Corners() []Point {
	right, bottom := b.Left+b.Width, b.Top+b.Height
	return []Point{{b.Left, b.Top}, {right, b.Top}, {right, bottom}, {b.Left, bottom}}
}

// hexAspect is a hexagon's height over its width, when it has a corner at the top.
var hexAspect = 2 / math.Sqrt(3)

// SizeOf returns the size of a card or tile.
func SizeOf(shape kit.Outline) Point {
	switch shape {
	case kit.Square:
		return Point{36, 36}
	case kit.Hex:
		return Point{45, 45 * hexAspect}
	}
	return Point{63, 88}
}

// polygon returns a regular polygon with a corner at the top.
func polygon(centre Point, radius float64, sides int) []Point {
	points := make([]Point, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points[i] = Point{centre.X + radius*sin, centre.Y - radius*cos}
	}
	return points
}

func circle(centre Point, radius float64) []Point { return polygon(centre, radius, 48) }

// outline returns the edge of a hexagon or a rectangle, moved in by some distance.
func outline(hex bool, centre, size Point, inset float64) []Point {
	if hex {
		return polygon(centre, (size.X/2-inset)*hexAspect, 6)
	}
	return boxAround(centre, size.X-2*inset, size.Y-2*inset).Corners()
}
