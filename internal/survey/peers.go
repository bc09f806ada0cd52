package survey

import (
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
)

// AddPeer adds what another engine knows of each of the record's functions. Its reader is nil if the peer was not checked.
func (s *Sources) AddPeer(record *model.Record, peer model.Peer, reader engine.Reader) {
	reports := make([]*model.PeerReport, len(record.Functions))
	parallel.Each(len(reports), func(i int) {
		name := record.Functions[i].Name
		function := model.EngineFunction{Status: model.StatusUnestablished, Reason: "not checked: " + peer.NotChecked}
		if reader != nil {
			function = reader.Function(name)
		}
		if reports[i] = audit.PeerReport(&function); len(reports) < manyFunctions {
			reports[i].Leads = audit.Leads(s.subject(name), &function)
		}
	})
	if links := peer.LinkBase; reader != nil {
		peer.Engine, peer.Problems = reader.Summary()
		peer.LinkBase = links
	}
	// Two checkouts of one engine are told apart by their order.
	for peer.Key = strings.ToLower(peer.Name); slices.ContainsFunc(record.Peers, func(other model.Peer) bool { return other.Key == peer.Key }); {
		peer.Key += "+"
	}
	record.Peers = append(record.Peers, peer)
	for i, report := range reports {
		if record.Functions[i].Peers == nil {
			record.Functions[i].Peers = map[string]*model.PeerReport{}
		}
		record.Functions[i].Peers[peer.Key] = report
	}
}
