package report

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Verification draws what Spark makes of an engine's tests.
func Verification(out Output, record *model.Record) error {
	return out.draw(record, func() []doc.Block {
		p, v := &page{record: record}, record.Verification
		p.heading(1, fmt.Sprintf("%s's tests against Spark %s (%s)", record.Engine.Name, v.Oracle.Version, v.Oracle.Via))
		p.paragraph(doc.Textf("%s: %d confirmed, %d contradicted, %d different only in another release, %d not checked.",
			count(len(v.Records), "record"), v.Confirmed, v.Contradicted, v.OtherRelease, v.NotChecked))
		if v.NeedLive > 0 {
			p.paragraph(doc.Textf("%d of those need a live Spark: pass", v.NeedLive), code("--oracle pyspark"))
		}
		p.problems()
		p.section(2, "Contradicted", p.findingItems(where(record.Findings, func(f model.Finding) bool { return f.Severity == model.Error })))
		p.section(2, "Tests that prove nothing", p.findingItems(where(record.Findings, func(f model.Finding) bool { return f.Severity != model.Error })))
		p.section(2, "Different only in another release", p.recordsByReason(model.OtherRelease))
		p.section(2, "Not checked", p.recordsByReason(model.NotChecked))
		return p.blocks
	})
}

func (p *page) recordsByReason(standing model.Standing) (items []doc.Item) {
	groups := model.GroupBy(where(p.record.Verification.Records, func(r model.VerifiedRecord) bool { return r.Status == standing }),
		func(r model.VerifiedRecord) string { return r.Reason })
	slices.SortStableFunc(groups, func(a, b []model.VerifiedRecord) int { return len(b) - len(a) })
	for _, group := range groups {
		var places []doc.Line
		for _, r := range group[:min(len(group), mostTestsShown)] {
			places = append(places, brief(p.inEngine(r.Location)))
		}
		if more := len(group) - mostTestsShown; more > 0 {
			places = append(places, doc.Textf("and %d more", more))
		}
		items = append(items, doc.Item{doc.Textf("%s: %s", count(len(group), "record"), group[0].Reason), doc.Join(", ", places...)})
	}
	return capped(items, 20)
}
