package audit

import (
	"slices"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// PeerReport sums up another engine's side of a function.
func PeerReport(peer *model.EngineFunction) *model.PeerReport {
	report := &model.PeerReport{EngineReport: *engineReport(peer)}
	report.Cases = nil
	return report
}

// Leads gives, for each gap of the subject's that a peer's tests cover, the first that does.
func Leads(s *Subject, peer *model.EngineFunction) (leads []model.Lead) {
	if s.Spark() == nil || s.Engine == nil {
		return nil
	}
	open := gaps.OpenRows(s.GapInput())
	labels, told := open.Labels(), map[int]bool{}
	for _, call := range peer.Tests.Cases {
		lead := model.Lead{ANSI: call.ANSI, Location: call.Origin.Location}
		for _, gap := range open.Closed(call) {
			if !told[gap] {
				told[gap], lead.Gaps = true, append(lead.Gaps, labels[gap])
			}
		}
		if lead.Gaps != nil {
			lead.SQL, _ = sql.Call(call)
			leads = append(leads, lead)
		}
	}
	slices.SortStableFunc(leads, func(a, b model.Lead) int { return len(b.Gaps) - len(a.Gaps) })
	return leads
}
