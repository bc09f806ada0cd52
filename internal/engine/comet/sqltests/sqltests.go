// Package sqltests reads Comet's SQL-file tests. They store no results: the
// runner compares Comet's answer with Spark's.
package sqltests

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type runnerRules struct {
	Tests       source.Hint       `yaml:"tests"`
	Defaults    map[string]string `yaml:"defaults"`
	Directories map[string]string `yaml:"directories"`
}

var runner = rules.Lazy[runnerRules]("comet/tests.yaml")

// Hint says where the tests usually are.
func Hint() source.Hint { return runner().Tests }

// maxRuns limits the combinations of one file's matrices.
const maxRuns = 64

var (
	header = rules.Pattern(`^--\s*(Config|ConfigMatrix|MinSparkVersion|MaxSparkVersion):\s*(.+)$`)
	mode   = rules.Pattern(`^query\s+(expect_fallback|expect_error|ignore)\((.+)\)$`)
)

type setting struct{ key, value string }

type record struct {
	line  int
	query bool
	// mode is empty for a query whose answer is simply compared.
	mode, detail string
	sql          string
}

// script is a test file. Its header lines hold for all of it, wherever they stand.
type script struct {
	settings       []setting
	matrix         []setting
	oldest, newest string
	records        []record
}

func parse(text string) script {
	var s script
	lines := strings.Split(text, "\n")
	for at := 0; at < len(lines); at++ {
		line := strings.TrimSpace(lines[at])
		if match := header().FindStringSubmatch(line); match != nil {
			s.declare(match[1], match[2])
		}
		if line != "statement" && !strings.HasPrefix(line, "query") {
			continue
		}
		r := record{line: at + 1, query: line != "statement"}
		if match := mode().FindStringSubmatch(line); match != nil {
			r.mode, r.detail = match[1], strings.TrimSpace(match[2])
		}
		for at+1 < len(lines) && strings.TrimSpace(lines[at+1]) != "" {
			at++
		}
		r.sql = strings.Join(lines[r.line:at+1], "\n")
		s.records = append(s.records, r)
	}
	return s
}

func (s *script) declare(kind, text string) {
	// Like the runner, it splits at the last sign.
	at := strings.LastIndexByte(text, '=')
	pair := setting{strings.TrimSpace(text[:max(at, 0)]), strings.TrimSpace(text[at+1:])}
	switch {
	case kind == "MinSparkVersion":
		s.oldest = text
	case kind == "MaxSparkVersion":
		s.newest = text
	case !suite.Shared(pair.key):
	case kind == "Config":
		s.settings = append(s.settings, pair)
	default:
		s.matrix = append(s.matrix, pair)
	}
}

// runs gives the settings of each run of the file.
func (s *script) runs() ([][]setting, error) {
	runs := [][]setting{s.settings}
	for _, dimension := range s.matrix {
		values := strings.Split(dimension.value, ",")
		if len(runs)*len(values) > maxRuns {
			return nil, fmt.Errorf("its ConfigMatrix lines make more than %d combinations", maxRuns)
		}
		var product [][]setting
		for _, run := range runs {
			for _, value := range values {
				product = append(product, append(slices.Clip(run), setting{dimension.key, strings.TrimSpace(value)}))
			}
		}
		runs = product
	}
	return runs, nil
}

// runsOn reports whether the file's version limits admit a release.
func (s *script) runsOn(release string) (bool, error) {
	line, _ := suite.LineOf(release)
	admitted := true
	for side, limit := range []string{s.oldest, s.newest} {
		bound, known := suite.LineOf(limit)
		if limit != "" && !known {
			return false, fmt.Errorf("its limit %q is no version of Spark", limit)
		}
		admitted = admitted && (limit == "" || line.Compare(bound) != 2*side-1)
	}
	return admitted, nil
}

// Format reads the files as they run on one release of Spark.
func Format(release string) suite.Format {
	return func(file *suite.File, text string) error {
		s := parse(text)
		file.Records = len(s.records)
		runs, err := s.runs()
		if err != nil {
			return err
		}
		admitted, err := s.runsOn(release)
		if err != nil {
			return err
		}
		for i, settings := range runs {
			session := suite.NewSession(runner().Defaults)
			for _, pair := range settings {
				session.Set(pair.key, pair.value)
			}
			for _, r := range s.records {
				if skipped := !admitted || r.mode == "ignore"; !skipped || i == 0 {
					r.run(file, session, admitted)
				}
			}
		}
		return nil
	}
}

func (r record) run(file *suite.File, session *suite.Session, admitted bool) {
	expected := suite.OneColumn()
	if r.mode == "expect_error" {
		expected = suite.Failure(r.detail)
	}
	cases, notRead := session.Run(r.sql, file.At(r.line), expected)
	switch {
	case notRead != nil:
		if !admitted || r.mode == "ignore" || !r.query {
			notRead = &sql.NotRead{Reason: notRead.Reason} // It could not have tested anything.
		}
		file.NotRead(r.line, notRead)
	case !r.query: // Spark alone evaluates a statement. The rows that it inserts reach the queries.
	case !admitted:
		file.SetAside(r.line, cases)
	case r.mode == "ignore":
		file.SetAside(r.line, cases)
		file.State(r.line, "A test is ignored: "+r.detail, cases)
	case r.mode == "expect_fallback":
		file.State(r.line, "A test expects a fallback to Spark: "+r.detail, cases)
		fallthrough
	default:
		file.Add(cases)
	}
}
