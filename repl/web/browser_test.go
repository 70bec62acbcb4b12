package web

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// driver holds the functions by which tests look at a page and click in it.
//
//go:embed testdata/driver.js
var driver string

// chromium is the one browser that the tests share, once any has needed it.
var chromium struct {
	ctx   context.Context
	close func()
	// idle holds the tabs that earlier tests have finished with, since each new one starts a process.
	idle []context.Context
}

func TestMain(m *testing.M) {
	code := m.Run()
	if chromium.close != nil {
		chromium.close()
	}
	os.Exit(code)
}

func findChromium() string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	return ""
}

func needChromium(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests do not run with -short")
	}
	if findChromium() == "" {
		t.Skip("Chromium is not on the PATH; install it, or name it in $CHROMIUM")
	}
	if chromium.ctx != nil {
		return
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(findChromium())}
	flags := []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync", "disable-dev-shm-usage", "disable-extensions",
		"disable-background-timer-throttling", "disable-renderer-backgrounding", "force-prefers-reduced-motion",
		"disable-site-isolation-trials",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "no-sandbox")
	}
	for _, flag := range flags {
		options = append(options, chromedp.Flag(flag, true))
	}
	// The address bar's menus are pages too, which would be loaded and drawn for nothing.
	options = append(options, chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"))
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(allocator)
	chromium.close = func() {
		quit()
		free()
	}
	require.NoError(t, chromedp.Do(ctx))
	chromium.ctx = ctx
}

// tab is one page in the browser.
type tab struct {
	t   *testing.T
	ctx context.Context
}

const (
	wide   = 1366
	narrow = 390
)

func openTab(t *testing.T) *tab {
	t.Helper()
	if len(chromium.idle) == 0 {
		ctx, _ := chromedp.NewContext(chromium.ctx) // It closes with the browser.
		require.NoError(t, chromedp.Do(ctx))
		script := page.AddScriptToEvaluateOnNewDocumentParams{Source: driver}
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, script)
		require.NoError(t, err)
		// chromedp follows every node, style and request, which costs more than the page itself.
		for _, unused := range []cdp.Command[cdp.Empty, cdp.Empty]{css.Disable, dom.Disable, network.Disable} {
			_, err = chromedp.Call(ctx, unused, cdp.Empty{})
			require.NoError(t, err)
		}
		chromium.idle = append(chromium.idle, ctx)
	}
	b := &tab{t: t, ctx: chromium.idle[0]}
	chromium.idle = chromium.idle[1:]
	t.Cleanup(func() { chromium.idle = append(chromium.idle, b.ctx) })
	b.resize(wide)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testTimeout)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

// resize waits for the next frame, since a page hears of its new width only then.
func (b *tab) resize(width int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, 820))
	evaluate[float64](b, "new Promise(requestAnimationFrame)")
}

func (b *tab) open(link string) {
	b.t.Helper()
	b.do(chromedp.Navigate(link))
	b.waitFor(`document.querySelector(".seat")`)
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testTimeout)
	defer cancel()
	expression := fmt.Sprintf(format, args...)
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err, expression)
	return value
}

func (b *tab) waitFor(condition string) {
	b.t.Helper()
	evaluate[bool](b, "driver.until(() => %s)", condition)
}

func (b *tab) waitForText(selector, text string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, "document.querySelector(%q).textContent", selector)
}

// click presses the mouse on the first match of a selector that holds some text.
func (b *tab) click(selector, text string) {
	b.t.Helper()
	at := evaluate[[2]float64](b, "driver.locate(%q, %q)", selector, text)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// play makes some choices by random clicks, unless the game ends first. It returns how many it made.
func (b *tab) play(choices int) int {
	b.t.Helper()
	return evaluate[int](b, "driver.play(%d)", choices)
}

func (b *tab) isOver() bool { return evaluate[bool](b, "driver.isOver()") }

// assertSound checks that no script failed, that nothing was refused, and that the page fits its width.
func (b *tab) assertSound() {
	b.t.Helper()
	assert.Empty(b.t, evaluate[[]string](b, "driver.problems()"))
}

// keepScreenshot writes a picture of the page into $HOUSERULES_SCREENSHOTS, if that is set.
func (b *tab) keepScreenshot(name string) {
	b.t.Helper()
	folder := os.Getenv("HOUSERULES_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	require.NoError(b.t, err)
	require.NoError(b.t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
}
