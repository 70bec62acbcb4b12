package paper

import (
	"houserules/runtime/play/table"
	"houserules/runtime/publish/art"
	"houserules/runtime/publish/kit"
)

// addTallySheet adds boxes in which to keep the counters and the scores, if the game has counters.
func (d *document) addTallySheet(box *kit.Kit) {
	counters := box.Counters()
	if len(counters) == 0 {
		return
	}
	d.startLeaf()
	f := d.newFlow("tally sheet")
	f.paragraph(f.plain("Tally sheet", headingFonts[1]), 0)
	seats := min(box.Players[len(box.Players)-1], kit.MostPlayers)
	for _, counter := range append(counters, kit.Counter{Name: "score", Each: true}) {
		name := counter.Name
		if counter.Start != "" && counter.Start != "0" {
			name += ", from " + counter.Start
		}
		if counter.Each {
			f.tallyRow(name, seats, 26, table.SeatLabel)
		} else {
			f.tallyRow(name, 1, 9, func(int) string { return "" })
		}
	}
}

// tallyRow draws a name, and beside it some labelled boxes to write in.
func (f *flow) tallyRow(name string, boxes int, height float64, label func(index int) string) {
	const nameWidth = 36
	lines := f.breakLines(f.plain(name, bodyFont), nameWidth-columnGap)
	height = max(height, float64(len(lines))*bodyFont.Leading())
	f.need(height)
	for i, line := range lines {
		f.write(line, f.left, f.top+1+float64(i)*bodyFont.Leading())
	}
	width := (textWidth - nameWidth) / float64(boxes)
	for i := range boxes {
		box := art.Box{Left: f.left + nameWidth + float64(i)*width, Top: f.top, Width: width, Height: height}
		f.d.path(art.Path{Points: box.Corners(), Stroke: art.Grey, Width: 0.2})
		f.write(f.plain(label(i), tableFont), box.Left+1, box.Top+1)
	}
	f.top += height + 2
}
