package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// A table of games is written in two steps, because its columns are known only at the end: any
// game may track a new metric. A spooled line is the game's cells, each
// seat's cells, and then a heading and a value for each metric.
var (
	gameHeadings = []string{
		"rules", "deal", "rotation", "seed", "players", "status", "ending", "turns", "decisions", "starter", "error",
	}
	seatHeadings = []string{"bot", "score", "win_share"}
	playersCell  = slices.Index(gameHeadings, "players")

	errDamagedSpool = errors.New("the stored rows are damaged")
)

// SpoolRows writes games in the form that [WriteCSV] reads.
func SpoolRows(out io.Writer, plan *sim.Plan, rows []sim.Row) error {
	writer := csv.NewWriter(out)
	for i := range rows {
		err := writer.Write(spooled(&plan.Arms[rows[i].Arm], &rows[i]))
		if err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

func spooled(arm *sim.ArmPlan, row *sim.Row) []string {
	cells := []string{
		textCell(arm.Name), strconv.Itoa(row.Deal + 1), strconv.Itoa(row.Rotation + 1),
		strconv.FormatUint(row.Seed, 10), strconv.Itoa(arm.Players()),
	}
	outcome := row.Outcome
	if outcome == nil {
		headline, _, _ := strings.Cut(row.Fault, "\n")
		cells = append(cells, "failed", "", "", "", "", textCell(headline))
	} else {
		status, ending := "unfinished", ""
		if outcome.Finished() {
			status, ending = "finished", textCell(arm.Endings[outcome.Ending].Name)
		}
		cells = append(cells, status, ending, strconv.Itoa(outcome.Turns), strconv.Itoa(outcome.Decisions),
			strconv.Itoa(outcome.Starter+1), "")
	}
	for seat, bot := range arm.SeatedBots(row.Rotation) {
		score, share := "", ""
		if outcome != nil && outcome.Finished() {
			score, share = numberCell(outcome.Scores[seat]), numberCell(outcome.Shares[seat])
		}
		cells = append(cells, textCell(bot), score, share)
	}
	for _, metric := range row.Metrics {
		heading, value := "metric:"+text.Line(metric.Name), numberCell(metric.Value.Number)
		if metric.Seat != table.NoSeat {
			heading = fmt.Sprintf("seat%d_%s", metric.Seat+1, heading)
		}
		if metric.Value.Kind == table.KindText {
			value = textCell(metric.Value.Text)
		}
		cells = append(cells, heading, value)
	}
	return cells
}

func textCell(content string) string { return text.Cell(text.Line(content)) }

func numberCell(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// WriteCSV writes one row for each spooled game. It calls spool twice, to read from the start.
// A numeric metric that a game did not track is 0, as it is in every mean.
func WriteCSV(out io.Writer, spool func() io.Reader) error {
	seats, numeric := 0, map[string]bool{}
	err := readSpool(spool(), func(fixed, metrics []string) error {
		seats = max(seats, (len(fixed)-len(gameHeadings))/len(seatHeadings))
		for pair := range slices.Chunk(metrics, 2) {
			_, notNumber := strconv.ParseFloat(pair[1], 64)
			soFar, seen := numeric[pair[0]]
			numeric[pair[0]] = notNumber == nil && (soFar || !seen)
		}
		return nil
	})
	if err != nil {
		return err
	}
	headings := slices.Clone(gameHeadings)
	for seat := range seats {
		for _, heading := range seatHeadings {
			headings = append(headings, fmt.Sprintf("seat%d_%s", seat+1, heading))
		}
	}
	firstMetric, names := len(headings), slices.Sorted(maps.Keys(numeric))
	writer := csv.NewWriter(out)
	cells := append(headings, names...)
	err = writer.Write(cells)
	if err != nil {
		return err
	}
	err = readSpool(spool(), func(fixed, metrics []string) error {
		clear(cells)
		copy(cells, fixed)
		for index, name := range names {
			if numeric[name] && appliesTo(name, fixed) {
				cells[firstMetric+index] = "0"
			}
		}
		for pair := range slices.Chunk(metrics, 2) {
			index, _ := slices.BinarySearch(names, pair[0])
			cells[firstMetric+index] = pair[1]
		}
		return writer.Write(cells)
	})
	writer.Flush()
	return errors.Join(err, writer.Error())
}

// appliesTo reports whether a game finished, and has the seat that a metric's heading names.
func appliesTo(heading string, fixed []string) bool {
	digits, _, _ := strings.Cut(strings.TrimPrefix(heading, "seat"), "_")
	seat, _ := strconv.Atoi(digits)
	return fixed[playersCell+1] == "finished" && len(gameHeadings)+seat*len(seatHeadings) <= len(fixed)
}

func readSpool(spool io.Reader, each func(fixed, metrics []string) error) error {
	reader := csv.NewReader(spool)
	reader.FieldsPerRecord, reader.ReuseRecord = -1, true
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || len(cells) < len(gameHeadings) {
			return errors.Join(errDamagedSpool, err)
		}
		players, _ := strconv.Atoi(cells[playersCell])
		cut := len(gameHeadings) + players*len(seatHeadings)
		if players < 1 || players > table.MaxSeats || cut > len(cells) || (len(cells)-cut)%2 != 0 {
			return errDamagedSpool
		}
		err = each(cells[:cut], cells[cut:])
		if err != nil {
			return err
		}
	}
}
