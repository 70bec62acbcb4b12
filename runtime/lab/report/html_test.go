package report_test

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/text"
)

const markupName = `</text></svg><img src=x><script>document.title="x"</script> & "co"`

// comparisonPage has a candidate whose name is markup, and one whose name is far too long.
func comparisonPage(t *testing.T) string {
	t.Helper()
	compare := study.Compare{Games: 200}
	for rounds, name := range []string{"base", markupName, strings.Repeat("long", 40) + "\x1b[31m"} {
		compare.Arms = append(compare.Arms, sim.Arm{
			Name: name, Game: matchtest.Dice(3, rounds+1, 6), Rules: sim.RuleSet{Title: name, Fingerprint: "0123abcd"},
		})
	}
	comparison, err := compare.Run(t.Context(), sim.Pool{})
	require.NoError(t, err)
	doc := report.Compare(comparison).Document
	doc.Command = "houserules compare " + text.Shell(markupName)
	doc.Gallery = append(doc.Gallery, chartOf(document.Bars, 1, 4, 2), chartOf(document.Lines, 1, 4, 2))
	return pageOf(t, doc)
}

func pageOf(t *testing.T, doc *document.Document) string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, doc.WriteHTML(&page))
	return page.String()
}

func chartOf(kind document.ChartKind, means ...float64) document.Chart {
	chart := document.Chart{
		Kind: kind, Across: markupName[:20], Measure: markupName[:20],
		Scale: stats.Mean, Series: []document.Series{{Name: markupName}, {}},
	}
	for i, mean := range means {
		point := document.Point{
			Label: fmt.Sprint("<b>", i), X: float64(i),
			Estimate: stats.Estimate{Mean: mean, Low: mean, High: math.Inf(1)},
		}
		chart.Series[0].Points = append(chart.Series[0].Points, point)
	}
	return chart
}

func TestAPageKeepsNamesAsTextAndNeedsNothingElse(t *testing.T) {
	page := comparisonPage(t)
	assert.NotRegexp(t, `<img|<script|<b>|<link|\x1b|url\(|href=`, page)
	assert.Contains(t, page, html.EscapeString(markupName))
	assert.Contains(t, page, "0123abcd")
	assert.Contains(t, page, "houserules compare")
	assert.Equal(t, page, comparisonPage(t))
}

func TestChartsTakeAnyNumbers(t *testing.T) {
	for _, kind := range []document.ChartKind{document.Intervals, document.Bars, document.Lines} {
		for _, means := range [][]float64{
			{0}, {48, 48}, {math.NaN(), 1}, {1e100, -1e100}, {1e15, 1e15 + 1}, {1e-12, 2e-12},
		} {
			page := pageOf(t, &document.Document{Gallery: []document.Chart{chartOf(kind, means...)}})
			assert.Contains(t, page, "<svg", "%v %v", kind, means)
			assert.NotRegexp(t, `NaN|Inf|>-0<`, page, "%v %v", kind, means)
		}
		assert.NotContains(t,
			pageOf(t, &document.Document{Gallery: []document.Chart{chartOf(kind, math.NaN()), chartOf(kind)}}), "<svg")
	}
}

// layoutProbe shows a page in frames of two widths, and writes down what the browser made of it.
const layoutProbe = `<!DOCTYPE html><meta charset="utf-8"><body>
<iframe width="360" height="800" srcdoc="%[1]s"></iframe><iframe width="1280" height="800" srcdoc="%[1]s"></iframe><pre id="seen"></pre>
<script>
onload = () => seen.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)], box = element => element.getBoundingClientRect();
  const spills = text => box(text).left < box(text.closest("svg")).left - 1 || box(text).right > box(text.closest("svg")).right + 1;
  return {
    Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    Charts: all("svg").filter(svg => box(svg).width > 250 && box(svg).height > 50).length,
    SmallestText: Math.min(...all("svg text").map(text => box(text).height)),
    Clipped: all("svg text").filter(spills).map(text => text.textContent),
    Injected: all("img, script, b").length,
    Headings: all("h2").map(heading => heading.textContent),
  };
}));
</script>`

func TestAPageFitsWideAndNarrowInABrowser(t *testing.T) {
	page := comparisonPage(t)
	seen := regexp.MustCompile(`<pre id="seen">(.+?)</pre>`).FindStringSubmatch(
		browse(t, fmt.Sprintf(layoutProbe, html.EscapeString(page))),
	)
	require.NotNil(t, seen, "the probe did not run")
	var layouts []struct {
		Overflow, Charts, Injected int
		SmallestText               float64
		Clipped, Headings          []string
	}
	require.NoError(t, json.Unmarshal([]byte(html.UnescapeString(seen[1])), &layouts))
	require.Len(t, layouts, 2)
	for _, layout := range layouts {
		assert.Zero(t, layout.Overflow)
		assert.Equal(t, strings.Count(page, "<figure"), layout.Charts)
		assert.GreaterOrEqual(t, layout.SmallestText, 9.0)
		assert.Empty(t, layout.Clipped)
		assert.Zero(t, layout.Injected)
		assert.Contains(t, layout.Headings, markupName)
	}
}

// browse returns a page as Chromium has it once it has loaded.
func browse(t *testing.T, page string) string {
	t.Helper()
	var browser string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			browser = path
		}
	}
	if browser == "" {
		t.Skip("Chromium is not on PATH, so the page is not tried in a browser")
	}
	file := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(file, []byte(page), 0o600))
	profile, err := os.MkdirTemp("", "houserules-browser-") // not TempDir, which fails if the browser's helpers linger
	require.NoError(t, err)
	defer os.RemoveAll(profile)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var complaints strings.Builder
	command := exec.CommandContext(ctx, browser, append(args, file)...)
	command.Stderr = &complaints
	dom, err := command.Output()
	require.NoError(t, err, complaints.String())
	return string(dom)
}
