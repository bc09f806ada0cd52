//go:build real

package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"sparkaudit/internal/cli"
	"sparkaudit/internal/matrix"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/report"
)

const (
	rowNames  = `$$("#heat-grid tbody th").map((cell) => cell.textContent)`
	panelName = `$("dialog[open] h2")?.textContent`
)

// runMatrix writes the matrix to a file in dir, and returns its path and its content.
func runMatrix(t *testing.T, dir, name string, flags ...string) (string, []byte) {
	t.Helper()
	path := filepath.Join(dir, name)
	var messages strings.Builder
	args := append([]string{"matrix", "--offline", "--cache-dir", dir, "-o", path}, flags...)
	code := cli.Run(t.Context(), args, func(string) string { return "" }, &messages, &messages)
	content, err := os.ReadFile(path)
	if code != 0 || err != nil {
		t.Fatalf("exit code %d, %v: %s", code, err, &messages)
	}
	return path, content
}

func TestRealPageOfDataFusion(t *testing.T) {
	dir, impl := t.TempDir(), "--impl="+realinput.DataFusion(t, "55.0.0")
	path, page := runMatrix(t, dir, "matrix.html", impl)
	if len(page) > 5_000_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
	var record model.Record
	_, text := runMatrix(t, dir, "matrix.json", impl)
	if err := json.Unmarshal(text, &record); err != nil {
		t.Fatal(err)
	}
	b := open(t, path)
	for _, step := range []struct {
		name string
		run  func(*tab, *model.Record)
	}{
		{"heat map", drawsTheRecord}, {"filters", filtersAndSorts}, {"keyboard", worksByKeyboard},
		{"links", linksToFunctionsAndEvidence}, {"themes", followsTheTheme}, {"phone", fitsAPhone},
	} {
		t.Run(step.name, func(t *testing.T) {
			b.t = t
			b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.page))
			step.run(b, &record)
		})
	}
}

func drawsTheRecord(b *tab, record *model.Record) {
	b.expect(rowNames+".length", 574)
	b.expect(rowNames+"[0]", record.Matrix.Next[0].Functions[0])
	cells := map[model.Coverage]int{}
	for _, row := range record.Matrix.Rows {
		for _, cell := range row.Cells {
			cells[cell]++
		}
	}
	// Cells are counted by their marks, since colour must not be needed.
	for marks, coverage := range map[string]model.Coverage{
		"✓": model.CoverageFull, "◐": model.CoveragePartial, "✕–": model.CoverageGap,
		"?": model.CoverageUnestablished, "·": model.CoverageNotApplicable,
	} {
		b.expect(fmt.Sprintf(`$$("td.mark").filter((cell) => %q.includes(cell.textContent)).length`, marks), cells[coverage])
	}
	b.expect(`$$(".groups tbody tr").length`, len(record.Matrix.Groups))
	b.click("#more-tasks")
	b.expect(`$$("#task-list li").length`, 50)
}

func filtersAndSorts(b *tab, record *model.Record) {
	group := record.Matrix.Groups[1]
	b.click(`.groups a[href="#?group=` + group.Group + `"]`)
	b.expect(rowNames+".length", group.Functions)
	b.do(chromedp.SendKeys(chromedp.CSS("[name=status]"), "missing"))
	b.expect(`$("#match-count").textContent`, fmt.Sprintf("%d of 574 functions", group.Statuses[model.Missing]))
	b.do(chromedp.Reload())
	b.expect(rowNames+".length", group.Statuses[model.Missing])

	b.goTo("?release=3.5.8")
	b.expect(rowNames+".length", 438)
	b.goTo("?severity=error")
	b.expect(`$$("#heat-grid tbody tr").every((row) => row.querySelector(".error")) && `+rowNames+".length < 100", true)

	b.click("#clear-filters")
	b.press("/" + kb.Backspace + "NEXT_d") // chromedp types the slash even though the page takes the key.
	b.expect(rowNames, "next_day")
	b.press("zz")
	b.expect(`$("#match-count").textContent`, "None of 574 functions matches")

	b.click("#clear-filters")
	b.click(".titles .name")
	b.expect(rowNames+"[0]", record.Functions[0].Name)
	b.click(".titles .name")
	b.expect(rowNames+`[0] + $(".titles .name").ariaSort`, record.Functions[573].Name+"descending")
}

func worksByKeyboard(b *tab, record *model.Record) {
	b.press(kb.Tab + kb.Enter)
	b.expect("document.activeElement.id", "heat-map")
	b.press(strings.Repeat(kb.Tab, 9))
	b.expect("document.activeElement.textContent", "Function")
	b.press(kb.ArrowDown + strings.Repeat(kb.ArrowRight, 6) + kb.Enter)
	name, dimension := record.Matrix.Next[0].Functions[0], record.Matrix.Dimensions[1].ID
	b.expect(panelName, name)
	b.expect(`location.hash + " " + $("dialog details[open]").dataset.dimension`, "#"+name+"/"+dimension+" "+dimension)
	b.press(kb.Escape)
	b.expect(panelName+` + location.hash`, "undefined")
	b.expect("document.activeElement.cellIndex", 6)
	b.press(kb.Tab)
	b.expect(`$("#heat-grid").contains(document.activeElement)`, false)
}

func linksToFunctionsAndEvidence(b *tab, record *model.Record) {
	for name, fragment := range map[string]string{"/": "%2F", "%": "%25", "+": "+", "&": "&", "<=>": "<=>"} {
		b.goTo(fragment)
		b.expect(panelName, name)
	}
	function := record.Functions[slices.IndexFunc(record.Functions, func(f model.FunctionReport) bool { return f.Name == "next_day" })]
	opened := `$("dialog details[open]")`
	for _, gap := range function.Gaps {
		b.goTo("next_day/" + gap.Dimension)
		b.expect(opened+"?.dataset.dimension", gap.Dimension)
		for _, text := range []string{gap.Spark.Reason, gap.EndToEnd.Reason, gap.EndToEnd.Evidence.String()} {
			b.expect(fmt.Sprintf("%s.textContent.includes(%q)", opened, text), true)
		}
		if at := gap.Spark.Evidence; at.File != "" {
			link := fmt.Sprintf("https://github.com/apache/spark/blob/v4.2.0/%s#L%d", at.File, at.Line)
			b.expect(fmt.Sprintf(`[...%s.querySelectorAll("a")].some((a) => a.href.split("-L")[0] === %q)`, opened, link), true)
		}
	}
	b.do(chromedp.Reload())
	b.expect(panelName, "next_day")
}

func followsTheTheme(b *tab, _ *model.Record) {
	const isDark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 64`
	b.preferScheme("light")
	b.expect(isDark, false)
	b.preferScheme("dark")
	b.expect(isDark, true)
	b.do(chromedp.SendKeys(chromedp.CSS("#theme-choice"), "Light"))
	b.expect(isDark, false)
}

func fitsAPhone(b *tab, _ *model.Record) {
	b.do(chromedp.EmulateViewport(360, 740))
	b.expect("document.documentElement.scrollWidth <= 360", true)
	b.expect(`$("td.mark").getBoundingClientRect().right < 360`, true)
	b.goTo("next_day/null-argument")
	b.expect(`$("dialog").open && $("dialog").scrollWidth <= 360`, true)
}

func TestRealPageWithoutAnEngine(t *testing.T) {
	path, _ := runMatrix(t, t.TempDir(), "spark.html")
	b := open(t, path)
	b.expect(rowNames+".length", 574)
	b.expect(`$$(".status, #task-list, [name=severity]").length`, 0)
	b.click("td.mark.covered")
	b.expect(`$("dialog details[open] a")?.hostname`, "github.com")
}

func TestRealPageKeepsTheTreesTextAsText(t *testing.T) {
	const markup = `</script><b class="injected">"'&amp;<!--`
	at := model.Location{File: markup, Line: 1}
	record := &model.Record{
		Baseline: "4.2.0", Releases: []model.Release{{Name: "4.2.0", Functions: 1}},
		Engine:   &model.Engine{Name: "Toy", Unread: []model.Unread{{Location: at, Reason: markup}}},
		Problems: []model.Problem{{Step: "engine tests", Path: markup, Message: markup}},
		Functions: []model.FunctionReport{{
			Name: "nudge", Verdict: model.VerdictIncomplete,
			Engine: &model.EngineReport{Status: model.Missing, Reason: markup, Caveats: []string{markup}},
		}},
		Findings: []model.Finding{{Rule: "todo", Severity: model.Note, Function: "nudge", Message: markup, NextStep: markup, SQL: markup, Location: at}},
	}
	path := filepath.Join(t.TempDir(), "matrix.html")
	var page strings.Builder
	err := matrix.Build(record, model.MatrixFilter{}, []string{markup})
	if err == nil {
		err = report.Matrix(report.Output{Writer: &page, Format: report.HTML}, record)
	}
	if err == nil {
		err = os.WriteFile(path, []byte(page.String()), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	b := open(t, path)
	b.click("#task-list a")
	b.expect(panelName, "nudge")
	for _, part := range []string{"#source-problems", "#engine-only", "#task-list", "details.card", "dialog .entry"} {
		b.expect(fmt.Sprintf("$(%q).textContent.includes(%q)", part, markup), true)
	}
	b.expect(`$$(".injected").length`, 0)
	b.expect(`$("td.tests").textContent + $("td.findings").textContent`, "?1N?")
}
