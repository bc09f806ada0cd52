package audit

import (
	"slices"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
)

// Judgement is what an audit concludes about one function.
type Judgement struct {
	Verdict  model.Verdict
	Gaps     []model.Gap
	Findings []model.Finding
}

// Judge audits one function. With a profile, it leaves out the findings of the mode that the profile does not run in.
func Judge(profile *model.Profile, s *Subject) Judgement {
	checked := make(chan []model.Finding, 1)
	go func() { checked <- Findings(s) }()
	j := Judgement{Gaps: []model.Gap{}}
	if s.Spark() != nil {
		rows := gaps.Matrix(s.GapInput())
		for _, row := range rows {
			j.Gaps = append(j.Gaps, row.Gap)
		}
		j.Findings = coverageFindings(s, rows)
	}
	version := versionFindings(s)
	j.Findings = slices.Concat(<-checked, j.Findings, version)
	if profile != nil && s.Spark() != nil {
		j.Findings = slices.DeleteFunc(j.Findings, func(finding model.Finding) bool {
			return !profile.Admits(ModeOf(finding, s.Spark().ANSISensitive))
		})
	}
	slices.SortStableFunc(j.Findings, CompareFindings)
	j.Verdict = verdict(s, j.Gaps, j.Findings)
	return j
}

// Report sets a judgement beside both sides' facts.
func Report(s *Subject, j Judgement) model.FunctionReport {
	report := model.FunctionReport{Name: s.Name, Verdict: j.Verdict, Spark: map[string]*model.SparkReport{}, Gaps: j.Gaps}
	for _, release := range s.Releases {
		if release.Function != nil {
			report.Spark[release.Name] = &model.SparkReport{SparkFunction: release.Function}
		}
	}
	if s.Engine != nil {
		report.Engine = engineReport(s.Engine)
	}
	return report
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

func verdict(s *Subject, rows []model.Gap, findings []model.Finding) model.Verdict {
	worst := model.Severity("")
	if len(findings) > 0 {
		worst = findings[0].Severity
	}
	switch {
	case s.Incomplete || s.Engine != nil && s.Engine.Status == model.StatusUnestablished:
		return model.VerdictIncomplete
	case s.Engine != nil && s.Engine.Status.Absent():
		return model.VerdictNotImplemented
	case worst == model.Error:
		return model.VerdictDiverges
	case worst == model.Warning:
		return model.VerdictLikelyDefects
	case s.Engine == nil:
		return model.VerdictSparkOnly
	case worst == model.Note || slices.ContainsFunc(rows, func(row model.Gap) bool {
		return row.Gap.State == model.CellUnestablished
	}):
		return model.VerdictUnproven
	}
	return model.VerdictNoFindings
}
