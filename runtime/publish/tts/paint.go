package tts

import (
	"image"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"houserules/runtime/publish/art"
)

// painter turns drawings into images.
type painter struct {
	// faces holds each font that has been used, by its size in pixels.
	faces map[art.Font]font.Face
}

// pixels returns the size of an image, at some pixels to a millimetre.
func pixels(size art.Point, scale float64) image.Point {
	return image.Pt(max(int(size.X*scale), 1), max(int(size.Y*scale), 1))
}

func (p *painter) paint(drawing *art.Drawing, scale float64) image.Image {
	size := pixels(drawing.Size, scale)
	canvas := gg.NewContext(size.X, size.Y)
	canvas.SetRGB255(art.White.RGB())
	canvas.Clear()
	for _, path := range drawing.Paths {
		for _, point := range path.Points {
			canvas.LineTo(point.X*scale, point.Y*scale)
		}
		if len(path.Points) > 2 {
			canvas.ClosePath()
		}
		if path.Fill != "" {
			canvas.SetRGB255(path.Fill.RGB())
			canvas.FillPreserve()
		}
		canvas.SetRGB255(path.Stroke.RGB())
		canvas.SetLineWidth(path.Width * scale)
		canvas.Stroke()
	}
	for _, label := range drawing.Labels {
		canvas.SetFontFace(p.face(art.Font{Size: label.Font.Em() * scale, Bold: label.Font.Bold}))
		canvas.SetRGB255(label.Colour.RGB())
		canvas.DrawString(label.Text, label.At.X*scale, label.At.Y*scale)
	}
	return canvas.Image()
}

func (p *painter) face(inPixels art.Font) font.Face {
	if p.faces == nil {
		p.faces = map[art.Font]font.Face{}
	}
	if p.faces[inPixels] == nil {
		// NewFace cannot fail. At 72 dots to an inch, a point is a pixel.
		options := &opentype.FaceOptions{Size: inPixels.Size, DPI: 72}
		p.faces[inPixels], _ = opentype.NewFace(art.Typeface(inPixels.Bold), options)
	}
	return p.faces[inPixels]
}
