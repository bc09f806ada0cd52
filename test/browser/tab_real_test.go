//go:build real

// Package browser tests the matrix's page in Chromium, from file:// alone.
package browser

import (
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// tab is one page in a browser of its own.
type tab struct {
	t    *testing.T
	ctx  context.Context
	page string
}

// open shows a file. The test fails if the page throws, breaks its policy, or asks for anything but itself.
func open(t *testing.T, path string) *tab {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	// chromedp adds a new profile directory and, for root alone, --no-sandbox.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &tab{t: t, ctx: ctx, page: (&url.URL{Scheme: "file", Path: path}).String()}

	var mutex sync.Mutex
	var complaints []string
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		stop()
		mutex.Lock()
		defer mutex.Unlock()
		for _, complaint := range complaints {
			t.Error(complaint)
		}
	})
	b.must(chromedp.Listen(ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			complaints = append(complaints, "the page threw "+event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if event.Entry.Level == log.EntryLevelError {
				complaints = append(complaints, "the browser logged "+event.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if address := event.Request.URL; address != b.page && !strings.HasPrefix(address, "data:") {
				complaints = append(complaints, "the page asked for "+address)
			}
		}
	}))
	b.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(b.page))
	return b
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// evaluate gives an expression's value as text. In it, $ finds one element and $$ all.
func (b *tab) evaluate(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf(
		"(($, $$) => String(%s))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])", expression)))
	b.must(err)
	return value
}

// expect waits a while for an expression to have a value.
func (b *tab) expect(expression string, want any) {
	b.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		got := b.evaluate(expression)
		if got == fmt.Sprint(want) {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, want %q", expression, got, fmt.Sprint(want))
		}
	}
}

func (b *tab) goTo(fragment string) {
	b.t.Helper()
	b.evaluate(fmt.Sprintf("location.hash = %q", fragment))
}

func (b *tab) preferScheme(scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.must(err)
}
