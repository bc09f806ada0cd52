// Package survey gathers the facts of Spark's releases and of an engine, audits
// functions on them, and assembles the record that every command reports from.
package survey

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/cache"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/memory"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/spark/change"
)

// manyFunctions is the size of survey from which the store and more memory pay.
const manyFunctions = 50

// Sources is everything that a run reads.
type Sources struct {
	// Catalogs are the releases, oldest first. Baseline is one of them.
	Catalogs []*spark.Catalog
	Baseline *spark.Catalog
	// Engine is nil when only Spark is read.
	Engine engine.Reader
	// EngineLinks becomes model.Engine.LinkBase.
	EngineLinks string
	ToolVersion string
	// Profile is nil if none is in force.
	Profile *model.Profile
	// Store, if not nil, keeps what surveys of many functions work out.
	Store *cache.Store
}

// Names returns, sorted, every SQL name that any of the releases registers.
func (s *Sources) Names() []string {
	var names []string
	for _, catalog := range s.Catalogs {
		names = append(names, catalog.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Releases describes the releases alone, with every source that had moved or was lost in any function.
func (s *Sources) Releases() *model.Record {
	record := s.Record()
	for _, catalog := range s.Catalogs {
		for _, name := range catalog.Names() {
			addProblems(record, catalog.Release.Name, catalog.Function(name).Problems)
		}
	}
	return record
}

// Survey audits the functions, on all cores.
func (s *Sources) Survey(names []string) *model.Record {
	return s.record(names, func(*audit.Subject, *model.FunctionReport) {})
}

// Audit is Survey, with each function's Spark tests listed, and Spark's own text
// where it is at hand. The record is sound even if that text could not be read.
func (s *Sources) Audit(names []string) (*model.Record, error) {
	excerpts := make([][]model.Remark, len(names))
	var quoting errgroup.Group
	quoting.Go(func() (err error) {
		for i := 0; i < len(names) && err == nil; i++ {
			excerpts[i], err = s.Baseline.Quote(names[i])
		}
		return err
	})
	record := s.record(names, audit.ListSparkTests)
	err := quoting.Wait()
	for i, function := range record.Functions {
		if report := function.Spark[s.Baseline.Release.Name]; report != nil {
			report.Excerpts = excerpts[i]
		}
	}
	return record, err
}

// audited is what is worked out about a function, as opposed to read.
type audited struct {
	audit.Judgement
	change.Result
}

func (s *Sources) record(names []string, enrich func(*audit.Subject, *model.FunctionReport)) *model.Record {
	var store *cache.Store
	if len(names) >= manyFunctions {
		store = s.Store
		memory.Allow(memory.AllFunctions)
	}
	known := openMemo[audited](s, store, fmt.Sprintf("audits of %T", s.Engine))
	defer known.save()

	results, reports := make([]audited, len(names)), make([]model.FunctionReport, len(names))
	parallel.Each(len(names), func(i int) {
		subject := s.sparkSide(names[i])
		if len(names) == 1 {
			go unpackTests(subject) // The other cores have no function of their own.
		}
		s.addEngine(subject)
		results[i] = known.get(names[i], []any{s.Baseline.Release.Name, s.Profile, subject.Engine}, func() audited {
			return audited{Result: s.compareSuccessive(subject), Judgement: audit.Judge(s.Profile, subject)}
		})
		reports[i] = audit.Report(subject, results[i].Judgement)
		enrich(subject, &reports[i])
	})

	record := s.Record() // Only now does the engine know which of its parts the answers leaned on.
	record.Functions = reports
	for i, result := range results {
		record.Findings = append(record.Findings, result.Findings...)
		record.Changes = append(record.Changes, result.Changes...)
		record.Uncompared = append(record.Uncompared, result.Uncompared...)
		for _, release := range record.Releases {
			if report := record.Functions[i].Spark[release.Name]; report != nil {
				addProblems(record, release.Name, report.Problems)
			}
		}
	}
	slices.SortStableFunc(record.Findings, audit.CompareFindings)
	return record
}

func unpackTests(subject *audit.Subject) {
	for _, release := range slices.Backward(subject.Releases) {
		release.Tests()
	}
}

// Record describes the releases and the engine, and no function yet.
func (s *Sources) Record() *model.Record {
	record := &model.Record{
		SchemaVersion: model.SchemaVersion, Baseline: s.Baseline.Release.Name,
		Tool:     model.Tool{Version: s.ToolVersion, RuleSet: audit.RuleSet},
		Problems: []model.Problem{}, Functions: []model.FunctionReport{}, Findings: []model.Finding{}, Changes: []model.Change{},
	}
	if s.Profile != nil {
		record.Profile = s.Profile.Name
	}
	for _, catalog := range s.Catalogs {
		record.Releases = append(record.Releases, catalog.Release)
		addProblems(record, catalog.Release.Name, catalog.Problems())
	}
	if s.Engine != nil {
		summary, problems := s.Engine.Summary()
		summary.LinkBase = s.EngineLinks
		record.Engine = &summary
		addProblems(record, "", problems)
	}
	return record
}

func addProblems(record *model.Record, release string, problems []model.Problem) {
	for _, problem := range problems {
		problem.Release = cmp.Or(problem.Release, release)
		if !slices.Contains(record.Problems, problem) {
			record.Problems = append(record.Problems, problem)
		}
	}
}

func (s *Sources) subject(name string) *audit.Subject {
	subject := s.sparkSide(name)
	s.addEngine(subject)
	return subject
}

func (s *Sources) sparkSide(name string) *audit.Subject {
	subject := &audit.Subject{Name: name}
	for _, catalog := range s.Catalogs {
		function := catalog.Function(name)
		names, problems := []string{name}, catalog.Problems()
		if function != nil {
			names, problems = append(names, function.Aliases...), append(problems, function.Problems...)
		}
		release := audit.Release{
			Name: catalog.Release.Name, Function: function, Recorded: recordedAnswers(catalog, name),
			Tests: sync.OnceValue(func() model.SparkTests { return catalog.Tests(names...) }),
		}
		release.AnswersNull = func(position int) bool { return answersNull(release.Recorded, name, position) }
		subject.Releases = append(subject.Releases, release)
		subject.Incomplete = subject.Incomplete || slices.ContainsFunc(problems, model.Problem.Lost)
		if catalog == s.Baseline {
			subject.Baseline = release
		}
	}
	return subject
}

func (s *Sources) addEngine(subject *audit.Subject) {
	if s.Engine != nil {
		subject.Engine = new(s.Engine.Function(subject.Name))
		subject.Incomplete = subject.Incomplete || !subject.Engine.Tests.Read
	}
}

// Preload unpacks the built-in data that nearly every audit needs, for a core that would otherwise idle.
func Preload() {
	_, _ = spark.Builtin(spark.Known().Baseline) // Whoever needs it reports a failure.
	recorded.Builtin()
	audit.Preload()
}
