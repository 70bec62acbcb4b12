package web

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
	"houserules/runtime/session/host"
	"houserules/runtime/session/playtest"
)

// playTogether lets the tabs take their turns until they have made some choices, or the game is over.
func playTogether(table *testTable, tabs []*tab, choices int) {
	for made := 0; made < choices; {
		var seat int
		var changed <-chan struct{}
		table.atPrompt(func(s *session.Session) error {
			seat, changed = s.Deciding(), s.Changed()
			return nil
		})
		if seat < 0 {
			return
		}
		if seat < len(tabs) {
			made += tabs[seat].play(1)
		}
		<-changed
	}
}

func TestTwoBrowsersAndABotPlayThroughARuleEditAReloadAndARestart(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	rules := ruleset.Name{Game: "ushers", Players: 3}
	table := serveGame(t, rules, 4, Options{})
	tabs := []*tab{openTab(t), openTab(t)}
	for seat, each := range tabs {
		each.resize(narrow)
		each.open(table.Link(seat))
	}
	playTogether(table, tabs, 6)

	table.atPrompt(func(s *session.Session) error {
		_, err := s.Prompt.Run("function rules.row_score(row) return 100 * #row end")
		return err
	})
	for _, each := range tabs {
		each.waitFor(`/worth \d00/.test(document.getElementById("seats").textContent)`)
		assert.Contains(t, each.text("#toast"), "changed the rules")
	}
	playTogether(table, tabs, 4)

	tabs[1].do(chromedp.Reload())
	tabs[1].waitForText("#lines", "Turn 1:")
	playTogether(table, tabs, 4)

	link := table.Link(0)
	table.close()
	tabs[0].waitFor(`!document.getElementById("offline").hidden`)
	table = serveGame(t, rules, 4, Options{})
	require.Equal(t, link, table.Link(0))
	for _, each := range tabs {
		each.waitFor(`document.getElementById("offline").hidden`)
	}
	playTogether(table, tabs, 1000)

	for _, each := range tabs {
		each.waitFor("driver.isOver()")
		assert.Regexp(t, `worth \d00`, each.text("#seats"), "the rule edit was lost")
		each.click(".star:nth-child(4)", "")
		each.waitForText(".rating", "Thank you")
		each.assertSound()
	}
	assert.Equal(t, tabs[0].text(".scores"), tabs[1].text(".scores"))
	paths, err := playtest.Paths(filepath.Dir(table.savedGame()))
	require.NoError(t, err)
	require.Len(t, paths, 1)
	journal, err := playtest.Open(paths[0])
	require.NoError(t, err)
	assert.Equal(t, map[int]int{1: 4, 2: 4}, journal.Ratings())
}

func TestNamesCardTextAndNotesStayText(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	table := serveGame(t, duel, 1, keptFor(0, 1))
	guest := table.connect(1)
	guest.do("name", request{Text: "<img src=x><b>Ann"})
	guest.do("note", request{Text: "<img src=x><script>1</script>"})
	browser := openTab(t)
	browser.open(table.Link(host.Designer))
	browser.waitForText("#seats", "<img src=x><b>Ann")
	browser.waitForText("#felt", "<img src=x onerror")
	browser.click("#show-notes", "")
	browser.waitForText("#note-list", "<img src=x><script>1</script>")
	browser.click("#show-rules", "")
	browser.waitForText("#rules", "Sword")
	assert.Zero(t, evaluate[int](browser, `document.querySelectorAll("body img, body script").length`))
	browser.assertSound()
}

func TestACardAndThenASpaceArePickedByMouseOrByKeyboard(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	table := serveGame(t, ruleset.Name{Game: "belle"}, 3, keptFor(0, 1))
	browser := openTab(t)
	browser.open(table.Link(host.Designer))
	browser.waitFor(`document.querySelector("#hand .lit") && !document.querySelector(".space.lit")`)
	browser.click("#hand .lit", "")
	browser.waitFor(`document.querySelector("#hand .picked") && document.querySelector(".space.lit")`)
	space := evaluate[string](browser, `document.querySelector(".space.lit").dataset.name`)
	browser.click(".space.lit", "")
	browser.waitForText("#lines", space)
	browser.waitForText(".move", "Move 1 of 1")

	browser.click("#controls button", "Undo")
	browser.waitForText(".move", "Move 0 of 1")
	browser.click("#title", "")
	browser.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.Enter))
	browser.waitFor(`document.activeElement.matches(".space.lit")`)
	browser.do(chromedp.KeyEvent(kb.Escape))
	browser.waitFor(`document.activeElement.matches("#hand .lit")`)
	browser.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.ArrowDown))
	space = evaluate[string](browser, `document.activeElement.ariaLabel`)
	browser.do(chromedp.KeyEvent(kb.Enter))
	browser.waitForText(".move", "Move 1 of 1")
	assert.Contains(t, table.savedText(), ", "+space+"\n")
	browser.assertSound()
}

func TestTheDesignersPage(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	table := serveGame(t, ruleset.Name{Game: "belle", Players: 3}, 3, Options{})
	browser := openTab(t)
	browser.open(table.Link(host.Designer))
	change := func(selector, value, event string) {
		evaluate[bool](browser, `Object.assign(document.querySelector(%q), { value: %q }).dispatchEvent(new Event(%q))`,
			selector, value, event)
	}
	browser.click("#design label", "gossip")
	browser.waitForText("#title", "gossip")
	browser.click("#controls button", "Play out")
	browser.waitFor("driver.isOver()")
	finished := table.savedText()

	change("#controls input", "30", "input")
	browser.waitForText("#prompt", "After move 30")
	assert.False(t, browser.isOver())
	assert.Equal(t, finished, table.savedText())
	browser.click("#controls button", "Play from here")
	browser.waitForText("#prompt", "to choose")
	assert.Zero(t, evaluate[int](browser, `document.querySelectorAll(".back").length`))
	browser.keepScreenshot("designer")
	change("#controls select", "1", "change")
	browser.waitFor(`document.querySelectorAll("#seats .back").length === 2`)

	browser.click("#design button", "Deal again")
	browser.waitForText(".move", "Move 0 of 0")
	evaluate[bool](browser, `driver.upload("#design [type=file]", %q)`, finished)
	browser.waitFor("driver.isOver()")
	browser.assertSound()
}

func TestTheTableShowsWhatAPlayerNeeds(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	browser := openTab(t)
	count := func(selector string) int {
		return evaluate[int](browser, `[...document.querySelectorAll(%q)].filter((each) => each.checkVisibility()).length`,
			selector)
	}

	browser.open(serveGame(t, ruleset.Name{Game: "pig"}, 1, keptFor(0, 1)).Link(host.Designer))
	assert.Zero(t, count(".die"))
	browser.click(".option", "Roll")
	browser.waitFor(`document.querySelector(".die")`)
	face := evaluate[string](browser, `document.querySelector(".die").ariaLabel`)
	assert.Contains(t, browser.text("#lines"), "rolls "+face)

	browser.open(serveGame(t, ruleset.Name{Game: "ushers"}, 4, keptFor(0, 1)).Link(0))
	assert.Equal(t, 1, count(`#shared [data-name="blue 4"]`), "the guest at the door is not also on the deck")
	browser.click(".option", "Start a row")
	browser.waitForText("#lines", "Blue 4 goes from deck to P1's row 1.")

	browser.open(serveGame(t, ruleset.Name{Game: "noblemen"}, 1, keptFor(0, 1)).Link(0))
	assert.Equal(t, 5, count(`[data-name="titles"] .held`), "an open bag shows every kind of card")
	browser.assertSound()
}

func TestThirtyTwoSeatsInABrowser(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	table := serveGame(t, ruleset.Name{Game: "regent", Players: 32}, 1, Options{})
	browser := openTab(t)
	browser.open(table.Link(0))
	assert.Equal(t, 3, browser.play(3))
	browser.waitFor(`document.querySelector(".asking")`)
	assert.Equal(t, 32, evaluate[int](browser, `document.querySelectorAll(".seat").length`))
	browser.keepScreenshot("regent-32")
	evaluate[int](browser, `document.getElementById("felt").scrollTop = 1000`)
	browser.assertSound()
}
