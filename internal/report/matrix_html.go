package report

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
	"sparkaudit/internal/report/html"
)

// webPage fills the HTML page from a record.
type webPage struct {
	*page
	data       *html.Data
	changes    map[string][]model.Change
	uncompared map[string][]model.Uncompared
	// answers spares wording a cell again, since most are alike.
	answers map[placedCell]int
}

type placedCell struct {
	model.Cell
	inSpark bool
}

func (p *page) matrixHTML() *html.Page {
	m := p.record.Matrix
	result := &html.Page{
		Title: p.matrixTitle(), Incomplete: p.record.Incomplete(), Filtered: p.filterText(), ChecksNote: p.checksText(), Matrix: m,
		Data: html.Data{
			HasEngine: p.record.Engine != nil, Severities: m.Severities, Dimensions: m.Dimensions, Tasks: m.Next, Peers: p.peerNames(),
			Releases: releaseNames(p.record.Releases), Functions: []html.Function{}, Findings: []html.Finding{},
		},
	}
	result.Subtitle = fmt.Sprintf("%s in Spark %s.", count(m.Total.Functions, "SQL function"), strings.Join(result.Data.Releases, ", "))
	for _, item := range p.problemItems() {
		result.Problems = append(result.Problems, item[0])
	}
	if engine := p.record.Engine; engine != nil {
		result.Engine, result.EngineOnly = engine.Name, p.engineOnlyLine()
		result.Subtitle += fmt.Sprintf(" Read from %s's source and %s; nothing was run.", engine.Name, count(engine.TestRecords, "test record"))
		for _, unread := range engine.Unread {
			result.Unread = append(result.Unread, doc.Join(": ", p.inEngine(unread.Location), doc.Text(clip(unread.Reason))))
		}
	}
	result.Provenance = doc.Join(" ", p.provenance(), doc.Textf("Made by sparkaudit %s.", p.record.Tool.Version))

	web := &webPage{
		page: p, data: &result.Data, answers: map[placedCell]int{},
		changes: map[string][]model.Change{}, uncompared: map[string][]model.Uncompared{},
	}
	for _, fact := range p.record.Uncompared {
		web.uncompared[fact.Function] = append(web.uncompared[fact.Function], fact)
	}
	for _, change := range p.record.Changes {
		if change.Kind != model.ChangeRefactor {
			web.changes[change.Function] = append(web.changes[change.Function], change)
		}
	}
	for i, row := range m.Rows {
		result.Data.Functions = append(result.Data.Functions, web.row(&p.record.Functions[i], row))
	}
	for _, finding := range p.record.Findings {
		result.Data.Findings = append(result.Data.Findings, html.Finding{
			Severity: finding.Severity, Rule: finding.Rule, Evidence: web.data.LinesOf(p.findingItem(finding)[1:]...),
			Message: web.data.Line(doc.Text(finding.Message)), NextStep: web.data.Line(doc.Text(finding.NextStep)),
		})
	}
	return result
}

func (w *webPage) row(function *model.FunctionReport, row model.MatrixRow) html.Function {
	shown := html.Function{
		Name: row.Name, Group: row.Group, Cells: row.Cells, Findings: row.Findings, ReleasesText: w.releasesText(row),
		Verdict: w.data.Line(doc.Line{verdicts[function.Verdict]}), Incomplete: function.Verdict == model.VerdictIncomplete,
		Peers: w.peerStandings(function), Review: reviewText(function), Checks: w.checks(function), About: w.data.LinesOf(doc.Text(w.standing(function))),
	}
	for _, release := range w.record.Releases {
		shown.InReleases = append(shown.InReleases, w.inRelease(row, release.Name))
	}
	if engine := function.Engine; engine != nil {
		shown.Status, shown.Tests = engine.Status, testCount(engine)
		if engine.Implementation != nil {
			shown.About = append(shown.About, w.data.Line(doc.Join(" ", doc.Text("Defined at"), w.inEngine(engine.Defined))))
		}
		if review := function.Review; review != nil {
			shown.About = append(shown.About, w.data.Line(doc.Join(" ", doc.Text(review.String()), doc.Text(clip(review.Note)))))
		}
		for _, caveat := range engine.Caveats {
			shown.About = append(shown.About, w.data.Line(doc.Text("Its stated limit: "+clip(caveat))))
		}
	}
	if release, spark := w.record.SparkSide(function); spark != nil {
		locate := func(at model.Location) doc.Line { return w.inSpark(release, at) }
		shown.Aliases = spark.Aliases
		shown.Facts = append(shown.Facts, w.data.LinesOf(doc.Text("Class in "+release), code(spark.Class), brief(locate(spark.Registered))))
		for _, fact := range sparkFacts(spark, locate).Rows {
			shown.Facts = append(shown.Facts, w.data.LinesOf(fact...))
		}
	}
	var items []doc.Item
	for _, change := range w.changes[function.Name] {
		items = append(items, w.stepItem(change))
	}
	for _, item := range capped(items, mostListed) {
		shown.Changes = append(shown.Changes, w.data.LinesOf(item...))
	}
	if facts := w.uncompared[function.Name]; len(facts) > 0 {
		shown.Changes = append(shown.Changes, w.data.LinesOf(uncomparedSteps(facts)))
	}
	return shown
}

func (w *webPage) checks(function *model.FunctionReport) [][][5]int {
	dimensions := w.record.Matrix.Dimensions
	checks := make([][][5]int, len(dimensions))
	for i := range function.Gaps {
		gap := &function.Gaps[i]
		column := slices.IndexFunc(dimensions, func(dimension model.MatrixDimension) bool { return dimension.ID == gap.Dimension })
		checks[column] = append(checks[column], [5]int{
			int(w.data.Line(doc.Text(gap.Variant))),
			w.answer(gap.Spark, true), w.answer(gap.EndToEnd, false), w.answer(gap.Unit, false), w.answer(gap.Gap, false),
		})
	}
	return checks
}

func (w *webPage) answer(cell model.Cell, inSpark bool) int {
	key := placedCell{cell, inSpark && cell.Evidence.File != ""}
	position, worded := w.answers[key]
	if !worded {
		var evidence doc.Line
		if key.inSpark {
			evidence = brief(w.inSpark(w.record.Baseline, cell.Evidence))
		} else if cell.Evidence.File != "" {
			evidence = w.inEngine(cell.Evidence)
		}
		position = w.data.Answer(html.Answer{
			State: cell.State, Count: cell.Count, Reason: w.data.Line(doc.Text(cell.Reason)), Evidence: w.data.Line(evidence),
		})
		w.answers[key] = position
	}
	return position
}
