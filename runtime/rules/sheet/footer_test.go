package sheet

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// countCards reads a sheet whose rows are separated by slashes.
func countCards(rows string) (cards int, err error) {
	s, err := Read("c.csv", []byte(strings.ReplaceAll(rows, "/", "\n")), Options{})
	if err != nil {
		return 0, err
	}
	for _, row := range s.Rows {
		cards += row.Quantity
	}
	return cards, nil
}

func TestPlainSheetsGiveJustTheirCards(t *testing.T) {
	for rows, want := range map[string]int{
		"Value,Qty/1,5/2,4/3,3/,12":                                          12,
		"Rank,Points,Qty/1,1,2/2,2,5/3,4,4/,,11/,,":                          11,
		"Name,Cost,Power/A,1,2/B,2,5/C,4,4/Mean,2.33,3.67/Median,2,4":        3,
		"Name,Text,Qty/King,Trade,1/Queen,Steal,1/Peasant,,2":                4,
		"Name,Text,Qty/King,Trade,1/Queen,Steal,1/Peasant,,2/Fool,Sing,1":    5,
		"Name,Cost,Qty/A,1,1/B,2,2/Total Eclipse,5,1/Deck of Many,1,2":       6,
		"Value,Points/1,1/2,2/3,3/6,6/8,9":                                   5,
		"Name,Rank/King,9/Duke,7/Count,8":                                    3,
		"Prompt,Notes/Name a fruit,/Name a beast,easy/,/Name a fast car,":    3,
		"Name,Qty,,Attack,Defence/A,2,,2,1/B,3,,,/C,1,,5,4/D,1,,4,2/,,,11,7": 7,
		"Name,Type,Cost,,Type,Count/A,x,1,,x,2/B,x,2,,y,2/C,y,3/D,y,3":       4,
		"Word/Apple/Bridge/Name/Tiger":                                       4,
		"Name,Qty/A,2/B,3//Ask the printer about these":                      5,
	} {
		cards, err := countCards(rows)
		assert.NoError(t, err, rows)
		assert.Equal(t, want, cards, rows)
	}
}

func TestARowThatMayBeACardOrNotIsRefused(t *testing.T) {
	const totals, alone, copies = "looks like a row of totals", "stands alone", "number of copies"
	for rows, want := range map[string]string{
		"Cost,Power/1,2/2,5/4,4/7,11/2.33,3.67":                                  totals,
		"Name,Cost,Qty/A,0,10/B,3,6/C,6,4/Total number of cards,,20":             totals,
		"Name,Cost,Qty/A,0,10/B,3,6/Deck size,,16":                               totals,
		"Name,Qty/A,10/B,6/Total Treasure,16/C,5":                                totals,
		"Name,Cost,Qty/A,0,10/B,3,6/Total Gold,,16/C,4,5/D,3,5/Total Action,,10": "See also row 7",
		"Name,Cost,Qty/A,0,10/B,3,6//Cards in deck,,16/Target,,24":               totals,
		"Name,Rank,Qty/King,9,1/Queen,8,1/Duke,7,2//Count,8,1":                   totals,
		"Name,Attack,Gold/Rex,2,1/Bella,3,2//Max,4,":                             totals,
		"Colour,Value,Qty/red,1,2/red,3,2/blue,1,2/blue,3,2/,2,2":                totals,
		"Name,Attack,Defence/Knight,2,1/Ogre,4,2//Miss a Turn,,":                 alone,
		"Name,Cost,Text/Knight,3,Charge/Ogre,4,Smash//Event: Storm,,":            alone,
		"Name,Qty,,Attack/A,2,,2/B,3,,/C,1,,X/D,1,,4":                            `"X" is text`,
		"Thief,Steal a card/Guard,Block a thief":                                 "could be a header",
		"Name,Num/Gold,2/Silver,3/Copper,4":                                      copies,
		"# of cards,Card,Cost/2,Gold,6/8,Silver,3":                               copies,
	} {
		_, err := countCards(rows)
		assert.ErrorContains(t, err, want, rows)
	}
}

func TestDeclaringAColumnDoesNotMakeATotalACard(t *testing.T) {
	types := map[string]Type{"name": Text}
	assert.Len(t, mustRead(t, "name,kind,qty\na,x,10\nb,y,6\nTotal,2 kinds,16", types).Rows, 2)
	assert.Len(t, mustRead(t, "name,cost\na,1\nb,2\nc,4\n\nTotal,7\nMax,4", types).Rows, 3)
	_, err := Read("c.csv", []byte("name,cost,qty\na,1,10\nb,2,6\nDeck size,,16"), Options{Types: types})
	assert.ErrorContains(t, err, "looks like a row of totals")
}

func TestAFieldNamedLikeTheQuantityReadsBack(t *testing.T) {
	for _, field := range []string{"count", "qty"} {
		s := &Sheet{Columns: []Column{{"name", Text}, {field, Number}},
			Rows: []Row{{Quantity: 6, Cells: []any{"Pair", 2.0}}}}
		var out strings.Builder
		assert.NoError(t, Write(&out, s))
		assert.Equal(t, s, cardsOnly(mustRead(t, out.String(), map[string]Type{field: Number})))
	}
}
