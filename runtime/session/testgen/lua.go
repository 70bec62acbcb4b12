package testgen

import (
	"fmt"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// AsLua wraps the text of the test's record in a scenario, which expects how its game stands at the end.
func (t *Test) AsLua(played string) string {
	game, equals := t.game, ""
	for strings.Contains(played, "]"+equals+"]") {
		equals += "="
	}
	var expectations []string
	if outcome := game.Outcome(); outcome == nil {
		expectations = append(expectations, fmt.Sprintf("ending(nil):asks(%q)", table.SeatLabel(game.Pending().Seat)))
	} else if outcome.Finished() {
		expectations = append(expectations,
			fmt.Sprintf("ending(%q)", game.Game().Definition().Endings[outcome.Ending].Name))
	}
	standings, _ := game.Match().Standings() // In the middle of a turn, the rules may be unable to give scores.
	for seat, standing := range standings {
		expectations = append(expectations,
			fmt.Sprintf("score(%q, %s)", table.SeatLabel(seat), text.Number(standing.Score)))
	}
	const form = `local played = [%[1]s[
%[2]s]%[1]s]

it("plays as it was recorded", function()
  local t = scenario { record = played }
  expect(t):%[3]s
end)
`
	return fmt.Sprintf(form, equals, played, strings.Join(expectations, "\n  expect(t):"))
}
