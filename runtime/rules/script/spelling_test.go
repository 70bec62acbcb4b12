package script_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextThatNothingSuppliesIsADoubt(t *testing.T) {
	const top = `local goods = game.deck("goods", { { name = "Silk", kind = "Cloth" } })
local pay = { quarry = 1 }
`
	for body, meant := range map[string]string{
		`print(goods:top().kind == "cloth")`:              "Cloth",
		`print("Slik" ~= goods:top().name)`:               "Silk",
		`print(goods:count("kind", "Clothe"))`:            "Cloth",
		`print(goods:sum("rank", "kind", "cloth"))`:       "Cloth",
		`print(board:groups("kind", "cloth", 8))`:         "Cloth",
		`print(next(pay) == "quary")`:                     "quarry",
		`print(next(pay) == "quarry")`:                    "",
		`print(goods:top().kind == "Cloth")`:              "",
		`print(goods:top().kind == "Porcelain")`:          "",
		`print(goods:top().kind:lower() == "cloth")`:      "",
		`print(goods:top().kind == "Clot" .. "h")`:        "",
		`print(player:choose("at", game.ends) == "left")`: "",
		`local later = "cloth" print(later == "cloth")`:   "",
		`-- print(goods:top().kind == "cloth")`:           "",
	} {
		game, err := newProject(t, oneTurn(top, body)).load(asked{})
		require.NoError(t, err, body)
		if doubts := strings.Join(game.Doubts(), "\n"); meant == "" {
			assert.Empty(t, doubts, body)
		} else {
			assert.Regexp(t, `^\S+:13: this looks for .* Did you mean "`+meant+`"\?$`, doubts, body)
		}
	}
}
