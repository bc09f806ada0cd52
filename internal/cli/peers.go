package cli

import (
	"errors"
	"io/fs"
	"path/filepath"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report"
	"sparkaudit/internal/survey"
)

// addPeers adds what each --peer knows to a record. One that cannot be opened is not checked, and leaves the exit code alone.
func (a *app) addPeers(sources *survey.Sources, record *model.Record) error {
	for _, dir := range a.settings.peers {
		root, err := realPath(dir)
		var found *engineTree
		if err == nil {
			found, err = a.findEngine("--peer", root)
		}
		unopened, isPath := errors.AsType[*fs.PathError](err)
		switch {
		case isPath:
			a.tell("warning", "the peer "+dir+" was not checked: "+unopened.Err.Error())
			sources.AddPeer(record, model.Peer{Engine: model.Engine{Name: filepath.Base(dir)}, NotChecked: unopened.Err.Error()}, nil)
			continue
		case err != nil:
			return err
		}
		sources.AddPeer(record, model.Peer{Engine: model.Engine{LinkBase: gitrepo.CheckoutLinkBase(root)}}, a.openReader(found, sources))
		peer := record.Peers[len(record.Peers)-1]
		for _, problem := range peer.Problems {
			a.tell("warning", "the peer "+peer.Name+": "+report.DescribeProblem(problem))
		}
	}
	return nil
}
