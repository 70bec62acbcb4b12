package document

import (
	"cmp"
	"html/template"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"houserules/runtime/lab/stats"
	"houserules/runtime/text"
)

// A chart is narrow enough that its words can be read on a phone.
const (
	chartWidth      vg.Length = 340
	chartHeight     vg.Length = 200
	chartRowHeight  vg.Length = 17
	chartAxisHeight vg.Length = 40
	longestLabel              = 26
	mostAxisLabels            = 7
)

var (
	chartFont = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10}
	chartGrey = color.RGBA{0x8a, 0x93, 0xa3, 0xff}
	// chartColours can be told apart by the colour-blind; lines differ in their glyphs too.
	chartColours = []color.RGBA{
		{0x0b, 0x5c, 0xad, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x33, 0x33, 0x33, 0xff},
	}
	chartGlyphs = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{},
		draw.TriangleGlyph{},
	}
)

// svg draws the chart, or nothing if no point is known. The plotting library escapes its words.
func (c *Chart) svg() (template.HTML, error) {
	drawing := newDrawing(c)
	if drawing.low > drawing.high {
		return "", nil
	}
	drawers := map[ChartKind]func() vg.Length{Intervals: drawing.intervals, Bars: drawing.bars, Lines: drawing.lines}
	height := drawers[c.Kind]()
	canvas := vgsvg.New(chartWidth, height)
	drawing.plot.Draw(draw.Crop(draw.New(canvas), 2, -8, 2, -2))
	var svg strings.Builder
	_, err := canvas.WriteTo(&svg)
	_, element, _ := strings.Cut(svg.String(), "<svg")
	return template.HTML("<svg" + element), err
}

// drawing is a chart on its way to a plot.
type drawing struct {
	*Chart
	plot *plot.Plot
	// low and high are the ends of the axis of estimates.
	low, high float64
}

func newDrawing(chart *Chart) *drawing {
	d := &drawing{Chart: chart, plot: plot.New(), low: math.Inf(1), high: math.Inf(-1)}
	for _, axis := range []*plot.Axis{&d.plot.X, &d.plot.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = chartFont, chartFont
		axis.Color, axis.Tick.Color, axis.Tick.Length = chartGrey, chartGrey, 4
	}
	d.plot.Legend.TextStyle.Font, d.plot.Legend.Padding = chartFont, 3
	for _, series := range chart.Series {
		for _, point := range series.Points {
			d.include(point.Mean, point.Low, point.High)
		}
	}
	if d.low > d.high {
		return d
	}
	if chart.Reference != nil {
		d.include(*chart.Reference)
	}
	room := max((d.high-d.low)/12, math.Abs(d.high)/1e4)
	if d.low == d.high {
		room = max(math.Abs(d.high)/20, 0.01)
	}
	d.low, d.high = d.low-room, d.high+room
	return d
}

func (d *drawing) include(values ...float64) {
	for _, value := range values {
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			d.low, d.high = min(d.low, value), max(d.high, value)
		}
	}
}

// measureAxis makes an axis show the estimates.
func (d *drawing) measureAxis(axis *plot.Axis) {
	axis.Min, axis.Max, axis.Label.Text = d.low, d.high, text.Line(d.Measure)
	if d.Scale == stats.Edge {
		axis.Label.Text += ", in points"
	}
	axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick { return roundTicks(d.Scale, low, high) })
}

// roundTicks marks a few multiples of 1, 2 or 5 times a power of ten.
func roundTicks(scale stats.Scale, low, high float64) []plot.Tick {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/mostAxisLabels)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step >= mostAxisLabels {
			step *= factor
		}
	}
	var ticks []plot.Tick
	for count := range mostAxisLabels + 1 {
		value := (math.Ceil(low/step) + float64(count)) * step
		if value > high || scale == stats.Share && (value < 0 || value > 1+1e-9) {
			continue
		}
		shown := value
		if scale != stats.Mean {
			shown *= 100
		}
		label := strconv.FormatFloat(shown+0, 'g', 8, 64)
		if scale == stats.Share {
			label += "%"
		} else if scale == stats.Edge && shown > 0 {
			label = "+" + label
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}

// intervals gives each point a row.
func (d *drawing) intervals() vg.Length {
	var rows []plot.Tick
	for index, series := range d.Series {
		for _, point := range series.Points {
			y := -float64(len(rows))
			rows = append(rows, plot.Tick{Value: y, Label: shortLabel(point.Label)})
			d.stroke(color.Gray{0xe8}, 0.5, plotter.XY{X: d.low, Y: y}, plotter.XY{X: d.high, Y: y})
			d.whisker(index, point.Estimate, func(value float64) plotter.XY { return plotter.XY{X: value, Y: y} })
		}
	}
	top, bottom := 0.6, 0.4-float64(len(rows))
	d.reference(func(value float64) []plotter.XY { return []plotter.XY{{X: value, Y: top}, {X: value, Y: bottom}} })
	d.measureAxis(&d.plot.X)
	y := &d.plot.Y
	y.Min, y.Max, y.Tick.Marker, y.Tick.Length, y.Width = bottom, top, plot.ConstantTicks(rows), 0, 0
	return chartAxisHeight + chartRowHeight*vg.Length(len(rows))
}

func (d *drawing) bars() vg.Length {
	points := d.Series[0].Points
	var ticks []plot.Tick
	for index, point := range points {
		x := float64(index)
		left, right := x-0.45, x+0.45
		corners := plotter.XYs{{X: left}, {X: left, Y: point.Mean}, {X: right, Y: point.Mean}, {X: right}}
		bar, err := plotter.NewPolygon(corners)
		if err == nil {
			bar.Color, bar.Width = chartColours[0], 0
			d.plot.Add(bar)
		}
		ticks = append(ticks, plot.Tick{Value: x, Label: shortLabel(point.Label)})
	}
	d.low = 0
	d.acrossAxis(ticks, -0.6, float64(len(points))-0.4)
	return chartHeight
}

func (d *drawing) lines() vg.Length {
	var ticks []plot.Tick
	for index, series := range d.Series {
		var path []plotter.XY
		for _, point := range series.Points {
			d.whisker(index, point.Estimate, func(value float64) plotter.XY { return plotter.XY{X: point.X, Y: value} })
			tick := plot.Tick{Value: point.X, Label: shortLabel(point.Label)}
			if !slices.Contains(ticks, tick) {
				ticks = append(ticks, tick)
			}
			if point.Known() {
				path = append(path, plotter.XY{X: point.X, Y: point.Mean})
			}
		}
		line := d.stroke(chartColours[index%len(chartColours)], 1, path...)
		if line != nil && len(d.Series) > 1 {
			d.plot.Legend.Add(shortLabel(series.Name), line, &plotter.Scatter{GlyphStyle: glyph(index)})
		}
	}
	first, last := ticks[0].Value, ticks[0].Value
	for _, tick := range ticks {
		first, last = min(first, tick.Value), max(last, tick.Value)
	}
	room := max((last-first)/20, math.Abs(last)/1e4, 1e-9)
	d.reference(func(value float64) []plotter.XY {
		return []plotter.XY{{X: first - room, Y: value}, {X: last + room, Y: value}}
	})
	height := chartHeight
	if len(d.Series) > 1 { // the legend gets a strip of its own, above the lines
		strip := 13 * vg.Length(len(d.Series))
		d.plot.Legend.Top = true
		d.high += (d.high - d.low) * float64(strip/(chartHeight-chartAxisHeight))
		height += strip
	}
	d.acrossAxis(ticks, first-room, last+room)
	return height
}

// acrossAxis lays the labels along the foot, as many as have room, and the estimates up the side.
func (d *drawing) acrossAxis(ticks []plot.Tick, low, high float64) {
	x := &d.plot.X
	slices.SortStableFunc(ticks, func(a, b plot.Tick) int { return cmp.Compare(a.Value, b.Value) })
	free := math.Inf(-1)
	for i, tick := range ticks {
		half := float64((x.Tick.Label.Width(tick.Label)+8)/(chartWidth-60)) * (high - low) / 2
		if tick.Value-half < free {
			ticks[i].Label = ""
		} else {
			free = tick.Value + half
		}
	}
	x.Min, x.Max, x.Label.Text, x.Tick.Marker = low, high, text.Line(d.Across), plot.ConstantTicks(ticks)
	d.measureAxis(&d.plot.Y)
}

// whisker draws an estimate's dot and interval. An interval with no bound runs to the chart's edge.
func (d *drawing) whisker(series int, estimate stats.Estimate, at func(value float64) plotter.XY) {
	dot, err := plotter.NewScatter(plotter.XYs{at(estimate.Mean)})
	if err == nil {
		dot.GlyphStyle = glyph(series)
		d.stroke(dot.Color, 1.5, at(max(estimate.Low, d.low)), at(min(estimate.High, d.high)))
		d.plot.Add(dot)
	}
}

func glyph(series int) draw.GlyphStyle {
	return draw.GlyphStyle{
		Color: chartColours[series%len(chartColours)], Radius: 2.5, Shape: chartGlyphs[series%len(chartGlyphs)],
	}
}

func (d *drawing) reference(ends func(value float64) []plotter.XY) {
	if d.Reference == nil {
		return
	}
	line := d.stroke(chartGrey, 0.8, ends(*d.Reference)...)
	if line != nil {
		line.Dashes = []vg.Length{3, 2}
	}
}

// stroke draws a line, unless one of its points is unknown.
func (d *drawing) stroke(colour color.Color, width vg.Length, path ...plotter.XY) *plotter.Line {
	line, err := plotter.NewLine(plotter.XYs(path))
	if err != nil || len(path) == 0 {
		return nil
	}
	line.Color, line.Width = colour, width
	d.plot.Add(line)
	return line
}

// shortLabel cuts the middle from a long label, since the ends are what tell settings apart.
func shortLabel(label string) string {
	letters := []rune(text.Line(label))
	if len(letters) <= longestLabel {
		return string(letters)
	}
	return string(letters[:longestLabel/2]) + "…" + string(letters[len(letters)-longestLabel/2+1:])
}

// MostSeries returns how many series of a chart can be told apart.
func MostSeries() int { return len(chartColours) }
