package repl

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/text"
)

var update = flag.Bool("update", false, "rewrite the table of commands in docs/repl.md")

func TestTheReferenceListsEveryCommand(t *testing.T) {
	const path, heading = "../docs/repl.md", "## Commands\n\n"
	table := "| command | what it does |\n| --- | --- |\n"
	for _, command := range Commands() {
		table += "| `" + strings.ReplaceAll(command.Usage(), "|", `\|`) + "` | " + command.Description() + " |\n"
	}
	before, listed, _ := strings.Cut(read(t, path), heading)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(before+heading+table), 0o600))
		return
	}
	assert.Equal(t, table, listed, "run: go test ./repl -run Reference -update")
}

func TestHelpFitsTheScreen(t *testing.T) {
	d := workshop(t, "pig")
	content := d.do(":help")
	for _, command := range Commands() {
		assert.Contains(t, content, command.Usage())
		content += d.do(":help " + command.Name)
	}
	for line := range strings.SplitSeq(content, "\n") {
		assert.LessOrEqual(t, text.Width(line), textview.Columns, line)
	}
}

func TestNoArgumentUpsetsACommand(t *testing.T) {
	d := workshop(t, "masque")
	t.Setenv("VISUAL", "no-such-editor")
	for _, over := range []string{":show", ":auto rest"} {
		for _, command := range Commands() {
			d.do(":bots random")
			for _, argument := range []string{"0", "2", `""`, "save", `save ""`, "until", "--x", "=", "card.x 1",
				"99999999999999999999", ",", "\x1b[2J"} {
				d.try(over)
				text, _ := d.try(":" + command.Name + " " + argument)
				complete(d.repl, ":"+command.Name+" "+argument)
				assert.NotContains(t, text, "Houserules itself", command.Name+" "+argument)
				assert.NotContains(t, text, "\x1b")
			}
			d.do(":new 1")
		}
	}
}

func TestCompletion(t *testing.T) {
	d := workshop(t, "ushers")
	for before, want := range map[string]string{
		":und":                    ":undo ",
		"sta":                     "start a row",
		":why start a":            ":why start a row",
		":source row_":            ":source row_score",
		":set row_":               ":set row_size",
		":variant add own":        ":variant add own-rows",
		":load masque/g":          ":load masque/game.lua",
		"function rules.row_":     "function rules.row_score",
		"x = #disc":               "x = #discard",
		"rows[P1][1]:move":        "rows[P1][1]:move_all",
		"deck[1].fam":             "deck[1].family",
		"variant.wr":              "variant.wrap",
		":auto until params.row_": ":auto until params.row_size",
	} {
		head, words := complete(d.repl, before)
		if assert.Len(t, words, 1, before) {
			assert.Equal(t, want, head+words[0])
		}
	}
}
