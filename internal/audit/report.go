package audit

import (
	"slices"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
)

// Run audits a subject. Its findings are ordered by harm.
func Run(s *Subject) (model.FunctionReport, []model.Finding) {
	report := model.FunctionReport{Name: s.Name, Spark: map[string]*model.SparkReport{}, Gaps: []model.Gap{}}
	for _, release := range s.Releases {
		if release.Function != nil {
			report.Spark[release.Name] = &model.SparkReport{SparkFunction: release.Function}
		}
	}
	if s.Engine != nil {
		report.Engine = engineReport(s.Engine)
	}
	findings := Findings(s)
	if s.Spark() != nil {
		rows := gaps.Matrix(s.GapInput())
		for _, row := range rows {
			report.Gaps = append(report.Gaps, row.Gap)
		}
		findings = append(findings, coverageFindings(s, rows)...)
	}
	findings = append(findings, versionFindings(s)...)
	slices.SortStableFunc(findings, CompareFindings)
	report.Verdict = verdict(s, &report, findings)
	return report, findings
}

// GapInput is what the subject's gap matrix is made from.
func (s *Subject) GapInput() gaps.Input {
	return gaps.Input{Spark: s.Spark(), SparkTests: s.Baseline.Tests(), Engine: s.Engine, Changes: s.Changes, ReleasesCompared: s.releasesCompared()}
}

func (s *Subject) releasesCompared() bool {
	whole := 0
	for _, release := range s.Releases {
		if release.Function != nil && !slices.ContainsFunc(release.Function.Problems, model.Problem.Lost) {
			whole++
		}
	}
	return whole > 1 && !slices.ContainsFunc(s.Uncompared, func(u model.Uncompared) bool { return u.Fact == model.FactEvaluation })
}

func engineReport(engine *model.EngineFunction) *model.EngineReport {
	report := &model.EngineReport{
		Status: engine.Status, Reason: engine.Reason, Caveats: []string{}, Implementation: engine.Implementation,
		Placeholders: engine.Tests.Placeholders, Unread: engine.Tests.Unread, Cases: engine.Tests.Cases,
	}
	if engine.Implementation != nil {
		for _, caveat := range engine.Implementation.Caveats {
			report.Caveats = append(report.Caveats, caveat.Text)
		}
	}
	if !engine.Tests.Read {
		return report
	}
	records := map[model.Location]bool{}
	for _, call := range engine.Tests.Cases {
		records[call.Origin.Location] = true
		report.TestFiles = append(report.TestFiles, call.Origin.File)
	}
	slices.Sort(report.TestFiles)
	report.TestFiles = slices.Compact(report.TestFiles)
	report.Tests = new(len(records))
	return report
}

func verdict(s *Subject, report *model.FunctionReport, findings []model.Finding) model.Verdict {
	worst := model.Severity("")
	if len(findings) > 0 {
		worst = findings[0].Severity
	}
	switch {
	case s.Incomplete || s.Engine != nil && s.Engine.Status == model.StatusUnestablished:
		return model.VerdictIncomplete
	case s.Engine != nil && (s.Engine.Status == model.Missing || s.Engine.Status == model.Stub):
		return model.VerdictNotImplemented
	case worst == model.Error:
		return model.VerdictDiverges
	case worst == model.Warning:
		return model.VerdictLikelyDefects
	case s.Engine == nil:
		return model.VerdictSparkOnly
	case worst == model.Note || slices.ContainsFunc(report.Gaps, func(row model.Gap) bool {
		return row.Gap.State == model.CellUnestablished
	}):
		return model.VerdictUnproven
	}
	return model.VerdictNoFindings
}
