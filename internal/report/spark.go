package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

const (
	mostListed = 8
	// mostExcerptLines bounds Spark's own text in one function's report.
	mostExcerptLines = 80
)

// sparkSide describes the baseline's function, or else that of the newest release that has it.
func (p *page) sparkSide(function *model.FunctionReport) {
	release, spark := p.record.SparkSide(function)
	p.heading(2, "Spark "+release)
	if spark == nil {
		p.paragraph(doc.Text("Unestablished: the function registry was not read."))
		return
	}
	locate := func(at model.Location) doc.Line { return p.inSpark(release, at) }
	p.paragraph(doc.Text(introduction(spark)), doc.Text("Registered at"), brief(locate(spark.Registered)))
	p.add(sparkFacts(spark, locate))
	p.section(3, "Classes", classItems(spark, locate))
	p.section(3, "Errors", errorItems(spark, locate))
	p.section(3, "Settings and guards", conditionItems(spark, locate))
	p.section(3, "Evaluation", evaluationItems(spark, locate))
	p.section(3, "Documented examples", exampleItems(spark, locate))
	p.sparkTests(function, release)
	p.excerpts(spark, locate)
}

func introduction(spark *model.SparkReport) string {
	facts := []string{"Kind: " + string(spark.Kind)}
	if spark.Group != "" {
		facts = append(facts, "group: "+spark.Group)
	}
	if spark.Since != "" {
		facts = append(facts, "since "+spark.Since)
	}
	if len(spark.Aliases) > 0 {
		facts = append(facts, "also named "+strings.Join(spark.Aliases, ", "))
	}
	return strings.Join(facts, "; ") + "."
}

func sparkFacts(spark *model.SparkReport, locate func(model.Location) doc.Line) doc.Table {
	table := factTable{grounds: spark.Grounds, locate: locate}
	arguments := signaturesText(spark.Signatures)
	if arguments != "" && spark.ImplicitCasts == model.Yes {
		arguments += ", with implicit casts"
	}
	table.add("Arguments", model.FactSignature, arguments)
	table.add("Result type", model.FactResultType, resultTypeText(spark.ResultType, spark.Grounds))
	table.add("Nullable", model.FactNullable, nullabilityTexts[spark.Nullable])
	table.add("Null intolerant", model.FactNullIntolerant,
		flagText(spark.NullIntolerant, "yes: a NULL argument gives NULL before any check", "no"))
	table.add("ANSI mode", model.FactANSI, flagText(spark.ANSISensitive, "changes its logic", "no effect of its own"))
	table.add("Collation", model.FactCollation, flagText(spark.Collation, "takes collated strings", "no"))
	table.add("Session time zone", model.FactTimeZone, flagText(spark.TimeZone, "read", "not read"))
	if spark.Deterministic == model.No {
		table.add("Deterministic", "", "no")
	}
	if _, doubted := spark.Unestablished[model.FactErrors]; doubted {
		table.add("Errors", model.FactErrors, "")
	}
	if len(spark.Evaluation) == 0 {
		table.add("Evaluation", model.FactEvaluation, "")
	}
	return table.block()
}

// classItems gives each file's full path once, with the classes that it holds.
func classItems(spark *model.SparkReport, locate func(model.Location) doc.Line) []doc.Item {
	var items []doc.Item
	for _, classes := range model.GroupBy(where(spark.Classes, contributes(spark)), func(class model.Class) string { return class.File }) {
		var names []doc.Line
		for _, class := range classes {
			names = append(names, doc.Line{
				{Text: class.Name, Style: doc.Literal, URL: locate(class.Location)[0].URL}, {Text: " (" + class.Role + ")"},
			})
		}
		items = append(items, doc.Item{doc.Join(", ", names...), locate(model.Location{File: classes[0].File, Line: classes[0].Line})})
	}
	return capped(items, mostListed)
}

// contributes is false of a parent from which no fact or evaluation code was taken, as most of the framework's are.
func contributes(spark *model.SparkReport) func(model.Class) bool {
	var cited []model.Location
	for _, evidence := range spark.Evidence {
		cited = append(cited, evidence...)
	}
	for _, member := range spark.Evaluation {
		cited = append(cited, member.Location)
	}
	return func(class model.Class) bool {
		return class.Role != "parent" || slices.ContainsFunc(cited, func(at model.Location) bool {
			return at.File == class.File && class.Line <= at.Line && at.Line <= max(class.EndLine, class.Line)
		})
	}
}

func errorItems(spark *model.SparkReport, locate func(model.Location) doc.Line) []doc.Item {
	var items []doc.Item
	for _, same := range model.GroupBy(spark.Errors, func(thrown model.ThrownError) string { return thrown.Class }) {
		var notes []string
		if same[0].SQLState != "" {
			notes = append(notes, "SQLSTATE "+same[0].SQLState)
		}
		if !slices.ContainsFunc(same, func(e model.ThrownError) bool { return !e.ANSIOnly }) {
			notes = append(notes, "only with ANSI on")
		}
		if !slices.ContainsFunc(same, func(e model.ThrownError) bool { return !e.Analysis }) {
			notes = append(notes, "in analysis")
		}
		items = append(items, doc.Item{doc.Join(", ",
			code(same[0].Class), doc.Text(strings.Join(notes, ", ")), brief(locate(same[0].Location)))})
	}
	return capped(items, mostListed)
}

func conditionItems(spark *model.SparkReport, locate func(model.Location) doc.Line) []doc.Item {
	var items []doc.Item
	for _, setting := range spark.Settings {
		line := code(setting.Key)
		if setting.Default != "" {
			line = doc.Join(" ", line, doc.Textf("(default %s)", setting.Default))
		}
		items = append(items, doc.Item{doc.Join(", ", line, brief(locate(setting.Location)))})
	}
	var guards []doc.Line
	for _, same := range model.GroupBy(spark.Guards, func(guard model.Guard) string { return guard.Kind }) {
		guards = append(guards, doc.Join("", doc.Text(same[0].Kind+" ("), brief(locate(same[0].Location)), doc.Text(")")))
	}
	if len(guards) > 0 {
		items = append(items, doc.Item{doc.Join(" ", doc.Text("Guards:"), doc.Join(", ", guards...))})
	}
	return items
}

func evaluationItems(spark *model.SparkReport, locate func(model.Location) doc.Line) []doc.Item {
	var items []doc.Item
	// Constants and accessors take one line, and go after the code that uses them.
	oneLine := func(member model.Code) bool { return member.EndLine <= member.Line }
	longer := where(spark.Evaluation, func(member model.Code) bool { return !oneLine(member) })
	for _, member := range append(longer, where(spark.Evaluation, oneLine)...) {
		items = append(items, doc.Item{doc.Join(", ", code(member.Name), brief(locate(member.Location)))})
	}
	return capped(items, mostListed)
}

func exampleItems(spark *model.SparkReport, locate func(model.Location) doc.Line) []doc.Item {
	var items []doc.Item
	for _, example := range spark.Examples {
		line := doc.Join(" gives ", code(example.SQL), code(example.Result))
		items = append(items, doc.Item{doc.Join(", ", line, brief(locate(example.Location)))})
	}
	return capped(items, mostListed)
}

func (p *page) sparkTests(function *model.FunctionReport, shown string) {
	p.heading(3, "Spark's tests")
	table := doc.Table{Header: []string{"Release", "Golden, ANSI on", "Golden, ANSI off", "Unit checks", "Not understood"}}
	for _, release := range p.record.Releases {
		spark := function.Spark[release.Name]
		if spark == nil {
			continue
		}
		inMode := func(mode model.Flag) doc.Line {
			if spark.Golden == nil {
				return doc.Styled(doc.Caution, "unestablished")
			}
			return doc.Textf("%d", len(where(spark.Golden, func(q model.GoldenQuery) bool { return q.ANSI == mode })))
		}
		modeless := where(spark.Golden, func(q model.GoldenQuery) bool { return q.ANSI == model.Unestablished })
		table.Rows = append(table.Rows, []doc.Line{
			doc.Text(release.Name), inMode(model.Yes), inMode(model.No),
			doc.Textf("%d", spark.UnitChecks), doc.Textf("%d", len(spark.Unread)+len(modeless)),
		})
	}
	p.add(table)

	files := model.GroupBy(function.Spark[shown].Golden, func(q model.GoldenQuery) string { return q.File })
	slices.SortStableFunc(files, func(a, b []model.GoldenQuery) int { return len(b) - len(a) })
	var items []doc.Item
	for _, queries := range files {
		items = append(items, doc.Item{doc.Join(" ",
			doc.Text(count(len(queries), "query")+" from"), p.inSpark(shown, queries[0].Location))})
	}
	p.list(capped(items, mostListed))
}

// excerpts shows Spark's own text, as far as a reader will want it inline.
func (p *page) excerpts(spark *model.SparkReport, locate func(model.Location) doc.Line) {
	if len(spark.Excerpts) == 0 {
		return
	}
	p.heading(3, "Spark's source")
	room := mostExcerptLines
	for i, excerpt := range spark.Excerpts {
		if room <= 0 {
			p.paragraph(doc.Textf("--format json has %s.", count(len(spark.Excerpts)-i, "more excerpt")))
			return
		}
		lines := strings.Split(excerpt.Text, "\n")
		if most := mostExcerptLines / 2; len(lines) > most {
			lines = append(lines[:most], fmt.Sprintf("... (%s)", count(len(lines)-most, "more line")))
		}
		room -= len(lines)
		p.paragraph(brief(locate(excerpt.Location)))
		p.add(doc.Listing{Language: strings.TrimPrefix(path.Ext(excerpt.File), "."), Text: strings.Join(lines, "\n")})
	}
}
