// Package golden reads Spark's golden files and documentation examples as
// cases, each with the mode and the settings that it really ran under.
package golden

import (
	"fmt"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type suiteRules struct {
	Results            source.Hint       `yaml:"results"`
	Inputs             source.Hint       `yaml:"inputs"`
	ExampleChecks      source.Hint       `yaml:"example_checks"`
	ModeSetting        string            `yaml:"mode_setting"`
	TimeZone           string            `yaml:"time_zone"`
	Groups             []group           `yaml:"groups"`
	SuiteFunctions     []string          `yaml:"suite_functions"`
	LocalTimestamps    map[string]string `yaml:"local_timestamps"`
	CalendarIntervals  map[string]string `yaml:"calendar_intervals"`
	RawStrings         map[string]string `yaml:"raw_strings"`
	QuotedIdentifiers  map[string]string `yaml:"quoted_identifiers"`
	BinaryStyleSetting string            `yaml:"binary_style_setting"`
	Masks              []string          `yaml:"masks"`
	SyntaxException    string            `yaml:"syntax_exception"`
	AnalysisExceptions []string          `yaml:"analysis_exceptions"`
}

var suite = rules.Lazy[suiteRules]("spark/golden.yaml")

// Results is what a release's golden files hold.
type Results struct {
	Cases []model.Case
	// Records counts the queries, whether they were understood or are among the Unread.
	Records  int
	Unread   []model.Unread
	Problems []model.Problem
}

// Read reads every golden file of a release, given the mode that the release
// runs in by default. What moved or cannot be read is among the problems.
func Read(tree source.Tree, ansiDefault model.Flag) *Results {
	all := &Results{}
	dir, files, problem := source.FindDir(tree, suite().Results)
	if all.note(problem); len(files) == 0 {
		return all
	}
	layout := layout{tree: tree, results: dir, ansiDefault: ansiDefault}
	layout.inputs, problem = layout.findInputs(files)
	all.note(problem)
	layout.ungrouped = layout.ungroupedMode(files)

	parts := make([]Results, len(files))
	parallel.Each(len(files), func(i int) { parts[i].readFile(layout, files[i]) })
	total := 0
	for _, part := range parts {
		total += len(part.Cases)
	}
	all.Cases = make([]model.Case, 0, total)
	for _, part := range parts {
		all.Cases = append(all.Cases, part.Cases...)
		all.Records += part.Records
		all.Unread = append(all.Unread, part.Unread...)
		all.Problems = append(all.Problems, part.Problems...)
	}
	if all.Records == 0 {
		all.note(&model.Problem{Step: suite().Results.Step, Path: dir, Message: "its files hold no query"})
	}
	return all
}

func (r *Results) note(problem *model.Problem) {
	if problem != nil {
		r.Problems = append(r.Problems, *problem)
	}
}

func (r *Results) readFile(layout layout, file string) {
	text, err := layout.tree.Read(file)
	if err != nil {
		r.note(&model.Problem{Step: suite().Results.Step, Path: file, Message: fmt.Sprintf("cannot be read: %v", err)})
		return
	}
	run, problem := layout.start(file)
	r.note(problem)
	for _, record := range splitRecords(text) {
		r.Records++
		origin := model.Origin{Kind: model.FromGolden, Location: model.Location{File: file, Line: record.line}}
		cases, notRead := run.record(record, origin)
		if r.Cases = append(r.Cases, cases...); notRead != nil {
			r.Unread = append(r.Unread, notRead.At(origin.Location))
		}
	}
}

const refusedByParser = "Spark's parser refuses it, so it calls nothing"

// record reads one query in the state that those before it left.
func (r *run) record(record record, origin model.Origin) ([]model.Case, *sql.NotRead) {
	exception, failure := record.failure()
	if strings.HasSuffix(exception, suite().SyntaxException) {
		return nil, &sql.NotRead{Reason: refusedByParser}
	}
	statement, notRead := r.session.Read(record.query, !failure.Error && record.complete)
	if notRead == nil && !record.complete {
		notRead = &sql.NotRead{Reason: "it has no schema or no output", Functions: statement.Functions()}
	}
	// A statement that was not understood may have set something, as its output then shows.
	if key, value, shown := record.shownSetting(); shown && (notRead != nil || statement.Assignment != nil) {
		r.set(key, value)
	} else if notRead == nil && !failure.Error {
		r.assign(statement.Assignment)
	}
	if notRead != nil {
		return nil, notRead
	}
	result := sql.Result{Failure: failure, Sorted: true}
	if !failure.Error && statement.ShowsCalls() {
		result.Columns = r.columns(columnTypes(record.schema), record.output)
	}
	return statement.Cases(r.template(origin), result), nil
}
