package report

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

const (
	mostLeads  = 6
	notChecked = "not checked"
)

func (p *page) peers(function *model.FunctionReport) {
	if len(p.record.Peers) == 0 {
		return
	}
	p.heading(2, "Other engines")
	p.paragraph(doc.Styled(doc.Faint, "These are leads. Only Spark says what is right."))
	for _, peer := range p.record.Peers {
		report := function.Peers[peer.Key]
		p.heading(3, peer.Name+": "+peerStanding(report))
		if report.Reason != "" {
			p.paragraph(doc.Text(report.Reason))
		}
		var limits, leads []doc.Item
		for _, caveat := range report.Caveats {
			limits = append(limits, doc.Item{doc.Text("It states: " + clip(caveat))})
		}
		for _, lead := range report.Leads {
			place := doc.Line{{Text: lead.String(), Style: doc.Faint, URL: permalink(peer.LinkBase, lead.Location)}}
			leads = append(leads, doc.Item{doc.Text("It tests " + clip(strings.Join(lead.Gaps, "; "))), query(clip(lead.SQL), lead.ANSI), place})
		}
		p.list(slices.Concat(capped(limits, mostLeads), capped(leads, mostLeads)))
	}
}

// peerStanding is a status and a count of tests.
func peerStanding(report *model.PeerReport) string {
	switch {
	case report.Status == model.StatusUnestablished:
		return notChecked
	case report.Tests == nil:
		return fmt.Sprintf("%s, tests %s", report.Status, notChecked)
	case *report.Tests == 0 && report.Implementation == nil:
		return string(report.Status)
	}
	return fmt.Sprintf("%s, %s", report.Status, count(*report.Tests, "test"))
}

func (p *page) peerNames() (names []string) {
	for _, peer := range p.record.Peers {
		names = append(names, peer.Name)
	}
	return names
}

func (p *page) peerStandings(function *model.FunctionReport) (standings []string) {
	for _, peer := range p.record.Peers {
		standings = append(standings, peerStanding(function.Peers[peer.Key]))
	}
	return standings
}
